// Plays Stella against two bots, following the stream and telling the game as a chat bot would.
import { EventSourceParserStream } from "eventsource-parser/stream";
import createClient from "openapi-fetch";
import type { components, paths } from "./generated/api.js";

type Schemas = components["schemas"];

const api = createClient<paths>({
  baseUrl: process.argv[2] ?? "http://127.0.0.1:8000",
});

const created = await api.POST("/v1/sessions", {
  body: { game: "stella", seats: [{ name: "Ty" }, { bot: "standard" }, { bot: "standard" }] },
});
if (created.error) throw new Error(created.error.detail);
const path = { id: created.data.session.id };
const headers = { Authorization: `Bearer ${created.data.tokens.seats[0]}` };

for await (const view of follow()) {
  if (view.game !== "stella") throw new Error("This client plays only Stella.");
  view.events.forEach(tell);
  if (view.status === "finished") break;

  const action = choose(view);
  if (!action) continue;
  // The answer is not needed: the stream brings the next View.
  const { error } = await api.POST("/v1/sessions/{id}/actions", {
    params: { path, query: { seen: view.version } },
    headers,
    body: action,
  });
  if (error && error.status !== 409) throw new Error(error.detail);
}

/** Yields each View. If the server ends the stream, it picks up where it left off. */
async function* follow(): AsyncGenerator<Schemas["View"]> {
  for (let seen = 0; ; await new Promise((resolve) => setTimeout(resolve, 1000))) {
    const { data, error } = await api.GET("/v1/sessions/{id}/stream", {
      params: { path, query: { seen } },
      headers,
      parseAs: "stream",
    });
    if (error && error.status !== 503) throw new Error(error.detail);
    const text = data?.pipeThrough(new TextDecoderStream());
    for await (const message of text?.pipeThrough(new EventSourceParserStream()) ?? []) {
      const view: Schemas["View"] = JSON.parse(message.data);
      seen = view.version;
      yield view;
    }
  }
}

function choose(view: Schemas["StellaView"]): Schemas["StellaAction"] | undefined {
  if (!view.pick) return view.legal_actions[0];
  const hunches = view.pick.options.filter(() => Math.random() < 0.25).slice(0, view.pick.max);
  return { type: "select", positions: hunches.length ? hunches : view.pick.options.slice(0, 1) };
}

function tell(event: Schemas["StellaEvent"]): void {
  console.log(event.text);
  if (event.type === "round_started") console.log(event.grid.map((card) => card.emoji).join(" | "));
  if (event.type === "finished") console.log(`Scores: ${event.outcome.scores.join(", ")}`);
}
