import { counted } from "../../words/en.js";
import { translated } from "../../words/index.js";

/** @typedef {(value: number) => string} OfNumber */
/** @typedef {(first: number, second: number) => string} OfNumbers */
/** @typedef {(name: string) => string} OfName */
/** @typedef {(name: string, value: number) => string} OfNameAndNumber */
/** @typedef {(first: string, second: string, value: number) => string} OfNamesAndNumber */

const en = {
  length: "Length",
  lengths: { 1: "One round", 4: "Match of four" },
  company: /** @type {OfNumber} */ (company) => `Company ${company}`,
  chips: /** @type {OfNumber} */ (count) => counted(count, "chip"),
  crown: "Anti-monopoly chip",
  crownMeans:
    "The anti-monopoly chip goes to whoever leads a company. " +
    "They cannot take its market cards, and pay nothing onto them.",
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
  tie: /** @type {OfNamesAndNumber} */ (higher, lower, score) =>
    `${higher} and ${lower} both have ${score}. `,
  tieBreaks: {
    chips_received: /** @type {OfName} */ (name) =>
      `${name} received more chips from other players, and so ranks higher.`,
    latest_turn: /** @type {OfName} */ (name) =>
      `They received equally many chips, so ${name} ranks higher for having played more recently.`,
    firsts: /** @type {OfName} */ (name) => `${name} won more rounds, and so ranks higher.`,
    seconds: /** @type {OfName} */ (name) =>
      `They won equally often, so ${name} ranks higher for coming second more often.`,
    last_round: /** @type {OfName} */ (name) =>
      `They came first and second equally often, so ${name} ranks higher for a better last round.`,
  },
  payouts: "Who paid whom",
  gets: /** @type {OfNameAndNumber} */ (name, chips) => `${name} gets ${counted(chips, "chip")}`,
  pays: /** @type {OfNameAndNumber} */ (name, chips) => `${name} pays ${chips}`,
  nobodyPays: "Nobody pays",
  unheld: "Nobody holds any",
  soleHolder: /** @type {OfName} */ (name) => `Only ${name} holds any`,
  tied: /** @type {OfName} */ (names) => `${names} tie for the most cards`,
  scoresAre: "A chip that you kept scores 1, and one that you were paid scores 3.",
  totalsAre:
    "These are match points: each round gives +2 for first, +1 for second and −1 for last.",
};

export const w = translated(en, {
  length: "ラウンド数",
  lengths: { 1: "1ラウンド", 4: "4ラウンド戦" },
  company: (company) => `${company}の会社`,
  chips: (count) => `チップ${count}枚`,
  crown: "独禁チップ",
  crownMeans:
    "独禁チップは最多投資者の印です。その会社のカードは取れませんが、チップも置かずに済みます。",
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
  tie: (higher, lower, score) => `${higher}と${lower}は、どちらも${score}点です。`,
  tieBreaks: {
    chips_received: (name) => `ほかの人から受け取ったチップが多い${name}が上位です。`,
    latest_turn: (name) => `受け取ったチップも同数なので、最後の手番が後だった${name}が上位です。`,
    firsts: (name) => `1位の回数が多い${name}が上位です。`,
    seconds: (name) => `1位の回数も同じなので、2位の回数が多い${name}が上位です。`,
    last_round: (name) => `1位と2位の回数も同じなので、最終ラウンドで上だった${name}が上位です。`,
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
});
