// The element's iframe: loading it, explaining why it has not loaded, and its messages.

/** @typedef {import("../frame/site.js").Message} Message */
/** @typedef {"unreachable" | "forbidden" | "blocked"} Failure */

const PAGE = new URL("../frame/index.html", import.meta.url);
const ALLOWED_ORIGINS = new URL("../frame/origins.js", import.meta.url);

// A page that sends Cross-Origin-Embedder-Policy can frame only a page that sends one too, and a
// script cannot read its own page's. Each policy here allows fewer of a custom deck's pictures than
// the one before, so they are tried in turn. Safari knows only the last.
const EMBEDDER_POLICIES = ["", "credentialless", "require-corp"];

const ARRIVAL_MS = 2000;
const GREETING_MS = 1000;
const RETRY_MS = 5000;

export class Frame {
  iframe = document.createElement("iframe");
  /** What the frame's page said once it was running. Until then, it hears no messages. */
  #greeting = "";
  /** An index into `EMBEDDER_POLICIES`. An isolated page is known to have a policy. */
  #policy = window.crossOriginIsolated ? 1 : 0;
  /** Whether the frame's page was let in, and whether the browser has finished with it. */
  #arrived = false;
  #loaded = false;
  #sent = "";
  #timer = 0;

  /**
   * @param {(message: Message) => void} onMessage
   * @param {(failure: Failure) => void} onFailure
   */
  constructor(onMessage, onFailure) {
    this.onMessage = onMessage;
    this.onFailure = onFailure;
    this.iframe.title = "Startable";
    this.iframe.allow = "autoplay";
    this.iframe.src = this.#address;
    // Chromium reports `load` even for a frame that was refused. Only a working one greets us too.
    this.iframe.onload = () => {
      this.#loaded = true;
      this.#unlessGreeted(GREETING_MS, () => this.#recover());
    };
  }

  /** Call this whenever the iframe is put in a page, where it loads afresh. @param {AbortSignal} removed */
  listen(removed) {
    this.#expectPage();
    this.iframe.style.visibility = "hidden"; // until it has its style
    const page = this.iframe.ownerDocument.defaultView;
    page?.addEventListener("message", (event) => this.#receive(event), { signal: removed });
    removed.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** Sends the settings, unless the frame has them. @param {import("../frame/site.js").Settings} settings */
  send(settings) {
    if (!this.#greeting || JSON.stringify(settings) === this.#sent) return;
    this.#sent = JSON.stringify(settings);
    this.iframe.contentWindow?.postMessage({ greeting: this.#greeting, settings }, PAGE.origin);
  }

  get #address() {
    const policy = EMBEDDER_POLICIES[this.#policy];
    return policy ? `${PAGE}?coep=${policy}` : PAGE.href;
  }

  /** @param {MessageEvent<Message>} event */
  #receive({ origin, source, data }) {
    if (origin !== PAGE.origin || source !== this.iframe.contentWindow) return;
    if (data.type === "arrived") this.#arrived = true;
    if (data.type === "ready") {
      this.#greeting = data.greeting;
      this.#sent = "";
    }
    if (data.type === "styled") this.iframe.style.visibility = "";
    this.onMessage(data);
  }

  /** Firefox and Safari report nothing at all for a frame that was refused. */
  #expectPage() {
    this.#greeting = "";
    this.#arrived = this.#loaded = false;
    this.#unlessGreeted(ARRIVAL_MS, () => this.#arrived || this.#recover());
  }

  async #recover() {
    const timer = this.#timer;
    const failure = await diagnose();
    if (this.#timer !== timer) return; // a later check has taken over
    const isOnlySlow = this.#arrived && !this.#loaded;
    if (this.#greeting || isOnlySlow || !this.iframe.isConnected) return;
    if (failure === "blocked") {
      this.#policy = (this.#policy + 1) % EMBEDDER_POLICIES.length;
      if (this.#policy > 0) return this.#reload();
    }
    this.onFailure(failure);
    if (failure !== "forbidden") this.#unlessGreeted(RETRY_MS, () => this.#reload());
  }

  /** It is taken out meanwhile, because a new address would otherwise join the page's history. */
  #reload() {
    const parent = this.iframe.parentNode;
    this.iframe.remove();
    this.iframe.src = this.#address;
    parent?.prepend(this.iframe);
    this.#expectPage();
  }

  /** @param {number} delay @param {() => void} action */
  #unlessGreeted(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#greeting || action(), delay);
  }
}

/** Why a frame stayed silent. A browser does not say. @returns {Promise<Failure>} */
async function diagnose() {
  try {
    // The query makes this a new request, since a failed import is never repeated.
    const { default: allowed } = await import(`${ALLOWED_ORIGINS}?${Date.now()}`);
    return allowed.test(origin) ? "blocked" : "forbidden";
  } catch {
    return "unreachable";
  }
}
