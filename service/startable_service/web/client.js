// Startable's client, for browsers and Node. client.d.ts describes what it offers.
//
// It is one file with no imports, so that any page can load it from the server.

/** @import * as types from "./client.js" */
/** @import { Action, GameEvent, RequestOptions, RetryOptions, View } from "./client.js" */

const ATTEMPTS = 8;
const ANSWER_MS = 10_000;
// A stream that owes us a message for this long is being held back, as by a proxy that buffers.
const OVERDUE_MS = 3000;
// The server writes to a stream at least every 15 s, so a longer silence is a dead connection.
const SILENCE_MS = 40_000;
const RETRY_STREAM_MS = 300_000;
const LONG_POLL_SECONDS = 25;
const SHORT_POLL_MS = 2000;
// A store that loses versions uses their numbers again. Reading this many a second time shows it.
const RECHECKED_VERSIONS = 24;
const MOST_HELD_CONNECTIONS = 3;

/** @implements {types.Problem} */
export class Problem extends Error {
  name = "Problem";

  /** @param {ConstructorParameters<typeof types.Problem>[0]} problem */
  constructor({ code, detail, status = 0, retryAfter = 0 }) {
    super(detail);
    this.code = code;
    this.detail = detail;
    this.status = status;
    this.retryAfter = retryAfter;
    this.temporary = code === "unreachable" || status === 503;
  }
}

/** @implements {types.Startable} */
export class Startable {
  #http;
  #key;

  /** @param {string | URL} url @param {types.ServerOptions} [options] */
  constructor(url, { key, ...options } = {}) {
    this.#http = new Http(url, options);
    this.#key = key;
  }

