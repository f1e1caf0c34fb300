// <startable-table>: the browser table, in a frame on another site's page.
//
// This file has no imports, because it is the only one that runs in that page. It passes the
// element's attributes and style to the frame, and turns the frame's messages into DOM events.

const FRAME = new URL("frame/index.html", import.meta.url);
const ALLOWED_ORIGINS = new URL("frame/origins.js", import.meta.url);
const TEXT_ATTRIBUTES = ["session", "ticket", "language"];
const STYLES = ["accent", "background", "surface", "text", "font"].map((it) => `--startable-${it}`);

// No event tells of a change to a style variable, so they are read again this often.
const STYLE_CHECK_MS = 300;
const GREETING_MS = 1000;
const RETRY_MS = 5000;

// The frame words every other failure itself. These are for when it cannot load.
const FAILURES = {
  en: {
    unreachable: "The game server cannot be reached. Trying again…",
    forbidden: `The game server does not allow ${origin} to show its tables. Its operator can add that origin to STARTABLE_CORS_ORIGINS.`,
    blocked: `The table did not load. This page's security policy may forbid frames from ${FRAME.origin}. Trying again…`,
  },
  ja: {
    unreachable: "ゲームのサーバーに接続できません。もう一度試しています…",
    forbidden: `ゲームのサーバーは、${origin} でのテーブルの表示を許可していません。管理者は、このオリジンを STARTABLE_CORS_ORIGINS に追加してください。`,
    blocked: `テーブルを読み込めませんでした。このページのセキュリティポリシーが、${FRAME.origin} のフレームを禁止している可能性があります。もう一度試しています…`,
  },
};

const sheet = new CSSStyleSheet();
sheet.replaceSync(`
  :host {
    display: block; position: relative; height: 40rem;
    background: var(--startable-background, #12151c);
  }
  :host([hidden]) { display: none; }
  iframe, p { position: absolute; inset: 0; box-sizing: border-box; width: 100%; height: 100%; }
  iframe { border: 0; border-radius: inherit; }
  p {
    margin: 0; padding: 1.5rem; align-content: center; overflow-wrap: anywhere; text-align: center;
    background: var(--startable-background, #12151c); color: var(--startable-text, #f6f1e6);
    font: 1rem / 1.4 var(--startable-font, system-ui, sans-serif);
  }
  p:empty { display: none; }
`);

/** Why a frame stayed silent. A browser does not say. @returns {Promise<keyof FAILURES["en"]>} */
async function diagnose() {
  try {
    // The query makes this a new request, since a failed import is never repeated.
    const { default: allowed } = await import(`${ALLOWED_ORIGINS}?${Date.now()}`);
    return allowed.test(origin) ? "blocked" : "forbidden";
  } catch {
    return "unreachable";
  }
}

export class StartableTable extends HTMLElement {
  static observedAttributes = [...TEXT_ATTRIBUTES, "rematch"];

  #frame = document.createElement("iframe");
  #failure = document.createElement("p");
  #connection = new AbortController();
  /** Whether the frame's page is running, and so can hear messages. */
  #ready = false;
  #sent = "";
  #timer = 0;
  /** The events that fire only once, and have fired. They outlast a reload of the frame. */
  #fired = new Set();

  constructor() {
    super();
    this.#frame.title = "Startable";
    this.#frame.allow = "autoplay";
    this.#frame.src = FRAME.href;
    this.#frame.onload = () => this.#expectGreeting();
    this.#failure.role = "alert";
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#frame, this.#failure);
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
    // A frame loads afresh each time that it is put in a page. It is hidden until it has its style.
    this.#ready = false;
    this.#frame.style.visibility = "hidden";
    this.#connection.abort();
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    addEventListener("message", (event) => this.#receive(event), { signal });
    const styleCheck = setInterval(() => this.#sendSettings(), STYLE_CHECK_MS);
    signal.addEventListener("abort", () => clearInterval(styleCheck));
  }

  disconnectedCallback() {
    this.#connection.abort();
    clearTimeout(this.#timer);
  }

  attributeChangedCallback() {
    // A session and its ticket are set one after the other, and must arrive together.
    queueMicrotask(() => this.#sendSettings());
  }

  #sendSettings() {
    if (!this.#ready || !this.isConnected) return;
    const style = getComputedStyle(this);
    const settings = {
      ...Object.fromEntries(TEXT_ATTRIBUTES.map((it) => [it, this.getAttribute(it)?.trim() ?? ""])),
      rematch: this.rematch,
      styles: Object.fromEntries(STYLES.map((it) => [it, style.getPropertyValue(it).trim()])),
    };
    if (JSON.stringify(settings) === this.#sent) return;
    this.#sent = JSON.stringify(settings);
    this.#frame.contentWindow?.postMessage(settings, FRAME.origin);
  }

  /** @param {MessageEvent<import("./frame/site.js").Message>} event */
  #receive({ origin, source, data }) {
    if (origin !== FRAME.origin || source !== this.#frame.contentWindow) return;
    switch (data.type) {
      case "ready":
        this.#ready = true;
        this.#sent = "";
        this.#failure.textContent = "";
        return this.#sendSettings();
      case "styled":
        this.#frame.style.visibility = "";
        return;
      case "event":
        return this.#fire(data);
      // A browser lets only the top page notify, so the frame does that through this one.
      case "allow-notifications":
        return void window.Notification?.requestPermission();
      case "notify":
        return notify(data.title, data.body);
    }
  }

  /** @param {import("./frame/site.js").TableEventMessage} message */
  #fire({ name, session, detail, once }) {
    // The site may have moved on to another session while this message was on its way.
    if (session !== this.getAttribute("session")?.trim()) return;
    const identity = `${name} ${session} ${once}`;
    if (this.#fired.has(identity)) return;
    if (once !== undefined) this.#fired.add(identity);
    const options = { detail, bubbles: true, composed: true };
    this.dispatchEvent(new CustomEvent(`startable-${name}`, options));
  }

  /** A frame reports `load` even when it was refused. Only a working one sends a message too. */
  #expectGreeting() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      const cause = !this.#ready && (await diagnose());
      if (!cause || this.#ready) return;
      const wishes = [this.getAttribute("language"), ...navigator.languages];
      const known = wishes.map((tag) => tag?.toLowerCase().match(/^(en|ja)(?![a-z])/)?.[0]);
      this.#failure.textContent = FAILURES[known.find(Boolean) === "ja" ? "ja" : "en"][cause];
      if (cause === "forbidden") return;
      this.#timer = setTimeout(() => this.#ready || this.#failure.before(this.#frame), RETRY_MS);
    }, GREETING_MS);
  }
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
