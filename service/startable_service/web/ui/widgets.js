// Small parts that several screens share.

import { h } from "./dom.js";
import { notify } from "./notices.js";

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** Text for screen readers alone. */
export const spoken = (text) => h("span.spoken", text);

export const icon = (path) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: path }));

export const button = (label, onclick, props) =>
  h("button.button", { type: "button", key: label, onclick, ...props }, label);

export const primary = (label, onclick, props) =>
  button(label, onclick, { "data-primary": true, ...props });

export const field = (label, control) => h("label.field", h("span", label), control);

/** `choices` is a list of `[value, label]`. */
export const select = (props, choices) =>
  h(
    "select",
    props,
    choices.map(([value, label]) => h("option", { value }, label)),
  );

export function avatar({ seat, name }) {
  const [initial] = name.match(/(?<=^Bot )\d$/) ?? name.trim().toUpperCase();
  return h("span.avatar", { "data-seat": seat, "aria-hidden": true }, initial);
}

export function who(view, number) {
  const seat = view.seats[number];
  const tags = [number === view.you && "you", seat.bot && "bot"].filter(Boolean);
  return h(
    "span.who",
    avatar(seat),
    h("bdi.name", { title: seat.name }, seat.name),
    tags.map((tag) => h("span.tag", tag)),
  );
}

/** A modal, open for as long as a screen describes it. */
export function dialog(title, onclose, ...content) {
  const close = (event) => event.target.closest("dialog").close();
  const onclick = (event) => event.target === event.currentTarget && close(event);
  return h(
    "dialog",
    { "aria-label": title, onclose, onclick },
    h("div.sheet", h("header", h("h2", title), button("Close", close)), content),
  );
}

export function copyable(label, link) {
  async function copy(event) {
    event.target.parentElement.querySelector("input").select();
    // A plain-http origin has no clipboard API.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    const done = copied || document.execCommand("copy");
    notify(done ? "Link copied." : "The link is selected. Copy it from there.");
  }
  const onfocus = (event) => event.target.select();
  return h(
    "div.copyable",
    field(label, h("input", { readonly: true, value: link, onfocus })),
    button("Copy", copy, { "aria-label": `Copy: ${label}` }),
  );
}
