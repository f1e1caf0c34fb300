import { counted } from "../../words/en.js";
import { translated } from "../../words/index.js";

/** @typedef {(value: number) => string} OfNumber */
/** @typedef {(first: number, second: number) => string} OfNumbers */
/** @typedef {(text: string) => string} OfText */
/** @typedef {(round: number, marked: string, revealed: string) => string} OfBotMoves */

const en = {
  deck: "Pictures",
  deckOf: (/** @type {string} */ name, /** @type {number} */ size) => `${name} (${size} pictures)`,
  deckPreview: "Some of the deck's pictures",
  language: "Language of the clues",
  ownWords: "Your own words (optional)",
  ownWordsHelp: "Four or more, on separate lines or with commas between",
  wordsRead: /** @type {OfNumber} */ (count) =>
    `${count} words. Tap one to leave it out. If one was split by mistake, put it in quotes.`,
  wordsAsRead: "Your words, as they were read",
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
  holdToLook: " Hold a picture to enlarge it.",
  marked: /** @type {OfNumbers} */ (count, most) => `${count} marked, of up to ${most}.`,
  darkRisk: "Marking the most puts you in the dark, where a fall costs stars.",
  sentInTime: " If time runs out, this page sends them.",
  locked: "Your marks are being sent, and cannot be changed.",
  tooMany: /** @type {OfNumber} */ (most) => `You can mark up to ${most}. Unmark one first.`,
  results: { spark: "Spark", super_spark: "Super spark", fall: "Fall" },
  markedBy: /** @type {OfText} */ (names) => `, marked by ${names}`,
  ready: "✓ Ready",
  choosing: "Choosing…",
  marks: /** @type {OfNumber} */ (count) => counted(count, "mark"),
  scouting: "scouting",
  dark: "In the dark",
  fallen: "Fallen",

  numbered: (/** @type {string} */ numbers, /** @type {number} */ count) =>
    `${count === 1 ? "picture" : "pictures"} ${numbers}`,
  sentForYou: (/** @type {number} */ round, /** @type {string} */ pictures) =>
    `Your time ran out in round ${round}, so what you had marked was sent: ${pictures}.`,
  botPlayed: /** @type {OfBotMoves} */ (round, marked, revealed) => {
    const moves = [marked && `marked ${marked}`, revealed && `revealed ${revealed}`];
    return `Your time ran out in round ${round}, so a bot ${moves.filter(Boolean).join(", then ")}.`;
  },
  earlierMoves: /** @type {OfNumber} */ (count) =>
    ` It also made ${counted(count, "move")} for you before that round.`,

  everyonesMarks: /** @type {OfText} */ (word) => `Everyone's marks for “${word}”`,
  legend:
    "A picture earns 3 stars if one other player marked it, and 2 if more did. If you reveal one " +
    "that nobody else marked, you fall, and earn no more in that round. Whoever alone marked the " +
    "most is in the dark, where a fall also costs 1 star for each picture that scored.",
  penalty: /** @type {OfNumbers} */ (stars, lost) =>
    `${stars} − ${lost} for falling in the dark (1 for each picture that scored)`,
  inAll: /** @type {OfNumber} */ (total) => `${total} in all`,
  scoresAre: "These are the stars of all four rounds. Equal totals share a place.",
};

export const w = translated(en, {
  deck: "使う絵",
  deckOf: (name, size) => `${name}（${size}枚）`,
  deckPreview: "このデッキの絵の例",
  language: "お題の言語",
  ownWords: "自分で決めるお題（任意）",
  ownWordsHelp: "4つ以上を、改行か「、」で区切って",
  wordsRead: (count) =>
    `お題は${count}個です。タップすると外せます。途中で切れたお題は「」で囲んでください。`,
  wordsAsRead: "読み取ったお題",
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
  darkRisk: "いちばん多く選ぶと消灯し、流れ星で星が減ります。",
  sentInTime: "このページを開いていれば、時間切れの前に送ります。",
  locked: "送信中のため、選んだ絵は変えられません。",
  tooMany: (most) => `選べるのは${most}枚までです。先に1枚外してください。`,
  results: { spark: "輝き星", super_spark: "煌めき星", fall: "流れ星" },
  markedBy: (names) => `。選んだ人：${names}`,
  ready: "✓ 決定済み",
  choosing: "選択中…",
  marks: (count) => `${count}枚`,
  scouting: "導き手",
  dark: "消灯",
  fallen: "流れ星",

  numbered: (numbers) => `${numbers}番の絵`,
  sentForYou: (round, pictures) =>
    `第${round}ラウンドで時間切れになったため、選んでいた${pictures}を送りました。`,
  botPlayed: (round, marked, revealed) => {
    const moves = [marked && `${marked}を選択`, revealed && `${revealed}を発表`];
    return `第${round}ラウンドで時間切れになったため、ボットが${moves.filter(Boolean).join("し、")}しました。`;
  },
  earlierMoves: (count) => `それより前のラウンドでも、${count}回代わりに操作しました。`,

  everyonesMarks: (word) => `「${word}」でみんなが選んだ絵`,
  legend:
    "同じ絵を選んだ人がほかに1人なら煌めき星で3点、2人以上なら輝き星で2点。" +
    "誰とも合わない絵を発表すると流れ星になり、そのラウンドではもう星が増えません。" +
    "1人だけいちばん多く選んだ人は消灯し、流れ星になると、得点した絵1枚につき1点を失います。",
  penalty: (stars, lost) => `${stars} − 消灯中の流れ星で${lost}（得点した絵1枚につき1）`,
  inAll: (total) => `合計 ${total}`,
  scoresAre: "数字は4ラウンドで集めた星の合計です。同点なら同じ順位です。",
});
