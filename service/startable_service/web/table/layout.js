// The table's screen: the lobby, the game's board or its results, and what surrounds them.

import { prefer } from "../client/storage.js";
import { credits, masthead, rules } from "../screens/page.js";
import { h } from "../ui/dom.js";
import { button, dialog, field, select } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { dock } from "./dock.js";
import { lobby } from "./lobby.js";
import { pace } from "./playback.js";
import { results } from "./results.js";
import { seats } from "./seats.js";

/** @param {Table} table */
export function liveLayout(table) {
  const tool = button(t.seats, () => table.open((close) => dialog(t.seats, close, seats(table))));
  const paces = select(
    { value: pace(), onchange: (event) => prefer("pace", event.target.value) },
    Object.entries(t.paces),
  );
  const content =
    table.view.status === "lobby"
      ? [lobby(table), credits()]
      : play(table, dock(table), field(t.pace, paces));
  return layout(table, tool, content, table.busy);
}

/** @param {Scene} scene @param {Child} tool @param {Child} content */
export function layout(scene, tool, content, busy = false) {
  const { game } = scene;
  const dialogs = scene.dialogs.map((open) =>
    open(() => {
      scene.dialogs = scene.dialogs.filter((other) => other !== open);
      scene.redraw();
    }),
  );
  const help = button(t.rules, () => scene.open((close) => rules(game, close)));
  return h(
    "div.page",
    { "data-theme": game.id, "aria-busy": busy },
    masthead(game.name, tool, help),
    content,
    dialogs,
  );
}

/** @param {Scene} scene @param {Child} dock @param {Child} [setting] */
export const play = (scene, dock, setting) =>
  h(
    "div.table",
    h("div.play", stage(scene), dock),
    h("aside.side", log(scene, setting), credits()),
  );

/** @param {Scene} scene */
function stage(scene) {
  const { game, frame, rounds } = scene;
  if (frame.shows === "board") return game.board(scene);
  const content =
    frame.shows === "recap"
      ? [h("h2", t.round(rounds)), game.recap(rounds, scene)]
      : results(scene);
  return h("main.stage", { key: frame.shows + rounds }, h("section.summary", content));
}

/**
 * Every event has its `text`, so one of a type that this page does not know is still told.
 * @param {Scene} scene @param {Child} setting
 */
function log(scene, setting) {
  const { game } = scene;
  const endings = scene.log.filter(game.endsRound);
  const lines = scene.log.map((event, key) => {
    const round = endings.indexOf(event) + 1;
    const recap = () =>
      scene.open((close) => dialog(t.round(round), close, game.recap(round, scene)));
    return h(
      "li",
      { key, "data-ending": round > 0 },
      event.text,
      round > 0 && button(t.details, recap),
    );
  });
  return h(
    "section.log",
    h("header", h("h2.label", t.log), setting),
    h("ol", { "aria-label": t.logOrder, tabindex: 0 }, lines.reverse()),
  );
}
