// A round's result: everyone's marks in the order of their reveals, and what each earned.

import { h } from "../../ui/dom.js";
import { who } from "../../ui/people.js";
import { signed } from "../../ui/widgets.js";
import { face, lookAt } from "./pictures.js";
import { eventsOf, totalAfter } from "./rounds.js";
import { w } from "./words.js";

/** @param {number} round @param {Stella} scene */
export function recap(round, scene) {
  const { view } = scene;
  const results = view.state?.results ?? [];
  const result = results[round - 1];
  const { opening, reveals } = eventsOf(round, scene);
  if (!result || !opening) return null;

  /** @param {number} seat @param {number} position */
  function mark(seat, position) {
    const reveal = reveals.find((each) => each.position === position);
    const stars = reveal?.stars[seat] ?? 0;
    const fell = reveal?.result === "fall";
    return h(
      "li",
      { "data-stars": stars, "data-fell": fell },
      h(
        "button",
        { onclick: () => lookAt(scene, opening, position) },
        face(opening.grid[position]),
      ),
      h("small", fell ? w.results.fall : stars ? `+${stars}` : "0"),
    );
  }

  /** @param {Api["Seat"]} player */
  function row({ seat }) {
    const marks = result.marks[seat];
    const shown = reveals.map(({ position }) => position).filter((each) => marks.includes(each));
    const score = result.scores[seat];
    const lost = result.penalties[seat];
    const total = totalAfter(round, results, seat);
    return h(
      "li",
      h(
        "div",
        who(scene, seat),
        h("span.status", seat === result.dark_seat && h("span.dark", w.dark)),
      ),
      h(
        "ul.marks",
        [...new Set([...shown, ...marks])].map((position) => mark(seat, position)),
      ),
      h("div.gain", h("strong.score", signed(score)), h("small.quiet", w.inAll(total))),
      lost > 0 && h("small.sum", `${w.penalty(score + lost, lost)} = ${score}`),
    );
  }

  const best = view.seats.toSorted((a, b) => result.scores[b.seat] - result.scores[a.seat]);
  return h(
    "div.recap",
    h("h3.label", w.everyonesMarks(result.word)),
    h("p.aside", w.legend),
    h("ol.tallies", best.map(row)),
  );
}
