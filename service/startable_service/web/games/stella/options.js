// Stella's part of the set-up form: the deck, the language of the clues, and the players' own words.

import { objection } from "../../server.js";
import { h } from "../../ui/dom.js";
import { field, select } from "../../ui/widgets.js";
import { LANGUAGES, language } from "../../words/index.js";
import { deckField } from "./decks.js";
import { FEWEST_WORDS, readWords } from "./word-list.js";
import { w } from "./words.js";

const LIMITS = { least: FEWEST_WORDS, most: 500, longest: 40 };

let typed = "";
/** The words that the player has struck out in the preview. @type {Set<string>} */
let struck = new Set();

/** @param {string[]} words */
const kept = (words) => words.filter((word) => !struck.has(word));

/** @param {() => void} redraw */
export function optionFields(redraw) {
  /** @param {{target: HTMLTextAreaElement}} event */
  function oninput({ target }) {
    typed = target.value;
    struck = new Set(readWords(typed).filter((word) => struck.has(word)));
    redraw();
  }
  const props = { name: "words", rows: 3, placeholder: w.ownWordsHelp, oninput };
  return [
    field(w.language, select({ name: "language", value: language() }, Object.entries(LANGUAGES))),
    h("div.contents", deckField(redraw)),
    // As content, the text only fills a new field. Setting `value` would disturb an input method.
    field(w.ownWords, h("textarea", props, typed)),
    preview(readWords(typed), redraw),
  ];
}

/** @param {FormData} fields */
export function options(fields) {
  const words = kept(readWords(String(fields.get("words"))));
  const fault = faultIn(words);
  if (fault) throw objection(fault);
  return {
    deck: /** @type {string | null} */ (fields.get("deck")) ?? undefined,
    language: /** @type {"en" | "ja"} */ (fields.get("language")),
    words: words.length ? words : null,
  };
}

/**
 * Shows how the list was read, so that a misreading is seen in time, and can be struck out.
 * @param {string[]} words @param {() => void} redraw
 */
function preview(words, redraw) {
  if (!words.length) return null;
  const fault = faultIn(kept(words));
  const status = fault ?? w.wordsRead(kept(words).length);

  /** @param {string} word */
  function item(word) {
    function onclick() {
      if (!struck.delete(word)) struck.add(word);
      redraw();
    }
    const props = { type: "button", "aria-pressed": !struck.has(word), onclick };
    return h("li", h("button", props, h("bdi", word)));
  }
  return h(
    "div.word-list",
    h("p", { role: "status", "data-fault": Boolean(fault) }, status),
    h("ul", { "aria-label": w.wordsAsRead }, words.slice(0, LIMITS.most).map(item)),
  );
}

/** The API would refuse a bad list too, but not in a player's words. @param {string[]} words */
function faultIn(words) {
  const { least, most, longest } = LIMITS;
  const long = words.map((word) => [...word]).find((letters) => letters.length > longest);
  if (long) return w.longWord(long.slice(0, 12).join(""), longest);
  if (words.length > most) return w.manyWords(most);
  if (words.length && words.length < least) return w.fewWords(least, words.length);
}
