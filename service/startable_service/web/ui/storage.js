// Values in the browser's storage, and the player's preferences.
//
// Each value has a key of its own. A tab's view of the storage lags behind other tabs' writes, so
// one that rewrote a shared list could erase a token that it had not seen yet.

// Servers under different prefixes share an origin, but not their tables.
const PREFIX = `startable${new URL(document.baseURI).pathname.replace(/\/[^/]*$/, "")}.`;

// Storage can be full or forbidden. The game then lasts as long as the page.
const unsaved = new Map();

/** @param {"localStorage" | "sessionStorage"} storage @param {string} name */
export function read(storage, name) {
  try {
    return unsaved.get(storage + name) ?? JSON.parse(window[storage][PREFIX + name]);
  } catch {
    return null;
  }
}

/** @param {"localStorage" | "sessionStorage"} storage @param {string} name @param {unknown} value */
export function write(storage, name, value) {
  try {
    window[storage].setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    unsaved.set(storage + name, value);
  }
}

/** @param {string} name */
export function erase(name) {
  unsaved.delete(`localStorage${name}`);
  if (read("localStorage", name) !== null) localStorage.removeItem(PREFIX + name);
}

/** The values whose names have this start, keyed by the rest of the name. @param {string} start */
export function under(start) {
  const names = [...unsaved.keys()].map((key) => key.replace("localStorage", PREFIX));
  try {
    names.push(...Object.keys(localStorage));
  } catch {
    // Storage is forbidden, so everything is in `unsaved`.
  }
  const found = names
    .filter((name) => name.startsWith(PREFIX + start))
    .map((name) => name.slice(PREFIX.length));
  return Object.fromEntries(
    found.map((name) => [name.slice(start.length), read("localStorage", name)]),
  );
}

/** @type {(name: string) => string | null} */
export const preference = (name) => read("localStorage", name);

/** @type {(name: string, value: string) => void} */
export const prefer = (name, value) => write("localStorage", name, value);
