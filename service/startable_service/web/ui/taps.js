// Ignores taps that were meant for something else. A finger is on its way before the eye sees a
// change, and a double tap lands twice. So a control that has just appeared, moved, been uncovered
// or changed its meaning takes no taps for a moment.

const SETTLE_MS = 450;
const NUDGE_PX = 8;
const CONTROLS = "a, button:enabled, dialog, select, summary";

/**
 * Each control's latest moment of ignoring taps. That is timed as an animation, because an
 * animation starts when its frame is drawn, which on a slow phone is well after the page changed.
 * @type {WeakMap<Element, Animation>}
 */
const settling = new WeakMap();
let pressedAt = 0;

/** Where each control is, and what a tap on it would mean. */
function survey() {
  const cover = [...document.querySelectorAll("dialog")].at(-1);
  return new Map(
    [...document.querySelectorAll(CONTROLS)]
      .filter((control) => !cover || cover.contains(control))
      .map((control) => {
        const { x, y } = control.getBoundingClientRect();
        const meaning = control.getAttribute("aria-label") ?? control.textContent;
        return [control, { x, y, meaning }];
      }),
  );
}

/** @param {() => void} changePage */
export function guardTaps(changePage) {
  const before = survey();
  changePage();
  for (const [control, now] of survey()) {
    const was = before.get(control);
    const steady =
      was?.meaning === now.meaning && Math.hypot(was.x - now.x, was.y - now.y) < NUDGE_PX;
    if (steady) continue;
    settling.set(control, control.animate({ pointerEvents: ["none", "none"] }, SETTLE_MS));
  }
}

// A busy page may handle a tap long after that moment is over. So a tap is also judged by when the
// finger came down.
addEventListener("pointerdown", notePress, { capture: true });
addEventListener("click", dropIfEarly, { capture: true });

/** @param {PointerEvent} event */
function notePress({ timeStamp }) {
  pressedAt = timeStamp;
}

/** @param {MouseEvent} event */
function dropIfEarly(event) {
  const fromKeyboard = event.detail === 0;
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  const moment = control && settling.get(control);
  if (fromKeyboard || !moment) return;
  const end = Number(moment.startTime) + Number(moment.effect?.getTiming().duration);
  if (pressedAt >= end) return;
  event.preventDefault();
  event.stopPropagation();
}

// Likewise, a key that is held down must not press whatever gets the focus next.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
