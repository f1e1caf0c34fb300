/** @import { Game, Startable, Table, View } from "startable" */

import { choiceIds, describe } from "./words.js";

/** The assistant's place at one table. Each method resolves to text for the model. */
export class Seat {
  #startable;
  #table;
  /** The View that the model last read, and so chooses its move on. */
  #shown;

  /** @param {Startable} startable @param {string} id @param {string} invite @param {string} name */
  static async take(startable, id, invite, name) {
    const { session, token } = await startable.join(id, invite, { name });
    return new Seat(startable, startable.table(id, token), session);
  }

  /** @param {Startable} startable @param {Table} table @param {View} view */
  constructor(startable, table, view) {
    this.#startable = startable;
    this.#table = table;
    this.#shown = view;
  }

  async rules() {
    /** @type {Game} */
    const game = await this.#startable.request("GET", `games/${this.#shown.game}`);
    return game.rules.join("\n");
  }

  async read() {
    const view = await this.#table.refresh();
    const news = this.#table.snapshot.events.filter(({ version }) => version > this.#shown.version);
    this.#shown = view;
    return describe(view, news);
  }

  /** @param {number} seconds @param {AbortSignal} cancelled */
  async waitForTurn(seconds, cancelled) {
    let stop = () => {};
    let timer;
    await new Promise((resolve) => {
      timer = setTimeout(resolve, seconds * 1000);
      cancelled.addEventListener("abort", resolve);
      stop = this.#table.subscribe(({ view, connected, problem }) => {
        const myTurn = view?.waiting_on.some((seat) => seat === view.you);
        if (problem || (connected && (myTurn || view?.outcome))) resolve(null);
      });
    });
    clearTimeout(timer);
    stop();
    // The model will not see a cancelled call's answer, so its news must stay unread.
    cancelled.throwIfAborted();
    return this.read();
  }

  /** @param {string[]} choices @param {AbortSignal} cancelled */
  async move(choices, cancelled) {
    const { legal_actions, pick, version } = this.#shown;
    const offered = choiceIds(this.#shown);
    if (offered.length === 0) throw new Error("You have no choices yet. Call wait_for_turn.");
    const indexes = choices.map((choice) => offered.indexOf(choice.trim().toLowerCase()));
    if (indexes.includes(-1)) throw new Error(`The choices are ${offered.join(", ")}.`);
    if (!pick && indexes.length !== 1) throw new Error("Give exactly one choice.");

    // With `seen`, the server refuses the move if a clock has moved for us since the model read.
    const options = { seen: version, signal: cancelled };
    if (pick) {
      const values = indexes.map((index) => pick.options[index]);
      await this.#table.pick(values, options);
    } else {
      await this.#table.act(legal_actions[indexes[0]], options);
    }
    return this.read();
  }
}
