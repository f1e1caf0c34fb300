// Picks the screen for the address. Routes are in the fragment, which no server is sent.

import { request } from "./client/api.js";
import { keepTokens, tokensFor } from "./client/storage.js";
import { games } from "./games/index.js";
import { home } from "./screens/home.js";
import { join } from "./screens/join.js";
import { message } from "./screens/page.js";
import { table } from "./table/table.js";
import { clear, render } from "./ui/dom.js";
import { links } from "./ui/links.js";
import { clearNotices } from "./ui/notices.js";

let visit = new AbortController();

async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [, screen, id, token] = location.hash.match(/^#\/(\w+)\/([\w-]+)(?:\/(.+))?$/) ?? [];
  // A screen that was left may still get answers. It must not draw them.
  const show = (page) => signal.aborted || render(page);
  clearNotices();
  clear();
  document.title = "Startable";

  try {
    await describeGames();
    if (signal.aborted) return;
    if (screen === "table") await table(id, show, signal);
    else if (screen === "join") await join(id, token, show);
    else if (screen === "seat") takeSeat(id, token);
    else home(show);
  } catch (problem) {
    if (!problem.code) throw problem;
    clearNotices();
    if (problem.code !== "not_found") show(message("That did not work", problem.message));
    else show(message("No such table", "It has expired or was closed, or the link is cut short."));
  }
}

/** Adds what the server says of each game: its name, summary, seat counts and bots. */
async function describeGames() {
  if (Object.values(games).every((game) => game.name)) return;
  const answer = await request("GET", "/v1/games");
  for (const info of answer.games) Object.assign(games[info.id] ?? {}, info);
}

function takeSeat(id, seat) {
  keepTokens(id, { ...tokensFor(id), seat });
  location.replace(links.table(id));
}

addEventListener("hashchange", route);
route();
