// The choice of a bot, in a player's words.

import { t } from "../words/index.js";

/**
 * A game's bots, weakest first, as a select's choices. One that this page has no words for comes
 * last, under the server's name for it.
 * @param {Game} game @returns {[string, string][]}
 */
export function botChoices({ bots }) {
  const known = Object.keys(t.bots).filter((bot) => bots.includes(bot));
  return [...new Set([...known, ...bots])].map((bot) => [bot, t.bots[bot] ?? bot]);
}
