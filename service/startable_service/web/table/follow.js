// Feeds the Views of a connection to the screen.

import { notify, showConnection } from "../ui/notices.js";
import { t } from "../words/index.js";
import { Table } from "./table.js";

/**
 * Calls `onView` with each new View until `signal` aborts, and rejects if the server refuses for
 * good. A View that comes `afresh` has every event. The first does, and so does one after a rewind.
 * @param {Connection} connection @param {AbortSignal} signal
 * @param {(view: View, afresh: boolean) => void} onView
 */
export async function followViews(connection, signal, onView) {
  if (signal.aborted) return;
  let before = connection.snapshot;
  let stop = () => {};
  await new Promise((resolve, reject) => {
    signal.addEventListener("abort", resolve);
    stop = connection.subscribe((snapshot) => {
      const { view, events, reconnecting, problem, rewinds } = snapshot;
      const afresh = !before.view || rewinds !== before.rewinds;
      const isNew = view && view !== before.view;
      before = snapshot;
      if (signal.aborted) return;
      showConnection(!reconnecting);
      if (problem) return reject(problem);
      try {
        if (isNew) onView(afresh ? /** @type {View} */ ({ ...view, events }) : view, afresh);
      } catch (error) {
        reject(error);
      }
    });
  }).finally(() => stop());
}

/**
 * Draws a live table, and makes it anew if the store loses moves.
 * @param {Connection} connection
 * @param {object} visit
 * @param {Shell} visit.shell
 * @param {Show} visit.show
 * @param {AbortSignal} visit.signal
 * @param {boolean} [visit.fromTheDeal] whether to play out the opening moves
 * @param {(table: Table, view: View) => void} visit.onView runs before each View is drawn
 */
export function followTable(connection, { shell, show, signal, fromTheDeal, onView }) {
  /** @type {Table | undefined} */
  let table;
  signal.addEventListener("abort", () => table?.end());
  return followViews(connection, signal, (view, afresh) => {
    if (table && !afresh) {
      onView(table, view);
      return table.receive(view);
    }
    const rewound = Boolean(table);
    table?.end();
    table = new Table(view, { connection, shell, show });
    onView(table, view);
    table.begin({ fromTheDeal: fromTheDeal && !rewound });
    if (rewound) notify(t.rewound);
  });
}
