// What the ordinary page offers when a game is over: its replay, and a rematch.

import { isProblem, server } from "../server.js";
import { followViews } from "../table/follow.js";
import { ask, isLastPerson } from "../table/questions.js";
import { alertIfAway } from "../ui/alerts.js";
import { links } from "../ui/links.js";
import { isYourTurn } from "../ui/people.js";
import { button, linkButton, primary } from "../ui/widgets.js";
import { t } from "../words/index.js";
import * as memory from "./memory.js";
import { watchFromStart } from "./opening.js";

/** Each finished table's rematch as it stands, once it has one. @type {WeakMap<Table, View>} */
const rematches = new WeakMap();

/** @param {Table} table @returns {Situation} */
export function ending(table) {
  const { id, view, me } = table;
  const rematch = rematches.get(table);
  const replay = linkButton(t.replay, links.replay(id, me));
  const leave = linkButton(t.newGame, links.home);
  if (rematch) {
    const offer = invitation(table, rematch, leave);
    return { ...offer, controls: [replay, offer.controls], deadline: rematch.deadline };
  }
  const { host } = memory.tokensFor(id);
  return {
    title: t.gameOver,
    hint: !view.rematch && !host && t.hostCallsRematch,
    controls: [
      replay,
      leave,
      !view.rematch && host && primary(t.rematch, () => callRematch(table)),
    ],
  };
}

/**
 * Someone whose seat went to a bot may be gone, so the bot keeps it until they join the rematch.
 * Every seat is first returned, or else a table left wholly to bots would finish at once.
 * @param {Table} table
 */
function callRematch(table) {
  const { id, seats, you } = table.playback.latest;
  table.send(async (call) => {
    /** @type {View} */
    const next = await call("POST", "rematch", { return_seats: true, fresh: true });
    memory.passOnTokens(id, next.id);
    const people = next.seats.filter(({ bot }) => !bot);
    const away = people.filter(({ seat }) => seat !== you && seats[seat].bot);
    const token = memory.tokensFor(id).host;
    for (const { seat } of away.length < people.length ? away : []) {
      await setBot(next.id, seat, seats[seat].bot, token);
    }
    if (!table.signal.aborted) location.assign(watchFromStart(next.id));
  });
}

/** @param {string} id @param {number} seat @param {string | null} bot @param {Token} token */
const setBot = (id, seat, bot, token) =>
  server().table(id, token).request("PUT", `seats/${seat}/bot`, { bot });

/** @param {Table} table @param {View} rematch @param {Child} leave @returns {Situation} */
function invitation(table, rematch, leave) {
  const { id, you, outcome, deadline, seats } = rematch;
  const go = () => location.assign(outcome ? links.table(id) : watchFromStart(id));
  if (you === null || outcome) {
    return {
      title: outcome ? t.rematchOver : t.rematchBegun,
      controls: [leave, primary(t.watchRematch, go)],
    };
  }

  const token = memory.tokensFor(id).seat;
  const join = () =>
    seats[you].bot ? table.send(() => setBot(id, you, null, token).then(go)) : go();
  const last = isLastPerson(rematch, you);
  const unchanged = () => {
    const now = rematches.get(table);
    return now?.you === you && isLastPerson(now, you) === last;
  };
  const vacate = async () => {
    await server().table(id, token).request("POST", `seats/${you}/vacate`);
    memory.sitInTab(id, token, null);
  };
  const warnings = [t.askLeave, last && t.lastPerson];
  return {
    title: t.rematchBegun,
    hint: [
      seats[you].bot && `${t.botPlays} `,
      isYourTurn(rematch) && `${t.rematchWaits} `,
      deadline && t.rematchClock,
    ],
    controls: [
      button(t.decline, () => ask(table, t.decline, warnings, unchanged, vacate)),
      primary(t.joinRematch, join),
    ],
    yours: true,
  };
}

/** Keeps a finished table's offer of its rematch up to date. @param {Table} table @param {string} id */
export async function followRematch(table, id) {
  const { signal } = table;
  const { seat, number } = memory.tabSeat(table.id);
  memory.passOnTokens(table.id, id);
  if (memory.tabSeat(id).number === undefined) memory.sitInTab(id, seat, number);
  while (!signal.aborted) {
    await memory.findSeatAgain(id);
    const token = memory.readingToken(id);
    try {
      await followViews(server().table(id, token), signal, (view) => {
        const before = rematches.get(table);
        if (isYourTurn(view) && !(before && isYourTurn(before))) {
          alertIfAway(table.shell.notifier, t.yourTurn, t.rematchBegun);
        }
        rematches.set(table, view);
        table.redraw();
      });
    } catch (problem) {
      const refused = isProblem(problem, "invalid_token");
      if (!refused && !isProblem(problem, "not_found")) throw problem;
      if (refused && token) memory.forgetToken(id, token);
      else {
        // The rematch is gone, or is private and no longer ours to see.
        memory.forgetTable(id);
        rematches.delete(table);
        return table.redraw();
      }
    }
  }
}
