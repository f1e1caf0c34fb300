// The ordinary page's part of the Seats dialog: renaming, leaving, removing someone, and links that
// carry a seat elsewhere.

import { changeSeat, openWhile, watchSeat } from "../table/questions.js";
import { lastPersonWarning, seatButton, seatChange } from "../table/seats.js";
import { h } from "../ui/dom.js";
import { links } from "../ui/links.js";
import { notify } from "../ui/notices.js";
import { nameOf } from "../ui/people.js";
import { prefer } from "../ui/storage.js";
import { closeDialog, copyable, dialog, field, form, tidy } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { clockField } from "./clock.js";
import { newInviteButton, replaceInvite } from "./lobby.js";
import { sitInTab, tabSeat, tokensFor } from "./memory.js";

/** @param {Table} table @param {number} seat */
export function seatControls(table, seat) {
  const { id } = table;
  const view = table.playback.latest;
  const { bot } = view.seats[seat];
  const name = nameOf(view, seat);
  const inLobby = view.status === "lobby";
  const endsInvite = view.private && !bot && t.askEndsInvite;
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
    const { token } = await call("POST", `seats/${seat}/token`, {});
    const link = links.seat(id, { seat: token });
    table.open((close) => dialog(t.newLink, close, copyable(t.seatLink(name), link)));
  }

  const rename = seatButton(table, seat, t.rename, () => askForName(table, seat));
  if (seat === view.you) {
    return [rename, seatChange(table, seat, t.leave, [!inLobby && t.askLeave, last], leave)];
  }
  if (!tokensFor(id).host) return null;
  if (inLobby && bot) return seatChange(table, seat, t.remove, [], vacate);
  if (inLobby) return [rename, seatChange(table, seat, t.remove, [t.askRemoveGuest(name)], evict)];
  return [
    !bot && rename,
    seatChange(table, seat, t.newLink, [t.askNewLink(name), endsInvite], reissue),
    !bot && seatChange(table, seat, t.remove, [t.askRemove(name), endsInvite, last], vacate),
  ];
}

/** @param {Table} table @param {number} seat */
function askForName(table, seat) {
  const { seats, you } = table.playback.latest;
  const unchanged = watchSeat(table, seat);
  /** @param {FormData} fields @param {Event} event */
  function submit(fields, event) {
    const name = tidy(fields.get("name"));
    if (!name) return notify(t.nameNeeded);
    closeDialog(event);
    changeSeat(table, unchanged, async (call) => {
      await call("PUT", `seats/${seat}/name`, { name });
      if (seat === you) prefer("name", name);
    });
  }
  const input = h("input", {
    name: "name",
    value: seats[seat].name,
    maxlength: 40,
    autofocus: true,
  });
  const save = h("button.button", { "data-primary": true }, t.save);
  openWhile(
    table,
    t.rename,
    unchanged,
    form(submit, h("div.copyable", field(t.newName, input), save)),
  );
}

/** @param {Table} table */
export function tableControls(table) {
  const { id, view } = table;
  const tokens = tokensFor(id);
  const { seat, host } = tokens;
  return [
    clockField(table),
    seat && copyable(host ? t.ownHostLink : t.ownLink, links.seat(id, host ? tokens : { seat })),
    host && copyable(t.hostLink, links.seat(id, { ...tokens, seat: null })),
    view.private ? privateAccess(table) : copyable(t.spectatorLink, links.table(id)),
  ];
}

/** Spectators see a private table through its invite, which is the host's to give. @param {Table} table */
function privateAccess(table) {
  const { host, invite } = tokensFor(table.id);
  if (!host) return h("p.aside", t.isPrivate);
  if (invite) return copyable(t.spectatorInvite, links.join(table.id, invite));
  return [h("p.aside", t.noInvite), newInviteButton(table)];
}
