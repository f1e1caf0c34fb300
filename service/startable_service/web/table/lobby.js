// Before the deal: who has come, the invite, and the host's ways to start early.

import { h } from "../ui/dom.js";
import { links } from "../ui/links.js";
import { button, copyable, linkButton, primary } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { replaceInvite, seatList } from "./seats.js";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** @param {Table} table */
export function lobby(table) {
  const { id, game, view, me } = table;
  const { host, invite } = table.tokens;
  const open = view.seats.filter((seat) => seat.open).length;
  const taken = view.seats.length - open;
  /** @param {Api["Start"]} body */
  const start = (body) => table.send((call) => call("POST", "start", { body }));
  return h(
    "main.panel.narrow",
    h("h2", { "aria-live": "polite" }, t.waitingForMore(open)),
    h("p.quiet", t.startsWhenFull),
    invite &&
      me === null &&
      linkButton(t.takeSeat, links.join(id, invite), { "data-primary": true }),
    invite && copyable(t.inviteLink, links.join(id, invite)),
    invite && LOOPBACK.includes(location.hostname) && h("p.aside", t.loopback),
    !invite && host && button(t.newInvite, () => table.send((call) => replaceInvite(table, call))),
    !invite && !host && me === null && h("p", t.askForInvite),
    seatList(table),
    host &&
      h(
        "div.actions",
        primary(t.fillWithBots, () => start({ bot: "standard" })),
        taken >= game.min_players && button(t.startWith(taken), () => start({})),
      ),
  );
}
