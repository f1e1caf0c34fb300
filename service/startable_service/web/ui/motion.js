// Makes a piece travel from where it was to where the next drawing puts it.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Calls `draw`. `flight` is nothing, or selectors for the place before and the piece after. */
export function drawWithFlight(flight, draw) {
  const from = flight && document.querySelector(flight.from)?.getBoundingClientRect();
  draw();
  const piece = from && document.querySelector(flight.to);
  if (!piece || stillness.matches) return;

  const to = piece.getBoundingClientRect();
  const x = from.x + from.width / 2 - (to.x + to.width / 2);
  const y = from.y + from.height / 2 - (to.y + to.height / 2);
  piece.animate(
    [
      { translate: `${x}px ${y}px`, scale: from.height / to.height || 1, zIndex: 3 },
      { translate: "0 0", scale: 1, zIndex: 3 },
    ],
    { duration: 450, easing: "cubic-bezier(0.3, 0, 0.2, 1)" },
  );
}
