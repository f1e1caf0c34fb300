// The server that this page came from, and its refusals in a player's words.

import { Problem, Startable } from "./client.js";
import { language, t } from "./words/index.js";

/** One client for each language. @type {Record<string, Startable>} */
const clients = {};

/** The address is relative to the page, which may be under a prefix. */
export function server() {
  clients[language()] ??= new Startable(new URL(".", document.baseURI), { language: language() });
  return clients[language()];
}

/** Milliseconds until a moment on the server's clock, by which deadlines are set. */
export const timeUntil = (/** @type {string} */ moment) => server().timeUntil(moment);

/** @param {unknown} error @param {string} code */
export const isProblem = (error, code) => error instanceof Problem && error.code === code;

/** A refusal by the page itself, which is told like the server's. @param {string} text */
export const objection = (text) => new Problem({ code: "objection", detail: text });

/** What to tell the player. Any error but a Problem is thrown again. @param {unknown} error */
export function explain(error) {
  if (!(error instanceof Problem)) throw error;
  const { code, status, detail } = error;
  // Only a 403 or a 409 is worded for players. The server's other details are for programmers.
  const forPlayers = code === "objection" || [403, 409].includes(status);
  return t.problems[code] ?? (forPlayers ? detail : t.refused[status]) ?? t.failedWith(code);
}

/**
 * The View that a token gives, or `null` if the server does not take it. Having no token is
 * refused too, at a private table.
 * @param {string} id @param {Token} token @param {import("./client.js").RetryOptions} [options]
 * @returns {Promise<View | null>}
 */
export async function viewFor(id, token, options) {
  try {
    return await server().table(id, token).request("GET", "", null, options);
  } catch (problem) {
    if (isProblem(problem, "invalid_token")) return null;
    throw problem;
  }
}
