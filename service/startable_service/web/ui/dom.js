// A screen is a function that describes the page. `render` changes only what differs, so focus,
// scrolling and typing survive. Strings become text nodes: nothing is ever parsed as HTML.

import { addHistoryEntry } from "./back.js";
import { guardTaps } from "./taps.js";

/**
 * @typedef {{[on: `on${string}`]: (event: any) => unknown, [name: string]: unknown}} Props
 * @typedef {Description | string | number | boolean | null | undefined | Children} Child
 * @typedef {{[index: number]: Child, length: number}} Children
 * @typedef {Description | string} Part
 */

const SVG_TAGS = new Set(["svg", "path"]);
const LIVE_PROPERTIES = /^(on.*|value|checked)$/;

/** An element of index.html. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const app = byId("app");
/** @type {WeakMap<Node, Description>} */
const described = new WeakMap();
/** The children that each element was last given. @type {WeakMap<Node, {part: Part, node: Node}[]>} */
const given = new WeakMap();

class Description {
  /** @param {string} selector @param {Props} props @param {Part[]} children */
  constructor(selector, props, children) {
    this.selector = selector;
    this.props = props;
    this.children = children;
  }
}

/**
 * Describes an element: `h("button.primary", { onclick }, "Deal")`. The props are optional.
 * @param {string} selector @param {(Props | Child)[]} rest
 */
export function h(selector, ...rest) {
  const props = rest[0]?.constructor === Object ? /** @type {Props} */ (rest.shift()) : {};
  return new Description(selector, props, parts(rest));
}

/** @param {unknown} child @returns {Part[]} */
function parts(child) {
  if (Array.isArray(child)) return child.flatMap(parts);
  if (child instanceof Description) return [child];
  return child || child === 0 ? [String(child)] : [];
}

/** @type {Show} */
export const render = (page) =>
  guardTaps(() => {
    const main = app.querySelector("main");
    patchChildren(app, parts(page));
    // What takes another's place is read from its top.
    if (main && !main.isConnected) scrollTo(0, 0);
    for (const dialog of app.querySelectorAll("dialog")) {
      if (dialog.open) continue;
      dialog.showModal();
      addHistoryEntry();
    }
    rescueFocus();
  });

/** When the focused control has gone, the keyboard goes on from the part marked `data-focus`. */
function rescueFocus() {
  // A frame must not take the keyboard, or the scroll position, from the site around it.
  if (parent !== window && !document.hasFocus()) return;
  if (app.querySelector("dialog, :focus:not(:disabled, [tabindex='-1'])")) return;
  const next = app.querySelector("[data-focus]");
  if (!(next instanceof HTMLElement) || next === document.activeElement) return;
  next.focus({ preventScroll: true });
  // On a small screen, the next choice may be out of sight. The dock never is.
  if (!next.closest(".dock")) next.scrollIntoView({ block: "nearest" });
}

/** @param {Description} part */
const identity = ({ selector, props }) => `${selector}/${props.key}`;

/**
 * Whether a node can be made to show a part. One that a page translator has put in cannot.
 * @param {Node} node @param {Part} part
 */
function fits(node, part) {
  if (typeof part === "string") return node instanceof Text;
  const description = described.get(node);
  return description !== undefined && identity(description) === identity(part);
}

/** @param {Node} parent @param {Part[]} children */
function patchChildren(parent, children) {
  const before = given.get(parent) ?? [];
  // A page translator replaces text. Its work is left alone for as long as that text is the same.
  const sameOutline =
    before.length === children.length &&
    before.every(({ part, node }, index) =>
      typeof part === "string"
        ? part === children[index]
        : parent.contains(node) && fits(node, children[index]),
    );
  if (!sameOutline) return rearrange(parent, children);
  before.forEach(({ part, node }, index) => {
    if (typeof part !== "string") patch(node, children[index]);
  });
}

/** @param {Node} parent @param {Part[]} children */
function rearrange(parent, children) {
  const spare = [...parent.childNodes];
  const placed = children.map((part) => {
    const index = spare.findIndex((node) => fits(node, part));
    return { part, node: index < 0 ? create(part) : spare.splice(index, 1)[0] };
  });
  for (const node of spare) node.remove();
  placed.forEach(({ part, node }, index) => {
    patch(node, part);
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index]);
  });
  given.set(parent, placed);
}

/** @param {Part} part */
function create(part) {
  if (typeof part === "string") return document.createTextNode("");
  const [tag, ...classes] = part.selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  return element;
}

/** @param {Node} node @param {Part} part */
function patch(node, part) {
  if (typeof part === "string") {
    if (node.nodeValue !== part) node.nodeValue = part;
    return;
  }
  const before = described.get(node)?.props ?? {};
  described.set(node, part);
  // Children first: a select's value must name one of its options.
  patchChildren(node, part.children);
  for (const name of Object.keys({ ...before, ...part.props })) {
    const value = part.props[name];
    if (name !== "key" && before[name] !== value)
      set(/** @type {HTMLElement} */ (node), name, value);
  }
}

/** @param {HTMLElement} element @param {string} name @param {unknown} value */
function set(element, name, value) {
  if (LIVE_PROPERTIES.test(name)) Reflect.set(element, name, value);
  else if (name.startsWith("--")) element.style.setProperty(name, String(value));
  else if (name.startsWith("aria-") && value != null) element.setAttribute(name, String(value));
  else if (value == null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
}
