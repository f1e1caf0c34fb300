// Explains each tie by name. The order is the server's, and only the reason is worked out here.

import { nameOf } from "../../ui/people.js";
import { sum } from "../../ui/widgets.js";
import { w } from "./words.js";

/** @typedef {Api["StartupsResult"]} Result */
/** @typedef {(higher: number, lower: number) => keyof typeof w.tieBreaks} Reason */

/** @param {Result} result @param {View} view */
export function roundTies({ ranking, scores, payments }, view) {
  /** @param {number} seat */
  const received = (seat) => sum(payments.map(({ payee, chips }) => (payee === seat ? chips : 0)));
  return ties(ranking, scores, view, (higher, lower) =>
    received(higher) > received(lower) ? "chips_received" : "latest_turn",
  );
}

/** @param {Result[]} results @param {NonNullable<View["outcome"]>} outcome @param {View} view */
export function matchTies(results, { ranks, scores }, view) {
  /** @param {number} seat @param {number} place */
  const times = (seat, place) => results.filter(({ ranking }) => ranking[place] === seat).length;
  const ranking = [...ranks.keys()].sort((a, b) => ranks[a] - ranks[b]);
  return ties(ranking, scores, view, (higher, lower) => {
    if (times(higher, 0) > times(lower, 0)) return "firsts";
    return times(higher, 1) > times(lower, 1) ? "seconds" : "last_round";
  });
}

/**
 * A line for each two neighbours in the ranking whose scores are equal.
 * @param {number[]} ranking @param {number[]} scores @param {View} view @param {Reason} reason
 */
const ties = (ranking, scores, view, reason) =>
  ranking.slice(1).flatMap((lower, index) => {
    const higher = ranking[index];
    if (scores[higher] !== scores[lower]) return [];
    const name = nameOf(view, higher);
    return (
      w.tie(name, nameOf(view, lower), scores[higher]) + w.tieBreaks[reason(higher, lower)](name)
    );
  });
