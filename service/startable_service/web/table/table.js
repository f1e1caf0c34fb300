// One visit to a session: follows its stream, sends what the player does, and redraws.

import { newKey, request } from "../client/api.js";
import { forgetSeat, forgetTable, keepTokens, tokensFor } from "../client/storage.js";
import { follow } from "../client/stream.js";
import { games } from "../games/index.js";
import { links } from "../ui/links.js";
import { drawWithFlight } from "../ui/motion.js";
import { attempt, notify, showConnection } from "../ui/notices.js";
import { layout } from "./layout.js";
import { Playback } from "./playback.js";

const justDealt = new Set();

/** The link to a table whose opening moves should be played out. A reload goes to the present. */
export function watchFromStart(id) {
  justDealt.add(id);
  return links.table(id);
}

export async function table(id, show, signal) {
  while (!signal.aborted) {
    const visit = new Table(id, show);
    try {
      await visit.follow(signal);
    } catch (problem) {
      if (problem.code === "not_found") forgetTable(id);
      if (problem.code !== "invalid_token" || !visit.tokens.seat) throw problem;
      forgetSeat(id, visit.tokens.seat);
      notify("Your seat has been given up or passed on. You are now watching.");
    } finally {
      visit.leave();
    }
  }
}

/** What the parts of the screen draw from, and act through. */
class Table {
  /** What the player has opened or half chosen. The server knows none of it. */
  local = {};
  #sentAt = null;

  constructor(id, show) {
    this.id = id;
    this.show = show;
    this.tokens = tokensFor(id);
  }

  get view() {
    return this.playback.view;
  }

  /** The last event shown. */
  get event() {
    return this.playback.log.at(-1);
  }

  /** Whether a request is out, and nothing has been heard since. */
  get busy() {
    return this.#sentAt === this.playback.latest.version;
  }

  follow(signal) {
    return follow(this.id, {
      token: this.tokens.seat,
      seen: () => this.playback?.latest.version ?? 0,
      onView: (view) => (this.playback ? this.playback.add(view) : this.#open(view)),
      onConnection: showConnection,
      signal,
    });
  }

  leave() {
    this.playback?.stop();
    this.show = () => {};
  }

  change(local) {
    Object.assign(this.local, local);
    this.show(layout(this));
  }

  /** The legal action with these fields, if there is one. */
  legal(fields) {
    const matches = (action) => Object.keys(fields).every((name) => action[name] === fields[name]);
    return this.view.legal_actions.find(matches);
  }

  act(action) {
    const path = `/actions?seen=${this.view.version}`;
    const options = { token: this.tokens.seat, body: action, key: newKey() };
    this.#send("POST", path, options, (view) => this.playback.add(view));
  }

  // The answers to these are a spectator's Views. The stream brings the player's own.

  start(bot) {
    this.#send("POST", "/start", { body: { bot } });
  }

  setBot(seat, bot) {
    this.#send("PUT", `/seats/${seat}/bot`, { body: { bot } });
  }

  vacate(seat) {
    this.#send("POST", `/seats/${seat}/vacate`);
  }

  reissue(seat) {
    this.#send("POST", `/seats/${seat}/token`, {}, ({ token }) =>
      this.change({ reissued: { seat, link: links.seat(this.id, token) } }),
    );
  }

  rematch() {
    this.#send("POST", "/rematch", {}, ({ id }) => this.goToRematch(id));
  }

  goToRematch(id) {
    if (this.tokens.seat || this.tokens.host) keepTokens(id, this.tokens, this.game.id);
    location.assign(watchFromStart(id));
  }

  /** One request for each View, so that a double click makes one move. */
  async #send(method, path, options, then) {
    if (this.busy) return;
    const version = (this.#sentAt = this.playback.latest.version);
    this.change({});
    const token = this.tokens.host ?? this.tokens.seat;
    await attempt(async (retrying) => {
      const url = `/v1/sessions/${this.id}${path}`;
      const answer = await request(method, url, { token, ...retrying, ...options });
      then?.(answer);
    });
    if (this.#sentAt === version) this.#sentAt = null;
    this.change({});
  }

  #open(view) {
    this.game = games[view.game];
    this.playback = new Playback(this.game, (events) => this.#draw(events));
    if (justDealt.delete(this.id)) this.playback.add(view);
    else this.playback.jumpTo(view);
  }

  #draw(events) {
    const { you, waiting_on } = this.playback.latest;
    document.title = `${waiting_on.includes(you) ? "Your turn" : this.game.name} · Startable`;

    // A running clock passes over a round's result, so it is told in a line instead.
    const scored = events.findLast((event) => event.type === "round_scored");
    if (scored && !this.playback.recap && !this.view.outcome) notify(scored.text);
    if (events.some((event) => event.type === "timed_out" && event.seat === you)) {
      notify("Your time ran out, so a bot made that move for you.");
    }

    const flight = events.length === 1 && this.game.flight?.(events[0]);
    const stage = document.querySelector(".stage");
    drawWithFlight(flight, () => this.change({}));
    // A result, or the board after one, is read from its top.
    if (stage && !stage.isConnected) scrollTo(0, 0);
  }
}
