// The host's choice of a clock.

import { field, select } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { recall } from "./memory.js";

const CLOCKS = [0, 30, 120, 600, 86_400];
const LEAST_REPLACE_AFTER = 120;

/** The choices of a clock, with `present` among them. @returns {[number, string][]} */
export const clockChoices = (present = 0) =>
  [...new Set([...CLOCKS, present])]
    .sort((a, b) => a - b)
    .map((seconds) => [seconds, seconds ? t.duration(seconds) : t.noClock]);

/**
 * A choice as the API's fields. Nobody can be replaced while they are still within their time.
 * @param {unknown} choice
 */
export const clockSettings = (choice) => ({
  move_seconds: Number(choice) || null,
  replace_after: Math.max(LEAST_REPLACE_AFTER, Number(choice)),
});

/** @param {Table} table */
export function clockField(table) {
  const { outcome, move_seconds, replace_after } = table.playback.latest;
  if (!recall(table.id).host || outcome) return null;
  const present = move_seconds ?? 0;
  /** @param {{target: HTMLSelectElement}} event */
  function onchange({ target }) {
    const clock = clockSettings(target.value);
    // The control shows the table's own clock, until the server has changed that.
    target.value = String(present);
    // A table at which nobody can be replaced stays that way.
    const body = replace_after ? clock : { move_seconds: clock.move_seconds };
    table.send((call) => call("PUT", "clock", body));
  }
  return field(t.clock, select({ value: present, onchange }, clockChoices(present)));
}
