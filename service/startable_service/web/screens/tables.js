// The tables that this browser knows, each with its players and whose turn it is.

import { Problem } from "../client.js";
import { games } from "../games/index.js";
import { isProblem, viewFor } from "../server.js";
import { verdict } from "../table/results.js";
import { h } from "../ui/dom.js";
import { links } from "../ui/links.js";
import { isYourTurn, nameOf, namesOf } from "../ui/people.js";
import { language, t } from "../words/index.js";
import {
  forgetTable,
  forgetToken,
  passOnTokens,
  recall,
  seatsAt,
  sitInTab,
  tables,
} from "./memory.js";

/** A seat at a table, or a place to watch from. @typedef {{seat?: string, view?: View}} Place */

/** @param {() => void} redraw */
export function tableList(redraw) {
  /** @type {Map<string, Place[]>} */
  const places = new Map();

  /** @param {string} id */
  async function load(id) {
    // Until the server answers, the table is listed with no details.
    places.set(id, [{}]);
    try {
      const found = await placesAt(id);
      // A rematch that was declined is not one of the player's tables.
      places.set(id, recall(id).seatsInherited ? found.filter(({ seat }) => seat) : found);
      const rematch = found[0]?.view?.rematch;
      if (rematch && !places.has(rematch)) {
        passOnTokens(id, rematch);
        await load(rematch);
      }
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (isProblem(problem, "not_found")) forgetTable(id);
    }
  }

  /** @param {string} title @param {boolean} finished */
  function list(title, finished) {
    const rows = tables()
      .flatMap(({ id, since }) => (places.get(id) ?? [{}]).map((it) => ({ id, since, ...it })))
      .filter(({ view }) => Boolean(view?.outcome) === finished)
      .sort((a, b) => Number(yourTurn(b.view)) - Number(yourTurn(a.view)));
    const props = { key: finished, "aria-label": title };
    return rows.length > 0 && h("nav.tables", props, h("h2.label", title), rows.map(row));
  }

  return {
    load: () => Promise.all(tables().map(({ id }) => load(id).then(redraw))),
    running: () => list(t.yourTables, false),
    finished: () => list(t.finishedTables, true),
  };
}

/**
 * The browser's seats at a table, or else a place to watch from. A private table may have neither.
 * @param {string} id @returns {Promise<Place[]>}
 */
export async function placesAt(id) {
  const places = [];
  for (const seat of seatsAt(id)) {
    const view = await viewFor(id, seat);
    if (view) places.push({ seat, view });
    else forgetToken(id, seat);
  }
  if (places.length) return places;
  const { host, invite } = recall(id);
  for (const token of new Set([null, host, invite])) {
    const view = await viewFor(id, token);
    if (view) return [{ view }];
  }
  return [];
}

/** @param {View} [view] */
const yourTurn = (view) => Boolean(view && isYourTurn(view));

/** @param {View} view */
function status(view) {
  if (view.outcome) return verdict(view, view.you);
  if (view.status === "lobby") return t.waitingForMore(view.seats.filter((s) => s.open).length);
  return yourTurn(view) ? t.yourTurn : t.waitingFor(namesOf(view, view.waiting_on));
}

/** @param {Place & {id: string, since: number}} place */
function row({ id, since, seat, view }) {
  const when = new Intl.DateTimeFormat(language(), { dateStyle: "medium", timeStyle: "short" });
  const names = view?.seats
    .filter(({ open }) => !open)
    .map(({ seat }) => (seat === view.you ? t.asYou(nameOf(view, seat)) : nameOf(view, seat)));
  return h(
    "a",
    { href: links.table(id), "data-yours": yourTurn(view), onclick: () => sitInTab(id, seat) },
    h("strong", (view && games[view.game]?.name) ?? t.table),
    h("b", view && status(view)),
    h("span", names && t.list(names)),
    h("small", when.format(since)),
  );
}
