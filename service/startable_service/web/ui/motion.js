// Makes pieces travel from where they were to where the next drawing puts them.

/**
 * Selectors for the place before and the piece after. The first of each that is on show is used.
 * @typedef {{from: string[], to: string[]}} Flight
 */

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {string[]} selectors */
const onShow = (selectors) =>
  selectors.map((each) => document.querySelector(each)).find((it) => it?.getClientRects().length);

/** @param {Flight[]} flights @param {() => void} draw */
export function drawWithFlights(flights, draw) {
  const origins = flights.map((flight) => onShow(flight.from)?.getBoundingClientRect());
  draw();
  if (stillness.matches) return;
  origins.forEach((from, index) => {
    const piece = onShow(flights[index].to);
    if (!from || !piece) return;
    const to = piece.getBoundingClientRect();
    const x = from.x + from.width / 2 - (to.x + to.width / 2);
    const y = from.y + from.height / 2 - (to.y + to.height / 2);
    piece.animate(
      [
        { translate: `${x}px ${y}px`, scale: from.height / to.height, zIndex: 3 },
        { translate: "0 0", scale: 1, zIndex: 3 },
      ],
      { duration: 450, easing: "cubic-bezier(0.3, 0, 0.2, 1)" },
    );
  });
}
