// A round's result: everyone's marks side by side, and what they came to.

import { h } from "../../ui/dom.js";
import { signed, who } from "../../ui/widgets.js";
import { picture } from "./pictures.js";

export function recap(result, { view, playback }) {
  // A result names positions. The pictures that lay there are in the round's opening event.
  const { grid } = playback.log.find((e) => e.type === "round_started" && e.round === result.round);
  const everyMark = result.marks.flat();
  const markers = (position) => everyMark.filter((each) => each === position).length;

  const total = (seat) =>
    view.state.results.slice(0, result.round).reduce((sum, { scores }) => sum + scores[seat], 0);

  const mark = (position) =>
    h(
      "li",
      { "data-alone": markers(position) === 1, title: grid[position].description },
      picture(grid[position]),
      h("small", markers(position) === 1 ? "alone" : `×${markers(position)}`),
    );
  const row = ({ seat }) =>
    h(
      "li",
      h("div", who(view, seat), fate(seat, result)),
      h(
        "ul.marks",
        result.marks[seat].toSorted((a, b) => markers(b) - markers(a) || a - b).map(mark),
      ),
      h(
        "div.gain",
        h("strong.score", signed(result.scores[seat])),
        h("small.quiet", `${total(seat)} in all`),
      ),
    );
  const best = view.seats.toSorted((a, b) => result.scores[b.seat] - result.scores[a.seat]);
  return h(
    "div.recap",
    h("h3.label", `Everyone's marks for “${result.word}”`),
    h("ol.tallies", best.map(row)),
  );
}

const fate = (seat, { dark_seat, fallen_seats, penalties }) =>
  h(
    "span.status",
    seat === dark_seat && h("span.dark", "In the dark"),
    fallen_seats.includes(seat) && h("span.fallen", "Fallen"),
    penalties[seat] > 0 && h("span", `lost ${penalties[seat]} ★`),
  );
