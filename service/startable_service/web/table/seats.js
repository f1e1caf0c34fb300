// Who holds each seat: leaving, bots, and links that carry a seat elsewhere.

import { keepTokens } from "../client/storage.js";
import { h } from "../ui/dom.js";
import { links } from "../ui/links.js";
import { nameOf, who } from "../ui/people.js";
import { button, closeDialog, copyable, dialog, primary } from "../ui/widgets.js";
import { t } from "../words/index.js";

/** @typedef {typeof import("../client/api.js").request} Call */

/** @param {Table} table */
export function seats(table) {
  const { id, tokens } = table;
  const { seat, host } = tokens;
  return [
    seatList(table),
    table.playback.latest.status === "active" && (seat || host) && h("p.aside", t.seatsHelp),
    seat && copyable(host ? t.ownHostLink : t.ownLink, links.seat(id, host ? tokens : { seat })),
    host && copyable(t.hostLink, links.seat(id, { ...tokens, seat: null })),
    copyable(t.spectatorLink, links.table(id)),
  ];
}

/** @param {Table} table */
export function seatList(table) {
  const view = table.playback.latest;
  const row = (/** @type {Api["Seat"]} */ { seat, open }) =>
    h(
      "li",
      open
        ? h("span.who.quiet", h("span.avatar"), t.openSeat)
        : [who({ view, me: view.you }, seat), !view.outcome && controls(table, view, seat)],
    );
  return h("ul.seats", view.seats.map(row));
}

/** @param {Table} table @param {View} view @param {number} seat */
function controls(table, view, seat) {
  const { bot } = view.seats[seat];
  const name = nameOf(view, seat);
  const own = seat === view.you;
  if (!own && !table.tokens.host) return null;

  /** @param {string} label @param {() => void} onclick */
  const control = (label, onclick) => button(label, onclick, { "aria-label": `${label}: ${name}` });
  /** @param {string} label @param {Child[]} warnings @param {(call: Call) => Promise<unknown>} change */
  const asking = (label, warnings, change) =>
    control(label, () => ask(table, label, warnings, change));
  /** @param {Call} call */
  const vacate = (call) => call("POST", `seats/${seat}/vacate`);
  /** @param {Call} call */
  const evict = (call) => replaceInvite(table, call).then(() => vacate(call));
  /** @param {Call} call */
  async function reissue(call) {
    /** @type {Api["SeatToken"]} */
    const { token } = await call("POST", `seats/${seat}/token`, { body: {} });
    const link = links.seat(table.id, { seat: token });
    table.open((close) => dialog(t.newLink, close, copyable(t.seatLink(name), link)));
  }

  if (view.status === "lobby") {
    if (own) return control(t.leave, () => table.send(vacate));
    if (bot) return control(t.remove, () => table.send(vacate));
    return asking(t.remove, [t.askRemoveGuest(name)], evict);
  }
  const last = view.seats.every((other) => other.seat === seat || other.bot) && t.lastPerson;
  /** @param {Call} call */
  const handOver = (call) => call("PUT", `seats/${seat}/bot`, { body: { bot: "standard" } });
  return h(
    "div.actions",
    !bot &&
      (last ? asking(t.toBot, [last], handOver) : control(t.toBot, () => table.send(handOver))),
    own && bot && control(t.takeBack, () => takeBack(table, seat)),
    own && asking(t.leave, [t.askLeave, last], vacate),
    !own && asking(t.newLink, [t.askNewLink(name)], reissue),
    !own && !bot && asking(t.remove, [t.askRemove(name), last], vacate),
  );
}

/** @param {Table} table @param {number} seat */
export const takeBack = (table, seat) =>
  table.send((call) => call("PUT", `seats/${seat}/bot`, { body: { bot: null } }));

/** @param {Table} table @param {Call} call */
export async function replaceInvite(table, call) {
  /** @type {Api["Invite"]} */
  const { invite } = await call("POST", "invite");
  keepTokens(table.id, { invite });
}

/**
 * Asks before a change that cannot be undone.
 * @param {Table} table @param {string} label @param {Child[]} warnings
 * @param {(call: Call) => Promise<unknown>} change
 */
export function ask(table, label, warnings, change) {
  /** @param {Event} event */
  function agree(event) {
    closeDialog(event);
    table.send(change);
  }
  const text = warnings.map((warning) => warning && h("p", warning));
  const choices = h("div.actions", button(t.cancel, closeDialog), primary(label, agree));
  table.open((close) => dialog(label, close, text, choices));
}
