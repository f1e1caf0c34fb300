import { h } from "../../ui/dom.js";
import { field, select } from "../../ui/widgets.js";
import { board, prompt } from "./board.js";
import { picture } from "./pictures.js";
import { recap } from "./recap.js";
import { after } from "./replay.js";

const COVER = ["lantern-fox", "sky-whale", "butterfly-door"];
const LANGUAGES = [
  ["en", "English"],
  ["ja", "日本語"],
];

const howToPlay = [
  [
    "Mark what fits the word",
    "Everyone secretly marks 1 to 10 of the 15 pictures. Choose the ones that you think others " +
      "will choose too.",
  ],
  ["Beware the dark", "A player who alone marked the most pictures is in the dark this round."],
  [
    "Reveal in turn",
    "Name one of your marks. If just one other player marked it, that is a super spark: 3 stars " +
      "each. If more did, a spark: 2 stars each.",
  ],
  [
    "Do not fall",
    "If nobody else marked it, you fall, and earn no more this round. Fall in the dark, and " +
      "each picture that you scored on is worth one star less.",
  ],
  ["Shine brightest", "After four rounds, the most stars win."],
];

function options(fields) {
  const words = fields
    .get("words")
    .split(/[,、]/)
    .map((word) => word.trim())
    .filter(Boolean);
  return { language: fields.get("language"), words: words.length ? words : undefined };
}

export default {
  cover: () =>
    COVER.map((id) => picture({ description: "", image_url: `/v1/games/stella/cards/${id}` })),
  howToPlay,
  optionFields: () => [
    field("Language", select({ name: "language" }, LANGUAGES)),
    field(
      "Your own words (optional)",
      h("input", { name: "words", placeholder: "Four or more, with commas between" }),
    ),
  ],
  options,
  board,
  prompt,
  recap,
  after,
  pauses: { counts_announced: 2400, revealed: 2400 },
};
