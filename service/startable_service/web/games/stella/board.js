// The night sky: the word, the fifteen pictures, and how each player stands.

import { h } from "../../ui/dom.js";
import { notify } from "../../ui/notices.js";
import { avatar, namesOf, who } from "../../ui/people.js";
import { button, closeDialog, icon, primary, spoken } from "../../ui/widgets.js";
import { t } from "../../words/index.js";
import { face, lookAt, onHold } from "./pictures.js";
import { w } from "./words.js";

/** @typedef {Api["StellaTable"]} State */

const COLUMNS = 5;
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -COLUMNS, ArrowDown: COLUMNS };
const LENS = "M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12M15 15l5 5";
const TICK = "M5 13l5 5 9-11";

/** @param {Stella} scene */
export function board(scene) {
  const { state, pick, legal_actions } = scene.view;
  if (!state) return null;
  return h(
    "main.stage.stella",
    h(
      "header.clue",
      h("p.label", t.roundOf(state.round, state.rounds)),
      h("div", h("h2", { key: state.round, "--ems": widestWord(state.word) }, state.word)),
      button(w.closerLook, () => look(0, state, scene)),
    ),
    h(
      "ul.seekers",
      { "aria-label": w.players },
      state.players.map((player) => seeker(player, state, scene)),
    ),
    h(
      "div.grid",
      {
        role: "group",
        "aria-label": w.pictures,
        tabindex: -1,
        "data-focus": Boolean(pick ?? legal_actions.length),
        "data-phase": state.phase,
        onkeydown: moveFocus,
      },
      state.grid.map((_, position) => tile(position, state, scene)),
    ),
  );
}

/** @param {Stella} scene */
export function hint({ view: { pick, deadline }, picked }) {
  if (!pick) return;
  if (!picked.length) return w.holdToLook;
  return w.marked(picked.length, pick.max) + (deadline ? w.sentInTime : "");
}

const ruler = document.createElement("canvas").getContext("2d");

/** In ems, so that the style sheet can choose a size at which no word breaks. @param {string} clue */
function widestWord(clue) {
  if (!ruler) return clue.length;
  ruler.font = `700 100px ${getComputedStyle(document.body).getPropertyValue("--serif")}`;
  return Math.max(1, ...clue.split(/\s/).map((word) => ruler.measureText(word).width / 100));
}

/** Your marks: those that the server has, or else those that you are choosing. */
const marks = (/** @type {Stella} */ scene) => scene.view.state?.marks ?? scene.picked;

/**
 * What choosing a picture does now, if anything.
 * @param {number} position @param {Stella} scene
 * @returns {{verb: "mark" | "reveal", choose: () => void} | null}
 */
function choice(position, scene) {
  const { picked, view } = scene;
  if (view.pick?.options.includes(position)) {
    const { max } = view.pick;
    const others = picked.filter((each) => each !== position);
    const next = others.length < picked.length ? others : [...picked, position];
    return {
      verb: "mark",
      choose: () => (next.length > max ? notify(w.tooMany(max)) : scene.pick(next)),
    };
  }
  const move = scene.move({ type: "reveal", position });
  return move && { verb: "reveal", choose: move.make };
}

/** @param {number} position @param {State} state @param {Stella} scene */
const look = (position, state, scene) =>
  lookAt(scene, state, position, (shown) => {
    // The look may outlast its round.
    const offer = scene.view.state?.round === state.round && choice(shown, scene);
    if (!offer) return null;
    if (offer.verb === "mark") {
      return primary(w.verbs[marks(scene).includes(shown) ? "unmark" : "mark"], offer.choose, {
        key: "mark",
      });
    }
    return primary(w.verbs.reveal, (event) => {
      closeDialog(event);
      offer.choose();
    });
  });

/** @param {number} position @param {State} state @param {Stella} scene */
function tile(position, state, scene) {
  const card = state.grid[position];
  const enlarge = () => look(position, state, scene);
  const { verb, choose } = choice(position, scene) ?? {
    verb: /** @type {const} */ ("look"),
    choose: enlarge,
  };
  const marked = marks(scene).includes(position);
  const reveal = state.reveals.find((each) => each.position === position);
  return h(
    "div.tile",
    {
      key: card.id,
      "data-verb": verb,
      "data-marked": marked,
      "data-result": reveal?.result,
      "data-latest": Boolean(reveal) && reveal === state.reveals.at(-1),
    },
    h(
      "button.face",
      {
        "aria-label": `${w.verbs[verb]}: ${card.description}${marked && verb === "look" ? w.yourMark : ""}`,
        "aria-pressed": verb === "mark" ? marked : null,
        tabindex: verb === "look" ? -1 : 0,
        onclick: choose,
        ...onHold(enlarge),
      },
      face(card),
    ),
    h("span.number", { "aria-hidden": true }, position + 1),
    marked && h("span.tick", icon(TICK)),
    verb === "reveal" && h("span.ribbon", { "aria-hidden": true }, w.verbs.reveal),
    reveal && revealed(reveal, scene.view),
    // The keyboard has the one "Closer look" button, rather than fifteen more stops.
    h(
      "button.lens",
      { tabindex: -1, "aria-label": w.enlarge(position + 1), onclick: enlarge },
      icon(LENS),
    ),
  );
}

/** @param {Api["StellaRevealedMark"]} mark @param {View} view */
const revealed = ({ result, seats }, view) =>
  h(
    "span.revealed",
    h(
      "span.markers",
      seats.map((seat) => avatar(view, seat)),
    ),
    h("b", w.results[result]),
    spoken(w.markedBy(namesOf(view, seats))),
  );

/** @param {Api["StellaPlayer"]} player @param {State} state @param {Stella} scene */
function seeker({ seat, ready, count, dark, fallen, stars, score }, { phase }, scene) {
  const selecting = phase === "select";
  const moving = !selecting && scene.view.waiting_on.includes(seat);
  return h(
    "li.seeker",
    { key: seat, "data-moving": moving, "data-fallen": fallen },
    who(scene, seat),
    // Once the game is over, `score` includes the last round's stars.
    h("span.total", h("b", phase === "over" ? score : score + stars), " ★"),
    h(
      "span.status",
      selecting && (ready ? h("span.ready", w.ready) : h("span", w.choosing)),
      count !== null && h("span", w.marks(count)),
      moving && spoken(w.scouting),
      dark && h("span.dark", w.dark),
      fallen && h("span.fallen", w.fallen),
      stars > 0 && h("span.stars", { key: stars }, `+${stars}`),
    ),
  );
}

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  if (!STEPS[event.key]) return;
  event.preventDefault();
  const faces = [...document.querySelectorAll(".grid .face")];
  const from = faces.indexOf(/** @type {Element} */ (event.target));
  const to = from < 0 ? 0 : from + STEPS[event.key];
  const next = to < faces.length ? faces[to] : document.querySelector(".dock button");
  if (next instanceof HTMLElement) next.focus();
}
