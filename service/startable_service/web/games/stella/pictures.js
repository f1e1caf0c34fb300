// A card's picture, and the closer look at it.

import { h } from "../../ui/dom.js";
import { button, dialog } from "../../ui/widgets.js";

const TURNS = { ArrowLeft: -1, ArrowRight: 1 };

/** The emoji and description lie under the image, for a card with none or one that fails. */
export function picture({ description, emoji, image_url }) {
  const onerror = (event) => (event.target.hidden = true);
  return h(
    "span.picture",
    { key: image_url, role: "img", "aria-label": description },
    h("span.stand-in", h("span", emoji), h("small", description)),
    image_url && h("img", { src: image_url, alt: description, draggable: "false", onerror }),
  );
}

/** The look lasts for the round, since the next has other pictures. */
export const lookAt = (position, table) =>
  table.change({ closer: { round: table.view.state.round, position } });

/** `control` is what the player can do with the card in view, if anything. */
export function closerLook(table, control) {
  const { grid, word } = table.view.state;
  const { position } = table.local.closer;
  const turn = (step) => lookAt((position + step + grid.length) % grid.length, table);
  const look = dialog(
    word,
    () => table.change({ closer: null }),
    h(
      "figure.closer",
      picture(grid[position]),
      h("figcaption", { "aria-live": "polite" }, grid[position].description),
    ),
    h(
      "div.actions.leaf",
      button("←", () => turn(-1), { "aria-label": "Previous picture" }),
      control ?? h("span.quiet", `${position + 1} of ${grid.length}`),
      button("→", () => turn(1), { "aria-label": "Next picture" }),
    ),
  );
  const onkeydown = ({ key }) => {
    if (key in TURNS) turn(TURNS[key]);
  };
  return h("div.look", { onkeydown }, look);
}
