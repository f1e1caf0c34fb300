// During a game: hand a seat to a bot, take it back, or pass it to someone by link.

import { h } from "../ui/dom.js";
import { links } from "../ui/links.js";
import { button, copyable, who } from "../ui/widgets.js";

const HOST_HELP =
  "If someone walks away, hand their seat to a bot: they can take it back when they return, " +
  "but with no person left the bots finish the game at once. " +
  "A new link gives a seat to whoever opens it, and shuts out whoever had it.";

export function seats(table) {
  const { id, tokens, local } = table;
  const view = table.playback.latest;
  const { reissued } = local;
  return [
    tokens.host && !view.outcome && h("p.quiet", HOST_HELP),
    h(
      "ul.seats",
      view.seats.map((seat) =>
        h(
          "li",
          { key: seat.seat },
          who(view, seat.seat),
          !view.outcome && controls(seat, view, table),
          reissued?.seat === seat.seat && copyable(`Link to ${seat.name}'s seat`, reissued.link),
        ),
      ),
    ),
    copyable("Link for spectators", links.table(id)),
  ];
}

function controls({ seat, name, bot }, view, table) {
  const own = seat === view.you;
  const host = Boolean(table.tokens.host);
  const control = (label, onclick) => button(label, onclick, { "aria-label": `${label}: ${name}` });
  return h(
    "div.actions",
    (own || host) && !bot && control("Hand to a bot", () => table.setBot(seat, "standard")),
    own && bot && control("Take back", () => table.setBot(seat, null)),
    host && !own && control("New link", () => table.reissue(seat)),
  );
}
