// The ordinary page's part of the lobby: the invite, and the host's ways to start early.

import { viewFor } from "../server.js";
import { botField } from "../table/seats.js";
import { h } from "../ui/dom.js";
import { links } from "../ui/links.js";
import { qrCode } from "../ui/qr.js";
import { button, copyable, linkButton, primary } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { forgetToken, keepTokens, tokensFor } from "./memory.js";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** @param {Table} table */
export function invitation(table) {
  const { id, me } = table;
  const { host, invite } = tokensFor(id);
  if (!invite && host) return newInviteButton(table);
  if (!invite) return me === null && h("p", t.askForInvite);
  const link = links.join(id, invite);
  return [
    me === null && linkButton(t.takeSeat, link, { "data-primary": true }),
    copyable(t.inviteLink, link),
    LOOPBACK.includes(location.hostname) && h("p.aside", t.loopback),
    qrCode(link, t.scanToJoin),
  ];
}

/** @param {Table} table */
export const newInviteButton = (table) =>
  button(t.newInvite, () => table.send((call) => replaceInvite(table, call)));

/**
 * A dead invite must not be offered. The host can replace it, which no event tells, and a change
 * of seats can revoke it.
 * @param {Table} table @param {View} view
 */
export async function checkInvite({ id, redraw }, { status, events, private: isPrivate }) {
  const { invite } = tokensFor(id);
  const suspect = !events.length || events.some(({ type }) => type === "seat_changed");
  if (!(status === "lobby" || (isPrivate && suspect))) return;
  if (!invite || (await viewFor(id, invite).catch(() => true))) return;
  forgetToken(id, invite);
  redraw();
}

/** @param {Table} table @param {Call} call */
export async function replaceInvite(table, call) {
  /** @type {Api["Invite"]} */
  const { invite } = await call("POST", "invite");
  keepTokens(table.id, { invite });
}

/** @param {Table} table */
export function startControls(table) {
  if (!tokensFor(table.id).host) return null;
  const taken = table.view.seats.filter((seat) => !seat.open).length;
  /** @param {Api["Start"]} body */
  const start = (body) => table.send((call) => call("POST", "start", body));
  return [
    botField(table, t.botForOpenSeats),
    h(
      "div.actions",
      primary(t.fillWithBots, () => start({ bot: table.bot })),
      taken >= table.game.min_players && button(t.startWith(taken), () => start({})),
    ),
  ];
}
