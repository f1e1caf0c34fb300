// A live game: takes in the server's Views, sends what the player does, and redraws.

import { history, request } from "../client/api.js";
import { alertIfAway } from "../ui/alerts.js";
import { after } from "../ui/clock.js";
import { attempt, notify } from "../ui/notices.js";
import { isYourTurn } from "../ui/people.js";
import { t } from "../words/index.js";
import { timeUntilOffer } from "./absences.js";
import { gameOf } from "./games.js";
import { liveLayout } from "./layout.js";
import { OwnMoves } from "./moves.js";
import { Playback } from "./playback.js";
import { Scene } from "./scene.js";

/** Makes a request of the table's session, given the path that follows its id. @typedef {typeof request} Call */

export class Table extends Scene {
  /** The bot that is chosen for seats that are filled or handed over. @type {Bot} */
  bot = "standard";
  /** By seat, the version at which this page last saw it change. @type {number[]} */
  seatChanges = [];
  moves = new OwnMoves(this);
  /** The version that was on the screen when `send` began. */
  #sentAt = 0;
  #replaceTimer = 0;

  /**
   * @param {View} view with every event so far
   * @param {{token: Token, shell: Shell, show: Show, signal: AbortSignal}} visit
   */
  constructor(view, { token, shell, show, signal }) {
    super(gameOf(view), view, shell, () => show(liveLayout(this)));
    this.id = view.id;
    this.token = token;
    this.signal = signal;
    this.playback = new Playback(
      this.game,
      view,
      (seen, limit) => history(view.id, { token, query: { seen, limit } }),
      (frames) => signal.aborted || this.goThrough(frames),
    );
  }

  /** Draws the table as it is now, or plays it out from the deal. */
  begin({ fromTheDeal = false } = {}) {
    const { latest } = this.playback;
    if (fromTheDeal) this.playback.add(latest);
    else if (latest.you === null) this.playback.resume();
    else this.playback.resume(this.shell.recall().recaps?.[latest.you] ?? 0);
  }

  /** Takes a View from the stream or from an answer. Either may come first. @param {View} view */
  receive(view) {
    const before = this.playback.latest;
    const news = view.events.filter(({ version }) => version > before.version);
    for (const event of news) {
      if (event.type === "seat_changed") this.seatChanges[event.seat] = event.version;
    }
    const moved = news.some((event) => this.game.mover(event) === view.you);
    if (view.version > before.version && isYourTurn(view) && (moved || !isYourTurn(before))) {
      alertIfAway(this.shell.notifier, t.yourTurn, this.game.name);
    }
    return this.playback.add(view);
  }

  /** Asks the server for anything that the stream has not brought yet. */
  async catchUp() {
    const query = { seen: this.playback.latest.version };
    const options = { token: this.token, query, retryWhile: () => false };
    await this.receive(await request("GET", `sessions/${this.id}`, options));
  }

  /** @param {Frame[]} frames */
  goThrough(frames) {
    const opening = this.log.length === 0;
    this.me = (frames.at(-1) ?? this.frame).view.you;
    super.goThrough(frames);

    // When time is short a recap is passed over, so its result is told in one line instead.
    const passed = frames.slice(0, -1).findLast(({ shows }) => shows === "recap");
    if (passed && !opening) notify(passed.events[passed.events.length - 1].text);
    const { you } = this.playback.latest;
    const { recaps } = this.shell.recall();
    if (you !== null && this.frame.shows === "board" && (recaps?.[you] ?? 0) < this.rounds) {
      this.shell.remember({ recaps: { ...recaps, [you]: this.rounds } });
    }
    this.moves.scheduleLastCall();
    this.#redrawWhenReplaceable();
  }

  /** No View announces that an absent player can now be replaced, so the page keeps the time. */
  #redrawWhenReplaceable() {
    clearTimeout(this.#replaceTimer);
    const wait = timeUntilOffer(this.playback.latest);
    if (wait <= 0 || this.signal.aborted) return;
    this.#replaceTimer = after(wait, () => {
      this.redraw();
      // The estimate of the server's clock may have changed meanwhile.
      this.#redrawWhenReplaceable();
    });
  }

  /** Whether a request is out, and its result is not yet on the screen. */
  get busy() {
    return this.#sentAt === this.view.version || this.sending;
  }

  /**
   * Changes the table, as its host if this is one. Only one change goes out for each View, so
   * that a double click makes it once.
   * @param {(call: Call) => Promise<unknown>} requests
   */
  async send(requests) {
    const { version } = this.view;
    if (this.#sentAt === version) return;
    this.#sentAt = version;
    this.redraw();
    const token = this.shell.hostToken?.() ?? this.token;
    await attempt((retrying) =>
      requests((method, path, options) =>
        request(method, `sessions/${this.id}/${path}`, { token, ...retrying, ...options }),
      ),
    );
    if (this.#sentAt === version) this.#sentAt = 0;
    this.redraw();
  }

  // What a board asks of a live Scene.

  get deadline() {
    return this.playback.latest.deadline;
  }

  get sending() {
    return this.moves.sending;
  }

  get movedFor() {
    return this.moves.madeByClock;
  }

  get pickSentByClock() {
    return this.moves.pickSentByClock;
  }

  get picked() {
    return this.moves.picked;
  }

  /** @param {number[]} options */
  pick(options) {
    this.moves.pick(options);
  }

  /** @param {object} action */
  act(action) {
    this.moves.send(action);
  }
}
