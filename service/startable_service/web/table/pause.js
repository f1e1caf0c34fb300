// Pausing a game, and resuming it.

import { timeUntil } from "../server.js";
import { h } from "../ui/dom.js";
import { icon, primary } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { MARGIN_MS } from "./absences.js";

const PAUSE_ICON = "M9 5v14M15 5v14";
// After this, the server lets any person at the table resume.
const HOUR_MS = 3_600_000;

/** @param {Table} table @param {boolean} paused */
const setPause = (table, paused) => table.send((call) => call("PUT", "pause", { paused }));

/** Milliseconds until a player who is not the host may resume. @param {View} view */
export const timeUntilResume = ({ paused_at, you }) =>
  paused_at && you !== null ? timeUntil(paused_at) + HOUR_MS + MARGIN_MS : Infinity;

/** Offered to the host, while there is a wait that a pause would stop. @param {Table} table */
export function pauseButton(table) {
  const { deadline, replaceable_at, seats } = table.playback.latest;
  const canBeReplaced = replaceable_at && seats.filter(({ bot }) => !bot).length > 1;
  if (!table.shell.hostToken?.() || !(deadline || canBeReplaced)) return null;
  return h(
    "button.button.square",
    { "aria-label": t.pause, title: t.pause, onclick: () => setPause(table, true) },
    icon(PAUSE_ICON),
  );
}

/** @param {Table} table @returns {Remark | undefined} */
export function pause(table) {
  const view = table.playback.latest;
  if (!view.paused_at || view.outcome) return;
  const mayResume = table.shell.hostToken?.() || timeUntilResume(view) <= 0;
  return { text: t.paused, control: mayResume && primary(t.resume, () => setPause(table, false)) };
}
