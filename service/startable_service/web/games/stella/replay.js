// Notes on the table what each event says happened. It decides nothing.

export function after(before, event, view) {
  if (event.type === "round_started") return opened(before, event, view);
  if (!before) return before;

  const state = structuredClone(before);
  const { players } = state;
  switch (event.type) {
    case "selected":
      players[event.seat].ready = true;
      if (event.seat === view.you) state.marks = ownMarks(state.round, view);
      break;
    case "counts_announced":
      state.phase = "reveal";
      for (const player of players) {
        player.count = event.counts[player.seat];
        player.dark = player.seat === event.dark_seat;
      }
      break;
    case "revealed":
      state.reveals.push(event);
      for (const player of players) player.stars += event.stars[player.seat];
      if (event.result === "fall") players[event.scout].fallen = true;
      break;
    case "round_scored":
      state.results.push(event.result);
      for (const player of players) player.score += event.result.scores[player.seat];
      break;
  }
  return state;
}

/** The View may be rounds ahead, and then has these marks among its results. */
const ownMarks = (round, { state, you }) => state.results[round - 1]?.marks[you] ?? state.marks;

function opened(before, { round, word, grid, first_scout }, { state }) {
  const fresh = { ready: false, count: null, dark: false, fallen: false, stars: 0 };
  const players = state.players.map(({ seat }) => ({
    seat,
    ...fresh,
    score: before?.players[seat].score ?? 0,
  }));
  return {
    ...state,
    round,
    word,
    grid,
    first_scout,
    players,
    phase: "select",
    marks: null,
    reveals: [],
    results: state.results.slice(0, round - 1),
  };
}
