// The end of a game: who won and why, and how each round went.

import { h } from "../ui/dom.js";
import { namesOf, who } from "../ui/people.js";
import { t } from "../words/index.js";

/** @param {Scene} scene */
export function results(scene) {
  const { game, view, rounds, me } = scene;
  if (!view.outcome) return null;
  const { scores, ranks } = view.outcome;
  const standings = view.seats
    .toSorted((a, b) => ranks[a.seat] - ranks[b.seat])
    .map(({ seat }) =>
      h(
        "li",
        { "data-rank": ranks[seat] },
        h("span.rank", t.rank(ranks[seat])),
        who(scene, seat),
        h("strong.score", scores[seat]),
      ),
    );
  const recaps = Array.from({ length: rounds }, (_, ago) =>
    h(
      "details.round",
      { open: ago === 0 },
      h("summary", rounds === 1 ? t.reckoning : t.round(rounds - ago)),
      game.recap(rounds - ago, scene),
    ),
  );
  return [
    h("h2.verdict", { tabindex: -1, "data-focus": true }, verdict(view, me)),
    h(
      "div.reasons",
      game.reasons(view).map((reason) => reason && h("p", reason)),
    ),
    h("ol.standings", { "aria-label": t.standings }, standings),
    h("div", recaps),
  ];
}

/** @param {View} view @param {number | null} me */
export function verdict(view, me) {
  const winners = view.outcome?.winners ?? [];
  if (winners.length > 1) return t.shareWin(namesOf(view, winners));
  return winners[0] === me ? t.youWin : t.wins(namesOf(view, winners));
}
