import { field, select } from "../../ui/widgets.js";
import { board, flight, prompt } from "./board.js";
import { card } from "./cards.js";
import { recap } from "./recap.js";
import { after } from "./replay.js";

const LENGTHS = [
  [1, "One round"],
  [4, "Match of four"],
];

const howToPlay = [
  [
    "Own the most of a company",
    "There are six companies, 5 to 10. The number says how many of its cards exist. Five cards " +
      "are left out unseen.",
  ],
  [
    "Take a card",
    "Draw from the deck, which costs a chip onto each market card. Or take a market card, and " +
      "the chips on it.",
  ],
  [
    "Play a card",
    "Invest it face up, or discard it to the market. You cannot discard the company that you " +
      "just took from the market.",
  ],
  [
    "Mind the anti-monopoly chip",
    "Whoever first shows the most of a company holds its chip, marked with a crown. They " +
      "cannot take that company from the market, and pay nothing onto it.",
  ],
  [
    "Settle up",
    "When the deck runs out, hands count too. Each company's biggest holder gets a chip for " +
      "every card of it that others hold, and those chips score 3. A tie pays nobody. The " +
      "highest score wins.",
  ],
];

export default {
  cover: () => [5, 8, 10].map((company) => card(company)),
  howToPlay,
  optionFields: () => field("Length", select({ name: "rounds" }, LENGTHS)),
  options: (fields) => ({ rounds: Number(fields.get("rounds")) }),
  board,
  prompt,
  recap,
  after,
  pauses: {
    round_started: 900,
    drew: 750,
    took: 950,
    invested: 950,
    discarded: 950,
    anti_monopoly_moved: 950,
  },
  flight,
};
