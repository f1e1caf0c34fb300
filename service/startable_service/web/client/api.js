// Requests to the referee, and the retries that make them dependable.

const ATTEMPTS = 8;
const TIMEOUT_MS = 10_000;

/** A refusal by the server, or the lack of an answer. Its message is fit to show. */
export class Problem extends Error {
  constructor(code, detail, { passing = false, retryAfter = 0 } = {}) {
    super(detail);
    Object.assign(this, { code, passing, retryAfter });
  }
}

const unreachable = () =>
  new Problem("unreachable", "The server cannot be reached.", { passing: true });

let skew = 0;

/** The time on the server's clock, by which deadlines are set. */
export const serverNow = () => Date.now() + skew;

function noteSkew(response) {
  // The header is rounded down to a second, so a small difference tells nothing.
  const difference = Date.parse(response.headers.get("Date")) + 500 - Date.now();
  skew = Math.abs(difference) > 2000 ? difference : 0;
}

/** One attempt. Resolves to a successful Response, or throws a Problem. */
export async function send(method, path, { token, key, body, signal }) {
  const headers = {};
  if (token) headers.Authorization = `Bearer ${token}`;
  if (key) headers["Idempotency-Key"] = key;
  if (body) headers["Content-Type"] = "application/json";

  const options = { method, headers, body: JSON.stringify(body), signal };
  const response = await fetch(path, options).catch(() => null);
  if (!response) throw unreachable();
  noteSkew(response);
  if (response.ok) return response;

  // A proxy's error page is not JSON.
  const problem = await response.json().catch(() => null);
  if (!problem?.code) throw unreachable();
  const retryAfter = Number(response.headers.get("Retry-After"));
  throw new Problem(problem.code, problem.detail, { passing: response.status === 503, retryAfter });
}

/** Resolves to the answer's JSON. Attempts share one `key`, so a change is made once. */
export async function request(method, path, { onRetry, ...options } = {}) {
  for (let failures = 0; ; failures++) {
    try {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      const response = await send(method, path, { ...options, signal });
      if (response.status === 204) return null;
      return await response.json().catch(() => Promise.reject(unreachable()));
    } catch (problem) {
      if (!problem.passing || failures + 1 === ATTEMPTS) throw problem;
      onRetry?.();
      await backOff(failures, problem.retryAfter);
    }
  }
}

/** Waits longer after each failure, with jitter so that clients do not all return at once. */
export function backOff(failures, atLeastSeconds = 0) {
  const delay = Math.min(400 * 2 ** failures, 5000) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => setTimeout(resolve, Math.max(delay, atLeastSeconds * 1000)));
}

/** An idempotency key. `crypto.randomUUID` is missing on a plain-http origin. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "-");
