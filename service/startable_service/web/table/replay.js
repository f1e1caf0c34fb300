// A finished game, step by step, as any of its players saw it.

import { server } from "../server.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { nameOf } from "../ui/people.js";
import { button, select } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { framesOf, history, past } from "./frames.js";
import { gameOf } from "./games.js";
import { layout, play } from "./layout.js";
import { told } from "./log.js";
import { Scene } from "./scene.js";

/** Whose view is shown, and which frame of it. @typedef {{seat: number | null, step: number}} Place */

/**
 * @param {View} last the finished game
 * @param {object} options
 * @param {Connection} options.connection
 * @param {Shell} options.shell
 * @param {Show} options.show
 * @param {Place} options.place where to start
 * @param {Child} options.wayBack a control that leads to the table
 * @param {(scene: Scene) => Child} [options.tool] a control for the masthead
 * @param {(place: Place) => void} [options.onMove]
 */
export async function replay(last, { connection, shell, show, place, wayBack, tool, onMove }) {
  /** @type {Scene} */
  const scene = new Scene(gameOf(last), last, shell, () =>
    show(layout(scene, tool?.(scene), play(scene, dock(), wayBack))),
  );
  // Only a request without a seat's token gets the spectator's view, and a private table refuses that.
  const canSpectate = !last.private || last.you === null;
  const source = last.private ? connection : server().table(last.id);
  let seat = place.seat ?? (canSpectate ? null : last.you);
  let wantedSeat = seat;
  let frames = await load(source, seat);
  let step = 0;

  /** @param {number} to */
  function go(to) {
    const from = step;
    step = Math.max(0, Math.min(to, frames.length - 1));
    const first = step === from + 1 ? step : 0;
    scene.log = frames.slice(0, first).flatMap(({ events }) => events);
    onMove?.({ seat, step });
    scene.goThrough(frames.slice(first, step + 1));
  }

  /** @param {{target: HTMLSelectElement}} event */
  function changeViewpoint({ target }) {
    const chosen = target.value ? Number(target.value) : null;
    wantedSeat = chosen;
    // The control names the view that is on the screen, until the chosen one has loaded.
    target.value = String(seat ?? "");
    attempt(async ({ onRetry }) => {
      const theirs = await load(source, chosen, onRetry);
      if (wantedSeat !== chosen) return;
      seat = chosen;
      frames = theirs;
      go(step);
    });
  }

  function dock() {
    const slider = h("input", {
      type: "range",
      "aria-label": t.step,
      max: frames.length - 1,
      value: step,
      oninput: (event) => go(event.target.valueAsNumber),
    });
    const viewpoint = select(
      { "aria-label": t.viewpoint, value: seat ?? "", onchange: changeViewpoint },
      [...(canSpectate ? [null] : []), ...last.seats.keys()].map((each) => choice(last, each)),
    );
    return h(
      "div.dock.replay",
      h("p.prompt", { role: "status" }, told(scene.frame)),
      h(
        "div.transport",
        viewpoint,
        slider,
        button("←", () => go(step - 1), { "aria-label": t.back, "data-repeatable": true }),
        button("→", () => go(step + 1), {
          "aria-label": t.forward,
          "data-primary": true,
          "data-repeatable": true,
        }),
      ),
    );
  }

  go(place.step);
}

/** @param {View} view @param {number | null} seat @returns {[number | string, string]} */
const choice = (view, seat) => (seat === null ? ["", t.spectator] : [seat, nameOf(view, seat)]);

/**
 * Every frame up to the results.
 * @param {Connection} connection @param {number | null} seat @param {() => void} [onRetry]
 */
async function load(connection, seat, onRetry) {
  /** @type {View[]} */
  const views = [];
  while (!views.at(-1)?.outcome) {
    const query = { seat, seen: views.at(-1)?.version ?? 0 };
    views.push(...(await history(connection, { query, onRetry })));
  }
  return views
    .slice(0, views.findIndex((view) => view.outcome) + 1)
    .flatMap((view) => framesOf(view, view.events, gameOf(view)))
    .filter((frame) => frame.events.length > 0)
    .map(past);
}
