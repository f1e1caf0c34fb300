// The bar under the board: what just happened, what to do next, and the clock.

import { serverNow } from "../client/api.js";
import { h } from "../ui/dom.js";
import { links } from "../ui/links.js";
import { button, listed, primary } from "../ui/widgets.js";

export function dock(table) {
  const { latest } = table.playback;
  const { title, hint, controls, yours } = situation(table);
  return h(
    "div.dock",
    { "data-yours": yours },
    h("div.prompt", { role: "status" }, h("strong", title), hint && h("span", hint)),
    latest.deadline && clock(latest.deadline),
    h("div.actions", controls),
  );
}

function situation(table) {
  const { game, view, playback, event } = table;
  const { you, seats } = playback.latest;
  const away = seats[you]?.bot && !playback.latest.outcome;
  const comeBack = away && primary("Take my seat back", () => table.setBot(you, null));
  const focus = { "data-focus": true };

  if (view.outcome) return ending(table);
  if (playback.recap) {
    const next = primary("Next round", () => playback.advance(), focus);
    return { title: `Round ${playback.recap.round} is over`, controls: [comeBack, next] };
  }
  if (playback.behind) {
    const skip = button("Skip", () => playback.advance({ skip: true }), focus);
    return { title: event.text, controls: [comeBack, skip] };
  }
  if (view.waiting_on.includes(you))
    return { hint: event?.text, ...game.prompt(table), yours: true };

  const title = `Waiting for ${listed(view.waiting_on.map((seat) => seats[seat].name))}`;
  const role = you === null ? "You are watching. " : "";
  return { title, hint: role + (event?.text ?? ""), controls: comeBack };
}

function ending(table) {
  const { view, tokens } = table;
  const leave = h("a.button", { href: links.home }, "New game");
  if (view.rematch) {
    const label = view.you === null ? "Watch the rematch" : "Join the rematch";
    const go = primary(label, () => table.goToRematch(view.rematch));
    return { title: "A rematch is ready", controls: [leave, go], yours: true };
  }
  return {
    title: "Game over",
    hint: !tokens.host && "The host can call a rematch.",
    controls: [leave, tokens.host && primary("Rematch", () => table.rematch())],
  };
}

const secondsLeft = (deadline) =>
  Math.max(0, Math.ceil((Date.parse(deadline) - serverNow()) / 1000));

function timeLeft(deadline) {
  const seconds = secondsLeft(deadline);
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

const clock = (deadline) =>
  h(
    "time.clock",
    { role: "timer", "aria-label": "Time left", datetime: deadline },
    timeLeft(deadline),
  );

// The clock ticks by itself, so that a second's passing does not redraw the table.
setInterval(() => {
  const face = document.querySelector(".clock");
  if (!face) return;
  face.textContent = timeLeft(face.dateTime);
  face.toggleAttribute("data-urgent", secondsLeft(face.dateTime) <= 10);
}, 250);
