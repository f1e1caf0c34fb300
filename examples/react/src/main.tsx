import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import type { Table } from "startable";
import { Game } from "./Game";
import { NewGame } from "./NewGame";
import { server } from "./server";

// The server shows a token only once, so the tab keeps it for a reload.
function savedTable(): Table | null {
  const saved = JSON.parse(sessionStorage.getItem("seat") ?? "null");
  return saved && server.table(saved.id, saved.token);
}

function App() {
  const [table, setTable] = useState(savedTable);

  function sit(id: string, token?: string | null) {
    sessionStorage.setItem("seat", JSON.stringify({ id, token }));
    setTable(server.table(id, token));
  }

  function leave() {
    sessionStorage.removeItem("seat");
    setTable(null);
  }

  return table ? <Game table={table} onLeave={leave} /> : <NewGame onCreated={sit} />;
}

createRoot(document.querySelector("main") ?? document.body).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
