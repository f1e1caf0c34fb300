// Gives the client the site's tickets, for as long as they are the same player's.

import { viewFor } from "../server.js";

export class Tickets {
  /** The site's latest ticket. */
  #ticket = "";
  /** Whether the server has refused it. */
  refused = false;
  /** Resolves once `#ticket` is known to be this player's. */
  #usable = Promise.resolve();
  /** Resolves `#usable`, while that is pending. @type {(() => void) | null} */
  #release = null;

  /**
   * @param {string} session @param {string} ticket
   * @param {object} visit
   * @param {() => View | undefined} visit.latest the player's newest View, if there is one yet
   * @param {(held: boolean) => void} visit.onHold requests are held back, or go on again
   * @param {(ticket: string) => void} visit.onRefused
   * @param {() => void} visit.onOtherPlayer the new ticket is someone else's
   */
  constructor(session, ticket, visit) {
    this.session = session;
    this.visit = visit;
    this.#ticket = ticket;
  }

  /** @type {import("../client.js").TicketSource} */
  source = async (refused) => {
    if (refused !== undefined) this.#refuse(refused);
    while (this.#release) await this.#usable;
    return this.#ticket;
  };

  /** Takes the site's new ticket. A ticket is opaque, so the server is asked whose it is. @param {string} ticket */
  async replace(ticket) {
    const before = this.visit.latest();
    if (!before) return this.visit.onOtherPlayer();
    this.#ticket = ticket;
    this.refused = false;
    this.#hold();
    const outdated = new AbortController();
    const onRetry = () => this.#ticket === ticket || outdated.abort();
    const retrying = { attempts: Infinity, onRetry, signal: outdated.signal };
    const view = await viewFor(this.session, ticket, retrying).catch(() => undefined);
    if (this.#ticket !== ticket) return;
    if (view === null) return this.#refuse(ticket);
    // After any other failure, the new visit meets the same one, and explains it.
    if (!view || playerOf(view) !== playerOf(before)) return this.visit.onOtherPlayer();
    this.#release?.();
    this.#release = null;
    this.visit.onHold(false);
  }

  /** @param {string} ticket */
  #refuse(ticket) {
    // A slow answer may refuse a ticket that has been replaced since.
    if (ticket !== this.#ticket) return;
    this.refused = true;
    this.#hold();
    this.visit.onRefused(ticket);
  }

  #hold() {
    if (this.#release) return;
    this.#usable = new Promise((resolve) => {
      this.#release = resolve;
    });
    this.visit.onHold(true);
  }
}

/** @param {View} view */
const playerOf = ({ you, seats }) => (you === null ? null : `${you} ${seats[you].name}`);
