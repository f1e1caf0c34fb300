// The games that this page can draw. None of them holds rules: moves come from the View.
//
// Each has:
//   cover()                    a picture for the first screen
//   howToPlay                  a list of [title, text]
//   optionFields()             its part of the set-up form
//   options(formData)          those fields as the API's `options`
//   board(table)               the game in play
//   prompt(table)              {title, hint?, controls?} for a player who must move
//   recap(result, table)       how a round was scored
//   after(state, event, view)  the state to show once an event has happened
//   pauses                     for how many milliseconds to show each type of event
//   flight(event)              optional: which piece travels, and from where

import startups from "./startups/index.js";
import stella from "./stella/index.js";

export const games = { startups, stella };
