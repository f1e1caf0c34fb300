// Shares the browser's connections among the open tables.
//
// Over HTTP/1.1 a browser opens at most six connections to a server, for all its tabs and frames
// together. A stream holds one for good, so six streams would leave none for a move. Only the
// tables that were used most recently get a stream, and the others poll.
//
// Each table announces when it was last used, and counts those that were used later. If a tab
// crashes without a word, the worst that follows is that an older one polls.

const MOST_STREAMS = 3;

export class StreamPermit {
  granted = false;
  #id = Math.random();
  /** When this table was last used, or 0 while it needs no connection. */
  #used = 0;
  #usedLater = new Set();
  #channel = openChannel();
  #term = new AbortController();
  #released = new AbortController();

  constructor() {
    const options = { signal: this.#released.signal };
    const claim = () => this.#announce(Date.now() + this.#id);
    // A frozen page could not hear that it should give way, so it does that beforehand.
    const rest = () => this.#announce(0);
    for (const type of ["focus", "pageshow"]) addEventListener(type, claim, options);
    addEventListener("pointerdown", () => this.granted || claim(), options);
    addEventListener("pagehide", rest, options);
    document.addEventListener("visibilitychange", () => document.hidden || claim(), options);
    document.addEventListener("resume", claim, options);
    document.addEventListener("freeze", rest, options);
    this.#channel?.addEventListener("message", ({ data }) => this.#hear(data), options);
    claim();
  }

  /** Aborts when `granted` next changes, or the permit is released. */
  get term() {
    return this.#term.signal;
  }

  release() {
    if (this.#released.signal.aborted) return;
    this.#announce(0);
    this.#released.abort();
    this.#term.abort();
    this.#channel?.close();
  }

  /** @param {number} used */
  #announce(used) {
    this.#used = used;
    this.#usedLater.clear();
    this.#channel?.postMessage({ id: this.#id, used });
    this.#decide();
  }

  /** @param {{id: number, used: number}} other */
  #hear({ id, used }) {
    if (used > this.#used) this.#usedLater.add(id);
    else this.#usedLater.delete(id);
    this.#decide();
  }

  #decide() {
    const granted = this.#used > 0 && this.#usedLater.size < MOST_STREAMS;
    if (granted === this.granted) return;
    this.granted = granted;
    this.#term.abort();
    this.#term = new AbortController();
  }
}

function openChannel() {
  try {
    return new BroadcastChannel("startable-streams");
  } catch {
    // A browser that forbids storage may forbid this too.
    return null;
  }
}
