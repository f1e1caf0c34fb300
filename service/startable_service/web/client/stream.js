// Follows a session's server-sent Views. `EventSource` would need the token in the URL.

import { backOff, send } from "./api.js";

// The server writes at least every 15 s, so a longer silence is a dead connection.
const SILENCE_MS = 40_000;

/** Calls `onView` with each View until `signal` aborts. Throws if the server refuses for good. */
export async function follow(id, { token, seen, onView, onConnection, signal }) {
  for (let failures = 0; !signal.aborted; failures++) {
    let retryAfter = 0;
    try {
      for await (const view of views(`/v1/sessions/${id}/stream?seen=${seen()}`, token, signal)) {
        failures = 0;
        onConnection(true);
        onView(view);
      }
    } catch (problem) {
      if (!problem.passing) throw problem;
      retryAfter = problem.retryAfter;
    }
    if (signal.aborted) return;
    onConnection(false);
    await backOff(failures, retryAfter);
  }
}

/** The Views of one connection. It ends quietly when the connection does. */
async function* views(path, token, signal) {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  signal.addEventListener("abort", hangUp, { signal: connection.signal });
  let watchdog = setTimeout(hangUp, SILENCE_MS);
  try {
    const response = await send("GET", path, { token, signal: connection.signal });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let pending = ""; ;) {
      const { value, done } = await reader.read().catch(() => ({ done: true }));
      if (done) return;
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE_MS);
      const lines = (pending + value).split("\n");
      pending = lines.pop();
      for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice(5));
    }
  } finally {
    clearTimeout(watchdog);
    hangUp();
  }
}
