// Players who keep the table waiting: the warning that they get, the offer of a bot to the others,
// and what was played for them meanwhile.

import { timeUntil } from "../server.js";
import { h } from "../ui/dom.js";
import { isYourTurn, nameOf } from "../ui/people.js";
import { button, closeDialog, dialog, primary } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { isLastPerson } from "./questions.js";
import { takeBack } from "./seats.js";

// The server's clock is known only this closely, and it refuses a request that is early.
export const MARGIN_MS = 1500;
const WARNING_SECONDS = 60;

/** Milliseconds until this player may give an awaited seat to a bot. @param {View} view */
export function timeUntilOffer(view) {
  const { you, seats, replaceable_at } = view;
  if (!replaceable_at || you === null || seats[you].bot || isYourTurn(view)) return Infinity;
  return timeUntil(replaceable_at) + MARGIN_MS;
}

/** Milliseconds until this player is warned that the others may do so to them. @param {View} view */
export function timeUntilWarning(view) {
  const { you, deadline, replace_after, replaceable_at } = view;
  if (!replaceable_at || you === null || !isYourTurn(view)) return Infinity;
  const clockIsFirst = deadline && Date.parse(deadline) <= Date.parse(replaceable_at);
  if (clockIsFirst || isLastPerson(view, you)) return Infinity;
  return timeUntil(replaceable_at) - Math.min(WARNING_SECONDS, (replace_after ?? 0) / 2) * 1000;
}

/** @param {Table} table @returns {Remark | undefined} */
export function replacementWarning({ playback }) {
  if (timeUntilWarning(playback.latest) <= 0) return { text: t.moveSoon };
}

/** Lets a waiting player go on without the host. @param {Table} table @returns {Remark | undefined} */
export function replacementOffer(table) {
  if (timeUntilOffer(table.playback.latest) > 0) return;
  const ask = () => table.open((close) => dialog(t.letBotPlay, close, chooseWhom(table)));
  return { text: t.longWait, control: button(t.letBotPlay, ask, { "data-wraps": true }) };
}

/** @param {Table} table */
function chooseWhom(table) {
  const view = table.playback.latest;
  if (timeUntilOffer(view) > 0) return h("p", { role: "status" }, t.waitIsOver);
  /** @param {number} seat */
  function choice(seat) {
    /** @param {Event} event */
    function replace(event) {
      closeDialog(event);
      // With the seat's own token, and not the host's, the server refuses if they have just moved.
      table.send((call) => call("PUT", `seats/${seat}/bot`, { bot: "standard" }, { token: null }));
    }
    return button(t.botFor(nameOf(view, seat)), replace, { "data-wraps": true });
  }
  return [h("p", t.askToReplace), h("div.choices", view.waiting_on.map(choice))];
}

/**
 * What was done for the player while they were away. It stays until they next act.
 * @param {Table} table @returns {Remark | undefined}
 */
export function ownAbsence(table) {
  const { you, seats, outcome } = table.playback.latest;
  const count = table.movedFor.length;
  const played = table.game.playedFor?.(table) ?? (count > 0 && t.movedFor(count));
  if (you === null || !seats[you].bot || outcome) return played ? { text: played } : undefined;
  return {
    text: [t.botPlays, played && ` ${played}`],
    control: primary(t.takeBack, () => takeBack(table, you), { "data-wraps": true }),
  };
}
