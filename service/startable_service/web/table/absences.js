// The lines above the prompt, about interruptions: a pause, and players who are away or were.

import { timeUntil } from "../server.js";
import { h } from "../ui/dom.js";
import { isYourTurn, namesOf } from "../ui/people.js";
import { button, primary } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { takeBack } from "./seats.js";

// The server's clock is known only this closely, and it refuses a replacement that is early.
const MARGIN_MS = 1500;

/** Milliseconds until the waiting seats may be given to a bot. @param {View} view */
export const timeUntilOffer = ({ replaceable_at }) =>
  replaceable_at ? timeUntil(replaceable_at) + MARGIN_MS : Infinity;

/** @param {Child} text @param {Child} [control] */
const line = (text, control) => h("p.absence", { role: "status" }, h("span", text), control);

/** @param {Table} table */
export const absences = (table) => [ownAbsence(table), replacementOffer(table) || pause(table)];

/** @param {Table} table */
function pause({ log, playback }) {
  const { outcome, move_seconds } = playback.latest;
  const stopped = !move_seconds && log.some(({ type }) => type === "clock_changed");
  return stopped && !outcome && line(t.paused);
}

/** Lets a waiting player go on without the host, once others have been away for long enough. @param {Table} table */
function replacementOffer(table) {
  const view = table.playback.latest;
  const { you, seats, waiting_on } = view;
  if (you === null || seats[you].bot || isYourTurn(view)) return null;
  if (timeUntilOffer(view) > 0) return null;
  // With the seat's own token, and not the host's, the server refuses if they have just come back.
  const options = { token: null };
  const replace = () =>
    table.send((call) =>
      Promise.all(
        waiting_on.map((seat) => call("PUT", `seats/${seat}/bot`, { bot: "standard" }, options)),
      ),
    );
  return line(t.seemsAway(namesOf(view, waiting_on)), button(t.letBotPlay, replace));
}

/** What was done for the player while they were away. It stays until they next act. @param {Table} table */
function ownAbsence(table) {
  const { you, seats, outcome } = table.playback.latest;
  const count = table.movedFor.length;
  const played = table.game.playedFor?.(table) ?? (count > 0 && t.movedFor(count));
  if (you === null || !seats[you].bot || outcome) return played && line(played);
  const back = primary(t.takeBack, () => takeBack(table, you));
  return line([played && `${played} `, t.botPlays], back);
}