  /** @type {types.Startable["create"]} */
  create(setup, options) {
    return this.request("POST", "sessions", setup, { token: this.#key, ...options });
  }

  /** @type {types.Startable["join"]} */
  join(id, invite, player, options) {
    return this.request("POST", pathOf(id, "seats"), player, { ...options, token: invite });
  }

  /** @type {types.Startable["table"]} */
  table(id, token) {
    return /** @type {types.Table<any>} */ (new Table(this.#http, id, token));
  }

  /** @type {types.Startable["request"]} */
  request(method, path, body, options = {}) {
    return this.#http.request(method, path, body, options, new Credentials(options.token));
  }

  /** @param {string} time */
  timeUntil(time) {
    return Date.parse(time) - Date.now() - this.#http.clockSkew;
  }
}

/** @implements {types.Table} */
class Table {
  #http;
  #credentials;
  /** @type {types.Snapshot} */
  #snapshot = Object.freeze({
    view: null,
    events: Object.freeze([]),
    connected: false,
    reconnecting: false,
    pending: null,
    problem: null,
    rewinds: 0,
  });
  /** @type {Set<() => unknown>} */
  #listeners = new Set();
  #following = new AbortController();
  /** When a stream is next worth trying. Until then, long polls take its place. */
  #streamAfter = 0;
  /** Tells the open stream that the snapshot has changed. */
  #watchStream = () => {};
  /** @type {{name: string, answer: Promise<View>} | null} */
  #move = null;

  /** @param {Http} http @param {string} id @param {string | null | types.TicketSource} [token] */
  constructor(http, id, token) {
    this.id = id;
    this.#http = http;
    this.#credentials = new Credentials(token);
  }

  get snapshot() {
    return this.#snapshot;
  }

  // An arrow function, so that it can be handed to `useSyncExternalStore` as it is.
  /** @type {types.Table["subscribe"]} */
  subscribe = (listener) => {
    const call = () => listener(this.#snapshot);
    this.#listeners.add(call);
    if (this.#listeners.size === 1 && !this.#snapshot.problem) {
      this.#following = new AbortController();
      this.#follow(this.#following.signal);
    }
    callSafely(call);
    return () => {
      if (!this.#listeners.delete(call) || this.#listeners.size > 0) return;
      this.#following.abort();
      this.#update({ connected: false, reconnecting: false });
    };
  };

  /** @param {RetryOptions} [options] */
  async refresh(options) {
    await this.#read(Math.max(0, this.#version - RECHECKED_VERSIONS), options);
    return /** @type {View} */ (this.#snapshot.view);
  }

  /** @type {types.Table["act"]} */
  async act(action, { seen, ...options } = {}) {
    if (!this.#snapshot.view) await this.refresh(options);
    seen ??= this.#version;
    // A double click is one move.
    const name = JSON.stringify([seen, action]);
    if (this.#move?.name === name) return this.#move.answer;
    const move = { name, answer: this.#send(action, seen, options) };
    this.#move = move;
    this.#update({ pending: action });
    try {
      return await move.answer;
    } finally {
      if (this.#move === move) {
        this.#move = null;
        this.#update({ pending: null });
      }
    }
  }

  /** @type {types.Table["pick"]} */
  async pick(values, options) {
    const { pick } = this.#snapshot.view ?? (await this.refresh(options));
    if (!pick) throw refusal("wrong_phase", "There is nothing to pick now.");
    return this.act(/** @type {Action} */ ({ type: pick.type, [pick.field]: values }), options);
  }

  /** @type {types.Table["request"]} */
  request(method, path, body, options = {}) {
    const credentials = options.token ? new Credentials(options.token) : this.#credentials;
    return this.#http.request(method, pathOf(this.id, path), body, options, credentials);
  }

  forgetTicket() {
    this.#credentials.forget();
  }

  get #version() {
    return this.#snapshot.view?.version ?? 0;
  }

  /** @param {Partial<types.Snapshot>} changes */
  #update(changes) {
    const before = /** @type {Record<string, unknown>} */ ({ ...this.#snapshot });
    if (Object.entries(changes).every(([name, value]) => before[name] === value)) return;
    this.#snapshot = Object.freeze({ ...this.#snapshot, ...changes });
    this.#watchStream();
    for (const call of [...this.#listeners]) if (this.#listeners.has(call)) callSafely(call);
  }

  // Views come from reads, streams and the answers to moves, in any order.

  /**
   * Adds what is new in a View. Returns false if it contradicts the snapshot.
   * @param {View} view
   * @param {number} seen the View has every event after this version
   * @param {types.Snapshot} asked the snapshot when the View was asked for
   */
  #merge(view, seen, asked) {
    const { view: held, events, rewinds } = this.#snapshot;
    if (rewinds !== asked.rewinds) return false;
    if (held) {
      const both = Math.min(held.version, view.version);
      const lost = view.rewound || view.version < (asked.view?.version ?? 0);
      // Starting a game can renumber its seats. After that, only another's ticket changes `you`.
      const otherSeat = view.you !== held.you && ![view.status, held.status].includes("lobby");
      if (lost || otherSeat || !agree(events, view.events, seen, both)) return false;
      if (view.version <= held.version) return true;
    }
    const added = between(view.events, this.#version, view.version);
    this.#update({
      view: /** @type {View} */ ({ ...view, events: added }),
      events: Object.freeze([...events, ...added]),
    });
    return true;
  }

  /**
   * Reads what followed a version, or else the whole session if that does not fit the snapshot.
   * @param {number} seen @param {RetryOptions} [options] @param {number} [wait]
   */
  async #read(seen, options, wait) {
    const asked = this.#snapshot;
    const view = await this.request("GET", "", null, { ...options, query: { seen, wait } });
    if (!this.#merge(view, seen, asked)) await this.#readAfresh(options);
  }

  /** @param {RetryOptions} [options] */
  async #readAfresh(options) {
    const asked = this.#snapshot;
    const view = await this.request("GET", "", null, { ...options, query: { seen: 0 } });
    const { rewinds } = this.#snapshot;
    // Another request may have found the same loss, and mended it first.
    if (rewinds !== asked.rewinds || this.#merge(view, 0, asked)) return;
    this.#update({ view, events: Object.freeze([...view.events]), rewinds: rewinds + 1 });
  }

  /**
   * Sending a move for ever is safe, since the server refuses one whose decision has passed.
   * @param {Action} action @param {number} seen @param {RetryOptions} options
   */
  async #send(action, seen, options) {
    const chosenOn = this.#snapshot;
    let asked = chosenOn;
    const beforeAttempt = async () => {
      await options.beforeAttempt?.();
      // A new ticket may be for another seat, if someone else has logged in to the app.
      if (this.#credentials.renewed) {
        await this.refresh({ signal: options.signal, attempts: 1 });
        this.#credentials.renewed = false;
      }
      asked = this.#snapshot;
      // The server knows only the number `seen`, which after a rewind may mean another position.
      if (asked.view?.you !== chosenOn.view?.you || !agree(asked.events, chosenOn.events, 0, seen))
        throw refusal("stale_view", "The game has changed since that move was chosen.");
    };
    const sending = { attempts: Infinity, ...options, beforeAttempt, query: { seen } };
    const view = await this.request("POST", "actions", action, sending);
    // The move is made, so a failure to read is left for the connection to mend.
    if (!this.#merge(view, seen, asked)) await this.#readAfresh({ attempts: 1 }).catch(() => {});
    return view;
  }

  // The connection

  /** Keeps the snapshot up to date, until nobody listens or the server refuses for good. @param {AbortSignal} stopped */
  async #follow(stopped) {
    const permit = new ConnectionPermit(this.#http.origin, stopped);
    for (let failures = 0; !stopped.aborted; ) {
      const { granted, signal } = permit;
      let connected = false;
      let retryAfter = 0;
      try {
        // A plain read comes first, so that the table is drawn even if streams never arrive.
        await this.refresh({ signal, attempts: 1 });
        signal.throwIfAborted();
        connected = true;
        this.#update({ connected, reconnecting: false });
        const streaming = granted && Date.now() >= this.#streamAfter;
        for await (const _ of streaming ? this.#stream(signal) : this.#poll(granted, signal))
          failures = 0;
      } catch (error) {
        if (signal.aborted) continue;
        if (!(error instanceof Problem)) throw error;
        // A fault in the server may not happen again, so it does not end the table.
        if (!error.temporary && error.code !== "internal_error") {
          this.#following.abort();
          return this.#update({ connected: false, reconnecting: false, problem: error });
        }
        retryAfter = error.retryAfter;
        // Streams also end when a ticket expires or a gateway tires, so only a failed read counts.
        if (!connected) this.#update({ connected, reconnecting: true });
      }
      await sleep(backOff(failures++, retryAfter), signal);
    }
  }

  /** Merges a stream's Views, and yields after each, until it ends. @param {AbortSignal} signal */
  async *#stream(signal) {
    let asked = this.#snapshot;
    let seen = this.#version;
    let first = true;
    const watchdog = new Watchdog(signal);
    // A stream owes us its first message, and any version that the answer to a move has shown.
    const owed = () => first || seen < this.#version;
    const watch = () => watchdog.set(owed() ? OVERDUE_MS : SILENCE_MS);
    try {
      const request = { query: { seen }, signal: watchdog.signal };
      const response = await this.#credentials.use(signal, (token) => {
        watch();
        return this.#http.send("GET", pathOf(this.id, "stream"), null, { ...request, token });
      });
      this.#watchStream = watch;
      for await (const line of linesOf(response)) {
        if (line.startsWith("data:")) {
          /** @type {View} */
          const view = parse(line.slice("data:".length));
          if (!this.#merge(view, seen, asked))
            return await this.#readAfresh({ signal, attempts: 1 });
          [asked, seen, first] = [{ ...asked, view }, view.version, false];
          yield;
        }
        watch();
      }
    } catch (error) {
      if (!watchdog.fired) throw error;
      if (owed()) this.#streamAfter = Date.now() + RETRY_STREAM_MS;
    } finally {
      if (this.#watchStream === watch) this.#watchStream = () => {};
      watchdog.end();
    }
  }

  /**
   * Reads again and again, and yields after each read.
   * @param {boolean} long whether a read may hold its connection until there is a change
   * @param {AbortSignal} signal
   */
  async *#poll(long, signal) {
    while (!long || Date.now() < this.#streamAfter) {
      if (!long) await sleep(SHORT_POLL_MS, signal);
      await this.#read(
        this.#version,
        { signal, attempts: 1 },
        long ? LONG_POLL_SECONDS : undefined,
      );
      yield;
    }
  }
}

/** Requests to one server, and the retries that make them dependable. */
class Http {
  /** How far the server's clock is ahead of this one, in milliseconds. */
  clockSkew = 0;
  #root;
  #options;

  /** @param {string | URL} url @param {types.ServerOptions} options */
  constructor(url, options) {
    const { origin, pathname, protocol } = new URL(url, globalThis.location?.href);
    if (!/^https?:$/.test(protocol))
      throw new TypeError(`${url} must start with http:// or https://`);
    this.origin = origin;
    this.#root = `${origin}${pathname.replace(/\/+$/, "")}/v1/`;
    this.#options = options;
  }

  /**
   * Resolves to the answer's JSON. All attempts have one key, so a change is made once.
   * @param {string} method @param {string} path @param {object | null | undefined} body
   * @param {RequestOptions} options @param {Credentials} credentials
   */
  async request(method, path, body, options, credentials) {
    const { attempts = ATTEMPTS, beforeAttempt, onRetry, query, signal } = options;
    const idempotencyKey =
      options.idempotencyKey ?? (/^post$/i.test(method) ? newKey() : undefined);
    /** @param {string | null | undefined} token */
    const attempt = async (token) => {
      await beforeAttempt?.();
      const watchdog = new Watchdog(signal);
      watchdog.set(ANSWER_MS + Number(query?.wait ?? 0) * 1000);
      try {
        const request = { token, idempotencyKey, query, signal: watchdog.signal };
        const response = await this.send(method, path, body, request);
        if (response.status !== 204) return parse(await response.text().catch(unreachable));
      } finally {
        watchdog.end();
      }
    };
    for (let failures = 0; ; failures++) {
      try {
        return await credentials.use(signal, attempt);
      } catch (error) {
        signal?.throwIfAborted();
        if (!(error instanceof Problem && error.temporary) || failures + 1 >= attempts) throw error;
        onRetry?.(error);
        await sleep(backOff(failures, error.retryAfter), signal);
      }
    }
  }

  /**
   * One attempt. Throws a Problem unless it succeeds.
   * @param {string} method @param {string} path @param {object | null | undefined} body
   * @param {RequestOptions} options
   */
  async send(method, path, body, { token, idempotencyKey, query, signal }) {
    const { language, fetch = globalThis.fetch } = this.#options;
    const url = new URL(this.#root + path.replace(/^\//, ""));
    for (const [name, value] of Object.entries({ language, ...query })) {
      if (value !== null && value !== undefined) url.searchParams.set(name, String(value));
    }
    const headers = new Headers();
    // A mistyped token may hold what a header cannot. The server must still get to refuse it.
    if (token) headers.set("Authorization", `Bearer ${token.trim().replace(/[^!-~]/g, "?")}`);
    if (idempotencyKey) headers.set("Idempotency-Key", idempotencyKey);
    if (body) headers.set("Content-Type", "application/json");
    const response = await fetch(url.href, {
      method,
      headers,
      body: body ? JSON.stringify(body) : undefined,
      signal,
      // Or else a browser's cache makes one tab's long poll wait for another's.
      cache: "no-store",
    }).catch(unreachable);

    // A long poll's `Date` is from before its wait.
    if (!query?.wait) this.#setClock(response.headers.get("Date"));
    if (!response.ok) throw await problemIn(response);
    return response;
  }

  /** @param {string | null} date */
  #setClock(date) {
    if (!date) return;
    // `Date` is rounded down to a second, so a small difference tells nothing.
    const skew = Date.parse(date) + 500 - Date.now();
    this.clockSkew = Math.abs(skew) > 1500 ? skew : 0;
  }
}

/** A token, or the tickets that a `TicketSource` gives one after another. */
class Credentials {
  /** Whether the ticket has been replaced since a move last checked whose it is. */
  renewed = false;
  #source;
  /** Concurrent requests share it, so the source is asked once. @type {Promise<string | null | undefined> | null} */
  #ticket = null;
  /** @type {string | undefined} */
  #refused;

  /** @param {string | null | types.TicketSource} [source] */
  constructor(source) {
    this.#source = source;
  }

  /** @param {string} [refused] */
  forget(refused) {
    this.#ticket = null;
    this.#refused = refused;
    this.renewed = true;
  }

  /**
   * Makes an attempt, and makes it again with a new ticket for as long as tickets are refused.
   * @template T
   * @param {AbortSignal | undefined} signal @param {(token?: string | null) => Promise<T>} attempt
   */
  async use(signal, attempt) {
    const source = this.#source;
    if (typeof source !== "function") return attempt(source);
    for (let refusals = 0; ; refusals++) {
      this.#ticket ??= this.#ask(source);
      const asked = this.#ticket;
      const ticket = await unlessAborted(asked, signal);
      try {
        return await attempt(ticket);
      } catch (error) {
        if (!(error instanceof Problem && error.code === "invalid_token")) throw error;
        // A slow answer may refuse a ticket that has been replaced since.
        if (this.#ticket === asked) this.forget(ticket ?? "");
        if (refusals > 0) await sleep(backOff(refusals), signal);
      }
    }
  }

  /** @param {types.TicketSource} source */
  async #ask(source) {
    const refused = this.#refused;
    try {
      const ticket = await Promise.resolve(refused).then(source);
      if (refused === undefined || (ticket && ticket !== refused)) return ticket;
      throw new Problem({ code: "invalid_token", status: 401, detail: "The ticket was refused." });
    } catch (error) {
      this.#ticket = null;
      if (error instanceof Problem) throw error;
      throw new Problem({ code: "unreachable", detail: `No ticket could be had: ${error}` });
    }
  }
}

/**
 * Shares a browser's connections among the open tables.
 *
 * Over HTTP/1.1 a browser opens at most six connections to a server, for all its tabs and frames
 * together. A stream or a long poll holds one, so six tables would leave none for a move. Only the
 * tables that were used most recently may hold a connection, and the others make short reads.
 *
 * Each table announces when it was last used, and counts those that were used later. If a tab
 * crashes without a word, the worst that follows is that an older one goes on with short reads.
 */
class ConnectionPermit {
  granted = true;
  #id = Math.random();
  /** When this table was last used, or 0 while it needs no connection. */
  #used = 0;
  #usedLater = new Set();
  #term = new AbortController();
  /** @type {BroadcastChannel | undefined} */
  #channel;

  /** @param {string} server @param {AbortSignal} released */
  constructor(server, released) {
    released.addEventListener("abort", () => {
      this.#announce(0);
      this.#term.abort();
      this.#channel?.close();
    });
    if (typeof document === "undefined") return;
    try {
      this.#channel = new BroadcastChannel(`startable ${server}`);
    } catch {
      // A browser that forbids storage may forbid this too.
    }
    const options = { signal: released };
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
  get signal() {
    return this.#term.signal;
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
    const granted = this.#used > 0 && this.#usedLater.size < MOST_HELD_CONNECTIONS;
    if (granted === this.granted) return;
    this.granted = granted;
    this.#term.abort();
    this.#term = new AbortController();
  }
}

/** A signal that aborts with its parent, or when its time runs out. */
class Watchdog {
  fired = false;
  #controller = new AbortController();
  signal = this.#controller.signal;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #parent;

  /** @param {AbortSignal} [parent] */
  constructor(parent) {
    parent?.throwIfAborted();
    parent?.addEventListener("abort", this.end);
    this.#parent = parent;
  }

  /** Starts the time again. @param {number} milliseconds */
  set(milliseconds) {
    clearTimeout(this.#timer);
    if (this.signal.aborted) return;
    this.#timer = setTimeout(() => {
      this.fired = true;
      this.end();
    }, milliseconds);
  }

  end = () => {
    clearTimeout(this.#timer);
    this.#parent?.removeEventListener("abort", this.end);
    this.#controller.abort();
  };
}

/** @param {string} id @param {string} route */
const pathOf = (id, route) =>
  `sessions/${encodeURIComponent(id)}/${route.replace(/^\//, "")}`.replace(/\/$/, "");

/** @param {readonly GameEvent[]} events @param {number} after @param {number} last */
const between = (events, after, last) =>
  events.filter(({ version }) => version > after && version <= last);

/**
 * Whether two lists of events tell the same story of some versions.
 * @param {readonly GameEvent[]} ours @param {readonly GameEvent[]} theirs
 * @param {number} after @param {number} last
 */
const agree = (ours, theirs, after, last) =>
  JSON.stringify(between(ours, after, last)) === JSON.stringify(between(theirs, after, last));

/** A refusal that the server would have given, had it known what we do. @param {string} code @param {string} detail */
const refusal = (code, detail) => new Problem({ code, detail, status: 409 });

/** @param {unknown} cause @returns {never} */
function unreachable(cause) {
  const problem = new Problem({ code: "unreachable", detail: "The server did not answer." });
  throw Object.assign(problem, { cause });
}

/** A network's login page may answer in place of the server. @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch (error) {
    unreachable(error);
  }
}

/** @param {Response} response */
async function problemIn(response) {
  const { status, headers } = response;
  const retryAfter = Number(headers.get("Retry-After")) || 0;
  const { code, detail } = (await response.json().catch(() => null)) ?? {};
  const ours = typeof code === "string" && typeof detail === "string";
  // A password and a token both travel in `Authorization`. So either the proxy refuses our token,
  // or the server gets the browser's password. Neither means that the token is bad.
  if (status === 401 && (!ours || detail.includes("must be `Bearer`"))) {
    const detail = "A proxy wants a password, which cannot be sent together with a token.";
    return new Problem({ code: "proxy_password", detail, status });
  }
  if (ours) return new Problem({ code, detail, status, retryAfter });
  const foreign = `Something other than Startable answered, with status ${status}.`;
  return new Problem({ code: "unreachable", detail: foreign, status, retryAfter });
}

/** `EventSource` would need the token in the URL, so streams are read here. @param {Response} response */
async function* linesOf({ body }) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; reader; ) {
    const { done, value } = await reader.read().catch(unreachable);
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

/** `crypto.randomUUID` is missing on a plain-http origin. */
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "-");

/** Longer after each failure, with jitter so that clients do not all return at once. @param {number} failures */
const backOff = (failures, atLeastSeconds = 0) =>
  Math.max(Math.min(400 * 2 ** failures, 5000) * (0.5 + Math.random() / 2), atLeastSeconds * 1000);

/** Ends early if the signal aborts. @param {number} milliseconds @param {AbortSignal} [signal] */
async function sleep(milliseconds, signal) {
  if (signal?.aborted) return;
  const watchdog = new Watchdog(signal);
  watchdog.set(milliseconds);
  await new Promise((resolve) => watchdog.signal.addEventListener("abort", resolve));
}

/** @template T @param {Promise<T>} promise @param {AbortSignal} [signal] @returns {Promise<T>} */
function unlessAborted(promise, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

/** A listener's error is reported as uncaught, and stops neither the table nor other listeners. @param {() => unknown} call */
function callSafely(call) {
  try {
    call();
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}
