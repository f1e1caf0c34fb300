// The bar under the board: what just happened, what to do next, and the clock.

import { alertsAreOn, setAlerts } from "../ui/alerts.js";
import { clock } from "../ui/clock.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { isYourTurn } from "../ui/people.js";
import { button, primary } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { ownAbsence, replacementOffer, replacementWarning } from "./absences.js";
import { sentence, told } from "./log.js";
import { pause } from "./pause.js";
import { newTerms } from "./terms.js";

/**
 * Remarks share the room of the hint, and their buttons that of the controls. So the dock stays
 * low, however much there is to say, and the board keeps its place.
 * @param {Table} table
 */
export function dock(table) {
  const { title, hint, controls, yours, deadline = table.deadline } = situation(table);
  const remarks = [pause, replacementWarning, replacementOffer, ownAbsence, newTerms].flatMap(
    (remark) => remark(table) ?? [],
  );
  const details = [remarks.map(({ text }) => h("p.remark", text)), hint && h("p", hint)];
  const buttons = [...remarks.map(({ control }) => control), controls].filter(Boolean);
  return h(
    "div.dock",
    { "data-yours": yours },
    h("div.prompt", { role: "status" }, h("strong", title), h("div.details", details)),
    deadline && clock(deadline),
    h("div.actions", buttons.length ? buttons : alertOffer(table)),
  );
}

/** @param {Table} table @returns {Situation} */
function situation(table) {
  const { game, view, frame, playback, moves, log, me } = table;
  const focus = { "data-focus": true };
  if (frame.shows === "results") return table.shell.ending(table);
  if (frame.shows === "recap") {
    const next = primary(t.nextRound, () => playback.advance(), focus);
    return { title: t.roundOver(table.rounds), hint: log.at(-2)?.text, controls: next };
  }
  if (playback.behind) {
    const skip = button(t.skip, () => playback.advance({ skip: true }), focus);
    return { title: told(frame), controls: skip };
  }
  if (moves.delayed)
    return { title: t.moveWaits(moves.delayed), hint: t.moveWaitsWhy, yours: true };

  const last = log.at(-1);
  const confirm = primary(t.confirm, () => moves.confirm(), { disabled: !moves.canConfirm });
  return {
    title: view.text?.prompt,
    hint: [me === null && `${t.watching} `, game.hint(table) ?? (last && sentence(last))],
    controls: view.pick && confirm,
    yours: isYourTurn(view),
  };
}

/** Offered while the player waits for others, which is when they look elsewhere. @param {Table} table */
function alertOffer({ me, view, shell, redraw }) {
  function turnOn() {
    setAlerts(true, shell.notifier);
    notify(t.alertsAreOn);
    redraw();
  }
  const waiting = me !== null && !view.seats[me].bot && !isYourTurn(view);
  return waiting && !alertsAreOn() && button(t.alertMe, turnOn);
}
