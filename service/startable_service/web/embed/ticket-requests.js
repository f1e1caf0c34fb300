// Asks the site for a ticket through the element's `fetchTicket`, until it gives one or refuses.

/** @typedef {import("../embed.js").TicketRequest["need"]} Need */
/** @typedef {{session: string, ticket: string} | {refusal: number}} Answer */

const TIMEOUT_MS = 10_000;
const PAUSE_MS = 3000;
// These say "not now", though they are in the range that says "no".
const TEMPORARY_STATUSES = [408, 429];

/** One element's requests for one need. Only one of them runs at a time. */
export class TicketRequests {
  /** Whether an attempt has failed, and another will follow. */
  failing = false;
  #running = false;
  /** Even a site whose every ticket is refused is asked only this often. */
  #pause = Promise.resolve();

  /**
   * @param {import("../embed.js").StartableTable} table @param {Need} need
   * @param {{onChange: () => void, onRefusal: (status: number) => void}} listeners
   */
  constructor(table, need, listeners) {
    this.table = table;
    this.need = need;
    this.listeners = listeners;
  }

  async start() {
    const { table, need, listeners } = this;
    const { session, ticket } = table;
    if (this.#running || !table.fetchTicket || !session) return;
    // The site may itself move to another session or player. A renewal does not end a rematch.
    const wanted = () =>
      table.isConnected &&
      table.session === session &&
      (table.ticket === ticket || (need === "rematch" && table.ticket !== null));

    this.#running = true;
    let answer = null;
    while (!answer) {
      await this.#pause;
      if (!wanted()) break;
      this.#pause = delay(PAUSE_MS);
      answer = await this.#attempt(session);
      this.failing = !answer;
      listeners.onChange();
    }
    this.#running = this.failing = false;
    listeners.onChange();

    if (!answer || !wanted()) return;
    if ("refusal" in answer) listeners.onRefusal(answer.refusal);
    else Object.assign(table, answer);
  }

  /** `null` means that it is worth asking again. @param {string} session */
  async #attempt(session) {
    const request = new AbortController();
    // The race ends an attempt even if the site does not use the signal.
    const answer = await Promise.race([
      this.#ask(session, request.signal).catch(() => null),
      delay(TIMEOUT_MS),
    ]);
    request.abort();
    return answer ?? null;
  }

  /** @param {string} session @param {AbortSignal} signal @returns {Promise<Answer | null>} */
  async #ask(session, signal) {
    const response = await this.table.fetchTicket?.({ session, need: this.need, signal });
    if (!response) return null;
    const { status } = response;
    if (status >= 400) {
      return status < 500 && !TEMPORARY_STATUSES.includes(status) ? { refusal: status } : null;
    }
    const body = await response.json();
    const complete = typeof body.session === "string" && typeof body.ticket === "string";
    return complete ? { session: body.session, ticket: body.ticket } : null;
  }
}

/** @param {number} ms @returns {Promise<void>} */
const delay = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
