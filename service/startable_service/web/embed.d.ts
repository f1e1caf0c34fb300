// Types for embed.js. Copy this file into your project to check your use of <startable-table>.

/** The fields of a View that a site most often reads. openapi.json describes them all. */
export interface StartableView {
  id: string;
  game: string;
  version: number;
  status: "lobby" | "active" | "finished";
  /** The ticket's seat, or `null` for a spectator. */
  you: number | null;
  /** The seats that may move now. */
  waiting_on: number[];
  seats: { seat: number; label: string | null; bot: string | null; open: boolean }[];
  outcome: { winners: number[]; ranks: number[]; scores: number[] } | null;
  /** The id of this game's rematch, once there is one. */
  rematch: string | null;
  [field: string]: unknown;
}

/** These events bubble, so a listener on any ancestor hears them too. */
export interface StartableEventMap {
  /** A live View was drawn. */
  "startable-change": CustomEvent<StartableView>;
  /** The game's end was drawn. It fires once for a session. */
  "startable-finished": CustomEvent<StartableView>;
  /** The player pressed "Play again". Make the rematch, and set `session` and `ticket`. */
  "startable-rematch": CustomEvent<StartableView>;
  /** The ticket was refused. Set a new one. It fires once for a ticket. */
  "startable-expired": CustomEvent<null>;
}

/** Each property reflects the attribute of the same name. */
export declare class StartableTable extends HTMLElement {
  /** The session's id. */
  session: string | null;
  /** A ticket or a seat's token. Without one, the element watches. */
  ticket: string | null;
  /** `en` or `ja`, with or without a region. The default is the browser's language. */
  language: string | null;
  /** Whether the results offer "Play again". */
  rematch: boolean;
}

declare global {
  interface HTMLElementTagNameMap {
    "startable-table": StartableTable;
  }
  interface GlobalEventHandlersEventMap extends StartableEventMap {}
}
