// The lines above the prompt, about a player who is away or was.

import { h } from "../ui/dom.js";
import { primary } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { takeBack } from "./seats.js";

/** @param {Child} text @param {Child} [control] */
const line = (text, control) => h("p.absence", { role: "status" }, h("span", text), control);

/** @param {Table} table */
export const absences = (table) => [ownAbsence(table)];

/** What was done for the player while they were away. It stays until they next act. @param {Table} table */
function ownAbsence(table) {
  const { you, seats, outcome } = table.playback.latest;
  const count = table.movedFor.length;
  const played = table.game.playedFor?.(table) ?? (count > 0 && t.movedFor(count));
  if (you === null || !seats[you].bot || outcome) return played && line(played);
  const back = primary(t.takeBack, () => takeBack(table, you));
  return line([played && `${played} `, t.botPlays], back);
}
