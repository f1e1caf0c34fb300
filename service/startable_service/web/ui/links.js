// The page's addresses. Tokens ride in the fragment, so they reach no server and no log.

/** @param {(string | number | null | undefined)[]} parts */
const link = (...parts) => `${location.href.split("#")[0]}#/${parts.join("/").replace(/\/+$/, "")}`;

export const links = {
  home: link(),
  /** @param {string} id */
  table: (id) => link("table", id),
  /** @param {string} id @param {string} invite */
  join: (id, invite) => link("join", id, invite),
  /** @param {string} id @param {Tokens} tokens */
  seat: (id, { seat, host, invite }) => link("seat", id, seat, host, invite),
  /** @param {string} id @param {number | null} seat @param {number} [step] */
  replay: (id, seat, step) => link("replay", id, seat ?? "table", step),
};
