// How a finger on a picture is understood: a doubled tap counts once, and a long press looks closer.

const DOUBLE_TAP_MS = 400;
const HOLD_MS = 450;

/** When each control last took a tap. @type {WeakMap<EventTarget, number>} */
const tappedAt = new WeakMap();
let holdTimer = 0;

/**
 * A click handler that ignores the second half of a double tap. It goes by when the finger landed,
 * because a slow phone may run the handler much later.
 * @param {() => void} handle
 */
export const oncePerTap = (handle) => (/** @type {MouseEvent} */ event) => {
  const control = /** @type {EventTarget} */ (event.currentTarget);
  const byKeyboard = event.detail === 0;
  if (!byKeyboard && event.timeStamp - (tappedAt.get(control) ?? -Infinity) < DOUBLE_TAP_MS) return;
  tappedAt.set(control, event.timeStamp);
  handle();
};

/** Props that make a long press, or a right click, call `look`. @param {() => void} look */
export function onHold(look) {
  const release = () => clearTimeout(holdTimer);
  function held() {
    release();
    // Android follows a long press with a context menu event, which must not open a second look.
    if (!document.querySelector(".closer")) look();
  }
  return {
    onpointerdown() {
      release();
      holdTimer = setTimeout(held, HOLD_MS);
    },
    onpointerup: release,
    onpointerleave: release,
    onpointercancel: release,
    /** @param {Event} event */
    oncontextmenu(event) {
      event.preventDefault();
      held();
    },
  };
}
