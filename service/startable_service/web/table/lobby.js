// Before the deal: who has come, the invite, and the host's ways to start early.

import { h } from "../ui/dom.js";
import { links } from "../ui/links.js";
import { button, copyable, counted, primary, who } from "../ui/widgets.js";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

export function lobby(table) {
  const { id, game, view, tokens } = table;
  const open = view.seats.filter((seat) => seat.open).length;
  const taken = view.seats.length - open;
  return h(
    "main.panel.narrow",
    h("h2", { "aria-live": "polite" }, `Waiting for ${counted(open, "more player")}`),
    h("p.quiet", "The game starts as soon as every seat is taken."),
    tokens.invite && invitation(links.join(id, tokens.invite)),
    h(
      "ul.seats",
      view.seats.map((seat) => row(seat, table)),
    ),
    tokens.host &&
      h(
        "div.actions",
        primary("Fill with bots and start", () => table.start("standard")),
        taken >= game.min_players && button(`Start with ${taken}`, () => table.start()),
      ),
  );
}

const invitation = (link) => [
  copyable("Invite link", link),
  LOOPBACK.includes(location.hostname) &&
    h(
      "p.aside",
      "This address works on this computer only. For other devices, run the server with ",
      h("code", "--host 0.0.0.0"),
      " and open it by its network address.",
    ),
];

function row({ seat, name, open }, table) {
  if (open) return h("li", h("span.who.quiet", h("span.avatar"), "Open seat"));
  const { view, tokens } = table;
  const vacate = () => table.vacate(seat);
  const own = seat === view.you;
  return h(
    "li",
    who(view, seat),
    own && !tokens.host && button("Leave", vacate),
    !own && tokens.host && button("Remove", vacate, { "aria-label": `Remove ${name}` }),
  );
}
