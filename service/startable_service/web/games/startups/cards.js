// The pieces. A company has a number and an emblem as well as a colour.

import { h } from "../../ui/dom.js";
import { icon, spoken } from "../../ui/widgets.js";
import { w } from "./words.js";

/** @type {Record<number, string>} */
const EMBLEMS = {
  5: "M12 21v-9M12 14C6 14 4 10 4 6c5 0 8 2 8 8M12 11c0-5 3-8 8-8 0 5-3 8-8 8M8 21h8", // sprout
  6: "M14 2 5 14h6l-1 8 9-12h-6z", // bolt
  7: "M11 3v13H3zM14 7l6 9h-6zM4 19h16l-2 3H6z", // sails
  8: "M7 4h10l5 6-10 11L2 10zM2 10h20M10 4l-2 6 4 11 4-11-2-6", // gem
  9: "M4 10h13v5a6 6 0 0 1-6 6h-1a6 6 0 0 1-6-6zM17 11h1a3 3 0 0 1 0 6h-1M8 3v4M13 3v4", // cup
  10: "M12 2c4 3 5 9 3 15H9C7 11 8 5 12 2M8 12l-4 4v3l5-2M16 12l4 4v3l-5-2M12 8v2", // rocket
};
const CROWN = "M4 18 3 7l5 4 4-7 4 7 5-4-1 11z";

export const COMPANIES = Object.keys(EMBLEMS).map(Number);

/** @param {number} company */
export const card = (company) =>
  h(
    "span.card",
    { "data-company": company, role: "img", "aria-label": w.company(company) },
    h("b", company),
    icon(EMBLEMS[company]),
    h("b", company),
  );

/** @param {Child[]} content */
export const cardBack = (...content) => h("span.card-back", content);

export const crown = () => h("span.crown", { title: w.crown }, icon(CROWN));

/**
 * The count is the key, so a new count makes a new element, whose animation draws the eye.
 * @param {number} count
 */
export const chips = (count) =>
  h("span.chips", { key: count }, h("b", { "aria-hidden": true }, count), spoken(w.chips(count)));

/** @param {number[]} cards @param {number} company */
export const countOf = (cards, company) => cards.filter((each) => each === company).length;

/**
 * A column for each company, so that holdings line up from one player to the next.
 * @param {number[]} cards @param {number[]} crowns
 */
export function portfolio(cards, crowns = []) {
  const stacks = COMPANIES.map((company) => {
    const count = countOf(cards, company);
    const crowned = crowns.includes(company);
    if (!count) return h("span.slot", { "aria-hidden": true }, company);
    return h(
      "span.shares",
      {
        key: company,
        "data-company": company,
        "data-many": count > 1,
        role: "img",
        "aria-label": w.shares(company, count) + (crowned ? w.crowned : ""),
      },
      h("b", company),
      h("span.count", crowned ? crown() : "×", h("span", count)),
    );
  });
  return h("div.portfolio", stacks);
}
