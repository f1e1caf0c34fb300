// One visit to a session: follows its stream, sends what the player does, and redraws.

import { history, isProblem, newKey, request, timeUntil, viewFor } from "../client/api.js";
import * as storage from "../client/storage.js";
import { follow } from "../client/stream.js";
import { games } from "../games/index.js";
import { attempt, notify, showConnection } from "../ui/notices.js";
import { t } from "../words/index.js";
import { liveLayout } from "./layout.js";
import { startsAtTheDeal } from "./opening.js";
import { Playback } from "./playback.js";
import { Scene } from "./scene.js";

// Enough for a slow request, and for what is not known of the server's clock.
const LAST_CALL_MS = 3000;

/**
 * Follows a table, and starts afresh whenever the seat's token changes or the store loses moves.
 * @param {string} id @param {Show} show @param {AbortSignal} left
 */
export async function table(id, show, left) {
  while (!left.aborted) {
    const { seat } = storage.tokensFor(id);
    const visit = new AbortController();
    const { signal } = visit;
    left.addEventListener("abort", () => visit.abort(), { signal });
    addEventListener("storage", () => storage.tokensFor(id).seat === seat || visit.abort(), {
      signal,
    });
    try {
      await sitAt(id, seat, (page) => signal.aborted || show(page), signal);
    } catch (problem) {
      if (isProblem(problem, "not_found")) storage.forgetTable(id);
      if (!isProblem(problem, "invalid_token") || !seat) throw problem;
      storage.forgetSeat(id, seat);
      showConnection(true);
      if (!storage.tokensFor(id).seat) notify(t.seatLost);
    } finally {
      visit.abort();
    }
  }
}

/** @param {string} id @param {Tokens["seat"]} token @param {Show} show @param {AbortSignal} signal */
async function sitAt(id, token, show, signal) {
  const options = { token, onConnection: showConnection, signal };
  // From now on this tab keeps to this seat, whichever other tabs take.
  storage.sitInTab(id, token);
  let table;
  for await (const view of follow(id, options)) {
    if (view.rewound) return notify(t.rewound);
    if (table) table.playback.add(view);
    else table = new Table(view, token, show, signal);
    if (view.status === "lobby") table.checkInvite();
    if (view.rematch) return table.followRematch(view.rematch);
  }
}

export class Table extends Scene {
  /** The rematch as it stands, once there is one. @type {View | null} */
  rematch = null;
  /** The version that was on the screen when a request went out. */
  #sentAt = 0;
  #sentMove = -1;
  #lastCall = 0;

  /** @param {View} view @param {Tokens["seat"]} token @param {Show} show @param {AbortSignal} signal */
  constructor(view, token, show, signal) {
    super(games[view.game], view, () => show(liveLayout(this)));
    this.id = view.id;
    this.token = token;
    this.signal = signal;
    this.playback = new Playback(
      this.game,
      view,
      (seen, limit) => history(view.id, { token, query: { seen, limit } }),
      (frames) => signal.aborted || this.goThrough(frames),
    );
    if (startsAtTheDeal(view.id)) this.playback.add(view);
    else if (view.you === null) this.playback.resume();
    else this.playback.resume(storage.recall(view.id).recaps?.[view.you] ?? 0);
  }

  /** @returns {Tokens} */
  get tokens() {
    return { ...storage.tokensFor(this.id), seat: this.token };
  }

  /** Whether a request is out, and nothing has been shown since. */
  get busy() {
    return this.#sentAt === this.view.version;
  }

  /** @param {Frame[]} frames */
  goThrough(frames) {
    const { you, waiting_on } = this.playback.latest;
    const moving = you !== null && waiting_on.includes(you);
    document.title = `${moving ? t.yourTurn : this.game.name} · Startable`;
    const opening = this.log.length === 0;
    this.me = (frames.at(-1) ?? this.frame).view.you;
    super.goThrough(frames);

    // A short clock passes over a recap, so it is told in a line instead.
    const passed = frames.slice(0, -1).findLast(({ shows }) => shows === "recap");
    if (passed && !opening) notify(passed.events[passed.events.length - 1].text);
    const { recaps } = storage.recall(this.id);
    if (you !== null && this.frame.shows === "board" && (recaps?.[you] ?? 0) < this.rounds) {
      storage.remember(this.id, { recaps: { ...recaps, [you]: this.rounds } });
    }
    this.#sendPickInTime();
  }

  get sending() {
    return this.#sentMove === this.#moves;
  }

