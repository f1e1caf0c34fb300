// Stella's board: the word, the pictures, and how each player stands.

import { h } from "../../ui/dom.js";
import { who } from "../../ui/people.js";
import { button, spoken } from "../../ui/widgets.js";
import { t } from "../../words/index.js";
import { grid, look } from "./grid.js";
import { stateOnShow } from "./rounds.js";
import { w } from "./words.js";

/** @typedef {Api["StellaTable"]} State */

/** @param {Stella} scene */
export function board(scene) {
  const state = stateOnShow(scene);
  if (!state) return null;
  return h(
    "main.stage.board.stella",
    h(
      "header.clue",
      h("p.label", t.roundOf(state.round, state.rounds)),
      h("div", h("h2", { key: state.round, "--ems": widestWord(state.word) }, state.word)),
      button(w.closerLook, () => look(0, state, scene)),
    ),
    h(
      "ul.seekers",
      { "aria-label": w.players },
      state.players.map((player) => standing(player, state, scene)),
    ),
    grid(state, scene),
  );
}

/** @param {Stella} scene */
export function hint({ view: { pick, deadline }, picked, sending }) {
  if (!pick) return;
  if (sending) return w.locked;
  if (!picked.length) return w.darkRisk;
  return w.marked(picked.length, pick.max) + (deadline ? w.sentInTime : w.holdToLook);
}

const ruler = document.createElement("canvas").getContext("2d");

/**
 * The width of a clue's longest word, in ems. The style sheet picks a size at which it fits a line.
 * @param {string} clue
 */
function widestWord(clue) {
  if (!ruler) return clue.length;
  ruler.font = `700 100px ${getComputedStyle(document.body).getPropertyValue("--serif")}`;
  return Math.max(1, ...clue.split(/\s/).map((word) => ruler.measureText(word).width / 100));
}

/** @param {Api["StellaPlayer"]} player @param {State} state @param {Stella} scene */
function standing({ seat, ready, count, dark, fallen, stars, score }, { phase }, scene) {
  const selecting = phase === "select";
  const moving = phase === "reveal" && scene.view.waiting_on.includes(seat);
  return h(
    "li.seeker",
    { key: seat, "data-moving": moving, "data-fallen": fallen },
    who(scene, seat),
    // Once the round is over, `score` includes its stars.
    h("span.total", h("b", phase === "over" ? score : score + stars), " ★"),
    h(
      "span.status",
      selecting && (ready ? h("span.ready", w.ready) : h("span", w.choosing)),
      count !== null && h("span.count", w.marks(count)),
      moving && spoken(w.scouting),
      dark && h("span.dark", w.dark),
      fallen && h("span.fallen", w.fallen),
      stars > 0 && h("span.stars", { key: stars }, `+${stars}`),
    ),
  );
}
