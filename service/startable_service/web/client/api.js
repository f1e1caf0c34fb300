// Requests to the referee, and the retries that make them dependable.

import { language, t } from "../words/index.js";

const ATTEMPTS = 8;
const TIMEOUT_MS = 10_000;

/**
 * @typedef {object} Options
 * @property {string | null} [token]
 * @property {string} [key] an idempotency key
 * @property {object} [body]
 * @property {Record<string, string | number | null>} [query]
 * @property {AbortSignal} [signal]
 * @property {() => void} [onRetry]
 */

/** A refusal by the server, or the lack of an answer. Its message is fit to show. */
export class Problem extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message, { passing = false, retryAfter = 0 } = {}) {
    super(message);
    this.code = code;
    this.passing = passing;
    this.retryAfter = retryAfter;
  }
}

/** @param {unknown} error @param {string} code */
export const isProblem = (error, code) => error instanceof Problem && error.code === code;

const unreachable = () => new Problem("unreachable", t.unreachable, { passing: true });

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
 * One attempt. Paths are relative to the page, which may be under a prefix.
 * @param {string} method @param {string} path @param {Options} options
 */
export async function send(method, path, { token, key, body, query, signal }) {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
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
  if (response.ok) return response;

  /** A proxy's error page is not JSON. @type {Api["Problem"] | null} */
  const problem = await response.json().catch(() => null);
  if (!problem?.code) throw unreachable();
  const { status } = response;
  // Only a 403 or a 409 is worded for players. The other details are for programmers.
  const message = [403, 409].includes(status) ? problem.detail : t.refused[status];
  const retryAfter = Number(response.headers.get("Retry-After"));
  throw new Problem(problem.code, message ?? t.failedWith(problem.code), {
    passing: status === 503,
    retryAfter,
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
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      const response = await send(method, path, { ...options, signal });
      const answer = response.status === 204 ? Promise.resolve() : response.json();
      return await answer.catch(() => Promise.reject(unreachable()));
    } catch (problem) {
      if (!(problem instanceof Problem && problem.passing)) throw problem;
      if (failures + 1 === ATTEMPTS) throw problem;
      options.onRetry?.();
      await backOff(failures, problem.retryAfter);
    }
  }
}

/**
 * The View that a token gives, or `null` if the server no longer takes it.
 * @param {string} id @param {string | null} [token] @returns {Promise<View | null>}
 */
export async function viewFor(id, token) {
  try {
    return await request("GET", `sessions/${id}`, { token });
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
