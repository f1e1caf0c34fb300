// Small parts that several screens share.

import { t } from "../words/index.js";
import { h } from "./dom.js";
import { notify } from "./notices.js";

/** @typedef {(label: string, onclick: (event: any) => unknown, props?: object) => Child} Button */

/** @param {number} number */
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** Text for screen readers alone. @param {string} text */
export const spoken = (text) => h("span.spoken", text);

/** @param {string} path */
export const icon = (path) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: path }));

/** @type {Button} */
export const button = (label, onclick, props) =>
  h("button.button", { type: "button", key: label, onclick, ...props }, label);

/** @type {Button} */
export const primary = (label, onclick, props) =>
  button(label, onclick, { "data-primary": true, ...props });

/** @param {string} label @param {string} href @param {object} [props] */
export const linkButton = (label, href, props) =>
  h("a.button", { key: label, href, ...props }, label);

/** @param {string} label @param {Child} control */
export const field = (label, control) => h("label.field", h("span", label), control);

/** @param {string} label @param {import("./dom.js").Props} props */
export const checkbox = (label, props) =>
  h("label.check", h("input", { type: "checkbox", ...props }), h("span", label));

/** @param {import("./dom.js").Props} props @param {[string | number, string][]} choices */
export const select = (props, choices) =>
  h(
    "select",
    props,
    choices.map(([value, label]) => h("option", { value }, label)),
  );

/** A form whose fields are checked by its own code, and so in the page's language. */
export const form = (
  /** @type {(fields: FormData, event: Event) => void} */ submit,
  /** @type {Child} */ content,
) =>
  h(
    "form",
    {
      novalidate: true,
      onsubmit(event) {
        event.preventDefault();
        submit(new FormData(event.target), event);
      },
    },
    content,
  );

/** What was typed or pasted, as one clean line. @param {FormDataEntryValue | null} text */
export const tidy = (text) =>
  String(text ?? "")
    .replace(/[\p{Cc}\u2028\u2029]+/gu, " ")
    .trim();

/** @param {Event} event */
export const closeDialog = ({ target }) =>
  /** @type {Element} */ (target).closest("dialog")?.close();

/**
 * A modal, open for as long as a screen describes it.
 * @param {string} title @param {() => void} onclose @param {Child[]} content
 */
export const dialog = (title, onclose, ...content) =>
  h(
    "dialog",
    {
      "aria-label": title,
      onclose,
      onclick(event) {
        if (event.target === event.currentTarget) closeDialog(event);
      },
    },
    h("div.sheet", h("header", h("h2", title), button(t.close, closeDialog)), content),
  );

/** @param {Game} game @param {() => void} onclose */
export const rules = (game, onclose) =>
  dialog(
    t.rulesOf(game.name),
    onclose,
    game.rules?.map((paragraph) => h("p", paragraph)),
  );

/** @param {string} label @param {string} link */
export function copyable(label, link) {
  /** @param {{target: Element}} event */
  async function copy({ target }) {
    target.parentElement?.querySelector("input")?.select();
    // A plain-http origin has no clipboard API.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    notify(copied || document.execCommand("copy") ? t.copied : t.selected);
  }
  const input = h("input", { readonly: true, value: link, onfocus: (e) => e.target.select() });
  return h(
    "div.copyable",
    field(label, input),
    button(t.copy, copy, { "aria-label": `${t.copy}: ${label}` }),
  );
}
