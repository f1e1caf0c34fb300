// Keeps one player's requests going while the site replaces their ticket.

import { isProblem, viewFor } from "../client/api.js";

/**
 * The tickets of one player at one session. A request that is refused waits here for the next
 * ticket, and is repeated only if that one is the same player's.
 * @implements {RenewableToken}
 */
export class Tickets {
  /** The site's latest ticket. */
  #ticket = "";
  /** Resolves once `#ticket` is known to be this player's. */
  #usable = Promise.resolve();
  /** Resolves `#usable`, while that is pending. @type {(() => void) | null} */
  #resume = null;
  #refused = new Set();

  /**
   * @param {string} session @param {string} ticket
   * @param {object} visit
   * @param {() => View | undefined} visit.latest the player's newest View, if there is one yet
   * @param {(paused: boolean) => void} visit.onPause requests have stopped, or go on again
   * @param {(ticket: string) => void} visit.onRefused
   * @param {() => void} visit.onOtherPlayer the new ticket is someone else's
   */
  constructor(session, ticket, visit) {
    this.session = session;
    this.visit = visit;
    this.#ticket = ticket;
  }

  /** Whether the server has refused the site's latest ticket. */
  get refused() {
    return this.#refused.has(this.#ticket);
  }

  /** @template T @param {(token: string) => Promise<T>} attempt @returns {Promise<T>} */
  async use(attempt) {
    for (;;) {
      while (this.#resume) await this.#usable;
      const ticket = this.#ticket;
      try {
        return await attempt(ticket);
      } catch (problem) {
        if (!isProblem(problem, "invalid_token")) throw problem;
        this.#refuse(ticket);
      }
    }
  }

  /** Takes the site's new ticket. A ticket is opaque, so the server is asked whose it is. @param {string} ticket */
  async replace(ticket) {
    const before = this.visit.latest();
    if (!before) return this.visit.onOtherPlayer();
    this.#ticket = ticket;
    this.#pause();
    const wanted = () => this.#ticket === ticket;
    const view = await viewFor(this.session, ticket, { retryWhile: wanted }).catch(() => undefined);
    if (!wanted()) return;
    if (view === null) return this.#refuse(ticket);
    // After any other failure, the new visit meets the same one, and explains it.
    if (!view || playerOf(view) !== playerOf(before)) return this.visit.onOtherPlayer();
    this.#resume?.();
    this.#resume = null;
    this.visit.onPause(false);
  }

  /** @param {string} ticket */
  #refuse(ticket) {
    // A slow answer may refuse a ticket that has been replaced since.
    if (ticket !== this.#ticket) return;
    this.#refused.add(ticket);
    this.#pause();
    this.visit.onRefused(ticket);
  }

  #pause() {
    if (this.#resume) return;
    this.#usable = new Promise((resolve) => {
      this.#resume = resolve;
    });
    this.visit.onPause(true);
  }
}

/** @param {View} view */
const playerOf = ({ you, seats }) => (you === null ? null : `${you} ${seats[you].name}`);
