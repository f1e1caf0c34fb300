import { counted } from "../../words/en.js";
import { translated } from "../../words/index.js";

/** @typedef {(value: number) => string} OfNumber */
/** @typedef {(first: number, second: number) => string} OfNumbers */
/** @typedef {(name: string) => string} OfName */
/** @typedef {(name: string, value: number) => string} OfNameAndNumber */

const en = {
  length: "Length",
  lengths: { 1: "One round", 4: "Match of four" },
  company: /** @type {OfNumber} */ (company) => `Company ${company}`,
  chips: /** @type {OfNumber} */ (count) => counted(count, "chip"),
  crown: "Anti-monopoly chip",
  shares: /** @type {OfNumbers} */ (company, count) => `${count} of company ${company}`,
  crowned: ", with its anti-monopoly chip",
  inHand: /** @type {OfNumber} */ (count) => `${counted(count, "card")} in hand`,
  toMove: "to move",
  points: /** @type {OfNumber} */ (points) => counted(points, "pt"),
  middle: "Deck and market",
  deck: "Deck",
  left: "left",
  market: "Market",
  emptyMarket: "Discarded cards land here",
  draw: /** @type {OfNumber} */ (cost) => (cost ? `Draw · pay ${cost}` : "Draw · free"),
  needs: /** @type {OfNumber} */ (cost) => `Needs ${counted(cost, "chip")}`,
  take: "Take",
  barred: "Barred",
  hand: "Hand",
  invest: "Invest",
  discard: "Discard",
  justTaken: /** @type {OfNumber} */ (company) =>
    `You took company ${company}, so you cannot discard it.`,

  stalled: "Play stalled, so the round was scored as it stood.",
  holdings: "Holdings, hands included",
  sum: (/** @type {number} */ held, /** @type {number} */ paid, /** @type {number} */ received) =>
    `${held} held − ${paid} paid + ${received} received × 3`,
  matchPoints: /** @type {OfNameAndNumber} */ (gain, total) => `Match points ${gain}, now ${total}`,
  equalScores:
    "Of equal scores, the one with more chips received ranks higher, then the later turn.",
  tieBreaks: {
    chips_received: /** @type {OfName} */ (name) =>
      `The top scores are equal, and ${name} received more chips.`,
    latest_turn: /** @type {OfName} */ (name) =>
      `The top scores and chips received are equal, and ${name} had the later turn.`,
  },
  payouts: "Who paid whom",
  gets: /** @type {OfNameAndNumber} */ (name, chips) => `${name} gets ${counted(chips, "chip")}`,
  pays: /** @type {OfNameAndNumber} */ (name, chips) => `${name} pays ${chips}`,
  nobodyPays: "Nobody pays",
  unheld: "Nobody holds any",
  soleHolder: /** @type {OfName} */ (name) => `Only ${name} holds any`,
  tied: /** @type {OfName} */ (names) => `${names} tie for the most`,
  scoresAre: "A chip that you kept scores 1, and one that you were paid scores 3.",
  totalsAre:
    "These are match points: each round gives +2 for first, +1 for second and −1 for last.",
  equalPoints: "Equal points rank by rounds won, then by second places, then by the last round.",
  matchTieBreaks: {
    firsts: /** @type {OfName} */ (name) => `The points are equal, and ${name} won more rounds.`,
    seconds: /** @type {OfName} */ (name) =>
      `Points and wins are equal, and ${name} came second more often.`,
    last_round: /** @type {OfName} */ (name) =>
      `Points, wins and second places are equal, and ${name} did better in the last round.`,
  },
};

export const w = translated(en, {
  length: "ラウンド数",
  lengths: { 1: "1ラウンド", 4: "4ラウンド戦" },
  company: (company) => `${company}の会社`,
  chips: (count) => `チップ${count}枚`,
  crown: "独禁チップ",
  shares: (company, count) => `${company}の会社が${count}枚`,
  crowned: "（独禁チップあり）",
  inHand: (count) => `手札${count}枚`,
  toMove: "手番",
  points: (points) => `${points}pt`,
  middle: "山札とマーケット",
  deck: "山札",
  left: "枚",
  market: "マーケット",
  emptyMarket: "流したカードがここに並びます",
  draw: (cost) => (cost ? `${cost}枚払って引く` : "無料で引く"),
  needs: (cost) => `チップ${cost}枚必要`,
  take: "取る",
  barred: "独禁",
  hand: "手札",
  invest: "投資",
  discard: "流す",
  justTaken: (company) => `${company}は今取ったので、流せません。`,

  stalled: "ゲームが進まなくなったため、その時点で決算しました。",
  holdings: "持ち株（手札を含む）",
  sum: (held, paid, received) => `手持ち${held} − 支払い${paid} + 受け取り${received} × 3`,
  matchPoints: (gain, total) => `ポイント ${gain}（合計 ${total}）`,
  equalScores: "同点のときは、受け取ったチップが多い人、それも同じなら手番が後だった人が上位です。",
  tieBreaks: {
    chips_received: (name) => `最高点が並びましたが、受け取ったチップが多い${name}が1位です。`,
    latest_turn: (name) =>
      `最高点も受け取ったチップも並びましたが、手番が後だった${name}が1位です。`,
  },
  payouts: "会社ごとの支払い",
  gets: (name, chips) => `${name}が${chips}枚受け取り`,
  pays: (name, chips) => `${name}から${chips}枚`,
  nobodyPays: "支払いなし",
  unheld: "誰も持っていません",
  soleHolder: (name) => `持っているのは${name}だけです`,
  tied: (names) => `${names}が最多で並んでいます`,
  scoresAre: "手元に残ったチップは1枚1点、受け取ったチップは1枚3点です。",
  totalsAre: "数字はポイントの合計です。ラウンドごとに1位は+2、2位は+1、最下位は−1です。",
  equalPoints: "同じポイントのときは、1位の回数、2位の回数、最終ラウンドの順位の順に比べます。",
  matchTieBreaks: {
    firsts: (name) => `ポイントが並びましたが、1位の回数が多い${name}の勝ちです。`,
    seconds: (name) => `ポイントも1位の回数も並びましたが、2位の回数が多い${name}の勝ちです。`,
    last_round: (name) =>
      `ポイントも1位・2位の回数も並びましたが、最終ラウンドで上位の${name}の勝ちです。`,
  },
});
