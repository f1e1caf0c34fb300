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
  /** The player pressed "Play again". Without `fetchTicket`, set `session` and `ticket` yourself. */
  "startable-rematch": CustomEvent<StartableView>;
  /** The ticket was refused. It fires once for a ticket. Without `fetchTicket`, set a new one. */
  "startable-expired": CustomEvent<null>;
  /** Your site answered `fetchTicket` with a 4xx status, so the element has stopped asking. */
  "startable-denied": CustomEvent<{ need: TicketRequest["need"]; status: number }>;
}

export interface TicketRequest {
  /** The session that the element is showing. */
  session: string;
  /** `ticket` asks for a new ticket to that session, and `rematch` for one to its rematch. */
  need: "ticket" | "rematch";
  /** Aborts when the element gives up on this attempt. */
  signal: AbortSignal;
}

/** Each property but `fetchTicket` reflects the attribute of the same name. */
export declare class StartableTable extends HTMLElement {
  /** The session's id. */
  session: string | null;
  /** A ticket or a seat's token. Without one, the element watches. */
  ticket: string | null;
  /** `en` or `ja`, with or without a region. The default is the browser's language. */
  language: string | null;
  /** Whether the results offer "Play again". */
  rematch: boolean;
  /**
   * Asks your site for a ticket. The response's JSON must be `{"session", "ticket"}`. The element
   * calls this again if it fails, takes over 10 seconds, or gets any other answer but a refusal.
   */
  fetchTicket: ((request: TicketRequest) => Promise<Response>) | null;
}

declare global {
  interface HTMLElementTagNameMap {
    "startable-table": StartableTable;
  }
  interface GlobalEventHandlersEventMap extends StartableEventMap {}
}
