// The first screen: choose a game, who plays and how, and deal.

import { newKey, request } from "../client/api.js";
import { keepTokens, prefer, preference, tables } from "../client/storage.js";
import { games } from "../games/index.js";
import { watchFromStart } from "../table/table.js";
import { h } from "../ui/dom.js";
import { links } from "../ui/links.js";
import { attempt } from "../ui/notices.js";
import { button, field, select } from "../ui/widgets.js";
import { howToPlay, page } from "./page.js";

const FRIEND = "friend";
const BOT_NAMES = ["Juniper", "Miso", "Otto", "Pixel", "Quill", "Sable"];
const BOT_LABELS = { standard: "Bot", random: "Easy bot" };
const CLOCKS = [
  ["", "No clock"],
  [30, "30 seconds"],
  [120, "2 minutes"],
  [600, "10 minutes"],
  [86400, "1 day"],
];

export function home(show) {
  const form = {
    game: games.startups,
    others: ["standard", "standard", "standard"],
    needsKey: false,
    helping: false,
    busy: false,
  };

  function change(changes) {
    Object.assign(form, changes);
    form.others = form.others.slice(0, form.game.max_players - 1);
    show(screen(form, change));
  }
  change({});
}

function screen(form, change) {
  const { game } = form;
  const submit = (event) => {
    event.preventDefault();
    if (!form.busy) create(form, new FormData(event.target), change);
  };
  const action = form.others.includes(FRIEND) ? "Open the table" : "Start the game";
  return page(
    game.id,
    h(
      "main.home",
      h("h1", "Pull up a chair."),
      h(
        "p.lede",
        "Play against bots now, or send friends a link. No accounts, nothing to install.",
      ),
      h(
        "form",
        { onsubmit: submit },
        h(
          "div.games",
          { role: "radiogroup", "aria-label": "Game" },
          Object.values(games).map((each) => gameChoice(each, each === game, change)),
        ),
        h(
          "div.panel",
          field("Your name", nameInput("Player 1")),
          otherSeats(form, change),
          h(
            "div.options",
            { key: game.id },
            field("Time for each move", select({ name: "clock" }, CLOCKS)),
            game.optionFields(),
          ),
          form.needsKey && field("API key", keyInput()),
          h(
            "div.actions",
            h("button.button", { "data-primary": true, "aria-disabled": form.busy }, action),
            button("How to play", () => change({ helping: true })),
          ),
        ),
      ),
      recentTables(),
    ),
    form.helping && howToPlay(game, () => change({ helping: false })),
  );
}

export const nameInput = (placeholder) =>
  h("input", {
    name: "name",
    value: preference("name") ?? "",
    placeholder,
    required: !placeholder,
    maxlength: 40,
    autocomplete: "nickname",
  });

const keyInput = () =>
  h("input", { name: "key", type: "password", required: true, pattern: "[ -~]+" });

function gameChoice(game, checked, change) {
  const onchange = () => change({ game });
  return h(
    "label.game",
    { "data-theme": game.id },
    h("input", { type: "radio", name: "game", "aria-label": game.name, checked, onchange }),
    h("span.cover", { "aria-hidden": true }, game.cover()),
    h(
      "span.blurb",
      h("strong", game.name),
      h("span", game.summary),
      h("small", `${game.min_players} to ${game.max_players} players`),
    ),
  );
}

function otherSeats({ game, others }, change) {
  const bots = game.bots.map((bot) => [bot, BOT_LABELS[bot] ?? bot]);
  const choices = [...bots, [FRIEND, "A friend"]];
  const seat = (value, index) => {
    const onchange = (event) => change({ others: others.with(index, event.target.value) });
    return select({ "aria-label": `Seat ${index + 2}`, value, onchange }, choices);
  };
  const size = others.length + 1;
  const resize = (label, name, allowed, resized) =>
    button(label, () => allowed && change({ others: resized }), {
      "aria-label": name,
      "aria-disabled": !allowed,
    });
  return h(
    "div.field",
    { role: "group", "aria-label": "Playing with" },
    h(
      "div.stepper",
      h("span", "Playing with"),
      resize("−", "Remove a seat", size > game.min_players, others.slice(0, -1)),
      h("output", `${size} players`),
      resize("+", "Add a seat", size < game.max_players, [...others, others.at(-1)]),
    ),
    h("div.others", others.map(seat)),
  );
}

function recentTables() {
  const recent = tables().filter(({ tokens }) => tokens.seat || tokens.host);
  const when = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const link = ({ id, game, since }) =>
    h(
      "a.button",
      { href: links.table(id) },
      games[game]?.name ?? "Table",
      h("small", when.format(since)),
    );
  return (
    recent.length > 0 &&
    h(
      "nav.recent",
      h("h2.label", "Back to a table"),
      h("div.actions", recent.slice(0, 3).map(link)),
    )
  );
}

async function create({ game, others }, fields, change) {
  const name = fields.get("name").trim();
  const token = fields.get("key")?.trim();
  const seats = others.map((bot, n) => (bot === FRIEND ? {} : { bot, name: BOT_NAMES[n] }));
  const body = {
    game: game.id,
    seats: [{ name: name || "Player 1" }, ...seats],
    options: game.options(fields),
    move_seconds: Number(fields.get("clock")) || null,
  };
  prefer("name", name);

  change({ busy: true });
  await attempt(async (options) => {
    try {
      const post = { ...options, token, body, key: newKey() };
      const { session, tokens } = await request("POST", "/v1/sessions", post);
      const { host, invite } = tokens;
      keepTokens(session.id, { host, invite, seat: tokens.seats[0] }, game.id);
      location.assign(watchFromStart(session.id));
    } catch (problem) {
      if (problem.code === "invalid_token") {
        problem.message = token
          ? "This server does not accept that API key."
          : "This server needs an API key to start a game. Ask whoever runs it.";
        change({ needsKey: true });
        document.querySelector("[name=key]")?.focus();
      }
      change({ busy: false });
      throw problem;
    }
  });
}
