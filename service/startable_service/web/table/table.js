// A live game: takes in the server's Views, sends what the player does, and redraws.

import { alertIfAway } from "../ui/alerts.js";
import { after } from "../ui/clock.js";
import { attempt, notify } from "../ui/notices.js";
import { isYourTurn } from "../ui/people.js";
import { t } from "../words/index.js";
import { timeUntilOffer, timeUntilWarning } from "./absences.js";
import { history } from "./frames.js";
import { gameOf } from "./games.js";
import { liveLayout } from "./layout.js";
import { OwnMoves } from "./moves.js";
import { timeUntilResume } from "./pause.js";
import { Playback } from "./playback.js";
import { Scene } from "./scene.js";

export class Table extends Scene {
  /** The bot that is chosen for seats that are filled or handed over. @type {Bot} */
  bot = "standard";
  /** By seat, the version at which this page last saw it change. @type {number[]} */
  seatChanges = [];
  moves = new OwnMoves(this);
  /** The version that was on the screen when `send` began. */
  #sentAt = 0;
  #timer = 0;
  /** The `replaceable_at` that the player was last warned of. @type {string | null} */
  #warnedOf = null;
  #life = new AbortController();
  /** Aborts when the table leaves the screen. */
  signal = this.#life.signal;

  /**
   * @param {View} view with every event so far
   * @param {{connection: Connection, shell: Shell, show: Show}} visit
   */
  constructor(view, { connection, shell, show }) {
    super(gameOf(view), view, shell, () => {
      if (this.signal.aborted) return;
      // First, so that a moment which passes during the drawing still has its timer.
      this.#keepTime();
      show(liveLayout(this));
    });
    this.id = view.id;
    this.connection = connection;
    this.playback = new Playback(
      this.game,
      view,
      (seen, limit) => history(connection, { query: { seen, limit } }),
      (frames) => this.signal.aborted || this.goThrough(frames),
    );
  }

  end() {
    this.#life.abort();
  }

  /** Draws the table as it is now, or plays it out from the deal. */
  begin({ fromTheDeal = false } = {}) {
    const { latest } = this.playback;
    if (fromTheDeal) this.playback.add(latest);
    else if (latest.you === null) this.playback.resume();
    else this.playback.resume(this.shell.recall().recaps?.[latest.you] ?? 0);
  }

  /** Takes the next View, whose events are those since the last. @param {View} view */
  receive(view) {
    const before = this.playback.latest;
    for (const event of view.events) {
      if (event.type === "seat_changed") this.seatChanges[event.seat] = event.version;
    }
    const moved = view.events.some((event) => this.game.mover(event) === view.you);
    if (isYourTurn(view) && (moved || !isYourTurn(before))) {
      alertIfAway(this.shell.notifier, t.yourTurn, this.game.name);
    }
    this.playback.add(view);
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
  }

  /** No View announces that a wait has become a long one, so the page keeps the time. */
  #keepTime() {
    clearTimeout(this.#timer);
    const view = this.playback.latest;
    const waits = [timeUntilWarning(view), timeUntilOffer(view), timeUntilResume(view)];
    this.#timer = after(Math.min(...waits.filter((wait) => wait > 0)), this.redraw);
    if (timeUntilWarning(view) <= 0 && this.#warnedOf !== view.replaceable_at) {
      this.#warnedOf = view.replaceable_at;
      // The dock has the warning too, but a dialog or another window may cover that.
      if (this.dialogs.length) notify(t.moveSoon);
      alertIfAway(this.shell.notifier, t.moveSoon, this.game.name);
    }
  }

  /** Whether a request is out, and its result is not yet on the screen. */
  get busy() {
    return this.#sentAt === this.view.version || this.sending;
  }

  /**
   * Changes the table, as its host if this is one. Only one change is out at a time for each
   * View, so that a double click makes it once.
   * @param {(call: Call) => Promise<unknown>} requests
   */
  async send(requests) {
    const { version } = this.view;
    if (this.#sentAt === version) return notify(t.changeWaits);
    this.#sentAt = version;
    this.redraw();
    const token = this.shell.hostToken?.();
    await attempt((retrying) =>
      requests((method, path, body, options) =>
        this.connection.request(method, path, body, { token, ...retrying, ...options }),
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

  get locked() {
    return this.moves.delayed !== null;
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

  /** @param {Action} action @param {string} label */
  act(action, label) {
    this.moves.send(action, label);
  }
}
