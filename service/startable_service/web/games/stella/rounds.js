// What the log remembers of a round. A View has the pictures and reveals of the present one only.

import { sum } from "../../ui/widgets.js";

/** @typedef {Api["StellaTable"]} State */

/** The events of a round that have been shown. The first is round 1. */
export function eventsOf(/** @type {number} */ round, /** @type {Stella} */ { log }) {
  const [opening, next] = log.filter((event) => event.type === "round_started").slice(round - 1);
  const events = opening ? log.slice(log.indexOf(opening), next && log.indexOf(next)) : [];
  return { opening, events, reveals: events.filter((event) => event.type === "revealed") };
}

/** The last round that has begun in a log. @param {Stella["log"]} log */
export const lastRound = (log) => log.filter((event) => event.type === "round_started").length;

/**
 * The state to draw. A round's last reveal also deals the next round, so no View shows it. While
 * the screen is at that reveal, the ended round is put together from its events and its result.
 * @param {Stella} scene @returns {State | null}
 */
export function stateOnShow(scene) {
  const { state, you } = scene.view;
  const round = lastRound(scene.log);
  if (!state || !round || round >= state.round) return state;
  const { opening, reveals } = eventsOf(round, scene);
  const { marks, dark_seat, fallen_seats } = state.results[round - 1];
  return {
    ...state,
    round,
    phase: "over",
    word: opening.word,
    grid: opening.grid,
    reveals,
    marks: you === null ? null : marks[you],
    players: state.players.map(({ seat }) => ({
      seat,
      ready: true,
      count: marks[seat].length,
      dark: seat === dark_seat,
      fallen: fallen_seats.includes(seat),
      stars: sum(reveals.map(({ stars }) => stars[seat])),
      score: totalAfter(round, state.results, seat),
    })),
  };
}

/** @param {number} round @param {State["results"]} results @param {number} seat */
export const totalAfter = (round, results, seat) =>
  sum(results.slice(0, round).map(({ scores }) => scores[seat]));
