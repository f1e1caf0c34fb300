import { playedFor } from "./absence.js";
import { board, hint } from "./board.js";
import { optionFields, options } from "./options.js";
import { builtInImage, picture } from "./pictures.js";
import { recap } from "./recap.js";
import { w } from "./words.js";

const COVER = ["lantern-fox", "sky-whale", "butterfly-door"];

/** @type {Drawing<Api["StellaView"]>} */
export default {
  cover: () => COVER.map((id) => picture({ description: "", emoji: null }, builtInImage(id))),
  optionFields,
  options,
  board,
  drawsLastMove: true,
  hint,
  playedFor,
  mover: (event) =>
    event.type === "selected" ? event.seat : event.type === "revealed" ? event.scout : undefined,
  endsRound: (event) => event.type === "round_scored",
  recap,
  reasons: () => [w.scoresAre],
  pauses: { counts_announced: 2400, revealed: 2400 },
};
