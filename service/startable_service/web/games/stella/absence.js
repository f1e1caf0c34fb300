// Tells a player whose time ran out what was played for them.

import { t } from "../../words/index.js";
import { eventsOf, lastRound } from "./rounds.js";
import { w } from "./words.js";

/**
 * Names the pictures of the last round in which the clock moved, and counts any earlier moves.
 * @param {Stella} scene
 */
export function playedFor(scene) {
  const { movedFor, log, me, view } = scene;
  const { state } = view;
  const last = scene.pickSentByClock
    ? log.findLast((event) => event.type === "selected" && event.seat === me)
    : movedFor.at(-1);
  if (!last || !state || me === null) return;

  const round = lastRound(log.slice(0, log.indexOf(last)));
  const marks = state.results[round - 1]?.marks[me] ?? state.marks ?? [];
  if (scene.pickSentByClock) return w.sentForYou(round, numbered(marks));

  const moves = eventsOf(round, scene).events.filter((event) => movedFor.includes(event));
  const revealed = moves.filter((move) => move.type === "revealed").map((move) => move.position);
  const marked = moves.some((move) => move.type === "selected");
  const earlier = movedFor.length - moves.length;
  const played = w.botPlayed(round, marked ? numbered(marks) : "", numbered(revealed));
  return earlier ? played + w.earlierMoves(earlier) : played;
}

/** Pictures by the numbers in their corners, or "" for none. @param {number[]} positions */
const numbered = (positions) =>
  positions.length
    ? w.numbered(t.list(positions.map((position) => String(position + 1))), positions.length)
    : "";
