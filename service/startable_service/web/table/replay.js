// A finished game, step by step, as any of its players saw it.

import { request, history as viewsAfter } from "../client/api.js";
import { games } from "../games/index.js";
import { h } from "../ui/dom.js";
import { links } from "../ui/links.js";
import { attempt } from "../ui/notices.js";
import { nameOf } from "../ui/people.js";
import { button, copyable, dialog, linkButton, select } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { told } from "./dock.js";
import { framesOf, past } from "./frames.js";
import { layout, play } from "./layout.js";
import { Scene } from "./scene.js";

// Browsers limit how often the address may change.
const ADDRESS_MS = 300;

/** @param {string} id @param {string[]} place @param {Show} show @param {AbortSignal} signal */
export async function replay(id, [seatPart, stepPart], show, signal) {
  /** @type {View} */
  const last = await request("GET", `sessions/${id}`);
  if (signal.aborted) return;
  if (!last.outcome) return location.replace(links.table(id));

  let seat = last.seats.find((each) => String(each.seat) === seatPart)?.seat ?? null;
  let frames = await load(id, seat);
  let step = 0;
  let timer = 0;
  const scene = new Scene(games[last.game], last, () =>
    show(
      layout(
        scene,
        button(t.share, share),
        play(scene, dock(), linkButton(t.backToTable, links.table(id))),
      ),
    ),
  );

  /** @param {number} to */
  function go(to) {
    const from = step;
    step = Math.max(0, Math.min(to, frames.length - 1));
    const first = step === from + 1 ? step : 0;
    scene.log = frames.slice(0, first).flatMap(({ events }) => events);
    scene.goThrough(frames.slice(first, step + 1));
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || history.replaceState(null, "", link()), ADDRESS_MS);
  }

  /** @param {number | null} other */
  function lookFrom(other) {
    seat = other;
    attempt(async () => {
      const theirs = await load(id, other);
      if (seat !== other) return;
      frames = theirs;
      go(step);
    });
  }

  const link = () => links.replay(id, seat, step);
  const share = () => scene.open((close) => dialog(t.share, close, copyable(t.replayLink, link())));

  function dock() {
    const slider = h("input", {
      type: "range",
      "aria-label": t.step,
      max: frames.length - 1,
      value: step,
      oninput: (event) => go(event.target.valueAsNumber),
    });
    const viewpoint = select(
      {
        "aria-label": t.viewpoint,
        value: seat ?? "",
        onchange: ({ target: { value } }) => lookFrom(value ? Number(value) : null),
      },
      [["", t.spectator], ...last.seats.map((each) => choice(last, each.seat))],
    );
    return h(
      "div.dock.replay",
      h("p.prompt", { role: "status" }, told(scene.frame)),
      h(
        "div.transport",
        viewpoint,
        slider,
        button("←", () => go(step - 1), { "aria-label": t.back }),
        button("→", () => go(step + 1), { "aria-label": t.forward, "data-primary": true }),
      ),
    );
  }

  document.title = `${scene.game.name} · Startable`;
  go(Number.parseInt(stepPart, 10) || 0);
}

/** @param {View} view @param {number} seat @returns {[number, string]} */
const choice = (view, seat) => [seat, nameOf(view, seat)];

/** Every frame up to the results. @param {string} id @param {number | null} seat */
async function load(id, seat) {
  /** @type {View[]} */
  const views = [];
  while (!views.at(-1)?.outcome) {
    views.push(...(await viewsAfter(id, { query: { seat, seen: views.at(-1)?.version ?? 0 } })));
  }
  return views
    .slice(0, views.findIndex((view) => view.outcome) + 1)
    .flatMap((view) => framesOf(view, view.events, games[view.game]))
    .filter((frame) => frame.events.length > 0)
    .map(past);
}
