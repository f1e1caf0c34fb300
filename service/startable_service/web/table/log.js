// The game's events, as sentences.

import { h } from "../ui/dom.js";
import { button, dialog } from "../ui/widgets.js";
import { t } from "../words/index.js";

/**
 * The server's sentence, so an event of a type that this page does not know is still told. Those
 * about seats use the API's words, such as "token", which are swapped for a player's.
 * @param {TableEvent} event
 */
export function sentence(event) {
  if (event.type !== "seat_changed") return event.text;
  if (event.token_replaced) return t.sayLinkForToken(event.text);
  return event.bot ? t.sayBotPlainly(event.text, event.bot) : event.text;
}

/** What a frame tells, in one line. @param {Frame} frame */
export const told = ({ events }) => events.map(sentence).join(" ");

/** @param {Scene} scene @param {Child} setting */
export function log(scene, setting) {
  const { game } = scene;
  const endings = scene.log.filter(game.endsRound);
  const lines = scene.log.map((event, key) => {
    const round = endings.indexOf(event) + 1;
    const recap = () =>
      scene.open((close) => dialog(t.round(round), close, game.recap(round, scene)));
    return h(
      "li",
      { key, "data-ending": round > 0 },
      sentence(event),
      round > 0 && button(t.details, recap),
    );
  });
  return h(
    "section.log",
    h("header", h("h2.label", t.log), setting),
    h("ol", { "aria-label": t.logOrder, tabindex: 0 }, lines.reverse()),
  );
}
