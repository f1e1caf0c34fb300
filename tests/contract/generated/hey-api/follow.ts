// Makes a move and hears of it on the stream. It compiles only if the stream yields typed Views.
import { client } from "./startable/client.gen.js";
import { act, createSession, streamViews } from "./startable/index.js";

client.setConfig({ baseUrl: process.argv[2] });
const { data } = await createSession({
  body: { game: "startups", seats: [{ name: "Ty" }, { bot: "standard" }, { bot: "standard" }] },
  throwOnError: true,
});
const seat = { path: { id: data.session.id }, auth: data.tokens.seats[0] ?? "" };

const { stream } = await streamViews(seat);
for await (const view of stream) {
  if (view.game !== "startups") throw new Error("This is another game.");
  for (const event of view.events) console.log(event.text);
  if (view.state?.hand?.length === 4) process.exit();
  await act({ ...seat, body: view.legal_actions[0], throwOnError: true });
}
