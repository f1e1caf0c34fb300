// A screen is a function that describes the page. `render` changes only what differs, so focus,
// scrolling and typing survive. Strings become text nodes: nothing is ever parsed as HTML.

const SVG_TAGS = new Set(["svg", "path"]);
const LIVE_PROPERTIES = /^(on.*|value|checked)$/;

const app = document.getElementById("app");
const described = new WeakMap();

/** Describes an element: `h("button.primary", { onclick }, "Deal")`. The props are optional. */
export function h(selector, ...rest) {
  const props = rest[0]?.constructor === Object && !rest[0].selector ? rest.shift() : {};
  const children = rest.flat(Infinity).filter((child) => child || child === 0);
  return { selector, props, children };
}

export function render(page) {
  patchChildren(app, [page]);
  app.querySelector("dialog:not([open])")?.showModal();
  rescueFocus();
}

export function clear() {
  app.replaceChildren();
  scrollTo(0, 0);
}

/** When the focused control has gone, the keyboard goes on from the part marked `data-focus`. */
function rescueFocus() {
  const focused = document.activeElement;
  if (focused !== document.body && !focused.disabled && focused.tabIndex >= 0) return;
  if (app.querySelector("dialog")) return;
  const next = app.querySelector("[data-focus]");
  if (!next || next === focused) return;
  next.focus({ preventScroll: true });
  // On a small screen, the next choice may be out of sight. The dock never is.
  if (!next.closest(".dock")) next.scrollIntoView({ block: "nearest" });
}

const identity = (child) => (child?.selector ? `${child.selector}/${child.props.key}` : "text");

function patchChildren(parent, children) {
  const spare = [...parent.childNodes];
  const nodes = children.map((child) => {
    const wanted = identity(child);
    const index = spare.findIndex((node) => identity(described.get(node)) === wanted);
    return index < 0 ? create(child) : spare.splice(index, 1)[0];
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, index) => {
    patch(node, children[index]);
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index]);
  });
}

function create(child) {
  if (!child.selector) return document.createTextNode("");
  const [tag, ...classes] = child.selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  return element;
}

function patch(node, child) {
  if (!child.selector) {
    if (node.data !== String(child)) node.data = child;
    return;
  }
  const before = described.get(node)?.props ?? {};
  described.set(node, child);
  // Children first: a select's value must name one of its options.
  patchChildren(node, child.children);
  for (const name of Object.keys({ ...before, ...child.props })) {
    if (name !== "key" && before[name] !== child.props[name]) set(node, name, child.props[name]);
  }
}

function set(element, name, value) {
  if (LIVE_PROPERTIES.test(name)) element[name] = value;
  else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
  else if (value == null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}
