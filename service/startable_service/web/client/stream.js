// Follows a session's Views. It reads the stream itself, since `EventSource` would need the token
// in the URL.

import { backOff, isTemporary, request, send, withToken } from "./api.js";
import { StreamPermit } from "./connections.js";

const ANSWER_MS = 10_000;
// The server writes at least every 15 s, so a longer silence is a dead connection.
const SILENCE_MS = 40_000;
const POLL_MS = 2000;

/**
 * Yields each View until `signal` aborts, and throws if the server refuses for good. After one
 * that is `rewound`, the store has lost moves: forget what you have, and follow again.
 * @param {string} id
 * @param {{token: Token, onConnection: (up: boolean) => void, signal: AbortSignal}} options
 */
export async function* follow(id, { token, onConnection, signal }) {
  const permit = new StreamPermit();
  signal.addEventListener("abort", () => permit.release());
  let seen = 0;
  let failures = 0;
  try {
    while (!signal.aborted) {
      const { granted, term } = permit;
      let retryAfter = 0;
      try {
        for await (const view of (granted ? stream : poll)(id, token, seen, term)) {
          if (signal.aborted) return;
          failures = 0;
          onConnection(true);
          // The server can report lost moves only on the connection that had sent them.
          view.rewound ||= view.version < seen;
          seen = view.version;
          yield view;
        }
      } catch (problem) {
        if (!isTemporary(problem)) throw problem;
        retryAfter = problem.retryAfter;
      }
      if (term.aborted) continue;
      // A stream also ends when a ticket expires or a gateway tires of it. That needs no notice.
      if (failures > 0) onConnection(false);
      await backOff(failures++, retryAfter);
    }
  } finally {
    permit.release();
  }
}

/**
 * The Views of one connection. It ends quietly when the connection does.
 * @param {string} id @param {Token} token @param {number} seen @param {AbortSignal} signal
 * @returns {AsyncGenerator<View>}
 */
async function* stream(id, token, seen, signal) {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  signal.addEventListener("abort", hangUp, { signal: connection.signal });
  /** @template T @param {number} limit @param {Promise<T>} answer */
  function within(limit, answer) {
    const watchdog = setTimeout(hangUp, limit);
    return answer.finally(() => clearTimeout(watchdog));
  }
  try {
    const options = { query: { seen }, signal: connection.signal };
    const { body } = await withToken(token, (token) =>
      within(ANSWER_MS, send("GET", `sessions/${id}/stream`, { ...options, token })),
    );
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let pending = ""; reader; ) {
      const chunk = await within(SILENCE_MS, reader.read()).catch(() => null);
      if (!chunk || chunk.done) return;
      const lines = (pending + chunk.value).split("\n");
      pending = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice(5));
    }
  } finally {
    hangUp();
  }
}

/**
 * The same Views, from short requests that hold no connection between them.
 * @param {string} id @param {Token} token @param {number} seen @param {AbortSignal} signal
 * @returns {AsyncGenerator<View>}
 */
async function* poll(id, token, seen, signal) {
  let wake = () => {};
  signal.addEventListener("abort", () => wake());
  for (let first = true; !signal.aborted; first = false) {
    const options = { token, query: { seen }, retryWhile: () => false };
    /** @type {View} */
    const view = await request("GET", `sessions/${id}`, options);
    if (first || view.version !== seen) yield view;
    seen = view.version;
    if (signal.aborted) return;
    await new Promise((resolve) => {
      wake = () => resolve(null);
      setTimeout(wake, POLL_MS);
    });
  }
}
