// Plays a game out one version at a time, since bots' moves arrive in a burst. The versions
// between two Views come from the session's history.

import { timeUntil } from "../server.js";
import { after } from "../ui/clock.js";
import { preference } from "../ui/storage.js";
import { framesOf, past } from "./frames.js";

/** @type {Record<string, number>} */
const PACES = { steady: 1, quick: 0.4, instant: 0 };
const SPECTATOR_RECAP_MS = 8000;
const THINKING_SECONDS = 30;
const MOST_VERSIONS = 100;

export const pace = () => preference("pace") ?? "steady";

export class Playback {
  /** The frames that are still to be shown. @type {Frame[]} */
  #queue = [];
  /** Resolves once every View so far has been queued. */
  arrivals = Promise.resolve();
  #seen = 0;
  #timer = 0;
  #due = 0;

  /**
   * @param {Game} game
   * @param {View} latest the newest View, which the screen may not have reached
   * @param {(seen: number, limit: number) => Promise<View[]>} history
   * @param {(frames: Frame[]) => void} show draws the last of these, having passed the others
   */
  constructor(game, latest, history, show) {
    this.game = game;
    this.latest = latest;
    this.history = history;
    this.show = show;
  }

  get behind() {
    return this.#queue.length > 0;
  }

  /** Starts at the present. If a round after round `read` has ended, it starts at the last recap. */
  resume(read = Infinity) {
    const { latest } = this;
    this.#seen = latest.version;
    const frames = framesOf(latest, latest.events, this.game);
    const recaps = frames.filter(({ shows }) => shows === "recap").length;
    const unread = !latest.outcome && recaps > read;
    this.#queue = unread ? frames.splice(-1) : [];
    this.#pauseOn(frames, unread ? this.#pauseAfter(frames[frames.length - 1]) : 0);
  }

  /** Queues the frames up to a newer View. @param {View} view */
  add(view) {
    const seen = this.#seen;
    this.#seen = view.version;
    this.latest = view;
    this.arrivals = this.arrivals.then(() => this.#receive(view, seen));
  }

  /** Goes to the next frame that needs a pause. With `skip`, only a recap does. */
  advance({ skip = false } = {}) {
    const frames = [];
    let pause = 0;
    while (!pause && this.behind) {
      const [frame] = this.#queue.splice(0, 1);
      frames.push(frame);
      pause =
        (skip && frame.shows !== "recap") || this.#timeToSpare <= 0 ? 0 : this.#pauseAfter(frame);
    }
    if (frames.length) this.#pauseOn(frames, pause);
  }

  /** @param {View} view @param {number} seen */
  async #receive(view, seen) {
    const missed = Math.min(view.version - seen - 1, MOST_VERSIONS);
    const wanted = missed > 0 && view.status !== "lobby" && PACES[pace()] && this.#timeToSpare > 0;
    // Without history there is less to watch, but the game goes on.
    const between = wanted
      ? await this.history(view.version - missed - 1, missed).catch(() => [])
      : [];
    const idle = !this.behind;
    let told = seen;
    for (const each of [...between.filter(({ version }) => version < view.version), view]) {
      const events = view.events.filter(({ version }) => version > told && version <= each.version);
      this.#queue.push(...framesOf(each, events, this.game));
      told = each.version;
    }
    if (idle) this.advance();
    else this.#pauseOn([], this.#due - Date.now());
  }

  /** @param {Frame[]} frames @param {number} pause */
  #pauseOn(frames, pause) {
    clearTimeout(this.#timer);
    this.#due = Date.now() + pause;
    const wait = Math.min(pause, this.#timeToSpare);
    if (this.behind) this.#timer = after(wait, () => this.advance());
    this.show(this.behind ? frames.map(past) : frames);
  }

  /** How long the player can go on watching, and still have time to think about their move. */
  get #timeToSpare() {
    const { deadline, move_seconds, waiting_on, you } = this.latest;
    if (!deadline || !move_seconds || you === null || !waiting_on.includes(you)) return Infinity;
    return timeUntil(deadline) - Math.min(THINKING_SECONDS, (move_seconds * 2) / 3) * 1000;
  }

  /** @param {Frame} frame */
  #pauseAfter({ shows, events }) {
    const { seats, you } = this.latest;
    if (shows === "recap") return you === null || seats[you].bot ? SPECTATOR_RECAP_MS : Infinity;
    return Math.max(0, ...events.map(({ type }) => this.game.pauses[type] ?? 0)) * PACES[pace()];
  }
}
