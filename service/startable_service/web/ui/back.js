// Makes the browser's Back close a dialog, rather than leave the table.
//
// Each open dialog has an entry in the history. Closing the dialog leaves its entry there, because
// going back by script could undo a navigation that the player, or the site around a frame, has
// made since. Back passes over such an entry instead.

/** How many dialogs the present entry stands for. @returns {number} */
const depth = () => history.state?.dialogs ?? 0;
const openDialogs = () => [...document.querySelectorAll("dialog")].filter(({ open }) => open);

let entry = { address: location.href, depth: depth() };

/** Call this after opening a dialog. */
export function addHistoryEntry() {
  if (depth() < openDialogs().length) history.pushState({ dialogs: depth() + 1 }, "");
  entry = { address: location.href, depth: depth() };
}

addEventListener("popstate", () => {
  const wentBack = location.href === entry.address && depth() < entry.depth;
  entry = { address: location.href, depth: depth() };
  if (!wentBack) return;
  const closing = openDialogs().slice(depth());
  for (const dialog of closing) dialog.close();
  if (!closing.length) history.back();
});
