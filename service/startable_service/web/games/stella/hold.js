// A long press on a picture looks closer.

const HOLD_MS = 450;

let holdTimer = 0;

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
