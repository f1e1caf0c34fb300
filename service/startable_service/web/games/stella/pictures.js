// A card's picture, and the closer look at it.

import { clock } from "../../ui/clock.js";
import { h } from "../../ui/dom.js";
import { button, dialog } from "../../ui/widgets.js";
import { w } from "./words.js";

/** @typedef {Api["StellaCard"]} Card */

/** @type {Record<string, number>} */
const TURNS = { ArrowLeft: -1, ArrowRight: 1 };

/** A built-in card as the server draws it, so that it does not depend on the viewer's fonts. */
export const builtInImage = (/** @type {string} */ id) => `v1/games/stella/grid.jpg?cards=${id}`;

/** @param {Card} card */
export const face = (card) => picture(card, imageOf(card));

/** @param {Card} card */
function imageOf({ id, image_url }) {
  if (image_url?.startsWith("/v1/games/stella/cards/")) return builtInImage(id);
  // A path starts from the server's root, which may be under a prefix.
  return image_url?.replace(/^\//, "") ?? null;
}

/**
 * The emoji and description show until the image has loaded, and stay if there is none.
 * @param {Pick<Card, "description" | "emoji">} card @param {string | null} src
 */
export const picture = ({ description, emoji }, src) =>
  h(
    "span.picture",
    { key: src, role: "img", "aria-label": description },
    h("span.stand-in", h("span", emoji), h("small", description)),
    src &&
      h("img", {
        src,
        alt: "",
        draggable: "false",
        onload: noteLoaded,
        onerror: (event) => event.target.toggleAttribute("data-failed", true),
      }),
  );

/** The style sheet lays out a grid by its pictures' shapes. @param {{target: HTMLImageElement}} event */
function noteLoaded({ target: image }) {
  image.toggleAttribute("data-loaded", true);
  image.toggleAttribute("data-wide", image.naturalWidth >= image.naturalHeight);
}

/**
 * Opens one of a round's pictures. `control` is what the player can do with it, if anything.
 * @param {Stella} scene @param {{word: string, grid: Card[]}} round @param {number} position
 * @param {(position: number) => Child} [control]
 */
export function lookAt(scene, { word, grid }, position, control) {
  /** @param {number} step */
  function turn(step) {
    position = (position + step + grid.length) % grid.length;
    scene.redraw();
  }
  /** @param {string} arrow @param {string} name @param {number} step */
  const pager = (arrow, name, step) =>
    button(arrow, () => turn(step), { "aria-label": name, "data-repeatable": true });
  scene.open((close) =>
    h(
      "div.contents",
      { onkeydown: ({ key }) => void (key in TURNS && turn(TURNS[key])) },
      dialog(
        word,
        close,
        h(
          "figure.closer",
          face(grid[position]),
          h("figcaption", { "aria-live": "polite" }, grid[position].description),
          scene.deadline && clock(scene.deadline),
        ),
        h(
          "div.actions.paging",
          pager("←", w.previous, -1),
          control?.(position) || h("span.quiet", `${position + 1} / ${grid.length}`),
          pager("→", w.next, 1),
        ),
      ),
    ),
  );
}
