// The types of client.js. Those of the API are in api.d.ts, which is generated.

import type * as api from "./api.js";

export type * from "./api.js";

export interface ServerOptions {
  /** `en` or `ja`. With it, each View has `text`, and refusals are worded for players. */
  language?: string;
  /** The API key for `create`, if the server needs one. */
  key?: string;
  /** Replaces the global `fetch`. */
  fetch?: typeof fetch;
}

export interface RetryOptions {
  /** How often to try when there is no answer, or a 503. The default is 8, and no limit for a move. */
  attempts?: number;
  /** Runs before each attempt, and may throw to give up. */
  beforeAttempt?: () => unknown;
  /** Hears of each failure that will be followed by another attempt. */
  onRetry?: (problem: Problem) => unknown;
  /** Stops the attempts. One that was already sent may still be applied. */
  signal?: AbortSignal;
  /** Each `POST` gets a random key. Give your own to repeat a request after a reload. */
  idempotencyKey?: string;
}

export interface RequestOptions extends RetryOptions {
  /** At a table, this is sent in place of the table's own token. */
  token?: string | null;
  /** Parameters that are `null` or `undefined` are left out. */
  query?: Record<string, string | number | boolean | null | undefined>;
}

export interface MoveOptions extends RetryOptions {
  /** The version that the move was chosen on, if your screen lags behind the snapshot. */
  seen?: number;
}

/**
 * Gets a ticket from your app. It is called before the first request, and again with any ticket
 * that the server refuses. Requests wait for it, and it is retried if it throws. To give up, return
 * nothing or the refused ticket.
 */
export type TicketSource = (
  refused?: string,
) => Promise<string | null | undefined> | string | null | undefined;

export type GameEvent<V extends api.View = api.View> = V["events"][number];

export interface Snapshot<V extends api.View = api.View> {
  /** The newest View, or `null` until the first arrives. Its `events` are those that it added. */
  readonly view: V | null;
  /** Every event so far, once each and in order. */
  readonly events: readonly GameEvent<V>[];
  /** Whether the table is hearing from the server. */
  readonly connected: boolean;
  /** Whether it has failed to reach the server, and is trying again. */
  readonly reconnecting: boolean;
  /** The move that is on its way. */
  readonly pending: api.Action | null;
  /** The refusal that ended the table for good, such as `not_found` or `invalid_token`. */
  readonly problem: Problem | null;
  /** How often `view` and `events` have been replaced, because the store had lost moves. */
  readonly rewinds: number;
}

/** One session, as one token sees it. */
export interface Table<V extends api.View = api.View> {
  readonly id: string;
  /** An immutable object, which is replaced on each change. */
  readonly snapshot: Snapshot<V>;
  /**
   * Calls the listener at once and after each change, and returns a function that stops it. The
   * connection is open while anyone listens.
   */
  readonly subscribe: (listener: (snapshot: Snapshot<V>) => unknown) => () => void;
  /** Reads the session now, whether or not anyone listens, and resolves to the newest View. */
  refresh(options?: RetryOptions): Promise<V>;
  /** Makes one of the View's `legal_actions`. It is sent until it is settled, and is made once. */
  act(action: V["legal_actions"][number], options?: MoveOptions): Promise<V>;
  /** Makes the move that the View's `pick` describes, with these of its `options`. */
  pick(values: readonly number[], options?: MoveOptions): Promise<V>;
  /** Calls any other route of the session. `path` is what follows its id, such as `"pause"`. */
  request<T = V>(
    method: string,
    path: string,
    body?: object | null,
    options?: RequestOptions,
  ): Promise<T>;
  /** Has the next request ask the `TicketSource` again, though its ticket has not been refused. */
  forgetTicket(): void;
}

/** A Startable server. */
export declare class Startable {
  /** @param url The server's address, with its path prefix if it has one. */
  constructor(url: string | URL, options?: ServerOptions);
  /** Creates a session. Its tokens are not shown again. */
  create(setup: api.Setup, options?: RequestOptions): Promise<api.Created>;
  /** Takes an open seat. */
  join(id: string, invite: string, player: api.Join, options?: RetryOptions): Promise<api.Joined>;
  /** Leave out `token` to watch. If you know the game, say so: `table<StellaView>(id, token)`. */
  table<V extends api.View = api.View>(id: string, token?: string | null | TicketSource): Table<V>;
  /** Calls any route. `path` is what follows `/v1/`, such as `"games"`. */
  request<T = unknown>(
    method: string,
    path: string,
    body?: object | null,
    options?: RequestOptions,
  ): Promise<T>;
  /** The milliseconds until a time such as a View's `deadline`, by the server's clock. */
  timeUntil(time: string): number;
}

/** A refusal by the server, or the lack of an answer. */
export declare class Problem extends Error {
  constructor(problem: { code: string; detail: string; status?: number; retryAfter?: number });
  /**
   * One of the API's codes, or one of the client's own: `unreachable` if the server did not answer,
   * and `proxy_password` if a proxy in front of it wants a password.
   */
  readonly code: api.Problem["code"] | "unreachable" | "proxy_password";
  /** The HTTP status, or 0 if there was no answer. */
  readonly status: number;
  readonly detail: string;
  /** How many seconds the server asked you to wait, or 0. */
  readonly retryAfter: number;
  /** Whether the request may have been applied, and is worth repeating with the same key. */
  readonly temporary: boolean;
}
