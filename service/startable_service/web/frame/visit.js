// One player's stay at one session, in a frame. It outlasts new tickets and a change of language.

import { Problem } from "../client.js";
import { describeGames } from "../games/index.js";
import { explain, isProblem, server } from "../server.js";
import { followTable } from "../table/follow.js";
import { replay } from "../table/replay.js";
import { h, render } from "../ui/dom.js";
import { attempt, clearNotices, showConnection } from "../ui/notices.js";
import { button } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { frameShell } from "./shell.js";
import { tellSite } from "./site.js";
import { Tickets } from "./tickets.js";

// How long the table stays in sight while the site replaces a refused ticket.
const RENEWAL_MS = 3000;
// The same, while the server is asked whether a new ticket is still this player's.
const CHECK_MS = 1000;

/** @param {string} title @param {string} text */
export const message = (title, text) =>
  h("div.page", h("main.panel.narrow", { role: "alert" }, h("h1", title), h("p.quiet", text)));

const waiting = () => h("div.page", h("main.panel.narrow.late", h("h1", t.connecting)));

export class Visit {
  /** @type {Table | undefined} */
  #table;
  /** What would be on the screen, if the ticket were good. @type {Child} */
  #page;
  /** Whether the page is hidden, because no good ticket has come in time. */
  #hidden = false;
  #hiding = 0;
  #following = new AbortController();
  /** @type {AbortController | null} */
  #replay = null;
  /** The version that the site last heard of. */
  #reported = 0;

  /** @param {import("./site.js").Settings} settings @param {() => void} startAfresh */
  constructor(settings, startAfresh) {
    const { session, ticket } = settings;
    this.settings = settings;
    this.tickets = new Tickets(session, ticket, {
      latest: () => this.#table?.playback.latest,
      onHold: (held) => this.#onHold(held),
      onOtherPlayer: () => this.#ended || startAfresh(),
      onRefused: (once) => {
        if (once && !this.#ended) tellSite({ type: "event", name: "expired", session, once });
        this.#draw();
      },
    });
    this.shell = frameShell(session, {
      offersRematch: () => this.settings.rematch,
      openReplay: (seat) => this.#openReplay(seat),
    });
    this.#follow();
  }

  get #ended() {
    return this.#following.signal.aborted;
  }

  /** Takes new settings for the same session. @param {import("./site.js").Settings} settings */
  update(settings) {
    const before = this.settings;
    this.settings = settings;
    if (settings.language !== before.language) this.#follow();
    else if (settings.rematch !== before.rematch) this.#table?.redraw();
    if (settings.ticket === before.ticket) return;
    this.#table?.connection.forgetTicket();
    this.tickets.replace(settings.ticket);
  }

  end() {
    this.#following.abort();
    this.#replay?.abort();
    this.#replay = null;
  }

  /** Follows the session from its first event, in place of any earlier attempt. */
  async #follow() {
    this.end();
    this.#following = new AbortController();
    const { signal } = this.#following;
    clearNotices();
    this.#show(waiting());
    try {
      await describeGames();
      await followTable(server().table(this.settings.session, this.tickets.source), {
        shell: this.shell,
        show: (page) => this.#showTable(page),
        signal,
        onView: (table, { version }) => {
          this.#table = table;
          // After a rewind, the site must hear again of versions that it has heard of.
          if (table.connection.snapshot.rewinds)
            this.#reported = Math.min(this.#reported, version - 1);
        },
      });
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (signal.aborted) return;
      if (problem.temporary) {
        this.#follow();
        return showConnection(false);
      }
      clearNotices();
      this.#replay?.abort();
      this.#table?.end();
      this.#table = undefined;
      const missing = isProblem(problem, "not_found");
      this.#show(missing ? message(t.noTable, t.noSession) : message(t.failed, explain(problem)));
    }
  }

  /** @param {Child} page */
  #showTable(page) {
    if (this.#replay || !this.#table) return;
    this.#show(page);
    if (this.#hidden) return;
    const { session } = this.settings;
    const { shows, view, served: detail = view } = this.#table.frame;
    if (detail.version > this.#reported)
      tellSite({ type: "event", name: "change", session, detail });
    this.#reported = Math.max(this.#reported, detail.version);
    if (shows === "results")
      tellSite({ type: "event", name: "finished", session, detail, once: "" });
  }

  /** @param {number | null} seat */
  async #openReplay(seat) {
    if (this.#replay || !this.#table) return;
    const opened = new AbortController();
    this.#replay = opened;
    const close = () => {
      opened.abort();
      this.#replay = null;
      this.#table?.redraw();
    };
    const { connection, playback } = this.#table;
    const loaded = await attempt(() =>
      replay(playback.latest, {
        connection,
        shell: this.shell,
        place: { seat, step: 0 },
        wayBack: button(t.backToTable, close),
        show: (page) => opened.signal.aborted || this.#show(page),
      }),
    );
    if (!loaded && !opened.signal.aborted) close();
  }

  /** A quick renewal goes unnoticed. After a slow one, the hand is no longer shown. @param {boolean} held */
  #onHold(held) {
    clearTimeout(this.#hiding);
    this.#hidden = false;
    if (!held) {
      this.#draw();
      return this.#table?.redraw();
    }
    const hide = () => {
      this.#hidden = true;
      this.#draw();
    };
    const renewing = this.tickets.refused && this.settings.ticket;
    this.#hiding = setTimeout(hide, renewing ? RENEWAL_MS : CHECK_MS);
  }

  /** @param {Child} page */
  #show(page) {
    this.#page = page;
    this.#draw();
  }

  #draw() {
    if (this.#ended) return;
    if (!this.#hidden) render(this.#page);
    else if (!this.tickets.refused) render(message(t.connecting, t.checkingTicket));
    else if (this.settings.ticket) render(message(t.ticketRefused, t.ticketRefusedWhy));
    else render(message(t.privateTable, t.privateNeedsTicket));
  }
}
