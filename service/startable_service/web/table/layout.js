// The table's screen: the lobby, the game's board or its results, and what surrounds them.

import { prefer, preference } from "../client/storage.js";
import { credits, howToPlay, masthead } from "../screens/page.js";
import { h } from "../ui/dom.js";
import { button, dialog, field, select } from "../ui/widgets.js";
import { dock } from "./dock.js";
import { lobby } from "./lobby.js";
import { PACES } from "./playback.js";
import { results } from "./results.js";
import { seats } from "./seats.js";

export function layout(table) {
  const { game, view } = table;
  const open = (dialog) => () => table.change({ dialog });
  const inLobby = view.status === "lobby";
  return h(
    "div.page",
    { "data-theme": game.id, "aria-busy": table.busy },
    masthead(
      h("h1.title", game.name),
      h(
        "div.actions",
        !inLobby && button("Seats", open("seats")),
        button("How to play", open("help")),
      ),
    ),
    inLobby
      ? [lobby(table), credits()]
      : h(
          "div.table",
          h("main.play", stage(table), dock(table)),
          h("aside.side", log(table), credits()),
        ),
    openDialog(table),
  );
}

function stage(table) {
  const { game, view, playback } = table;
  if (view.outcome) return results(table);
  if (!playback.recap) return game.board(table);
  const title = `Round ${playback.recap.round} of ${view.state.rounds}`;
  return h("div.stage", h("section.summary", h("h2", title), game.recap(playback.recap, table)));
}

function openDialog(table) {
  const { game, local } = table;
  const close = () => table.change({ dialog: null, reissued: null });
  switch (local.dialog) {
    case "help":
      return howToPlay(game, close);
    case "seats":
      return dialog("Seats", close, seats(table));
    case "recap":
      return dialog(`Round ${local.result.round}`, close, game.recap(local.result, table));
  }
}

/** Every event has its `text`, so one of a type that this page does not know is still told. */
function log(table) {
  const line = ({ type, text, result }, key) =>
    h(
      "li",
      { key, "data-type": type },
      text,
      type === "round_scored" && button("Details", () => table.change({ dialog: "recap", result })),
    );
  const pace = select(
    { value: preference("pace") ?? "steady", onchange: (e) => prefer("pace", e.target.value) },
    Object.keys(PACES).map((name) => [name, name[0].toUpperCase() + name.slice(1)]),
  );
  return h(
    "section.log",
    h("header", h("h2.label", "Log"), field("Pace", pace)),
    h(
      "ol",
      { "aria-label": "Log, newest first", tabindex: 0 },
      table.playback.log.map(line).reverse(),
    ),
  );
}
