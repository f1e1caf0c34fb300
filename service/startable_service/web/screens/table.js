// A visit to a table on the ordinary page, with the tokens that this browser holds.

import { explain, isProblem, server } from "../server.js";
import { followTable } from "../table/follow.js";
import { notify } from "../ui/notices.js";
import { isYourTurn } from "../ui/people.js";
import { t } from "../words/index.js";
import { checkInvite } from "./lobby.js";
import * as memory from "./memory.js";
import { startsAtTheDeal } from "./opening.js";
import { followRematch } from "./rematch.js";
import { pageShell } from "./shell.js";

/**
 * Follows a table, and starts afresh whenever the tab's token changes.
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
      await sitAt(id, token, show, signal);
    } catch (problem) {
      if (isProblem(problem, "not_found")) memory.forgetTable(id);
      if (!isProblem(problem, "invalid_token") || !token) throw problem;
      memory.forgetToken(id, token);
    } finally {
      visit.abort();
    }
  }
}

/** @param {string} id @param {Token} token @param {Show} show @param {AbortSignal} signal */
function sitAt(id, token, show, signal) {
  /** @type {Table | undefined} */
  let offeringRematch;
  return followTable(server().table(id, token), {
    shell: pageShell(id),
    show,
    signal,
    fromTheDeal: startsAtTheDeal(id),
    onView(table, view) {
      // From now on this tab keeps to this seat. In a lobby, its number may pass to someone else.
      if (view.you !== null) memory.sitInTab(id, token, view.status === "lobby" ? null : view.you);
      document.title = `${isYourTurn(view) ? t.yourTurn : table.game.name} · Startable`;
      checkInvite(table, view);
      if (!view.rematch || offeringRematch === table) return;
      offeringRematch = table;
      followRematch(table, view.rematch).catch((problem) => notify(explain(problem)));
    },
  });
}
