// The fifteen pictures, and what choosing one does.

import { h } from "../../ui/dom.js";
import { notify } from "../../ui/notices.js";
import { avatar, namesOf } from "../../ui/people.js";
import { closeDialog, icon, primary, spoken } from "../../ui/widgets.js";
import { onHold } from "./hold.js";
import { face, lookAt } from "./pictures.js";
import { w } from "./words.js";

/** @typedef {Api["StellaTable"]} State */

const LENS = "M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12M15 15l5 5";
const TICK = "M5 13l5 5 9-11";

/** @param {State} state @param {Stella} scene */
export function grid(state, scene) {
  const { pick, legal_actions } = scene.view;
  return h(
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
  );
}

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
    const choose = () => {
      if (scene.sending) return;
      if (next.length > max) notify(w.tooMany(max));
      else scene.pick(next);
    };
    return { verb: "mark", choose };
  }
  const move = scene.move({ type: "reveal", position });
  return move && { verb: "reveal", choose: move.make };
}

/**
 * Opens the closer look, with a button for what choosing its picture does.
 * @param {number} position @param {State} state @param {Stella} scene
 */
export const look = (position, state, scene) =>
  lookAt(scene, state, position, (shown) => {
    // The closer look can stay open into the next round, where a position is another picture.
    const offer = scene.view.state?.round === state.round && choice(shown, scene);
    if (!offer) return null;
    if (offer.verb === "mark") {
      const label = w.verbs[scene.picked.includes(shown) ? "unmark" : "mark"];
      return primary(label, offer.choose, { key: "mark", "aria-disabled": scene.sending });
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
  const marked = (state.marks ?? scene.picked).includes(position);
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
        "aria-disabled": verb !== "look" && scene.sending,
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

/** Lets the arrow keys move among the pictures, and on to the dock. @param {KeyboardEvent} event */
function moveFocus(event) {
  const style = getComputedStyle(/** @type {Element} */ (event.currentTarget));
  const columns = Number(style.getPropertyValue("--columns"));
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (!step) return;
  event.preventDefault();
  const faces = [...document.querySelectorAll(".grid .face")];
  const from = faces.indexOf(/** @type {Element} */ (event.target));
  const to = from < 0 ? 0 : from + step;
  const next = to < faces.length ? faces[to] : document.querySelector(".dock button");
  if (next instanceof HTMLElement) next.focus();
}
