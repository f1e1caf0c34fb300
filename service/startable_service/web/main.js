// Picks the screen for the address. Routes are in the fragment, which no server is sent.

import { Problem } from "./client.js";
import { describeGames } from "./games/index.js";
import { home } from "./screens/home.js";
import { join, takeSeat } from "./screens/join.js";
import { message, waiting } from "./screens/page.js";
import { replayScreen } from "./screens/replay.js";
import { table } from "./screens/table.js";
import { explain } from "./server.js";
import { render } from "./ui/dom.js";
import { clearNotices } from "./ui/notices.js";
import { language, t } from "./words/index.js";

let visit = new AbortController();

async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [, screen, id, rest = ""] = location.hash.match(/^#\/(\w+)\/([\w-]+)(?:\/(.*))?/) ?? [];
  const parts = rest.split("/");
  /** A screen that was left may still get answers. It must not draw them. @type {Show} */
  const show = (page) => signal.aborted || render(page);
  clearNotices();
  document.documentElement.lang = language();
  document.title = "Startable";

  try {
    await describeGames();
    if (signal.aborted) return;
    if (screen === "table") await table(id, show, signal);
    else if (screen === "seat") await takeSeat(id, parts, show, signal);
    else if (screen === "join") await join(id, parts[0], show, signal);
    else if (screen === "replay") await replayScreen(id, parts, show, signal);
    else home(show, signal);
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    if (signal.aborted) return;
    clearNotices();
    if (problem.code === "not_found") show(message(t.noTable, t.noTableWhy));
    else if (problem.code === "invalid_token") show(message(t.privateTable, t.privateNeedsInvite));
    else show(message(t.failed, explain(problem), problem.temporary ? arrive : undefined));
  }
}

function arrive() {
  render(waiting());
  route();
}

addEventListener("hashchange", arrive);
addEventListener("languagechange", route);
arrive();
