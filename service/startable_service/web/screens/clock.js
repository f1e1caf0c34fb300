// The host's control of the clock. To pause is to turn it off, and remember what it was.

import { h } from "../ui/dom.js";
import { field, icon, select } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { recall, remember } from "./memory.js";

const PAUSE = "M9 5v14M15 5v14";
const PLAY = "M8 5v14l11-7z";

/** The choices of a clock, with `present` among them. @returns {[string | number, string][]} */
export const clockChoices = (present = 0) =>
  Object.entries({ [present]: t.seconds(present), ...t.clocks });

/** @param {Table} table @param {number | null} move_seconds @param {number | null} pausedClock */
const setClock = (table, move_seconds, pausedClock = null) =>
  table.send(async (call) => {
    await call("PUT", "clock", { move_seconds });
    remember(table.id, { pausedClock });
  });

/** @param {Table} table */
export function pauseButton(table) {
  const { status, move_seconds } = table.playback.latest;
  const { host, pausedClock } = recall(table.id);
  if (!host || status !== "active" || !(move_seconds || pausedClock)) return null;
  const label = move_seconds ? t.pause : t.resume;
  const onclick = () =>
    move_seconds ? setClock(table, null, move_seconds) : setClock(table, pausedClock ?? null);
  return h(
    "button.button.square",
    { "aria-label": label, title: label, "data-primary": !move_seconds, onclick },
    icon(move_seconds ? PAUSE : PLAY),
  );
}

/** @param {Table} table */
export function clockField(table) {
  const { outcome, move_seconds } = table.playback.latest;
  if (!recall(table.id).host || outcome) return null;
  const present = move_seconds ?? 0;
  /** @param {{target: HTMLSelectElement}} event */
  function onchange({ target }) {
    const chosen = Number(target.value) || null;
    // The control shows the table's own clock, until the server has changed that.
    target.value = String(present);
    setClock(table, chosen);
  }
  return field(t.clock, select({ value: present, onchange }, clockChoices(present)));
}
