// Finds the game that a View is of.

import { Problem } from "../client/api.js";
import { games } from "../games/index.js";
import { t } from "../words/index.js";

/** A server may referee a game that this page has no drawing for. @param {View} view */
export function gameOf({ game }) {
  if (!(game in games)) throw new Problem("unknown_game", t.unknownGame(game));
  return games[game];
}
