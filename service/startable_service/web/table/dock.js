// The bar under the board: what just happened, what to do next, and the clock.

import { request } from "../client/api.js";
import { passOnTokens, tokensFor } from "../client/storage.js";
import { clock } from "../ui/clock.js";
import { h } from "../ui/dom.js";
import { links } from "../ui/links.js";
import { button, linkButton, primary } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { watchFromStart } from "./opening.js";
import { ask, takeBack } from "./seats.js";

/** @typedef {{title?: Child, hint?: Child, controls?: Child, yours?: boolean}} Situation */

/** @param {Table} table */
export function dock(table) {
  const { deadline } = table.rematch ?? table.playback.latest;
  const { title, hint, controls, yours } = situation(table);
  return h(
    "div.dock",
    { "data-yours": yours },
    absence(table),
    h("div.prompt", { role: "status" }, h("strong", title), hint && h("span", hint)),
    deadline && clock(deadline),
    h("div.actions", controls),
  );
}

/** What a frame tells, in one line. @param {Frame} frame */
export const told = ({ events }) => events.map(({ text }) => text).join(" ");

/** It stays until the player next acts. @param {Table} table */
function absence(table) {
  const { you, seats, outcome } = table.playback.latest;
  const count = table.movedFor.length;
  const played = table.game.playedFor?.(table) ?? (count > 0 && t.movedFor(count));
  if (you !== null && seats[you].bot && !outcome) {
    const back = primary(t.takeBack, () => takeBack(table, you));
    return h("p.absence", { role: "status" }, h("span", played && `${played} `, t.botPlays), back);
  }
  return played && h("p.absence", { role: "status" }, played);
}

/** @param {Table} table @returns {Situation} */
function situation(table) {
  const { game, view, frame, playback, log, me } = table;
  const focus = { "data-focus": true };
  if (frame.shows === "results") return ending(table);
  if (frame.shows === "recap") {
    const next = primary(t.nextRound, () => playback.advance(), focus);
    return { title: t.roundOver(table.rounds), hint: log.at(-2)?.text, controls: next };
  }
  if (playback.behind) {
    const skip = button(t.skip, () => playback.advance({ skip: true }), focus);
    return { title: told(frame), controls: skip };
  }
  const { pick } = view;
  const disabled = table.sending || (pick && table.picked.length < pick.min);
  return {
    title: view.text?.prompt,
    hint: [me === null && `${t.watching} `, game.hint(table) ?? log.at(-1)?.text],
    controls: pick && primary(t.confirm, () => table.sendPick(), { disabled }),
    yours: me !== null && view.waiting_on.includes(me),
  };
}

/** @param {Table} table @returns {Situation} */
function ending(table) {
  const { id, rematch, tokens } = table;
  const replay = linkButton(t.replay, links.replay(id, table.me));
  const leave = linkButton(t.newGame, links.home);
  if (rematch) {
    const offer = invitation(table, rematch, leave);
    return { ...offer, controls: [replay, offer.controls] };
  }

  const again = () =>
    table.send(async (call) => {
      /** @type {View} */
      const next = await call("POST", "rematch", { body: { return_seats: true } });
      passOnTokens(id, next.id);
      if (!table.signal.aborted) location.assign(watchFromStart(next.id));
    });
  const possible = !table.view.rematch;
  return {
    title: t.gameOver,
    hint: possible && !tokens.host && t.hostCallsRematch,
    controls: [replay, leave, possible && tokens.host && primary(t.rematch, again)],
  };
}

/** @param {Table} table @param {View} rematch @param {Child} leave @returns {Situation} */
function invitation(table, { id, you, outcome, deadline, waiting_on }, leave) {
  const go = () => location.assign(outcome ? links.table(id) : watchFromStart(id));
  if (you === null || outcome) {
    return {
      title: outcome ? t.rematchOver : t.rematchBegun,
      controls: [leave, primary(t.watchRematch, go)],
    };
  }
  const vacate = `sessions/${id}/seats/${you}/vacate`;
  const decline = () =>
    ask(table, t.decline, [t.askLeave], () =>
      request("POST", vacate, { token: tokensFor(id).seat }),
    );
  return {
    title: t.rematchBegun,
    hint: [waiting_on.includes(you) && `${t.rematchWaits} `, deadline && t.rematchClock],
    controls: [button(t.decline, decline), primary(t.joinRematch, go)],
    yours: true,
  };
}
