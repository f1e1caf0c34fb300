// Stella's part of the set-up form: the language of the clues, and the players' own words.

import { Problem } from "../../client/api.js";
import { h } from "../../ui/dom.js";
import { field, select } from "../../ui/widgets.js";
import { LANGUAGES, language } from "../../words/index.js";
import { readWords } from "./word-list.js";
import { w } from "./words.js";

const LIMITS = { least: 4, most: 500, longest: 40 };

let typed = "";

/** @param {() => void} redraw */
export function optionFields(redraw) {
  /** @param {{target: HTMLTextAreaElement}} event */
  function oninput({ target }) {
    typed = target.value;
    redraw();
  }
  const props = { name: "words", rows: 3, placeholder: w.ownWordsHelp, oninput };
  return [
    field(w.language, select({ name: "language", value: language() }, Object.entries(LANGUAGES))),
    // As content, the text only fills a new field. Setting `value` would disturb an input method.
    field(w.ownWords, h("textarea", props, typed)),
    preview(readWords(typed)),
  ];
}

/** @param {FormData} fields */
export function options(fields) {
  const words = readWords(String(fields.get("words")));
  const fault = faultIn(words);
  if (fault) throw new Problem("invalid_request", fault);
  return {
    language: /** @type {"en" | "ja"} */ (fields.get("language")),
    words: words.length ? words : null,
  };
}

/** Shows how the list was read, so that a misreading is seen in time. @param {string[]} words */
function preview(words) {
  if (!words.length) return null;
  const fault = faultIn(words);
  return h(
    "div.word-list",
    h("p", { role: "status", "data-fault": Boolean(fault) }, fault ?? w.wordsRead(words.length)),
    h(
      "ul",
      { "aria-label": w.wordsAsRead, tabindex: 0 },
      words.slice(0, LIMITS.most).map((word) => h("li", h("bdi", word))),
    ),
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
