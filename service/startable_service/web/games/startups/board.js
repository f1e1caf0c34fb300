// Startups' board: the rivals at the top, the deck and market below them, and then your own cards.

import { h } from "../../ui/dom.js";
import { nameOf, who } from "../../ui/people.js";
import { button, spoken } from "../../ui/widgets.js";
import { t } from "../../words/index.js";
import { card, cardBack, chips, crown, portfolio } from "./cards.js";
import { matchPoints } from "./recap.js";
import { w } from "./words.js";

/** @typedef {Api["StartupsTable"]} State */

/** @param {Startups} scene */
export function board(scene) {
  const { state, you } = scene.view;
  if (!state) return null;
  const investors = state.players.map((player) => investor(player, state, scene));
  return h(
    "main.stage.board.startups",
    // Play passes left, so rivals are listed in the order in which they follow you.
    h("div.rivals", investors.slice((you ?? -1) + 1), investors.slice(0, you ?? 0)),
    h(
      "div.near",
      middle(state, scene),
      h(
        "div.own",
        you !== null && [investors[you], hand(state.hand ?? [], scene)],
        h("p.legend", crown(), w.crownMeans),
      ),
    ),
  );
}

/** The piece that an event moves, and from where to where. @param {Api["StartupsEvent"]} event */
export function flight(event) {
  if (!("company" in event)) return;
  const company = `[data-company="${event.company}"]`;
  /** @param {number | null} seat */
  const shares = (seat) => `[data-investor="${seat}"] .shares${company}`;
  const hand = `[data-hand="${event.seat}"]`;
  // A small screen has no room for a rival's hand, so their chips stand in for it.
  const hidden = [`${hand} .card-back:last-child`, `[data-investor="${event.seat}"] .chips`];
  const gained = [`${hand} [data-new] .card`, hidden[0]];
  const played = [`${hand} .card${company}`, ...hidden];
  switch (event.type) {
    case "drew":
      return { from: [".deck .card-back"], to: gained };
    case "took":
      return { from: [`.market > :nth-child(${event.index + 1}) .card`], to: gained };
    case "invested":
      return { from: played, to: [shares(event.seat)] };
    case "discarded":
      return { from: played, to: [".market > :last-child .card"] };
    case "anti_monopoly_moved":
      return {
        from: [`${shares(event.previous_seat)} .crown`],
        to: [`${shares(event.seat)} .crown`],
      };
  }
}

/** @param {Api["StartupsPlayer"]} player @param {State} state @param {Startups} scene */
function investor(player, { round, results }, scene) {
  const { view } = scene;
  const { seat, hand_size } = player;
  const moving = view.waiting_on.includes(seat);
  const backs = h(
    "span.backs",
    { "data-hand": seat, role: "img", "aria-label": w.inHand(hand_size) },
    Array.from({ length: hand_size }, () => cardBack()),
  );
  return h(
    "section.investor",
    { key: seat, "data-investor": seat, "data-moving": moving, "aria-label": nameOf(view, seat) },
    h(
      "header",
      who(scene, seat),
      moving && spoken(w.toMove),
      round > 1 && h("span.points", w.points(matchPoints(results, round - 1, seat))),
      seat !== view.you && backs,
      chips(player.chips),
    ),
    portfolio(player.portfolio, player.anti_monopoly),
  );
}

/** @param {State} state @param {Startups} scene */
function middle({ round, rounds, market, deck_size, draw_cost }, scene) {
  const draw = scene.move({ type: "draw" });
  const taking = Boolean(draw ?? scene.move({ type: "take" }));
  const deck = pile(
    draw,
    taking && (draw ? w.draw : w.needs)(draw_cost ?? 0),
    cardBack(h("b", deck_size), h("small", w.left)),
  );
  const offers = market.map((offer, index) => {
    const take = scene.move({ type: "take", index });
    const barred = taking && !take;
    const pieces = [card(offer.company), offer.chips > 0 && chips(offer.chips), barred && crown()];
    return pile(take, taking && (barred ? w.barred : w.take), pieces);
  });
  return h(
    "section.middle",
    { "aria-label": w.middle, tabindex: -1, "data-focus": taking },
    h("div.deck", h("h2.label", w.deck), deck),
    h(
      "div.offers",
      h("header", h("h2.label", w.market), rounds > 1 && h("p.label", t.roundOf(round, rounds))),
      h("div.market", offers.length ? offers : h("p.empty", w.emptyMarket)),
    ),
  );
}

/** @param {ReturnType<Startups["move"]>} move @param {Child} caption @param {Child[]} pieces */
const pile = (move, caption, ...pieces) =>
  h(
    "button.pile",
    { disabled: !move, "aria-label": move?.label, onclick: () => move?.make() },
    h("span.caption", caption),
    pieces,
  );

/** @param {number[]} cards @param {Startups} scene */
function hand(cards, scene) {
  const { you } = scene.view;
  const playing = Boolean(scene.move({ type: "invest" }));
  const event = scene.log.at(-1);
  const gained = (event?.type === "drew" || event?.type === "took") && event.seat === you;
  const newest = gained ? cards.lastIndexOf(event.company ?? 0) : -1;

  /** @param {"invest" | "discard"} type @param {number} company */
  function offer(type, company) {
    const move = scene.move({ type, company });
    const props = { disabled: !move, "data-primary": type === "invest", "aria-label": move?.label };
    return button(w[type], () => move?.make(), props);
  }
  return h(
    "section.hand",
    { "aria-label": w.hand, "data-hand": you, tabindex: -1, "data-focus": playing },
    cards.map((company, index) =>
      h(
        "div.held",
        { "data-new": index === newest },
        card(company),
        h("div.moves", playing && [offer("invest", company), offer("discard", company)]),
      ),
    ),
  );
}
