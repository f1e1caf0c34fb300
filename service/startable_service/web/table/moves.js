// The player's own moves: the choice that they are making, the move on its way to the server, and
// those that the clock made for them.

import { timeUntil } from "../server.js";
import { after } from "../ui/clock.js";
import { attempt } from "../ui/notices.js";
import { t } from "../words/index.js";

// An unconfirmed choice is sent this long before the deadline. It allows for a slow request, and
// for what is not known of the server's clock.
const LAST_CALL_MS = 3000;
const SLOW_MS = 1500;

export class OwnMoves {
  /**
   * The request that is out. `move` counts the seat's earlier moves.
   * @type {{move: number, label: string, slow: boolean} | null}
   */
  #request = null;
  #lastCall = 0;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** How many moves the seat has made. This tells one of its decisions from the next. */
  get #count() {
    const { log, game, me } = this.table;
    return log.filter((event) => game.mover(event) === me).length;
  }

  get sending() {
    return this.#request?.move === this.#count;
  }

  /** The move's label, once it has been on its way for long enough that the player should be told. */
  get delayed() {
    return this.sending && this.#request?.slow ? this.#request.label : null;
  }

  /**
   * The client tries until the server answers, however long that takes.
   * @param {Action} action @param {string} label
   */
  async send(action, label) {
    if (this.sending) return;
    const { table } = this;
    const sent = { move: this.#count, label, slow: false };
    this.#request = sent;
    table.redraw();
    function showDelay() {
      sent.slow = true;
      table.redraw();
    }
    const timer = setTimeout(showDelay, SLOW_MS);
    const options = { seen: table.view.version, onRetry: showDelay };
    await attempt(() => table.connection.act(action, options));
    await table.playback.arrivals;
    clearTimeout(timer);
    if (this.#request === sent) this.#request = null;
    table.redraw();
  }

  /** The moves that the clock has made for the player since they last made one. */
  get madeByClock() {
    const { log, game, me } = this.table;
    /** @type {TableEvent[]} */
    let moves = [];
    let timedOut = false;
    for (const event of log) {
      if (event.type === "timed_out") timedOut = true;
      const mover = game.mover(event);
      if (mover === me) moves = timedOut ? [...moves, event] : [];
      if (mover !== undefined) timedOut = false;
    }
    return moves;
  }

  get #keptPick() {
    const { me, shell } = this.table;
    return me === null ? undefined : shell.recall().picks?.[me];
  }

  /** @param {number[]} options @param {boolean} byClock */
  #keepPick(options, byClock) {
    const { me, shell } = this.table;
    if (me === null) return;
    const pick = { move: this.#count, options, byClock };
    shell.remember({ picks: { ...shell.recall().picks, [me]: pick } });
  }

  /** @returns {number[]} */
  get picked() {
    const kept = this.#keptPick;
    return kept?.move === this.#count ? kept.options : [];
  }

  get pickSentByClock() {
    const kept = this.#keptPick;
    return Boolean(kept?.byClock) && kept?.move === this.#count - 1 && !this.madeByClock.length;
  }

  /** Whether the player has chosen enough for a move, and it is not sent yet. */
  get canConfirm() {
    const { pick } = this.table.view;
    return pick !== null && this.picked.length >= pick.min && !this.sending;
  }

  /** @param {number[]} options */
  pick(options) {
    this.#keepPick(options, false);
    this.table.redraw();
    this.scheduleLastCall();
  }

  confirm({ byClock = false } = {}) {
    const { pick } = this.table.view;
    if (!pick || !this.canConfirm) return;
    this.#keepPick(this.picked, byClock);
    const action = /** @type {Action} */ ({ type: pick.type, [pick.field]: this.picked });
    this.send(action, t.choiceOf(this.picked.length));
  }

  /** Confirms the choice just before time runs out, since it is a better move than a bot's. */
  scheduleLastCall() {
    clearTimeout(this.#lastCall);
    const { playback, signal } = this.table;
    const { deadline, move_seconds, pick } = playback.latest;
    if (!deadline || !move_seconds || !pick) return;
    const wait = timeUntil(deadline) - Math.min(LAST_CALL_MS, (move_seconds * 1000) / 3);
    this.#lastCall = after(wait, () => signal.aborted || this.confirm({ byClock: true }));
  }
}
