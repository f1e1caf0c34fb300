// What the browser remembers: its tables and their tokens, and a few preferences.

/**
 * @typedef {object} Memory
 * @property {string} id
 * @property {number} since
 * @property {Tokens} tokens its `seat` is the newest
 * @property {string[]} [older] seat tokens that came before, newest first
 * @property {{key: string, name: string} | null} [joining] a join that has had no answer
 * @property {Record<number, {move: number, options: number[]}>} [picks] unsent choices, by seat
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

/** @param {"localStorage" | "sessionStorage"} storage @param {string} name @param {{}} value */
function write(storage, name, value) {
  try {
    window[storage].setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    unsaved.set(storage + name, value);
  }
}

/** @type {(name: string) => string | null} */
export const preference = (name) => read("localStorage", name);

/** @type {(name: string, value: string) => void} */
export const prefer = (name, value) => write("localStorage", name, value);

/** Newest first. A table is kept until the server says that it is gone. @returns {Memory[]} */
export const tables = () => read("localStorage", "tables") ?? [];

/** @param {string} id @returns {Memory} */
export const recall = (id) =>
  tables().find((table) => table.id === id) ?? { id, since: Date.now(), tokens: {} };

/** @param {string} id @param {Partial<Memory>} changes */
export function remember(id, changes) {
  const all = [{ ...recall(id), ...changes }, ...tables().filter((table) => table.id !== id)];
  all.sort((a, b) => b.since - a.since);
  write("localStorage", "tables", all);
}

/** @param {string} id */
export function forgetTable(id) {
  const others = tables().filter((table) => table.id !== id);
  write("localStorage", "tables", others);
}

/** Every seat token that this browser holds at a table, newest first. @param {string} id */
export function seatsAt(id) {
  const { tokens, older = [] } = recall(id);
  return tokens.seat ? [tokens.seat, ...older] : older;
}

/**
 * A tab keeps to its own seat while that lasts, so that two tabs can be two players. Otherwise
 * it has the newest.
 * @param {string} id @returns {Tokens}
 */
export const tokensFor = (id) => ({
  ...recall(id).tokens,
  seat: read("sessionStorage", id)?.seat ?? seatsAt(id)[0],
});

/** Gives this tab a seat. @param {string} id @param {Tokens["seat"]} seat */
export const sitInTab = (id, seat) => write("sessionStorage", id, { seat });

/** @param {string} id @param {Tokens} tokens */
export function keepTokens(id, tokens) {
  const kept = { ...recall(id).tokens, ...tokens };
  remember(id, { tokens: kept, older: seatsAt(id).filter((seat) => seat !== kept.seat) });
  if (tokens.seat) sitInTab(id, tokens.seat);
}

/** Drops a seat's token that the server no longer takes. @type {(id: string, seat: string) => void} */
export function forgetSeat(id, revoked) {
  if (tokensFor(id).seat === revoked) sitInTab(id, null);
  const [seat, ...older] = seatsAt(id).filter((each) => each !== revoked);
  remember(id, { tokens: { ...recall(id).tokens, seat }, older });
}

/**
 * A game's tokens work in its rematch, but any that were issued there are newer.
 * @param {string} id @param {string} rematch
 */
export function passOnTokens(id, rematch) {
  const [seat, ...older] = new Set([...seatsAt(rematch), ...seatsAt(id)]);
  remember(rematch, { tokens: { ...recall(id).tokens, ...recall(rematch).tokens, seat }, older });
}
