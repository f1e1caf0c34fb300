// The games that this page can draw. `Drawing`, in types.d.ts, says what each must have.

import { server } from "../server.js";
import { language } from "../words/index.js";
import startups from "./startups/index.js";
import stella from "./stella/index.js";

/** @type {Record<string, Drawing<any>>} */
const DRAWINGS = { startups, stella };

/** @type {Record<string, Game>} */
export const games = {};
let describedIn = "";

/** Fills `games`, with their names and rules in the page's language. */
export async function describeGames() {
  const wanted = language();
  if (describedIn === wanted) return;
  /** @type {Api["Games"]} */
  const answer = await server().request("GET", "games");
  if (wanted !== language()) return;
  for (const info of answer.games) {
    if (info.id in DRAWINGS) games[info.id] = { ...DRAWINGS[info.id], ...info };
  }
  describedIn = wanted;
}
