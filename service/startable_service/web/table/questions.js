// Asks before a change that cannot be undone, and makes sure that the change is the one asked about.

import { objection } from "../server.js";
import { h } from "../ui/dom.js";
import { button, closeDialog, dialog, primary } from "../ui/widgets.js";
import { t } from "../words/index.js";

/** Whether bots play every other seat. @param {View} view @param {number} seat */
export const isLastPerson = ({ seats }, seat) =>
  seats.every((other) => other.seat === seat || other.bot);

/**
 * Returns a check that a seat is still as it is now: the same person holds it under the same
 * number, and handing it to a bot would end the game no more and no less than it would now.
 * @param {Table} table @param {number} seat
 */
export function watchSeat(table, seat) {
  function describe() {
    const view = table.playback.latest;
    return `${view.status} ${table.seatChanges[seat]} ${isLastPerson(view, seat)}`;
  }
  const before = describe();
  return () => describe() === before;
}

/**
 * Sends a change to a seat, unless `unchanged` fails. The page may be behind the server, most of
 * all after an outage, so it catches up before each attempt.
 * @param {Table} table @param {() => boolean} unchanged @param {(call: Call) => Promise<unknown>} change
 */
export function changeSeat(table, unchanged, change) {
  async function beforeAttempt() {
    await table.connection.refresh({ attempts: 1 });
    if (table.signal.aborted || !unchanged()) throw objection(t.tableChanged);
  }
  table.send((call) =>
    change((method, path, body, options) =>
      call(method, path, body, { ...options, beforeAttempt }),
    ),
  );
}

/**
 * Opens a dialog, whose content is withdrawn once `unchanged` fails.
 * @param {Table} table @param {string} title @param {() => boolean} unchanged @param {Child} content
 */
export const openWhile = (table, title, unchanged, content) =>
  table.open((close) =>
    dialog(title, close, unchanged() ? content : h("p", { role: "status" }, t.tableChanged)),
  );

/**
 * @param {Table} table @param {string} label @param {Child[]} warnings
 * @param {() => boolean} unchanged whether the question still means what it did
 * @param {(call: Call) => Promise<unknown>} change
 */
export function ask(table, label, warnings, unchanged, change) {
  /** @param {Event} event */
  function agree(event) {
    closeDialog(event);
    changeSeat(table, unchanged, change);
  }
  openWhile(table, label, unchanged, [
    warnings.map((warning) => warning && h("p", warning)),
    h("div.actions", button(t.cancel, closeDialog), primary(label, agree)),
  ]);
}
