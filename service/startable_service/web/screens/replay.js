// A replay on the ordinary page, whose address always names the moment on the screen.

import { server, viewFor } from "../server.js";
import { gameOf } from "../table/games.js";
import { replay } from "../table/replay.js";
import { links } from "../ui/links.js";
import { button, copyable, dialog, linkButton } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { readingToken } from "./memory.js";
import { pageShell } from "./shell.js";

// Browsers limit how often the address may change.
const ADDRESS_MS = 300;

/** @param {string} id @param {string[]} parts @param {Show} show @param {AbortSignal} signal */
export async function replayScreen(id, [seatPart, stepPart], show, signal) {
  const token = readingToken(id);
  const last = (await viewFor(id, token)) ?? (await viewFor(id, null));
  if (signal.aborted) return;
  // The table's screen explains a game that is private or unfinished.
  if (!last?.outcome) return location.replace(links.table(id));

  let link = location.href;
  let timer = 0;
  /** @param {Scene} scene */
  const share = (scene) =>
    scene.open((close) => dialog(t.share, close, copyable(t.replayLink, link)));
  document.title = `${gameOf(last).name} · Startable`;
  await replay(last, {
    connection: server().table(id, token),
    shell: pageShell(id),
    show,
    place: {
      seat: last.seats.find(({ seat }) => String(seat) === seatPart)?.seat ?? null,
      step: Number.parseInt(stepPart, 10) || 0,
    },
    wayBack: linkButton(t.backToTable, links.table(id)),
    tool: (scene) => !last.private && button(t.share, () => share(scene)),
    onMove({ seat, step }) {
      link = links.replay(id, seat, step);
      clearTimeout(timer);
      timer = setTimeout(
        () => signal.aborted || history.replaceState(history.state, "", link),
        ADDRESS_MS,
      );
    },
  });
}
