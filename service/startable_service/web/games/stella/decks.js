// The set-up form's choice of deck, with a few of its pictures.

import { server } from "../../server.js";
import { h } from "../../ui/dom.js";
import { field, select } from "../../ui/widgets.js";
import { language } from "../../words/index.js";
import { face } from "./pictures.js";
import { w } from "./words.js";

const PREVIEW_SIZE = 5;

/** The server's answers by language and path, or `null` while one is on its way. @type {Map<string, any>} */
const answers = new Map();
let chosen = "";

/** Nothing, on a server that has only the built-in deck. @param {() => void} redraw */
export function deckField(redraw) {
  /** @type {Api["DeckSummary"][]} */
  const decks = answerTo("games/stella/decks", redraw)?.decks ?? [];
  if (decks.length < 2) return null;
  const { id } = decks.find((deck) => deck.id === chosen) ?? decks[0];
  /** @type {Api["StellaCard"][]} */
  const cards = answerTo(`games/stella/decks/${encodeURIComponent(id)}`, redraw)?.cards ?? [];

  /** @param {{target: HTMLSelectElement}} event */
  function onchange({ target }) {
    chosen = target.value;
    redraw();
  }
  // Neighbours in a folder are often alike, so the preview takes cards from all through the deck.
  // Its places are kept while it loads, so that the form does not move.
  const preview = Array.from({ length: PREVIEW_SIZE }, (_, index) => {
    const card = cards[Math.floor((index * cards.length) / PREVIEW_SIZE)];
    return card ? face(card) : h("span.picture");
  });
  return h(
    "div.deck",
    field(
      w.deck,
      select(
        { name: "deck", value: id, onchange },
        decks.map((deck) => [deck.id, w.deckOf(deck.name, deck.size)]),
      ),
    ),
    h("div.deck-preview", { role: "group", "aria-label": w.deckPreview }, preview),
  );
}

/** The answer, if it has come. After a failure, the next redraw asks again. */
function answerTo(/** @type {string} */ path, /** @type {() => void} */ redraw) {
  const key = `${language()} ${path}`;
  if (!answers.has(key)) {
    answers.set(key, null);
    server()
      .request("GET", path)
      .then(
        (answer) => {
          answers.set(key, answer);
          redraw();
        },
        () => answers.delete(key),
      );
  }
  return answers.get(key);
}
