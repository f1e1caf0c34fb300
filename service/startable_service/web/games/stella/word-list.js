// Reads a list of words as people type or paste it: from notes, a spreadsheet, a chat or code.

const CODE_FENCE = /^```\w*/gm;
const SEPARATORS = "\\n\\r\\v\\t\\u2028\\u2029,;，；、､・･•";
const QUOTES = ['""', "''", "“”", "‘’", "„“", "«»", "「」", "『』"];
const OPENING_QUOTES = QUOTES.map(([opening]) => opening).join("");

// "- ", "* ", "1. ", "2)", "(3)" or "④". A number that goes on, as in "1.5 litres", is a word's own.
const LIST_MARKER = "[-*+–—] +|[(（]?[0-9０-９]+[.)．）](?![0-9０-９]) *|[①-⑳] *";
// Between quotes a separator is part of the word, and a doubled quote is a quote, as in CSV.
const QUOTED = QUOTES.map(([opening, closing]) => `${opening}(?:""|[^${closing}\\n])*${closing}`);
const AFTER_QUOTE = `(?= *(?:[${SEPARATORS}${OPENING_QUOTES}]|$))`;
const ITEM = new RegExp(
  ` *(?:${LIST_MARKER})?(?:(?<quoted>${QUOTED.join("|")})${AFTER_QUOTE}|(?<plain>[^${SEPARATORS}]*))`,
  "g",
);

/** The different words in a text, each as it was first spelt. @param {string} text */
export function readWords(text) {
  const list = text
    .replace(CODE_FENCE, "")
    .replace(/[\p{Zs}\ufeff]+/gu, " ")
    .trim();
  const words = distinct(jsonItems(list) ?? items(list.replace(/^\[([^[\]]*)\]$/, "$1")));
  // One word is never enough, so a list with no other separator must have meant its spaces.
  return words.length === 1 && words[0] === list ? distinct(list.split(" ")) : words;
}

/** @param {string} text @returns {string[] | null} */
function jsonItems(text) {
  try {
    const parsed = JSON.parse(text);
    const isList = Array.isArray(parsed) && parsed.every((item) => typeof item === "string");
    return isList ? parsed : null;
  } catch {
    return null;
  }
}

/** @param {string} text */
const items = (text) =>
  Array.from(
    text.matchAll(ITEM),
    ({ groups }) => groups?.quoted?.slice(1, -1).replaceAll('""', '"') ?? groups?.plain ?? "",
  );

/** @param {string[]} words */
function distinct(words) {
  /** @type {Map<string, string>} */
  const firsts = new Map();
  for (const word of words.map((each) => each.replace(/[\s\p{Cc}]+/gu, " ").trim())) {
    const key = folded(word);
    if (key && !firsts.has(key)) firsts.set(key, word);
  }
  return [...firsts.values()];
}

/** Equal for words that differ only in case, width or invisible characters, as on the server. */
const folded = (/** @type {string} */ word) =>
  word
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .normalize("NFKC")
    .toUpperCase()
    .trim();
