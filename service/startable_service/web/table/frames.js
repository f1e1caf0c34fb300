// Turns Views into frames, the steps that the screen shows. Every position comes from the server.

/**
 * A View's board, after a recap for each round that its events end. A finished game ends on its
 * results, which have the last recap.
 * @param {View} view @param {TableEvent[]} events @param {Game} game @returns {Frame[]}
 */
export function framesOf(view, events, game) {
  /** @type {Frame[]} */
  const frames = [];
  let from = 0;
  events.forEach((event, at) => {
    if (!game.endsRound(event)) return;
    const last = view.outcome && event === events.findLast(game.endsRound);
    if (last || game.drawsLastMove) {
      frames.push({ shows: "board", view, events: events.slice(from, at) });
      from = at;
    }
    if (last) return;
    frames.push({ shows: "recap", view, events: events.slice(from, at + 1) });
    from = at + 1;
  });
  return [
    ...frames,
    { shows: view.outcome ? "results" : "board", view, events: events.slice(from) },
  ];
}

/** A View that is past offers no moves. @param {Frame} frame @returns {Frame} */
export const past = (frame) => ({
  ...frame,
  served: frame.view,
  view: { ...frame.view, legal_actions: [], pick: null },
});

/**
 * One page of the Views after a version.
 * @param {Connection} connection @param {import("../client.js").RequestOptions} options
 */
export async function history(connection, options) {
  /** @type {{views: View[]}} */
  const { views } = await connection.request("GET", "history", null, options);
  return views;
}
