// The frame around every screen.

import { h } from "../ui/dom.js";
import { links } from "../ui/links.js";
import { dialog } from "../ui/widgets.js";

const CREDIT =
  "Startable is an unofficial project, not endorsed by either publisher. Startups is a game by " +
  "Oink Games, and Stella: Dixit Universe is a game by Libellud. None of their art appears here.";

export function masthead(...tools) {
  const logo = h("img", { src: "/static/icon.svg", alt: "" });
  return h(
    "header.masthead",
    h("a.brand", { href: links.home }, logo, h("span", "Startable")),
    tools,
  );
}

export const credits = () =>
  h("footer.credits", h("p", CREDIT, " ", h("a", { href: "/docs" }, "API reference")));

export const page = (theme, ...content) =>
  h("div.page", { "data-theme": theme }, masthead(), content, credits());

export const message = (title, text) =>
  page(
    null,
    h(
      "main.panel.narrow",
      h("h1", title),
      h("p.quiet", text),
      h("a.button", { href: links.home, "data-primary": true }, "Start a new game"),
    ),
  );

export const howToPlay = (game, onclose) =>
  dialog(
    `How to play ${game.name}`,
    onclose,
    h("p.quiet", game.summary),
    h(
      "ol.steps",
      game.howToPlay.map(([title, text]) => h("li", h("h3", title), h("p", text))),
    ),
  );
