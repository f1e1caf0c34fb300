// <startable-table>: the browser table, in a frame on another site's page.
//
// Only this file and those in embed/ run in that page. They pass the element's attributes and style
// to the frame, and turn the frame's messages into DOM events.

import { Frame } from "./embed/frame.js";
import { TicketRequests } from "./embed/ticket-requests.js";
import { wordsFor } from "./embed/words.js";

const TEXT_ATTRIBUTES = ["session", "ticket", "language"];
const STYLES = ["accent", "background", "surface", "text", "font"].map((it) => `--startable-${it}`);

// No event tells of a change to a style variable, so they are read again this often.
const STYLE_CHECK_MS = 300;

const STYLE_SHEET = `
  :host {
    display: block; position: relative; height: 40rem;
    background: var(--startable-background, #12151c);
  }
  :host([hidden]) { display: none; }
  iframe, p { position: absolute; inset: 0; box-sizing: border-box; width: 100%; }
  iframe { height: 100%; border: 0; border-radius: inherit; }
  p {
    margin: 0; padding: 1.5rem; align-content: center; overflow-wrap: anywhere; text-align: center;
    background: var(--startable-background, #12151c); color: var(--startable-text, #f6f1e6);
    font: 1rem / 1.4 var(--startable-font, system-ui, sans-serif);
  }
  p[role="status"] { bottom: auto; padding: 0.75rem; background: #ffe9b3; color: #222; }
  p:empty { display: none; }
`;

export class StartableTable extends HTMLElement {
  static observedAttributes = [...TEXT_ATTRIBUTES, "rematch"];

  #root = this.attachShadow({ mode: "open" });
  #frame = new Frame(
    (message) => this.#receive(message),
    (failure) => say(this.#frameFailure, this.#words[failure]),
  );
  #frameFailure = Object.assign(document.createElement("p"), { role: "alert" });
  #siteFailure = Object.assign(document.createElement("p"), { role: "status" });
  #renewal = this.#requestsFor("ticket");
  #rematch = this.#requestsFor("rematch");
  #connection = new AbortController();
  /** The events that fire only once, and have fired. They outlast a reload of the frame. */
  #fired = new Set();

  constructor() {
    super();
    this.#root.append(this.#frame.iframe, this.#frameFailure, this.#siteFailure);
    // Frameworks set a property only if the element has it, and a site may have set it already.
    if (!("fetchTicket" in this)) Object.assign(this, { fetchTicket: null });
  }

  get rematch() {
    // Some frameworks write `false` as text, rather than leaving the attribute out.
    return ![null, "false"].includes(this.getAttribute("rematch"));
  }

  /** @param {boolean | string} value */
  set rematch(value) {
    if (value || value === "") this.setAttribute("rematch", "");
    else this.removeAttribute("rematch");
  }

  connectedCallback() {
    // A property that was set before this file loaded would hide the class's own.
    for (const name of StartableTable.observedAttributes) {
      if (!Object.hasOwn(this, name)) continue;
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    // A style sheet belongs to one window, and the element may have been moved to another.
    const page = this.ownerDocument.defaultView;
    if (!page) return;
    this.#root.adoptedStyleSheets = [new page.CSSStyleSheet()];
    this.#root.adoptedStyleSheets[0].replaceSync(STYLE_SHEET);

    this.#connection.abort();
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    this.#frame.listen(signal);
    const styleCheck = setInterval(() => this.#sendSettings(), STYLE_CHECK_MS);
    signal.addEventListener("abort", () => clearInterval(styleCheck));
  }

  disconnectedCallback() {
    this.#connection.abort();
  }

  /** `moveBefore` keeps the frame running. Without this method, it would count as a removal. */
  connectedMoveCallback() {}

  attributeChangedCallback() {
    // A session and its ticket are set one after the other, and must arrive together.
    queueMicrotask(() => this.#sendSettings());
    this.#showSiteFailure();
  }

  get #words() {
    return wordsFor(this.getAttribute("language"));
  }

  #sendSettings() {
    if (!this.isConnected) return;
    const text = (/** @type {string} */ name) => this.getAttribute(name)?.trim() ?? "";
    const style = getComputedStyle(this);
    this.#frame.send({
      session: text("session"),
      ticket: text("ticket"),
      language: text("language"),
      rematch: Boolean(this.rematch),
      styles: Object.fromEntries(STYLES.map((it) => [it, style.getPropertyValue(it).trim()])),
    });
  }

  /** @param {import("./frame/site.js").Message} message */
  #receive(message) {
    switch (message.type) {
      case "ready":
        say(this.#frameFailure, "");
        return this.#sendSettings();
      case "event":
        return this.#handleEvent(message);
      // A browser lets only the top page notify, so the frame does that through this one.
      case "allow-notifications":
        return void window.Notification?.requestPermission();
      case "notify":
        return notify(message.title, message.body);
    }
  }

  /** @param {import("./frame/site.js").TableEventMessage} message */
  #handleEvent({ name, session, detail, once }) {
    // The site may have moved on to another session while this message was on its way.
    if (session !== this.getAttribute("session")?.trim()) return;
    if (name === "expired") this.#renewal.start();
    if (name === "rematch") this.#rematch.start();
    const identity = `${name} ${session} ${once}`;
    if (this.#fired.has(identity)) return;
    if (once !== undefined) this.#fired.add(identity);
    this.#fire(name, detail);
  }

  /** @param {string} name @param {unknown} detail */
  #fire(name, detail) {
    const options = { detail, bubbles: true, composed: true };
    this.dispatchEvent(new CustomEvent(`startable-${name}`, options));
  }

  /** @param {import("./embed.js").TicketRequest["need"]} need */
  #requestsFor(need) {
    return new TicketRequests(/** @type {any} */ (this), need, {
      onChange: () => this.#showSiteFailure(),
      onRefusal: (status) => {
        say(this.#siteFailure, this.#words.siteRefused);
        this.#fire("denied", { need, status });
      },
    });
  }

  #showSiteFailure() {
    const failing = this.#renewal.failing || this.#rematch.failing;
    say(this.#siteFailure, failing ? this.#words.siteSilent : "");
  }
}

/** A screen reader reads a sentence again if it is set again. @param {Element} place @param {string} text */
function say(place, text) {
  if (place.textContent !== text) place.textContent = text;
}

for (const name of TEXT_ATTRIBUTES) {
  Object.defineProperty(StartableTable.prototype, name, {
    get() {
      return this.getAttribute(name);
    },
    set(value) {
      if (value === null || value === undefined) this.removeAttribute(name);
      else this.setAttribute(name, value);
    },
  });
}

/** @param {string} title @param {string} body */
function notify(title, body) {
  if (document.hasFocus() || window.Notification?.permission !== "granted") return;
  try {
    const notification = new Notification(title, { body });
    notification.onclick = () => focus();
    addEventListener("focus", () => notification.close(), { once: true });
  } catch {
    // Chrome on Android has the class, but lets only a service worker notify.
  }
}

if (!customElements.get("startable-table"))
  customElements.define("startable-table", StartableTable);
