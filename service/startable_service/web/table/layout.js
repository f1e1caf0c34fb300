// The table's screen: the lobby, the game's board or its results, and what surrounds them.

import { alertsAreOn, setAlerts } from "../ui/alerts.js";
import { h } from "../ui/dom.js";
import { prefer } from "../ui/storage.js";
import { button, checkbox, dialog, field, rules, select } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { dock } from "./dock.js";
import { log } from "./log.js";
import { pauseButton } from "./pause.js";
import { pace } from "./playback.js";
import { results } from "./results.js";
import { seatList, seats } from "./seats.js";
import { terms } from "./terms.js";

/** @param {Table} table */
export function liveLayout(table) {
  const { shell, view } = table;
  const showSeats = () => table.open((close) => dialog(t.seats, close, seats(table)));
  const paces = select(
    { value: pace(), onchange: (event) => prefer("pace", event.target.value) },
    Object.entries(t.paces),
  );
  const content =
    view.status === "lobby"
      ? [lobby(table), shell.credits()]
      : play(table, dock(table), field(t.pace, paces), alertSwitch(table));
  return layout(table, [pauseButton(table), button(t.seats, showSeats)], content, table.busy);
}

/** @param {Table} table */
function lobby(table) {
  const open = table.view.seats.filter((seat) => seat.open).length;
  return h(
    "main.panel.narrow",
    h("h2", { "aria-live": "polite" }, t.waitingForMore(open)),
    h("p.quiet", t.startsWhenFull),
    table.shell.invitation?.(table),
    seatList(table),
    terms(table.view),
    table.shell.startControls?.(table),
    alertSwitch(table),
  );
}

/** @param {Table} table */
function alertSwitch({ me, shell, redraw }) {
  /** @param {{target: HTMLInputElement}} event */
  function onchange({ target }) {
    setAlerts(target.checked, shell.notifier);
    redraw();
  }
  return me !== null && checkbox(t.alerts, { checked: alertsAreOn(), onchange });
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
    scene.shell.masthead(game.name, tool, help),
    content,
    dialogs,
  );
}

/** @param {Scene} scene @param {Child} dock @param {Child} byTheLog @param {Child} [belowIt] */
export const play = (scene, dock, byTheLog, belowIt) =>
  h(
    "div.table",
    h("div.play", stage(scene), dock),
    h("aside.side", log(scene, byTheLog), belowIt, scene.shell.credits()),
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
