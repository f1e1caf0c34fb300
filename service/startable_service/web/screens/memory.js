// The tables that this browser knows, and its tokens for them. The embedded table never loads this.

import { viewFor } from "../server.js";
import { erase, read, under, write } from "../ui/storage.js";

/**
 * What is kept for a table, besides its seat tokens and `Notes`.
 * @typedef {object} Memory
 * @property {string | null} [host]
 * @property {string | null} [invite]
 * @property {{key: string, name: string} | null} [joining] a join that has had no answer
 * @property {boolean} [seatsInherited] this is a rematch, and its seat tokens came from the last game
 * @property {boolean} [passedOn] its tokens have been passed on to its rematch
 */

/**
 * A tab's own seat. It keeps to that, so that two tabs can be two players.
 * @typedef {object} TabSeat
 * @property {string | null} [seat] its token
 * @property {number | null} [number] which seat it is, or `null` if the tab must not take it again
 */

/** @param {Record<string, number>} times */
const newestFirst = (times) => Object.keys(times).sort((a, b) => times[b] - times[a]);

/** Newest first. A table is kept until the server says that it is gone. */
export function tables() {
  const times = under("since.");
  return newestFirst(times).map((id) => ({ id, since: Number(times[id]) }));
}

/** @param {string} id @returns {Memory & Notes} */
export const recall = (id) => under(`at.${id}.`);

/** @param {string} id @param {Memory & Notes & {since?: number}} changes */
export function remember(id, { since = Date.now(), ...changes }) {
  if (!read("localStorage", `since.${id}`)) write("localStorage", `since.${id}`, since);
  for (const [name, value] of Object.entries(changes)) {
    if (value !== undefined) write("localStorage", `at.${id}.${name}`, value);
  }
}

/** @param {string} id */
export function forgetTable(id) {
  for (const start of [`since.${id}`, `at.${id}.`, `seat.${id}.`]) {
    for (const rest of Object.keys(under(start))) erase(start + rest);
  }
}

/** Every seat token that this browser holds at a table, newest first. @param {string} id */
export const seatsAt = (id) => newestFirst(under(`seat.${id}.`));

/** @param {string} id @returns {TabSeat} */
export const tabSeat = (id) => read("sessionStorage", id) ?? {};

/** @param {string} id @param {TabSeat["seat"]} seat @param {TabSeat["number"]} [number] */
export const sitInTab = (id, seat, number) => write("sessionStorage", id, { seat, number });

/**
 * A tab that has never had a seat takes the browser's newest. One that has lost its seat does not,
 * since that would show it another player's hand.
 * @param {string} id @returns {Tokens}
 */
export function tokensFor(id) {
  const { host, invite } = recall(id);
  const { seat, number } = tabSeat(id);
  return { host, invite, seat: seat ?? (number === undefined ? seatsAt(id)[0] : undefined) };
}

/** A tab whose token was revoked takes a newer one for the same seat, and no other. @param {string} id */
export async function findSeatAgain(id) {
  const { seat, number } = tabSeat(id);
  if (seat || typeof number !== "number") return;
  for (const token of seatsAt(id)) {
    if ((await viewFor(id, token))?.you === number) return sitInTab(id, token, number);
  }
}

/** The token to read a table with. A private one needs some token, of whatever role. @param {string} id */
export function readingToken(id) {
  const { seat, host, invite } = tokensFor(id);
  return seat ?? host ?? invite;
}

/** @param {string} id @param {Tokens} tokens */
export function keepTokens(id, { seat, ...others }) {
  remember(id, others);
  if (!seat) return;
  write("localStorage", `seat.${id}.${seat}`, Date.now());
  sitInTab(id, seat);
}

/** Drops a token, of any role, that the server no longer takes. @type {(id: string, revoked: string) => void} */
export function forgetToken(id, revoked) {
  const { seat, number } = tabSeat(id);
  if (seat === revoked) sitInTab(id, null, number);
  erase(`seat.${id}.${revoked}`);
  for (const role of /** @type {const} */ (["host", "invite"])) {
    if (recall(id)[role] === revoked) remember(id, { [role]: null });
  }
}

/**
 * A game's tokens work in its rematch, but any that were issued there are newer.
 * @param {string} id @param {string} rematch
 */
export function passOnTokens(id, rematch) {
  const { host, invite } = { ...recall(id), ...recall(rematch) };
  remember(rematch, { host, invite });
  if (read("localStorage", `since.${id}`)) remember(id, { passedOn: true });
  for (const [seat, time] of Object.entries(under(`seat.${id}.`))) {
    write("localStorage", `seat.${rematch}.${seat}`, time);
    remember(rematch, { seatsInherited: true });
  }
}

// A browser may hold its tables in one list, named `tables`. They are moved to keys of their own.
for (const { id, since, tokens } of read("localStorage", "tables") ?? []) {
  remember(id, { since, host: tokens.host, invite: tokens.invite });
  if (tokens.seat) write("localStorage", `seat.${id}.${tokens.seat}`, since);
}
erase("tables");
