// Follows a session's server-sent Views. `EventSource` would need the token in the URL.

import { backOff, Problem, send } from "./api.js";

// The server writes at least every 15 s, so a longer silence is a dead connection.
const SILENCE_MS = 40_000;

/**
 * Yields each View until `signal` aborts, and throws if the server refuses for good. After one
 * that is `rewound`, the store has lost moves: forget what you have, and follow again.
 * @param {string} id
 * @param {{token?: string | null, onConnection: (up: boolean) => void, signal: AbortSignal}} options
 */
export async function* follow(id, { token, onConnection, signal }) {
  let seen = 0;
  for (let failures = 0; !signal.aborted; failures++) {
    let retryAfter = 0;
    try {
      for await (const view of connect(id, token, seen, signal)) {
        if (signal.aborted) return;
        failures = 0;
        onConnection(true);
        // A new connection cannot know what the last one sent.
        view.rewound ||= view.version < seen;
        seen = view.version;
        yield view;
      }
    } catch (problem) {
      if (!(problem instanceof Problem && problem.passing)) throw problem;
      retryAfter = problem.retryAfter;
    }
    if (signal.aborted) return;
    onConnection(false);
    await backOff(failures, retryAfter);
  }
}

/**
 * The Views of one connection. It ends quietly when the connection does.
 * @param {string} id @param {Tokens["seat"]} token @param {number} seen @param {AbortSignal} signal
 * @returns {AsyncGenerator<View>}
 */
async function* connect(id, token, seen, signal) {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  signal.addEventListener("abort", hangUp, { signal: connection.signal });
  let watchdog = setTimeout(hangUp, SILENCE_MS);
  try {
    const options = { token, query: { seen }, signal: connection.signal };
    const { body } = await send("GET", `sessions/${id}/stream`, options);
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let pending = ""; ; ) {
      const chunk = await reader?.read().catch(() => null);
      if (!chunk || chunk.done) return;
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE_MS);
      const lines = (pending + chunk.value).split("\n");
      pending = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice(5));
    }
  } finally {
    clearTimeout(watchdog);
    hangUp();
  }
}
