// A round's recap: what everyone held, who paid whom, and how each score adds up.

import { h } from "../../ui/dom.js";
import { nameOf, namesOf, who } from "../../ui/people.js";
import { signed, sum } from "../../ui/widgets.js";
import { t } from "../../words/index.js";
import { COMPANIES, card, countOf, portfolio } from "./cards.js";
import { matchTies, roundTies } from "./ties.js";
import { w } from "./words.js";

/** @typedef {Api["StartupsResult"]} Result */

/** @param {number} round @param {Startups} scene */
export function recap(round, scene) {
  const { view } = scene;
  const results = view.state?.results ?? [];
  const result = results[round - 1];
  if (!result) return null;
  const { ranking, stalled } = result;
  return h(
    "div.recap",
    stalled && h("p.quiet", w.stalled),
    h("h3.label", w.holdings),
    h(
      "ol.holdings",
      ranking.map((seat) => holder(seat, result, results, scene)),
    ),
    // A game of one round tells its ties beside the final standings instead.
    result.points && roundTies(result, view).map((tie) => h("p.aside", tie)),
    h("h3.label", w.payouts),
    h(
      "ul.payouts",
      COMPANIES.map((company) => h("li", card(company), payout(company, result, view))),
    ),
  );
}

/** @param {Api["StartupsView"]} view */
export function reasons(view) {
  if (!view.state || !view.outcome) return [];
  const { rounds, results } = view.state;
  if (rounds === 1) return [...roundTies(results[0], view), w.scoresAre];
  return [...matchTies(results, view.outcome, view), w.totalsAre];
}

/**
 * A seat's points in a match, after this many rounds.
 * @param {Result[]} results @param {number} rounds @param {number} seat
 */
export const matchPoints = (results, rounds, seat) =>
  sum(results.slice(0, rounds).map(({ points }) => points?.[seat] ?? 0));

/** @param {number} seat @param {Result} result @param {Result[]} results @param {Startups} scene */
function holder(seat, { round, chips = [], holdings, payments, scores, points }, results, scene) {
  /** @param {"payer" | "payee"} role */
  const total = (role) => sum(payments.map((each) => (each[role] === seat ? each.chips : 0)));
  const match = points && w.matchPoints(signed(points[seat]), matchPoints(results, round, seat));
  return h(
    "li",
    h("div", who(scene, seat), match && h("small.quiet", match)),
    portfolio(holdings[seat]),
    h("strong.score", scores[seat]),
    h("small.sum", `${w.sum(chips[seat], total("payer"), total("payee"))} = ${scores[seat]}`),
  );
}

/** @param {number} company @param {Result} result @param {View} view */
function payout(company, result, view) {
  const payments = result.payments.filter((payment) => payment.company === company);
  if (payments.length) {
    const total = sum(payments.map(({ chips }) => chips));
    const payers = payments.map(({ payer, chips }) => w.pays(nameOf(view, payer), chips));
    return h(
      "p",
      h("b", w.gets(nameOf(view, payments[0].payee), total)),
      h("small.quiet", t.list(payers)),
    );
  }
  const counts = result.holdings.map((cards) => countOf(cards, company));
  const most = Math.max(...counts);
  const leaders = counts.flatMap((count, seat) => (count === most ? seat : []));
  const why = (leaders.length > 1 ? w.tied : w.soleHolder)(namesOf(view, leaders));
  return h("p.quiet", w.nobodyPays, h("small", most ? why : w.unheld));
}
