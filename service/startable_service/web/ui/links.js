// The page's addresses. Tokens ride in the fragment, so they reach no server and no log.

const link = (...parts) => `${location.origin}/#/${parts.join("/")}`;

export const links = {
  home: link(),
  table: (id) => link("table", id),
  join: (id, invite) => link("join", id, invite),
  seat: (id, token) => link("seat", id, token),
};
