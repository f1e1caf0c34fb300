// Remembers which games were dealt a moment ago, so that their opening moves are played out. Any
// other visit, a reload included, starts at the present.

import { links } from "../ui/links.js";

const justDealt = new Set();

/** The link to a table whose opening moves should be played out. @param {string} id */
export function watchFromStart(id) {
  justDealt.add(id);
  return links.table(id);
}

/** Whether this visit follows such a link. It is true only once. @param {string} id */
export const startsAtTheDeal = (id) => justDealt.delete(id);
