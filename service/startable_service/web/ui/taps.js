// A finger is on its way before the eye sees a change, and a double tap lands twice. So a control
// that has just appeared, moved, been uncovered or changed its meaning lets taps pass for a moment.

const SETTLE_MS = 450;
const NUDGE_PX = 8;

/** Where each control is, and what a tap on it would mean. */
function survey() {
  const cover = [...document.querySelectorAll("dialog")].at(-1);
  const controls = [...document.querySelectorAll("a, button:enabled, dialog, select, summary")];
  return new Map(
    controls
      .filter((control) => !cover || cover.contains(control))
      .map((control) => {
        const { x, y } = control.getBoundingClientRect();
        return [
          control,
          { x, y, meaning: control.getAttribute("aria-label") ?? control.textContent },
        ];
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
    if (!steady) control.animate({ pointerEvents: ["none", "none"] }, SETTLE_MS);
  }
}

// Likewise, a key that is held down must not press whatever gets the focus next.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
