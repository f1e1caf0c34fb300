// The terms that a game is played on: its clock, and whether someone chose its deal.

import { h } from "../ui/dom.js";
import { t } from "../words/index.js";

/** For the lobby and the Seats dialog. @param {View} view */
export const terms = ({ move_seconds, replace_after, deal }) => [
  deal.seed_supplied && h("p.warning", t.dealChosen),
  h(
    "p.aside",
    move_seconds ? t.clockIs(t.duration(move_seconds)) : t.noClockIs,
    replace_after && ` ${t.replaceableAfter(t.duration(replace_after))}`,
  ),
];

/**
 * The terms that are news. They stay until the player next moves, or for a spectator, until anyone does.
 * @param {Table} table @returns {Remark[]}
 */
export function newTerms({ game, log, me, playback }) {
  const { move_seconds, deal, outcome } = playback.latest;
  if (outcome) return [];
  const movers = log.map(game.mover);
  const lastMove = movers.findLastIndex((seat) => seat !== undefined && seat === (me ?? seat));
  const news = log.slice(lastMove + 1).map(({ type }) => type);
  const clock = move_seconds ? t.clockNow(t.duration(move_seconds)) : t.noClockNow;
  return [
    ...(news.includes("started") && deal.seed_supplied ? [{ text: t.dealChosen }] : []),
    ...(news.includes("clock_changed") ? [{ text: clock }] : []),
  ];
}
