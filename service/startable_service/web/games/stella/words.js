import { counted } from "../../words/en.js";
import { translated } from "../../words/index.js";

/** @typedef {(value: number) => string} OfNumber */
/** @typedef {(first: number, second: number) => string} OfNumbers */
/** @typedef {(text: string) => string} OfText */

const en = {
  language: "Language of the clues",
  ownWords: "Your own words (optional)",
  ownWordsHelp: "Four or more, on separate lines or with commas between",
  fewWords: /** @type {OfNumbers} */ (least, count) =>
    `Give at least ${least} different words, or none. There ${count === 1 ? "is" : "are"} ${count} so far.`,
  manyWords: /** @type {OfNumber} */ (most) => `Give at most ${most} words.`,
  longWord: (/** @type {string} */ start, /** @type {number} */ most) =>
    `“${start}…” is too long. A word can have up to ${most} characters.`,

  players: "Players",
  pictures: "Pictures",
  closerLook: "Closer look",
  enlarge: /** @type {OfNumber} */ (number) => `Enlarge picture ${number}`,
  previous: "Previous picture",
  next: "Next picture",
  verbs: { mark: "Mark", unmark: "Unmark", reveal: "Reveal", look: "Look" },
  yourMark: " (marked)",
  holdToLook: "Hold a picture to enlarge it.",
  marked: /** @type {OfNumbers} */ (count, most) => `${count} marked, of up to ${most}.`,
  sentInTime: " They are sent if time runs out.",
  tooMany: /** @type {OfNumber} */ (most) => `You can mark up to ${most}. Unmark one first.`,
  results: { spark: "Spark", super_spark: "Super spark", fall: "Fall" },
  markedBy: /** @type {OfText} */ (names) => `, marked by ${names}`,
  ready: "✓ Ready",
  choosing: "Choosing…",
  marks: /** @type {OfNumber} */ (count) => counted(count, "mark"),
  scouting: "scouting",
  dark: "In the dark",
  fallen: "Fallen",

  everyonesMarks: /** @type {OfText} */ (word) => `Everyone's marks for “${word}”`,
  legend:
    "A picture shared with one other player earns 3, and with more, 2. " +
    "Reveal one that nobody shares and you fall: your other pictures then earn nothing.",
  penalty: /** @type {OfNumbers} */ (stars, lost) =>
    `${stars} − ${lost} for falling in the dark (1 for each picture that scored)`,
  inAll: /** @type {OfNumber} */ (total) => `${total} in all`,
  scoresAre: "These are the stars of all four rounds. Equal totals share a place.",
};

export const w = translated(en, {
  language: "お題の言語",
  ownWords: "自分で決めるお題（任意）",
  ownWordsHelp: "4つ以上を、改行か「、」で区切って",
  fewWords: (least, count) =>
    `お題は違うものを${least}つ以上入れるか、空にしてください。今は${count}つです。`,
  manyWords: (most) => `お題は${most}個までです。`,
  longWord: (start, most) => `「${start}…」は長すぎます。お題は${most}文字までです。`,

  players: "プレイヤー",
  pictures: "絵",
  closerLook: "拡大",
  enlarge: (number) => `${number}番の絵を拡大`,
  previous: "前の絵",
  next: "次の絵",
  verbs: { mark: "選ぶ", unmark: "外す", reveal: "発表", look: "見る" },
  yourMark: "（選んだ絵）",
  holdToLook: "絵は長押しで拡大できます。",
  marked: (count, most) => `${count}枚を選択中（${most}枚まで）。`,
  sentInTime: "時間切れの前に自動で送ります。",
  tooMany: (most) => `選べるのは${most}枚までです。先に1枚外してください。`,
  results: { spark: "輝き星", super_spark: "煌めき星", fall: "流れ星" },
  markedBy: (names) => `。選んだ人：${names}`,
  ready: "✓ 決定済み",
  choosing: "選択中…",
  marks: (count) => `${count}枚`,
  scouting: "導き手",
  dark: "消灯",
  fallen: "流れ星",

  everyonesMarks: (word) => `「${word}」でみんなが選んだ絵`,
  legend:
    "同じ絵を選んだ人がほかに1人なら煌めき星で3点、2人以上なら輝き星で2点。" +
    "誰とも合わない絵を発表すると流れ星になり、残りの絵は0点です。",
  penalty: (stars, lost) => `${stars} − 消灯中の流れ星で${lost}（得点した絵1枚につき1）`,
  inAll: (total) => `合計 ${total}`,
  scoresAre: "数字は4ラウンドで集めた星の合計です。同点なら同じ順位です。",
});
