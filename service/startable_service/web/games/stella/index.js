import { Problem } from "../../client/api.js";
import { h } from "../../ui/dom.js";
import { field, select, tidy } from "../../ui/widgets.js";
import { LANGUAGES, language } from "../../words/index.js";
import { board, hint } from "./board.js";
import { picture, rendered } from "./pictures.js";
import { recap } from "./recap.js";
import { w } from "./words.js";

const COVER = ["lantern-fox", "sky-whale", "butterfly-door"];
const WORDS = { least: 4, most: 500, longest: 40 };

/** The API would refuse a bad list too, but not in a player's words. @param {string} text */
function ownWords(text) {
  const words = [...new Set(text.split(/[\n\r,，、､]/).map(tidy))].filter(Boolean);
  const long = words.map((word) => [...word]).find((word) => word.length > WORDS.longest);
  if (!words.length) return null;
  const fault =
    (long && w.longWord(long.slice(0, 12).join(""), WORDS.longest)) ||
    (words.length < WORDS.least && w.fewWords(WORDS.least, words.length)) ||
    (words.length > WORDS.most && w.manyWords(WORDS.most));
  if (fault) throw new Problem("invalid_request", fault);
  return words;
}

/** @type {Drawing<Api["StellaView"]>} */
export default {
  cover: () => COVER.map((id) => picture({ description: "", emoji: null }, rendered(id))),
  optionFields: () => [
    field(w.language, select({ name: "language", value: language() }, Object.entries(LANGUAGES))),
    field(w.ownWords, h("textarea", { name: "words", rows: 2, placeholder: w.ownWordsHelp })),
  ],
  options: (fields) => ({
    language: fields.get("language") === "ja" ? "ja" : "en",
    words: ownWords(String(fields.get("words"))),
  }),
  board,
  hint,
  mover: (event) =>
    event.type === "selected" ? event.seat : event.type === "revealed" ? event.scout : undefined,
  endsRound: (event) => event.type === "round_scored",
  recap,
  reasons: () => [w.scoresAre],
  pauses: { counts_announced: 2400, revealed: 2400 },
};
