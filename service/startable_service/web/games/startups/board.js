// The card table: rivals across, the deck and market between, your own cards nearest.

import { h } from "../../ui/dom.js";
import { button, counted, spoken, who } from "../../ui/widgets.js";
import { card, cardBack, chips, crown, portfolio } from "./cards.js";
import { matchPoints } from "./recap.js";

export function board(table) {
  const { state, you } = table.view;
  // Play passes left, so rivals are listed in the order in which they follow you.
  const rivals = [...state.players.slice((you ?? -1) + 1), ...state.players.slice(0, you ?? 0)];
  return h(
    "div.stage.startups",
    h(
      "div.rivals",
      rivals.map((player) => investor(player, table.view)),
    ),
    middle(table),
    you !== null && h("div.own", investor(state.players[you], table.view), hand(table)),
  );
}

export function prompt({ view, event }) {
  if (view.state.phase === "take") {
    const moves = view.legal_actions.map(({ type }) =>
      type === "draw" ? "draw a card" : "take from the market",
    );
    return { title: `Your turn: ${[...new Set(moves)].join(", or ")}` };
  }
  return {
    title: "Now invest or discard a card",
    hint: view.state.taken
      ? `You took company ${view.state.taken}, so you cannot discard it.`
      : event?.text,
  };
}

export function flight({ type, seat, company, index, previous_seat }) {
  const shares = (owner) => `[data-investor="${owner}"] .shares[data-company="${company}"]`;
  const inHand = `[data-hand="${seat}"] :is([data-new] .card, .card-back:last-child)`;
  const fromHand = `[data-hand="${seat}"] :is(.card[data-company="${company}"], .card-back)`;
  const holder = `${shares(previous_seat)} .crown`;
  return {
    drew: { from: ".deck .card-back", to: inHand },
    took: { from: `.market > :nth-child(${index + 1}) .card`, to: inHand },
    invested: { from: fromHand, to: shares(seat) },
    discarded: { from: fromHand, to: ".market > :last-child .card" },
    anti_monopoly_moved: { from: holder, to: `${shares(seat)} .crown` },
  }[type];
}

function investor(player, view) {
  const { seat } = player;
  const { round, results } = view.state;
  const moving = view.waiting_on.includes(seat);
  const backs = Array.from({ length: player.hand_size }, () => cardBack());
  const label = `${counted(player.hand_size, "card")} in hand`;
  return h(
    "section.investor",
    {
      key: seat,
      "data-investor": seat,
      "data-moving": moving,
      "aria-label": view.seats[seat].name,
    },
    h(
      "header",
      who(view, seat),
      moving && spoken("to move"),
      round > 1 && h("span.points", counted(matchPoints(results, round - 1, seat), "pt")),
      seat !== view.you &&
        h("span.backs", { "data-hand": seat, role: "img", "aria-label": label }, backs),
      chips(player.chips),
    ),
    portfolio(player.portfolio, player.anti_monopoly),
  );
}

function middle(table) {
  const { state } = table.view;
  const taking = Boolean(table.legal({ type: "draw" }) ?? table.legal({ type: "take" }));
  return h(
    "section.middle",
    { "aria-label": "Deck and market", tabindex: -1, "data-focus": taking },
    h("div.deck", h("h2.label", "Deck"), deck(table, taking)),
    h(
      "div.stalls",
      h(
        "header",
        h("h2.label", "Market"),
        state.rounds > 1 && h("p.label", `Round ${state.round} of ${state.rounds}`),
      ),
      h(
        "div.market",
        state.market.map((offer, index) => stall(offer, index, table, taking)),
        state.market.length === 0 && h("p.empty", "Discarded cards land here"),
      ),
    ),
  );
}

function deck(table, taking) {
  const { deck_size, draw_cost } = table.view.state;
  const action = table.legal({ type: "draw" });
  const cost = draw_cost ? `pay ${draw_cost}` : "free";
  const caption = taking && !action ? `Needs ${counted(draw_cost, "chip")}` : `Draw · ${cost}`;
  return h(
    "button.pile",
    { disabled: !action, onclick: () => table.act(action) },
    h("span.caption", draw_cost !== null && caption),
    cardBack(h("b", deck_size), h("small", "left")),
  );
}

function stall(offer, index, table, taking) {
  const action = table.legal({ type: "take", index });
  const barred = taking && !action;
  return h(
    "button.pile",
    { disabled: !action, "data-barred": barred, onclick: () => table.act(action) },
    h("span.caption", action && "Take", barred && [crown(), "Barred"]),
    card(offer.company),
    offer.chips > 0 && chips(offer.chips),
  );
}

function hand(table) {
  const { view, event } = table;
  const playing = Boolean(table.legal({ type: "invest" }));
  const gained = event?.seat === view.you && ["drew", "took"].includes(event.type);
  const newest = gained ? view.state.hand.lastIndexOf(event.company) : -1;

  const move = (label, type, company) => {
    const action = table.legal({ type, company });
    const props = { disabled: !action, "data-primary": type === "invest" };
    return button(label, () => table.act(action), {
      ...props,
      "aria-label": `${label} ${company}`,
    });
  };
  const held = (company, index) =>
    h(
      "div.held",
      { "data-new": index === newest },
      card(company),
      h(
        "div.moves",
        playing && [move("Invest", "invest", company), move("Discard", "discard", company)],
      ),
    );
  return h(
    "section.hand",
    { "aria-label": "Your hand", "data-hand": view.you, tabindex: -1, "data-focus": playing },
    view.state.hand.map(held),
  );
}
