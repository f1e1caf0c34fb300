// Plays Views out one event at a time, since bots' moves arrive in a burst.
//
// A View holds only the state after all its events. The frames between two Views come from the
// game's `after`, and offer no moves. The last frame is always the server's own View.

import { preference } from "../client/storage.js";

export const PACES = { steady: 1, quick: 0.4, instant: 0 };
const ONLOOKER_RECAP_MS = 8000;

export class Playback {
  /** The newest View, which the screen may not have reached. */
  latest = null;
  /** The View on the screen. */
  view = null;
  /** The events that have been shown. */
  log = [];

  #frames = [];
  #timer = null;

  /** `onShow` is called with the events that each new frame adds to the log. */
  constructor(game, onShow) {
    this.game = game;
    this.onShow = onShow;
  }

  get behind() {
    return this.#frames.length > 0;
  }

  /** The round's result, while play is paused on it. */
  get recap() {
    const event = this.log.at(-1);
    return this.behind && event?.type === "round_scored" ? event.result : null;
  }

  /** Shows a View as it stands, with its events as history. */
  jumpTo(view) {
    this.latest = this.view = view;
    this.log = [...view.events];
    this.onShow([]);
  }

  /** Queues what is new in a View. The stream and a move's answer both bring the same news. */
  add(view) {
    const seen = this.latest?.version ?? 0;
    if (view.version <= seen) return;
    const playing = this.behind;

    let state = this.latest?.state ?? null;
    const events = view.events.filter((event) => event.version > seen);
    for (const event of events.slice(0, -1)) {
      state = this.game.after(state, event, view);
      this.#frames.push({ event, view: between(view, state, event) });
    }
    this.#frames.push({ event: events.at(-1), view });
    this.latest = view;
    if (!playing || this.#onTheClock) this.advance();
  }

  /** Goes to the next frame worth a pause. To `skip` is to stop only at a round's result. */
  advance({ skip = false } = {}) {
    this.stop();
    const start = this.log.length;
    while (this.behind) {
      const { event, view } = this.#frames.shift();
      this.view = view;
      if (event) this.log.push(event);
      const pause = event && this.behind ? this.#pauseAfter(event, skip) : 0;
      if (pause === 0) continue;
      if (pause < Infinity) this.#timer = setTimeout(() => this.advance(), pause);
      break;
    }
    this.onShow(this.log.slice(start));
  }

  stop() {
    clearTimeout(this.#timer);
  }

  get #onTheClock() {
    const { deadline, waiting_on, you } = this.latest;
    return deadline !== null && waiting_on.includes(you);
  }

  #pauseAfter(event, skip) {
    if (this.#onTheClock) return 0;
    if (event.type === "round_scored") {
      const { state, seats, you } = this.latest;
      if (event.result.round === state.rounds) return 0; // the final results show it
      return you === null || seats[you].bot ? ONLOOKER_RECAP_MS : Infinity;
    }
    return skip ? 0 : (this.game.pauses[event.type] ?? 0) * (PACES[preference("pace")] ?? 1);
  }
}

function between(view, state, event) {
  const mover = event.seat ?? event.scout;
  return {
    ...view,
    status: state ? "active" : "lobby",
    state,
    waiting_on: mover === undefined ? [] : [mover],
    legal_actions: [],
    pick: null,
    outcome: null,
  };
}
