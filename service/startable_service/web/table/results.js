// The end of a game: who won, and how each round went.

import { h } from "../ui/dom.js";
import { listed, spoken, who } from "../ui/widgets.js";

export function results(table) {
  const { game, view } = table;
  const { scores, ranks } = view.outcome;
  const standings = view.seats.map(({ seat }) => seat).sort((a, b) => ranks[a] - ranks[b]);
  const standing = (seat) =>
    h(
      "li",
      { "data-rank": ranks[seat] },
      h("span.rank", spoken("Rank "), ranks[seat]),
      who(view, seat),
      h("strong.score", scores[seat], spoken(" points")),
    );
  const rounds = view.state.results;
  const round = (result) =>
    h(
      "details.round",
      { open: result === rounds.at(-1) },
      h("summary", rounds.length === 1 ? "The reckoning" : `Round ${result.round}`),
      game.recap(result, table),
    );
  return h(
    "div.stage",
    { key: "results" },
    h(
      "section.summary",
      h("h2.verdict", { tabindex: -1, "data-focus": true }, verdict(view)),
      h("ol.standings", { "aria-label": "Standings" }, standings.map(standing)),
      h("div", rounds.toReversed().map(round)),
    ),
  );
}

function verdict({ outcome: { winners }, seats, you }) {
  const names = listed(winners.map((seat) => seats[seat].name));
  if (winners.length > 1) return `${names} share the win`;
  return winners[0] === you ? "You win!" : `${names} wins`;
}
