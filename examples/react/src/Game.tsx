import { useSyncExternalStore } from "react";
import type { Table } from "startable";
import { Moves } from "./Moves";
import { SERVER_URL } from "./server";

export function Game({ table, onLeave }: { table: Table; onLeave: () => void }) {
  const snapshot = useSyncExternalStore(table.subscribe, () => table.snapshot);
  const { view, events, reconnecting, problem } = snapshot;
  // Checking `game` narrows the View, and so its `state`.
  const grid = view?.game === "stella" ? view.state?.grid_image_url : null;
  const news = events.slice(-8).map((event) => event.text);

  return (
    <>
      <p role="alert">{problem?.detail ?? (reconnecting && "Reconnecting…")}</p>
      {grid && <img src={SERVER_URL + grid} alt="The pictures, which are described below" />}
      <p>{view?.text?.table}</p>
      <p>{view?.text?.private}</p>
      {view && !problem && <Moves table={table} view={view} />}
      <p role="log">{news.join("\n")}</p>
      <button type="button" onClick={onLeave}>
        Leave
      </button>
    </>
  );
}