  get deadline() {
    return this.playback.latest.deadline;
  }

  get movedFor() {
    /** @type {TableEvent[]} */
    let moves = [];
    let timedOut = false;
    for (const event of this.log) {
      if (event.type === "timed_out") timedOut = true;
      const mover = this.game.mover(event);
      if (mover === this.me) moves = timedOut ? [...moves, event] : [];
      if (mover !== undefined) timedOut = false;
    }
    return moves;
  }

  get pickSentByClock() {
    const kept = this.me === null ? null : storage.recall(this.id).picks?.[this.me];
    return Boolean(kept?.byClock) && kept?.move === this.#moves - 1 && !this.movedFor.length;
  }

  /** How many moves the seat has made, which tells one of its decisions from the next. */
  get #moves() {
    return this.log.filter((event) => this.game.mover(event) === this.me).length;
  }

  get picked() {
    const kept = this.me === null ? null : storage.recall(this.id).picks?.[this.me];
    return kept?.move === this.#moves ? kept.options : [];
  }

  /** @param {number[]} options */
  pick(options) {
    this.#keepPick(options, false);
    this.redraw();
    this.#sendPickInTime();
  }

  /** @param {number[]} options @param {boolean} byClock */
  #keepPick(options, byClock) {
    if (this.me === null) return;
    const pick = { move: this.#moves, options, byClock };
    storage.remember(this.id, { picks: { ...storage.recall(this.id).picks, [this.me]: pick } });
  }

  sendPick() {
    const { pick } = this.view;
    if (pick && this.picked.length >= pick.min)
      this.act({ type: pick.type, [pick.field]: this.picked });
  }

  /** What was chosen but not confirmed is a better move than a bot's. */
  #sendPickInTime() {
    clearTimeout(this.#lastCall);
    const { deadline, move_seconds, pick } = this.playback.latest;
    if (!deadline || !move_seconds || !pick) return;
    const wait = timeUntil(deadline) - Math.min(LAST_CALL_MS, (move_seconds * 1000) / 3);
    this.#lastCall = setTimeout(() => {
      if (this.signal.aborted || this.sending || !this.picked.length) return;
      this.#keepPick(this.picked, true);
      this.sendPick();
    }, wait);
  }

  /** @param {object} action */
  async act(action) {
    if (this.sending) return;
    const move = this.#moves;
    this.#sentMove = move;
    const options = {
      token: this.token,
      body: action,
      key: newKey(),
      query: { seen: this.view.version },
    };
    await this.send(async (call) => this.playback.add(await call("POST", "actions", options)));
    if (this.#sentMove === move) this.#sentMove = -1;
    this.redraw();
  }

  /**
   * Makes requests of the session, as its host if this is one. One lot goes for each View, so
   * that a double click makes one move.
   * @param {(call: typeof request) => Promise<unknown>} requests
   */
  async send(requests) {
    if (this.busy) return;
    const { version } = this.view;
    this.#sentAt = version;
    this.redraw();
    const token = this.tokens.host ?? this.token;
    await attempt((retrying) =>
      requests((method, path, options) =>
        request(method, `sessions/${this.id}/${path}`, { token, ...retrying, ...options }),
      ),
    );
    if (this.#sentAt === version) this.#sentAt = 0;
    this.redraw();
  }

  /** The host may have replaced the invite, and a dead one must not be offered. */
  async checkInvite() {
    const { invite } = this.tokens;
    const works = !invite || (await viewFor(this.id, invite).catch(() => true));
    if (works || this.tokens.invite !== invite) return;
    storage.keepTokens(this.id, { invite: null });
    this.redraw();
  }

  /** Nothing more can happen here, but the rematch's clock may be running. @param {string} id */
  async followRematch(id) {
    const { signal } = this;
    storage.passOnTokens(this.id, id);
    if (this.token) storage.sitInTab(id, this.token);
    while (!signal.aborted) {
      const { seat: token } = storage.tokensFor(id);
      try {
        for await (const view of follow(id, { token, onConnection: showConnection, signal })) {
          this.rematch = view;
          this.redraw();
        }
      } catch (problem) {
        showConnection(true);
        if (isProblem(problem, "invalid_token") && token) storage.forgetSeat(id, token);
        else if (!isProblem(problem, "not_found")) throw problem;
        else {
          storage.forgetTable(id);
          this.rematch = null;
          this.redraw();
          await new Promise((resolve) => signal.addEventListener("abort", resolve));
        }
      }
    }
  }
}
