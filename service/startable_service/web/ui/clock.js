// The time that is left for a decision.

import { timeUntil } from "../server.js";
import { t } from "../words/index.js";
import { h } from "./dom.js";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Like `setTimeout`, which would run at once if asked to wait for 25 days or more. This never runs then.
 * @param {number} wait @param {() => unknown} run
 */
export const after = (wait, run) => (wait <= LONGEST_TIMER_MS ? setTimeout(run, wait) : 0);

/** @param {string} deadline */
const secondsLeft = (deadline) => Math.max(0, Math.ceil(timeUntil(deadline) / 1000));

/** @param {string} deadline */
function timeLeft(deadline) {
  const seconds = secondsLeft(deadline);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return t.days(Math.floor(hours / 24), hours % 24);
  if (hours >= 1) return t.hours(hours, minutes % 60);
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {string} deadline */
export const clock = (deadline) =>
  h(
    "time.clock",
    { role: "timer", "aria-label": t.timeLeft, datetime: deadline, translate: "no" },
    timeLeft(deadline),
  );

// Clocks tick by themselves, so that a second's passing does not redraw the table.
setInterval(() => {
  for (const face of document.querySelectorAll("time")) {
    const text = timeLeft(face.dateTime);
    if (face.textContent !== text) face.textContent = text;
    face.toggleAttribute("data-urgent", secondsLeft(face.dateTime) <= 10);
  }
}, 250);
