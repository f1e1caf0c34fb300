// Who holds each seat, and handing a seat to a bot. The shell adds the host's controls.

import { botChoices } from "../ui/bots.js";
import { h } from "../ui/dom.js";
import { nameOf, who } from "../ui/people.js";
import { button, field, select } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { ask, changeSeat, isLastPerson, watchSeat } from "./questions.js";
import { terms } from "./terms.js";

/** The content of the Seats dialog. @param {Table} table */
export function seats(table) {
  const { status, you } = table.playback.latest;
  const canHandOver = status === "active" && (you !== null || Boolean(table.shell.hostToken?.()));
  return [
    seatList(table),
    canHandOver && botField(table, t.botToHandTo),
    terms(table.playback.latest),
    table.shell.tableControls?.(table),
  ];
}

/** @param {Table} table */
export function seatList(table) {
  const view = table.playback.latest;
  /** @param {number} seat */
  const controls = (seat) =>
    h("div.actions", botControl(table, seat), table.shell.seatControls?.(table, seat));
  const row = (/** @type {Api["Seat"]} */ { seat, open }) =>
    h(
      "li",
      open
        ? h("span.who.quiet", h("span.avatar"), t.openSeat)
        : [who({ view, me: view.you }, seat), !view.outcome && controls(seat)],
    );
  return h("ul.seats", view.seats.map(row));
}

/** Chooses `table.bot`. @param {Table} table @param {string} label */
export function botField(table, label) {
  /** @param {{target: HTMLSelectElement}} event */
  function onchange({ target }) {
    table.bot = /** @type {Bot} */ (target.value);
    table.redraw();
  }
  return field(label, select({ value: table.bot, onchange }, botChoices(table.game)));
}

/** A button in a seat's row. @param {Table} table @param {number} seat @param {string} label @param {() => void} onclick */
export const seatButton = (table, seat, label, onclick) =>
  button(label, onclick, { "aria-label": `${label}: ${nameOf(table.playback.latest, seat)}` });

/**
 * A button that changes a seat. If there is anything to warn of, it asks first.
 * @param {Table} table @param {number} seat @param {string} label @param {Child[]} warnings
 * @param {(call: Call) => Promise<unknown>} change
 */
export function seatChange(table, seat, label, warnings, change) {
  const unchanged = watchSeat(table, seat);
  return seatButton(table, seat, label, () =>
    warnings.some(Boolean)
      ? ask(table, label, warnings, unchanged, change)
      : changeSeat(table, unchanged, change),
  );
}

/** @param {View} view @param {number} seat */
export const lastPersonWarning = (view, seat) => isLastPerson(view, seat) && t.lastPerson;

/** @param {Table} table @param {number} seat */
function botControl(table, seat) {
  const view = table.playback.latest;
  const own = seat === view.you;
  if (view.status !== "active" || !(own || table.shell.hostToken?.())) return null;
  if (view.seats[seat].bot) {
    return own && seatButton(table, seat, t.takeBack, () => takeBack(table, seat));
  }
  const warnings = [t.askToBot(nameOf(view, seat)), lastPersonWarning(view, seat)];
  return seatChange(table, seat, t.toBot, warnings, (call) =>
    call("PUT", `seats/${seat}/bot`, { bot: table.bot }),
  );
}

/** @param {Table} table @param {number} seat */
export const takeBack = (table, seat) =>
  table.send((call) => call("PUT", `seats/${seat}/bot`, { bot: null }));
