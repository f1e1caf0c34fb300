// Finds the game that a View is of.

import { games } from "../games/index.js";
import { objection } from "../server.js";
import { t } from "../words/index.js";

/** A server may referee a game that this page has no drawing for. @param {View} view */
export function gameOf({ game }) {
  if (!(game in games)) throw objection(t.unknownGame(game));
  return games[game];
}
