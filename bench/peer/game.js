// The peer's game, far simpler than Startups: four hidden hands; play a card, draw a card, for ever.
const { INVALID_MOVE } = require("boardgame.io/core");

const SUITS = ["red", "green", "blue", "yellow", "black"];
const SEATS = [0, 1, 2, 3];
const HAND_SIZE = 7;

function setup({ random }) {
  const card = (_, id) => ({ id, suit: SUITS[Math.floor(id / 9)], rank: (id % 9) + 1 });
  const cards = random.Shuffle(Array.from({ length: 45 }, card));
  const hands = SEATS.map(() => cards.splice(0, HAND_SIZE));
  return { scores: SEATS.map(() => 0), hands, deck: cards.splice(0, 3), table: cards };
}

function play({ G, playerID }, index) {
  const hand = G.hands[playerID];
  if (!Number.isInteger(index) || index < 0 || index >= hand.length) return INVALID_MOVE;
  const [card] = hand.splice(index, 1);
  G.scores[playerID] += card.rank;
  G.table.push(card);
  G.deck.push(G.table.shift());
  hand.push(G.deck.shift());
}

function playerView({ G, ctx, playerID }) {
  return {
    hand: G.hands[playerID] ?? [],
    table: G.table,
    deck: G.deck.length,
    players: SEATS.map((seat) => ({
      seat,
      name: `player-${seat}`,
      cards: G.hands[seat].length,
      score: G.scores[seat],
      active: Number(ctx.currentPlayer) === seat,
    })),
    legal: Array.from({ length: HAND_SIZE }, (_, index) => ({ type: "play", index })),
  };
}

module.exports = {
  name: "cards",
  minPlayers: SEATS.length,
  maxPlayers: SEATS.length,
  // The peer's fastest settings: no undo stack, and whole states in place of patches.
  disableUndo: true,
  deltaState: false,
  setup,
  turn: { minMoves: 1, maxMoves: 1 },
  moves: { play: { client: false, move: play } },
  playerView,
};
