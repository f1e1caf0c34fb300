// A round's reckoning: what everyone held, and who paid whom.

import { h } from "../../ui/dom.js";
import { counted, listed, signed, spoken, who } from "../../ui/widgets.js";
import { COMPANIES, card, portfolio } from "./cards.js";

export function recap(result, { view }) {
  return h(
    "div.recap",
    result.stalled && h("p.quiet", "Play stalled, so the round was scored as it stood."),
    h("h3.label", "Holdings, hands included"),
    h(
      "ol.holdings",
      result.ranking.map((seat) => holder(seat, result, view)),
    ),
    h("h3.label", "Who paid whom · a chip received scores 3"),
    h(
      "ul.payouts",
      COMPANIES.map((company) => payout(company, result, view)),
    ),
  );
}

/** A seat's points in a match, after this many rounds. */
export const matchPoints = (results, rounds, seat) =>
  results.slice(0, rounds).reduce((sum, { points }) => sum + points[seat], 0);

function holder(seat, { round, holdings, payments, scores, points }, view) {
  const total = (role) =>
    payments.filter((each) => each[role] === seat).reduce((sum, each) => sum + each.chips, 0);
  const flow = `Paid ${total("payer")}, received ${total("payee")}`;
  const match =
    points &&
    `Match points ${signed(points[seat])}, now ${matchPoints(view.state.results, round, seat)}`;
  return h(
    "li",
    h("div", who(view, seat), h("small.quiet", flow), match && h("small.quiet", match)),
    portfolio(holdings[seat]),
    h("strong.score", spoken("Score "), scores[seat]),
  );
}

function payout(company, result, { seats }) {
  const payments = result.payments.filter((payment) => payment.company === company);
  const total = payments.reduce((sum, payment) => sum + payment.chips, 0);
  const payers = listed(payments.map(({ payer, chips }) => `${seats[payer].name} pays ${chips}`));
  return h(
    "li",
    card(company),
    payments.length
      ? h(
          "p",
          h("b", `${seats[payments[0].payee].name} gets ${counted(total, "chip")}`),
          h("small.quiet", payers),
        )
      : h("p.quiet", "Nobody pays"),
  );
}
