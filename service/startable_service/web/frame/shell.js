// What surrounds the table in a frame. It has no links and no host, and stores no secret.

import { h } from "../ui/dom.js";
import { read, write } from "../ui/storage.js";
import { button, primary } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { tellSite } from "./site.js";

/**
 * @param {string} session
 * @param {{offersRematch: () => boolean, openReplay: (seat: number | null) => void}} visit
 * @returns {Shell}
 */
export function frameShell(session, { offersRematch, openReplay }) {
  /** Unsent marks are secret, so they last only as long as this player's visit. @type {Notes["picks"]} */
  let picks;
  return {
    masthead: (title, ...tools) =>
      h("header.masthead", h("h1.title", title), h("div.actions", tools)),
    credits: () => h("footer.credits", h("p", t.credit)),
    recall: () => ({ picks, recaps: read("sessionStorage", `recaps.${session}`) }),
    remember(notes) {
      picks = notes.picks ?? picks;
      if (notes.recaps) write("sessionStorage", `recaps.${session}`, notes.recaps);
    },
    ending(table) {
      const detail = table.playback.latest;
      const again = () => tellSite({ type: "event", name: "rematch", session, detail });
      const offered = offersRematch();
      return {
        title: t.gameOver,
        hint: offered && detail.rematch && t.rematchBegun,
        controls: [
          button(t.replay, () => openReplay(table.me)),
          offered && primary(t.playAgain, again),
        ],
      };
    },
    notifier: {
      ask: () => tellSite({ type: "allow-notifications" }),
      show: (title, body) => tellSite({ type: "notify", title, body }),
    },
  };
}
