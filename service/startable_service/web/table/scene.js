// What a game's board is drawn from, and acts through, whether it is live or a replay.

import { drawWithFlights } from "../ui/motion.js";

/** @template {View} [V=View] */
export class Scene {
  /** The events that have been shown. @type {V["events"][number][]} */
  log = [];
  /** The seat of the person at the screen. In a replay, nobody's. @type {number | null} */
  me = null;
  /** The open dialogs, innermost last. @type {((close: () => void) => Child)[]} */
  dialogs = [];

  /** @param {Game} game @param {V} view @param {Shell} shell @param {() => void} redraw */
  constructor(game, view, shell, redraw) {
    this.game = game;
    this.shell = shell;
    /** @type {Frame<V>} */
    this.frame = { shows: "board", view, events: [] };
    this.redraw = redraw;
  }

  get view() {
    return this.frame.view;
  }

  /** How many rounds have been seen to end. */
  get rounds() {
    return this.log.filter(this.game.endsRound).length;
  }

  /** Draws the last of these frames, and animates its move if no frame was passed over. @param {Frame<V>[]} frames */
  goThrough(frames) {
    const events = frames.flatMap((frame) => frame.events);
    this.log.push(...events);
    this.frame = frames.at(-1) ?? this.frame;
    const moves = frames.length === 1 && events.length <= 2 ? events : [];
    drawWithFlights(
      moves.flatMap((event) => this.game.flight?.(event) ?? []),
      this.redraw,
    );
  }

  /** @param {(close: () => void) => Child} dialog */
  open(dialog) {
    this.dialogs.push(dialog);
    this.redraw();
  }

  /**
   * The legal move with these fields, if there is one.
   * @param {Partial<V["legal_actions"][number]>} fields
   */
  move(fields) {
    const { legal_actions, text } = this.view;
    const index = legal_actions.findIndex((action) =>
      Object.entries(fields).every(([name, value]) => Reflect.get(action, name) === value),
    );
    if (index < 0 || this.locked) return null;
    const label = text?.labels[index] ?? "";
    return { label, make: () => this.act(legal_actions[index], label) };
  }

  // Only a live table has moves to make.

  /** Whether the player's move is on its way to the server, and can no longer be changed. */
  get sending() {
    return false;
  }

  /** Whether that move is held up, so that no other can be offered. */
  get locked() {
    return false;
  }

  /** When the time for the present decision runs out. @returns {string | null} */
  get deadline() {
    return null;
  }

  /**
   * The moves that the clock has made for the player since they last made one.
   * @returns {V["events"][number][]}
   */
  get movedFor() {
    return [];
  }

  /** Whether the player's last move was their unconfirmed choice, sent as time ran out. */
  get pickSentByClock() {
    return false;
  }

  /** The options of the View's `pick` that are chosen, but not yet sent. @returns {number[]} */
  get picked() {
    return [];
  }

  /** @param {number[]} _options */
  pick(_options) {}

  /** @param {Action} _action @param {string} _label */
  act(_action, _label) {}
}
