import { field, select } from "../../ui/widgets.js";
import { board, flight } from "./board.js";
import { card } from "./cards.js";
import { reasons, recap } from "./recap.js";
import { w } from "./words.js";

const MOVES = ["drew", "took", "invested", "discarded"];

/** @type {Drawing<Api["StartupsView"]>} */
export default {
  cover: () => [5, 8, 10].map(card),
  optionFields: () => field(w.length, select({ name: "rounds" }, Object.entries(w.lengths))),
  options: (fields) => ({ rounds: fields.get("rounds") === "4" ? 4 : 1 }),
  board,
  hint: ({ view: { state, legal_actions } }) =>
    state?.taken && legal_actions.length ? w.justTaken(state.taken) : undefined,
  mover: (event) => ("seat" in event && MOVES.includes(event.type) ? event.seat : undefined),
  endsRound: (event) => event.type === "round_scored",
  recap,
  reasons,
  pauses: {
    round_started: 900,
    drew: 750,
    took: 950,
    invested: 950,
    discarded: 950,
    anti_monopoly_moved: 1600,
  },
  flight,
};
