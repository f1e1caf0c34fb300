// Players' names and markers.

import { t } from "../words/index.js";
import { h } from "./dom.js";

const graphemes = new Intl.Segmenter();
const NARROW = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]/u;

/** @param {View} view @param {number} seat */
export const nameOf = (view, seat) => view.seats[seat].label ?? t.openSeat;

/** @param {View} view */
export const isYourTurn = ({ you, waiting_on }) => you !== null && waiting_on.includes(you);

/** @param {View} view @param {number[]} seats */
export const namesOf = (view, seats) => t.list(seats.map((seat) => nameOf(view, seat)));

/**
 * The letters on each seat's marker, all different. Aya is A, Bot 2 beside Bot 3 is B2, and
 * お母さん beside お父さん is 母.
 */
function markers(/** @type {View} */ { seats }) {
  const names = seats.map(({ label }) => {
    const letters = (label ?? "").toUpperCase().replace(/[\s\p{P}]/gu, "");
    return Array.from(graphemes.segment(letters), ({ segment }) => segment);
  });
  const marks = names.map((name, seat) => {
    const [initial = String(seat + 1)] = name;
    const alike = names.filter((other) => other !== name && other[0] === initial);
    if (!alike.length) return initial;
    const own = name.find((letter, at) => alike.every((other) => other[at] !== letter)) ?? "";
    return NARROW.test(initial) ? initial + own.toLowerCase() : own || initial;
  });
  return new Set(marks).size === seats.length ? marks : seats.map(({ seat }) => seat + 1);
}

/** @param {View} view @param {number} seat */
export const avatar = (view, seat) =>
  h(
    "span.avatar",
    { "data-seat": seat, "aria-hidden": true, translate: "no" },
    markers(view)[seat],
  );

/** @param {{view: View, me: number | null}} scene @param {number} seat */
export const who = ({ view, me }, seat) =>
  h(
    "span.who",
    avatar(view, seat),
    h("bdi.name", { title: nameOf(view, seat), translate: "no" }, nameOf(view, seat)),
    seat === me && h("span.tag", t.you),
    view.seats[seat].bot && h("span.tag.bot", t.bot),
  );
