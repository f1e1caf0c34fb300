// Inviting people, starting early, removing someone, and links that carry a seat elsewhere.

import { viewFor } from "../client/api.js";
import { forgetToken, keepTokens, sitInTab, tabSeat, tokensFor } from "../client/memory.js";
import { botField, lastPersonWarning, seatChange } from "../table/seats.js";
import { h } from "../ui/dom.js";
import { links } from "../ui/links.js";
import { nameOf } from "../ui/people.js";
import { button, copyable, dialog, linkButton, primary } from "../ui/widgets.js";
import { t } from "../words/index.js";

/** @typedef {import("../table/table.js").Call} Call */

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** @param {Table} table */
export function invitation(table) {
  const { id, me } = table;
  const { host, invite } = tokensFor(id);
  if (!invite && host) {
    return button(t.newInvite, () => table.send((call) => replaceInvite(table, call)));
  }
  if (!invite) return me === null && h("p", t.askForInvite);
  const link = links.join(id, invite);
  return [
    me === null && linkButton(t.takeSeat, link, { "data-primary": true }),
    copyable(t.inviteLink, link),
    LOOPBACK.includes(location.hostname) && h("p.aside", t.loopback),
  ];
}

/** The host may have replaced the invite, and a dead one must not be offered. @param {Table} table */
export async function checkInvite({ id, redraw }) {
  const { invite } = tokensFor(id);
  if (!invite || (await viewFor(id, invite).catch(() => true))) return;
  forgetToken(id, invite);
  redraw();
}

/** @param {Table} table @param {Call} call */
async function replaceInvite(table, call) {
  /** @type {Api["Invite"]} */
  const { invite } = await call("POST", "invite");
  keepTokens(table.id, { invite });
}

/** @param {Table} table */
export function startControls(table) {
  if (!tokensFor(table.id).host) return null;
  const taken = table.view.seats.filter((seat) => !seat.open).length;
  /** @param {Api["Start"]} body */
  const start = (body) => table.send((call) => call("POST", "start", { body }));
  return [
    botField(table, t.botForOpenSeats),
    h(
      "div.actions",
      primary(t.fillWithBots, () => start({ bot: table.bot })),
      taken >= table.game.min_players && button(t.startWith(taken), () => start({})),
    ),
  ];
}

/** @param {Table} table @param {number} seat */
export function seatControls(table, seat) {
  const { id } = table;
  const view = table.playback.latest;
  const { bot } = view.seats[seat];
  const name = nameOf(view, seat);
  const inLobby = view.status === "lobby";
  const last = !inLobby && lastPersonWarning(view, seat);

  /** @param {Call} call */
  const vacate = (call) => call("POST", `seats/${seat}/vacate`);
  /** @param {Call} call */
  async function leave(call) {
    await vacate(call);
    // Whoever gets this seat next is someone else, even in this browser.
    sitInTab(id, tabSeat(id).seat, null);
  }
  /** @param {Call} call */
  const evict = (call) => replaceInvite(table, call).then(() => vacate(call));
  /** @param {Call} call */
  async function reissue(call) {
    /** @type {Api["SeatToken"]} */
    const { token } = await call("POST", `seats/${seat}/token`, { body: {} });
    const link = links.seat(id, { seat: token });
    table.open((close) => dialog(t.newLink, close, copyable(t.seatLink(name), link)));
  }

  if (seat === view.you) {
    return seatChange(table, seat, t.leave, [!inLobby && t.askLeave, last], leave);
  }
  if (!tokensFor(id).host) return null;
  if (inLobby && bot) return seatChange(table, seat, t.remove, [], vacate);
  if (inLobby) return seatChange(table, seat, t.remove, [t.askRemoveGuest(name)], evict);
  return [
    seatChange(table, seat, t.newLink, [t.askNewLink(name)], reissue),
    !bot && seatChange(table, seat, t.remove, [t.askRemove(name), last], vacate),
  ];
}

/** @param {Table} table */
export function tableControls({ id }) {
  const tokens = tokensFor(id);
  const { seat, host } = tokens;
  return [
    seat && copyable(host ? t.ownHostLink : t.ownLink, links.seat(id, host ? tokens : { seat })),
    host && copyable(t.hostLink, links.seat(id, { ...tokens, seat: null })),
    copyable(t.spectatorLink, links.table(id)),
  ];
}
