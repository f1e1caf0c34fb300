// Moves the pieces as each event says that they moved. It decides nothing.

export function after(before, event, view) {
  if (event.type === "round_started") return dealt(event, view);
  if (!before) return before;

  const state = structuredClone(before);
  const player = state.players[event.seat];
  const hand = event.seat === view.you ? state.hand : [];
  const gain = (chips) => {
    player.chips += chips;
    player.hand_size++;
    hand.push(event.company);
    hand.sort((a, b) => a - b);
  };
  const play = () => {
    player.hand_size--;
    hand.splice(hand.indexOf(event.company), 1);
  };

  switch (event.type) {
    case "drew":
      for (const index of event.paid) state.market[index].chips++;
      state.deck_size--;
      gain(-event.paid.length);
      break;
    case "took":
      state.market.splice(event.index, 1);
      gain(event.chips);
      break;
    case "invested":
      play();
      player.portfolio.push(event.company);
      break;
    case "discarded":
      play();
      state.market.push({ company: event.company, chips: 0 });
      break;
    case "anti_monopoly_moved":
      for (const each of state.players) {
        each.anti_monopoly = each.anti_monopoly.filter((company) => company !== event.company);
      }
      player.anti_monopoly.push(event.company);
      break;
    case "round_scored":
      state.results.push(event.result);
      break;
  }
  // Only the server can say what a draw costs.
  return { ...state, draw_cost: null };
}

/** Every round opens alike, so the opening is counted back from the View's own round. */
function dealt({ round, hand }, { state, events }) {
  const since = events.slice(events.findLastIndex((event) => event.type === "round_started"));
  const chips = [...state.players, ...state.market].reduce((sum, each) => sum + each.chips, 0);
  const fresh = {
    chips: chips / state.players.length,
    hand_size: Math.min(...state.players.map((player) => player.hand_size)),
  };
  return {
    ...state,
    round,
    hand,
    draw_cost: null,
    deck_size: state.deck_size + since.filter((event) => event.type === "drew").length,
    market: [],
    results: state.results.slice(0, round - 1),
    players: state.players.map(({ seat }) => ({
      seat,
      ...fresh,
      portfolio: [],
      anti_monopoly: [],
    })),
  };
}
