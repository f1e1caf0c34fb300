// Ignores taps that were not meant. There are two kinds.
//
// A finger is on its way before the eye sees a change. So a control that has just appeared, moved,
// been uncovered or changed its meaning takes no taps for a moment.
//
// An impatient finger taps again and again. So a run of quick taps in one place counts as its first
// tap, however long the run is. A control that is made for such runs has `data-repeatable`.

const SETTLE_MS = 450;
const NUDGE_PX = 8;
const REPEAT_MS = 500;
const FINGER_PX = 30;
const CONTROLS = "a, button:enabled, dialog, select, summary";

/**
 * Each control's latest moment of ignoring taps. That is timed as an animation, because an
 * animation starts when its frame is drawn, which on a slow phone is well after the page changed.
 * @type {WeakMap<Element, Animation>}
 */
const settling = new WeakMap();
/** When and where a finger last came down, and whether that repeated the press before. */
let press = { time: -Infinity, x: 0, y: 0, repeated: false };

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

// A busy page may handle a tap long after it was made. So a tap is judged by when the finger came
// down.
addEventListener("pointerdown", notePress, { capture: true });
addEventListener("click", dropIfUnmeant, { capture: true });

/** @param {PointerEvent} event */
function notePress({ timeStamp: time, clientX: x, clientY: y }) {
  const near = Math.hypot(x - press.x, y - press.y) < FINGER_PX;
  press = { time, x, y, repeated: near && time - press.time < REPEAT_MS };
}

/** @param {Element} control */
function pressedTooEarly(control) {
  const moment = settling.get(control);
  if (!moment) return false;
  return press.time < Number(moment.startTime) + Number(moment.effect?.getTiming().duration);
}

/** @param {MouseEvent} event */
function dropIfUnmeant(event) {
  const fromKeyboard = event.detail === 0;
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  if (fromKeyboard || !control) return;
  const repeated = press.repeated && !control.hasAttribute("data-repeatable");
  if (!repeated && !pressedTooEarly(control)) return;
  event.preventDefault();
  event.stopPropagation();
}

// Likewise, a key that is held down must not press whatever gets the focus next.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
