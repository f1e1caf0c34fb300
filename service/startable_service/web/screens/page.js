// The header and footer of the ordinary page, and its plainest screens.

import { h } from "../ui/dom.js";
import { links } from "../ui/links.js";
import { button, linkButton, primary } from "../ui/widgets.js";
import { LANGUAGES, language, speak, t } from "../words/index.js";

/** @param {string} [title] @param {Child[]} tools */
export function masthead(title, ...tools) {
  const logo = h("img", { src: "static/icon.svg", alt: "" });
  const switches = Object.entries(LANGUAGES)
    .filter(([lang]) => lang !== language())
    .map(([lang, name]) => button(name, () => speak(lang), { lang, key: "language" }));
  return h(
    "header.masthead",
    h("a.brand", { href: links.home }, logo, h("span", "Startable")),
    title && h("h1.title", title),
    h("div.actions", tools, switches),
  );
}

export const credits = () =>
  h("footer.credits", h("p", t.credit, " ", h("a", { href: "docs" }, t.reference)));

/** @param {string | null} theme @param {Child[]} content */
export const page = (theme, ...content) =>
  h("div.page", { "data-theme": theme }, masthead(), content, credits());

/** What shows until the server answers. It fades in late, so a quick answer hides it. */
export const waiting = () =>
  page(null, h("main.panel.narrow.late", h("h1", t.connecting), linkButton(t.goHome, links.home)));

/** @param {string} title @param {string} text @param {() => void} [retry] */
export const message = (title, text, retry) =>
  page(
    null,
    h(
      "main.panel.narrow",
      h("h1", title),
      h("p.quiet", text),
      h("div.actions", retry && primary(t.tryAgain, retry), linkButton(t.goHome, links.home)),
    ),
  );
