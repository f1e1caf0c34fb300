// What the browser remembers: its tables and their tokens, and a few preferences.
//
// Each fact has a key of its own. A tab's view of the storage lags behind other tabs' writes, so
// one that rewrote a shared list could erase a token that it had not seen yet.

/**
 * @typedef {object} Memory
 * @property {number} since
 * @property {string | null} [host]
 * @property {string | null} [invite]
 * @property {{key: string, name: string} | null} [joining] a join that has had no answer
 * @property {Record<number, {move: number, options: number[], byClock?: boolean}>} [picks] unsent choices, by seat
 * @property {Record<number, number>} [recaps] by seat, the last round whose recap was read
 */

// Servers under different prefixes share an origin, but not their tables.
const PREFIX = `startable${location.pathname.replace(/\/[^/]*$/, "")}.`;

// Storage can be full or forbidden. The game then lasts as long as the page.
const unsaved = new Map();

/** @param {"localStorage" | "sessionStorage"} storage @param {string} name */
function read(storage, name) {
  try {
    return unsaved.get(storage + name) ?? JSON.parse(window[storage][PREFIX + name]);
  } catch {
    return null;
  }
}

/** @param {"localStorage" | "sessionStorage"} storage @param {string} name @param {unknown} value */
function write(storage, name, value) {
  try {
    window[storage].setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    unsaved.set(storage + name, value);
  }
}

/** @param {string} name */
function erase(name) {
  unsaved.delete(`localStorage${name}`);
  if (read("localStorage", name) !== null) localStorage.removeItem(PREFIX + name);
}

/** All that is kept under names that start so, by the rest of the name. @param {string} start */
function under(start) {
  const names = [...unsaved.keys()].map((key) => key.replace("localStorage", PREFIX));
  try {
    names.push(...Object.keys(localStorage));
  } catch {
    // Forbidden, so all is in `unsaved`.
  }
  const found = names
    .filter((name) => name.startsWith(PREFIX + start))
    .map((name) => name.slice(PREFIX.length));
  return Object.fromEntries(
    found.map((name) => [name.slice(start.length), read("localStorage", name)]),
  );
}

/** @param {Record<string, number>} times */
const newestFirst = (times) => Object.keys(times).sort((a, b) => times[b] - times[a]);

/** @type {(name: string) => string | null} */
export const preference = (name) => read("localStorage", name);

/** @type {(name: string, value: string) => void} */
export const prefer = (name, value) => write("localStorage", name, value);

/** Newest first. A table is kept until the server says that it is gone. */
export function tables() {
  const times = under("since.");
  return newestFirst(times).map((id) => ({ id, since: Number(times[id]) }));
}

/** @param {string} id @returns {Omit<Memory, "since">} */
export const recall = (id) => under(`at.${id}.`);

/** @param {string} id @param {Partial<Memory>} changes */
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

/**
 * A tab keeps to its own seat while that lasts, so that two tabs can be two players. Otherwise
 * it has the newest.
 * @param {string} id @returns {Tokens}
 */
export function tokensFor(id) {
  const { host, invite } = recall(id);
  return { host, invite, seat: read("sessionStorage", id)?.seat ?? seatsAt(id)[0] };
}

/** Gives this tab a seat. @param {string} id @param {Tokens["seat"]} seat */
export const sitInTab = (id, seat) => write("sessionStorage", id, { seat });

/** @param {string} id @param {Tokens} tokens */
export function keepTokens(id, { seat, ...others }) {
  remember(id, others);
  if (!seat) return;
  write("localStorage", `seat.${id}.${seat}`, Date.now());
  sitInTab(id, seat);
}

/** Drops a seat's token that the server no longer takes. @type {(id: string, seat: string) => void} */
export function forgetSeat(id, revoked) {
  if (tokensFor(id).seat === revoked) sitInTab(id, null);
  erase(`seat.${id}.${revoked}`);
}

/**
 * A game's tokens work in its rematch, but any that were issued there are newer.
 * @param {string} id @param {string} rematch
 */
export function passOnTokens(id, rematch) {
  const { host, invite } = { ...recall(id), ...recall(rematch) };
  remember(rematch, { host, invite });
  for (const [seat, time] of Object.entries(under(`seat.${id}.`))) {
    write("localStorage", `seat.${rematch}.${seat}`, time);
  }
}

// Release 1.0 kept all its tables in one list.
for (const { id, since, tokens } of read("localStorage", "tables") ?? []) {
  remember(id, { since, host: tokens.host, invite: tokens.invite });
  if (tokens.seat) write("localStorage", `seat.${id}.${tokens.seat}`, since);
}
erase("tables");
