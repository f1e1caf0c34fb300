// Reads a list of words as people type or paste it: from notes, a spreadsheet, a chat or code.

export const FEWEST_WORDS = 4;

// What may stand between two words, strongest first. The weaker ones also occur inside words.
const LINES = "\\n\\r\\v\\t\\u2028\\u2029";
const COMMAS = ",;，；、､";
const DOTS = "・･•●。｡/／|｜";

const QUOTES = ['""', "''", "“”", "‘’", "„“", "«»", "「」", "『』"];
const OPENING_QUOTES = QUOTES.map(([opening]) => opening).join("");
// Between quotes a separator is part of the word, and a doubled quote is a quote, as in CSV.
const QUOTED = QUOTES.map(([opening, closing]) => `${opening}(?:""|[^${closing}\\n])*${closing}`);
const AFTER_QUOTE = `(?= *(?:[${LINES}${COMMAS}${DOTS}${OPENING_QUOTES}]|$))`;

const CIRCLED_NUMBERS = "①-⑳㉑-㉟㊱-㊿❶-❿";
// The last two are the bullets that Word puts on the clipboard.
const BULLETS = `${CIRCLED_NUMBERS}・･•·‣◦⁃■-◿★☆※→⇒➢➤✓✔☐☑\\uf0a7\\uf0b7`;
// "- ", "● ", "1. ", "2)" or "(3)". A number that goes on, as in "1.5 litres", is a word's own.
const LIST_MARKER = `[-*+–—] +|[${BULLETS}]\\ufe0f? *|[(（]?[0-9０-９]+[.)．）](?![0-9０-９]) *`;
// "④" or "4、" begins an item wherever it stands, in a list that has several of them.
const NUMBERING = new RegExp(
  `[${CIRCLED_NUMBERS}]|(?<!\\S)[0-9０-９]{1,3}[、､，](?![0-9０-９])`,
  "g",
);
const STRAY_SEPARATORS = new RegExp(`^[ ${COMMAS}${DOTS}]+|[ ${COMMAS}${DOTS}]+$`, "g");
const CODE_FENCE = /^```\w*/gm;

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

/** Splits a list, using weaker separators only where it plainly needs them. @param {string} list */
function items(list) {
  const isNumbered = (list.match(NUMBERING)?.length ?? 0) > 1;
  const text = isNumbered ? list.replace(NUMBERING, "\n") : list;
  const byLines = split(text, LINES);
  const byCommas = split(text, LINES + COMMAS);
  const byDots = split(text, LINES + COMMAS + DOTS);

  // A few commas belong to their lines, as in "Paris, Texas". Many make the lines rows of a table.
  const hasManyCommas = byCommas.length > 1.5 * byLines.length;
  const words = byLines.length < FEWEST_WORDS || hasManyCommas ? byCommas : byLines;
  // Every word may have a dot, as in a list of names like "ハリー・ポッター", so it takes more of those.
  const hasManyDots = byDots.length > 2 * words.length;
  const hasLittleElse = words.length < FEWEST_WORDS && byDots.length >= 2 * byLines.length;
  return hasManyDots || hasLittleElse ? byDots : words;
}

/** @param {string} text @param {string} separators */
function split(text, separators) {
  const word = `(?<quoted>${QUOTED.join("|")})${AFTER_QUOTE}|(?<plain>[^${separators}]*)`;
  const item = new RegExp(` *(?:${LIST_MARKER})?(?:${word})`, "g");
  return Array.from(text.matchAll(item), ({ groups: { quoted, plain } = {} }) =>
    quoted ? quoted.slice(1, -1).replaceAll('""', '"') : plain.replace(STRAY_SEPARATORS, ""),
  ).filter(Boolean);
}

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
