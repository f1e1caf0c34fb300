// The tables that this browser knows, each with its players and whose turn it is.

import { Problem } from "../client.js";
import { games } from "../games/index.js";
import { isProblem, viewFor } from "../server.js";
import { verdict } from "../table/results.js";
import { h } from "../ui/dom.js";
import { links } from "../ui/links.js";
import { showConnection } from "../ui/notices.js";
import { isYourTurn, nameOf, namesOf } from "../ui/people.js";
import { button, closeDialog, dialog, primary } from "../ui/widgets.js";
import { language, t } from "../words/index.js";
import * as memory from "./memory.js";

/** A seat at a table, or a place to watch from. @typedef {{seat?: string, view?: View}} Place */

// The list is read again and again, since a stream for each table would use up the connections.
const REFRESH_MS = 5000;
const FINISHED_REFRESH_MS = 60_000;

/** @param {() => void} redraw */
export function tableList(redraw) {
  /** @type {Map<string, Place[]>} */
  const places = new Map();
  /** When each table is next to be read. @type {Map<string, number>} */
  const due = new Map();
  /** The table that the player has asked to remove. @type {string | null} */
  let removing = null;

  /** @param {string} id @param {AbortSignal} signal */
  async function load(id, signal) {
    due.set(id, Infinity);
    let found = places.get(id) ?? [];
    try {
      found = await placesAt(id, { attempts: 1 });
      // A rematch that was declined is not one of the player's tables.
      places.set(id, memory.recall(id).seatsInherited ? found.filter(({ seat }) => seat) : found);
      const rematch = found[0]?.view?.rematch;
      if (rematch && !memory.recall(id).passedOn) {
        memory.passOnTokens(id, rematch);
        await load(rematch, signal);
      }
      if (!signal.aborted) showConnection(true);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (isProblem(problem, "not_found")) memory.forgetTable(id);
      if (!signal.aborted) showConnection(!problem.temporary);
    }
    due.set(id, Date.now() + (found[0]?.view?.outcome ? FINISHED_REFRESH_MS : REFRESH_MS));
    if (!signal.aborted) redraw();
  }

  /** @param {AbortSignal} signal */
  function keepUpToDate(signal) {
    function loadWhatIsDue() {
      for (const { id } of memory.tables()) if ((due.get(id) ?? 0) <= Date.now()) load(id, signal);
    }
    const timer = setInterval(() => document.hidden || loadWhatIsDue(), 1000);
    signal.addEventListener("abort", () => clearInterval(timer));
    loadWhatIsDue();
  }

  /** @param {string | null} id */
  function askToRemove(id) {
    removing = id;
    redraw();
  }

  /** @param {string} id */
  function question(id) {
    /** @param {Event} event */
    function remove(event) {
      memory.forgetTable(id);
      closeDialog(event);
    }
    return dialog(
      t.removeTable,
      () => askToRemove(null),
      h("p", t.askRemoveTable),
      memory.recall(id).host && h("p", t.askLoseHostPowers),
      h("div.actions", button(t.cancel, closeDialog), primary(t.remove, remove)),
    );
  }

  /** @param {string} title @param {boolean} finished */
  function list(title, finished) {
    const rows = memory
      .tables()
      // Until the server answers, a table is listed with no details.
      .flatMap(({ id, since }) => (places.get(id) ?? [{}]).map((it) => ({ id, since, ...it })))
      .filter(({ view }) => Boolean(view?.outcome) === finished)
      .sort((a, b) => Number(yourTurn(b.view)) - Number(yourTurn(a.view)))
      .map((place) => row(place, () => askToRemove(place.id)));
    const props = { key: finished, "aria-label": title };
    return rows.length > 0 && h("nav.tables", props, h("h2.label", title), rows);
  }

  return {
    keepUpToDate,
    running: () => list(t.yourTables, false),
    finished: () => list(t.finishedTables, true),
    question: () => removing && question(removing),
  };
}

/**
 * The browser's seats at a table, or else a place to watch from. A private table may have neither.
 * @param {string} id @param {import("../client.js").RetryOptions} [options]
 * @returns {Promise<Place[]>}
 */
export async function placesAt(id, options) {
  const places = [];
  for (const seat of memory.seatsAt(id)) {
    const view = await viewFor(id, seat, options);
    if (view) places.push({ seat, view });
    else memory.forgetToken(id, seat);
  }
  if (places.length) return places;
  const { host, invite } = memory.recall(id);
  for (const token of new Set([null, host, invite])) {
    const view = await viewFor(id, token, options);
    if (view) return [{ view }];
  }
  return [];
}

/** @param {View} [view] */
const yourTurn = (view) => Boolean(view && isYourTurn(view));

/** @param {View} view */
function status(view) {
  const { you, seats } = view;
  if (view.outcome) return verdict(view, you);
  if (you === null) return t.noSeat;
  if (view.status === "lobby") return t.waitingForMore(seats.filter(({ open }) => open).length);
  if (seats[you].bot) return t.botPlays;
  const turn = yourTurn(view) ? t.yourTurn : t.waitingFor(namesOf(view, view.waiting_on));
  return view.paused_at ? t.whilePaused(turn) : turn;
}

/** @param {Place & {id: string, since: number}} place @param {() => void} remove */
function row({ id, since, seat, view }, remove) {
  const when = new Intl.DateTimeFormat(language(), { dateStyle: "medium", timeStyle: "short" });
  const names = view?.seats
    .filter(({ open }) => !open)
    .map(({ seat }) => (seat === view.you ? t.asYou(nameOf(view, seat)) : nameOf(view, seat)));
  const link = h(
    "a",
    { href: links.table(id), onclick: () => memory.sitInTab(id, seat) },
    h("strong", (view && games[view.game]?.name) ?? t.table),
    h("b", view && status(view)),
    h("span", names && t.list(names)),
    h("small", when.format(since)),
  );
  // Forgetting a seat in a running game would leave the others waiting for it.
  const removable = view && (view.outcome || !seat);
  const label = { "aria-label": t.removeTable, title: t.removeTable };
  return h(
    "div",
    { key: `${id} ${view?.you}`, "data-yours": yourTurn(view), "data-seatless": view && !seat },
    link,
    removable && button("×", remove, label),
  );
}
