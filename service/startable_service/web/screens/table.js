// A visit to a table on the ordinary page, with the tokens that this browser holds.

import { isProblem } from "../client/api.js";
import * as memory from "../client/memory.js";
import { follow } from "../client/stream.js";
import { Table } from "../table/table.js";
import { notify, showConnection } from "../ui/notices.js";
import { isYourTurn } from "../ui/people.js";
import { t } from "../words/index.js";
import { checkInvite } from "./lobby.js";
import { startsAtTheDeal } from "./opening.js";
import { followRematch } from "./rematch.js";
import { pageShell } from "./shell.js";

/**
 * Follows a table, and starts afresh whenever the tab's token changes or the store loses moves.
 * @param {string} id @param {Show} show @param {AbortSignal} left
 */
export async function table(id, show, left) {
  let hadSeat = false;
  while (!left.aborted) {
    const known = memory.seatsAt(id).join();
    await memory.findSeatAgain(id);
    if (left.aborted) return;
    const { seat } = memory.tokensFor(id);
    const token = memory.readingToken(id);
    if (hadSeat && !seat) notify(t.seatLost);
    hadSeat = Boolean(seat);

    const visit = new AbortController();
    const { signal } = visit;
    left.addEventListener("abort", () => visit.abort(), { signal });
    // Another tab may open a link that has a seat for this one.
    const lookForSeat = () => seat || memory.seatsAt(id).join() === known || visit.abort();
    addEventListener("storage", lookForSeat, { signal });
    lookForSeat();
    try {
      await sitAt(id, token, (page) => signal.aborted || show(page), signal);
    } catch (problem) {
      if (isProblem(problem, "not_found")) memory.forgetTable(id);
      if (!isProblem(problem, "invalid_token") || !token) throw problem;
      memory.forgetToken(id, token);
      showConnection(true);
    } finally {
      visit.abort();
    }
  }
}

/** @param {string} id @param {Tokens["seat"]} token @param {Show} show @param {AbortSignal} signal */
async function sitAt(id, token, show, signal) {
  /** @type {Table | undefined} */
  let table;
  for await (const view of follow(id, { token, onConnection: showConnection, signal })) {
    if (view.rewound) return notify(t.rewound);
    // From now on this tab keeps to this seat. In a lobby, its number may pass to someone else.
    if (view.you !== null) memory.sitInTab(id, token, view.status === "lobby" ? null : view.you);
    if (table) table.receive(view);
    else {
      table = new Table(view, { token, shell: pageShell(id), show, signal });
      table.begin({ fromTheDeal: startsAtTheDeal(id) });
    }
    document.title = `${isYourTurn(view) ? t.yourTurn : table.game.name} · Startable`;
    if (view.status === "lobby") checkInvite(table);
    if (view.rematch) return followRematch(table, view.rematch);
  }
}
