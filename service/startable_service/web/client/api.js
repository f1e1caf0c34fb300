// Requests to the referee, and the retries that make them dependable.

import { language, t } from "../words/index.js";

const ATTEMPTS = 8;
const TIMEOUT_MS = 10_000;

/**
 * @typedef {object} Options
 * @property {Token} [token]
 * @property {string} [key] an idempotency key
 * @property {object} [body]
 * @property {Record<string, string | number | null>} [query]
 * @property {() => unknown} [onRetry]
 * @property {() => boolean} [retryWhile] whether to try again. The default is a few times.
 * @property {() => Promise<void>} [precondition] runs before each attempt, and throws to stop it
 */

/** A refusal by the server, or the lack of an answer. Its message is fit to show to a player. */
export class Problem extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message, { temporary = false, retryAfter = 0 } = {}) {
    super(message);
    this.code = code;
    this.temporary = temporary;
    this.retryAfter = retryAfter;
  }
}

/** @param {unknown} error @param {string} code */
export const isProblem = (error, code) => error instanceof Problem && error.code === code;

/** Whether the same request may work later. @param {unknown} error @returns {error is Problem} */
export const isTemporary = (error) => error instanceof Problem && error.temporary;

const unreachable = () => new Problem("unreachable", t.unreachable, { temporary: true });

/** How far the server's clock is ahead of this one, in milliseconds. */
let skew = 0;

/** Milliseconds until a moment on the server's clock, by which deadlines are set. */
export const timeUntil = (/** @type {string} */ moment) => Date.parse(moment) - Date.now() - skew;

/** @param {Response} response */
function noteSkew(response) {
  // The header is rounded down to a second, so a small difference tells nothing.
  const difference = Date.parse(response.headers.get("Date") ?? "") + 500 - Date.now();
  skew = Math.abs(difference) > 1500 ? difference : 0;
}

/**
 * Makes an attempt with a token. A renewable one may wait, and then repeat the attempt.
 * @template T @param {Token} token @param {(token?: string | null) => Promise<T>} attempt
 */
export const withToken = (token, attempt) =>
  token instanceof Object ? token.use(attempt) : attempt(token);

/**
 * One attempt. Paths are relative to the page, which may be under a prefix.
 * @param {string} method @param {string} path
 * @param {Options & {token?: string | null, signal: AbortSignal}} options
 */
export async function send(method, path, { token, key, body, query, signal }) {
  const headers = new Headers();
  // A mistyped token may hold what a header cannot. The server must still get to refuse it.
  if (token) headers.set("Authorization", `Bearer ${token.replace(/[^!-~]/g, "?")}`);
  if (key) headers.set("Idempotency-Key", key);
  if (body) headers.set("Content-Type", "application/json");
  const search = new URLSearchParams({ language: language() });
  for (const [name, value] of Object.entries(query ?? {})) {
    if (value !== null) search.set(name, String(value));
  }

  const options = { method, headers, body: JSON.stringify(body), signal };
  const response = await fetch(`v1/${path}?${search}`, options).catch(() => null);
  if (!response) throw unreachable();
  noteSkew(response);
  if (!response.ok) throw await problemIn(response);
  return response;
}

/** @param {Response} response */
async function problemIn(response) {
  const { status, headers } = response;
  /** A proxy's error page is not JSON. @type {Api["Problem"] | null} */
  const problem = await response.json().catch(() => null);
  // A password and a token both travel in `Authorization`. So either the proxy refuses our token,
  // or our server gets the browser's password. Neither means that the token is bad.
  if (status === 401 && (!problem?.code || problem.detail.includes("must be `Bearer`"))) {
    return new Problem("proxy_password", t.proxyPassword);
  }
  if (!problem?.code) return unreachable();
  // Only a 403 or a 409 is worded for players. The other details are for programmers.
  const message = [403, 409].includes(status) ? problem.detail : t.refused[status];
  return new Problem(problem.code, message ?? t.failedWith(problem.code), {
    temporary: status === 503,
    retryAfter: Number(headers.get("Retry-After")),
  });
}

/**
 * Resolves to the answer's JSON. Attempts share one `key`, so a change is made once.
 * @template T @param {string} method @param {string} path @param {Options} [options]
 * @returns {Promise<T>}
 */
export async function request(method, path, options = {}) {
  for (let failures = 0; ; failures++) {
    try {
      await options.precondition?.();
      const response = await withToken(options.token, (token) =>
        send(method, path, { ...options, token, signal: AbortSignal.timeout(TIMEOUT_MS) }),
      );
      const answer = response.status === 204 ? Promise.resolve() : response.json();
      return await answer.catch(() => Promise.reject(unreachable()));
    } catch (problem) {
      if (!isTemporary(problem)) throw problem;
      if (!(options.retryWhile?.() ?? failures + 1 < ATTEMPTS)) throw problem;
      options.onRetry?.();
      await backOff(failures, problem.retryAfter);
    }
  }
}

/**
 * The View that a token gives, or `null` if the server does not take it. Having no token is
 * refused too, at a private table.
 * @param {string} id @param {Token} token @param {Options} [options]
 * @returns {Promise<View | null>}
 */
export async function viewFor(id, token, options) {
  try {
    return await request("GET", `sessions/${id}`, { ...options, token });
  } catch (problem) {
    if (isProblem(problem, "invalid_token")) return null;
    throw problem;
  }
}

/** One page of the Views after a version. @param {string} id @param {Options} options */
export async function history(id, options) {
  /** @type {{views: View[]}} */
  const { views } = await request("GET", `sessions/${id}/history`, options);
  return views;
}

/**
 * Waits longer after each failure, with jitter so that clients do not all return at once.
 * @param {number} failures
 */
export function backOff(failures, atLeastSeconds = 0) {
  const delay = Math.min(400 * 2 ** failures, 5000) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => setTimeout(resolve, Math.max(delay, atLeastSeconds * 1000)));
}

/** An idempotency key. `crypto.randomUUID` is missing on a plain-http origin. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "-");
