import { useState } from "react";
import type { Setup } from "startable";
import { server } from "./server";
import { useRequest } from "./useRequest";

export function NewGame({ onCreated }: { onCreated: (id: string, token?: string | null) => void }) {
  const [name, setName] = useState("Aya");
  const { send, sending, failure } = useRequest();

  const create = (game: Setup["game"]) =>
    send(async () => {
      const { session, tokens } = await server.create({
        game,
        seats: [{ name }, { bot: "standard" }, { bot: "standard" }],
      });
      onCreated(session.id, tokens.seats[0]);
    });

  return (
    <fieldset disabled={sending}>
      <legend>Play against two bots</legend>
      <label>
        Your name <input value={name} onChange={(event) => setName(event.target.value)} />
      </label>
      <button type="button" onClick={() => create("startups")}>
        Startups
      </button>
      <button type="button" onClick={() => create("stella")}>
        Stella
      </button>
      <p role="alert">{failure}</p>
    </fieldset>
  );
}
