// What the browser remembers: tokens, and a few preferences.

const REMEMBERED_TABLES = 20;

// Storage can be full or forbidden. The game then lasts as long as the page.
const unsaved = new Map();

function read(storage, name) {
  try {
    return unsaved.get(storage + name) ?? JSON.parse(window[storage].getItem(`startable.${name}`));
  } catch {
    return null;
  }
}

function write(storage, name, value) {
  try {
    window[storage].setItem(`startable.${name}`, JSON.stringify(value));
  } catch {
    unsaved.set(storage + name, value);
  }
}

export const preference = (name) => read("localStorage", name);
export const prefer = (name, value) => write("localStorage", name, value);

/** The tables at which this browser holds tokens, newest first. */
export const tables = () => read("localStorage", "tables") ?? [];

/** `{seat, host, invite}`, each if held. A tab's own come first, so two tabs can be two players. */
export const tokensFor = (id) =>
  read("sessionStorage", id) ?? tables().find((table) => table.id === id)?.tokens ?? {};

/** Keeps tokens for this tab, and for later visits unless that would push out another seat's. */
export function keepTokens(id, tokens, game) {
  write("sessionStorage", id, tokens);
  const known = tables().find((table) => table.id === id);
  if (known?.tokens.seat) return;
  const table = { id, game, since: Date.now(), ...known, tokens: { ...known?.tokens, ...tokens } };
  saveTables([table, ...tables().filter((other) => other.id !== id)]);
}

/** Drops a seat's token that the server no longer takes. */
export function forgetSeat(id, revoked) {
  const without = (tokens) => (tokens.seat === revoked ? { ...tokens, seat: null } : tokens);
  write("sessionStorage", id, without(tokensFor(id)));
  saveTables(tables().map((t) => (t.id === id ? { ...t, tokens: without(t.tokens) } : t)));
}

export const forgetTable = (id) => saveTables(tables().filter((table) => table.id !== id));

const saveTables = (list) => write("localStorage", "tables", list.slice(0, REMEMBERED_TABLES));
