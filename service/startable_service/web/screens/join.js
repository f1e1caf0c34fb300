// Where an invite link leads: give a name and sit down, or watch.

import { newKey, request } from "../client/api.js";
import { keepTokens, prefer, tokensFor } from "../client/storage.js";
import { games } from "../games/index.js";
import { watchFromStart } from "../table/table.js";
import { h } from "../ui/dom.js";
import { links } from "../ui/links.js";
import { attempt, showConnection } from "../ui/notices.js";
import { field, listed } from "../ui/widgets.js";
import { nameInput } from "./home.js";
import { page } from "./page.js";

export async function join(id, invite, show) {
  const view = await request("GET", `/v1/sessions/${id}`, { onRetry: () => showConnection(false) });
  showConnection(true);
  const game = games[view.game];
  const open = view.status === "lobby";
  const seated = Boolean(tokensFor(id).seat);
  if (seated && !open) return location.replace(links.table(id));

  // One key for the visit, so that pressing twice takes one seat.
  const key = newKey();

  function submit(event) {
    event.preventDefault();
    const name = new FormData(event.target).get("name").trim();
    prefer("name", name);
    attempt(async (options) => {
      const post = { ...options, token: invite, body: { name }, key };
      const { token } = await request("POST", `/v1/sessions/${id}/seats`, post).catch(explain);
      keepTokens(id, { seat: token, invite }, game.id);
      location.replace(watchFromStart(id));
    });
  }

  const names = listed(view.seats.filter((seat) => !seat.open).map((seat) => seat.name));
  show(
    page(
      game.id,
      h(
        "main.panel.narrow",
        h("div.cover", { "aria-hidden": true }, game.cover()),
        h("h1", open ? `Join a game of ${game.name}` : "This game has begun"),
        h("p.quiet", open ? game.summary : "You can watch, or ask the host for a seat."),
        names && h("p", `At the table: ${names}.`),
        h(
          "form.stack",
          { onsubmit: submit },
          open && field("Your name", nameInput()),
          h(
            "div.actions",
            open && h("button.button", { "data-primary": true }, "Take a seat"),
            h("a.button", { href: links.table(id) }, seated ? "Back to my seat" : "Just watch"),
          ),
        ),
      ),
    ),
  );
}

function explain(problem) {
  if (problem.code === "invalid_token") {
    problem.message = "This invite is not valid. Ask the host for a new link.";
  }
  throw problem;
}
