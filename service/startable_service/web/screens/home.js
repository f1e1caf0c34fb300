// The first screen: go back to a table, or choose a game, who plays and how, and deal.

import { games } from "../games/index.js";
import { isProblem, objection, server } from "../server.js";
import { botChoices } from "../ui/bots.js";
import { byId, h } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { prefer, preference } from "../ui/storage.js";
import { button, checkbox, field, form, rules, select, tidy } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { clockChoices, clockSettings } from "./clock.js";
import { nameField } from "./join.js";
import { keepTokens } from "./memory.js";
import { watchFromStart } from "./opening.js";
import { page } from "./page.js";
import { tableList } from "./tables.js";

/** @typedef {(changes: Partial<typeof setup>) => void} Change */

const setup = {
  game: "startups",
  /** For each other seat, who will play it. @type {(Bot | "friend")[]} */
  others: ["standard", "standard", "standard"],
  needsKey: false,
  helping: false,
  busy: false,
};

/** @param {Show} show @param {AbortSignal} signal */
export function home(show, signal) {
  const tables = tableList(() => change({}));
  /** @type {Change} */
  function change(changes) {
    Object.assign(setup, changes);
    const game = games[setup.game];
    setup.others = setup.others
      .slice(0, game.max_players - 1)
      .map((other) => (other === "friend" || game.bots.includes(other) ? other : "standard"));
    show(
      page(
        game.id,
        h(
          "main.home",
          h("h1", t.welcome),
          h("p.lede", t.lede),
          tables.running(),
          setupForm(game, change),
          tables.finished(),
        ),
        tables.question(),
        setup.helping && rules(game, () => change({ helping: false })),
      ),
    );
  }
  change({ helping: false, busy: false });
  tables.keepUpToDate(signal);
}

/** @param {Game} game @param {Change} change */
function setupForm(game, change) {
  const action = setup.others.includes("friend") ? t.openTable : t.startGame;
  return form(
    (fields) => setup.busy || create(game, fields, change),
    [
      h(
        "div.games",
        { role: "radiogroup", "aria-label": t.game },
        Object.values(games).map((each) => gameChoice(each, change)),
      ),
      h(
        "div.panel",
        nameField(t.firstPlayer),
        otherSeats(game, change),
        h(
          "div.options",
          field(t.clock, select({ name: "clock" }, clockChoices())),
          h(
            "div.contents",
            { key: game.id },
            game.optionFields(() => change({})),
          ),
        ),
        checkbox(t.makePrivate, { name: "private" }),
        setup.needsKey && field(t.apiKey, h("input", { id: "key", name: "key", type: "password" })),
        h(
          "div.actions",
          h("button.button", { "data-primary": true, "aria-disabled": setup.busy }, action),
          button(t.rules, () => change({ helping: true })),
        ),
      ),
    ],
  );
}

/** @param {Game} game @param {Change} change */
function gameChoice(game, change) {
  const radio = { type: "radio", name: "game", checked: game.id === setup.game };
  return h(
    "label.game",
    { "data-theme": game.id },
    h("input", { ...radio, "aria-label": game.name, onchange: () => change({ game: game.id }) }),
    h("span.cover", { "aria-hidden": true }, game.cover()),
    h(
      "span.blurb",
      h("strong", game.name),
      h("span", game.summary),
      h("small", t.playerRange(game.min_players, game.max_players)),
    ),
  );
}

/** @param {Game} game @param {Change} change */
function otherSeats(game, change) {
  const { others } = setup;
  const size = others.length + 1;
  /** @param {string} label @param {string} name @param {boolean} allowed @param {typeof others} to */
  const resize = (label, name, allowed, to) =>
    button(label, () => allowed && change({ others: to }), {
      "aria-label": name,
      "aria-disabled": !allowed,
      "data-repeatable": true,
    });
  const seats = others.map((value, index) =>
    select(
      {
        "aria-label": t.seat(index + 2),
        value,
        onchange: (event) => change({ others: others.with(index, event.target.value) }),
      },
      [...botChoices(game), ["friend", t.friend]],
    ),
  );
  return h(
    "div.field",
    { role: "group", "aria-label": t.playingWith },
    h(
      "div.stepper",
      h("span", t.playingWith),
      resize("−", t.removeSeat, size > game.min_players, others.slice(0, -1)),
      h("output", t.players(size)),
      resize("+", t.addSeat, size < game.max_players, [...others, ...others.slice(-1)]),
    ),
    h("div.others", seats),
  );
}

/** @param {Game} game @param {FormData} fields @param {Change} change */
async function create(game, fields, change) {
  const name = tidy(fields.get("name"));
  // A Japanese keyboard may type the key in full-width letters.
  const key = tidy(fields.get("key")).normalize("NFKC") || preference("key") || "";
  /** @type {Api["SeatSetup"][]} */
  const others = setup.others.map((bot, n) =>
    bot === "friend" ? {} : { bot, name: t.botNames[n] },
  );
  prefer("name", name);

  change({ busy: true });
  await attempt(async (retrying) => {
    try {
      const body = {
        game: game.id,
        seats: [{ name: name || t.firstPlayer }, ...others],
        options: game.options(fields),
        ...clockSettings(fields.get("clock")),
        private: fields.has("private"),
      };
      const post = { ...retrying, token: key };
      const { session, tokens } = await server().create(/** @type {Api["Setup"]} */ (body), post);
      prefer("key", key);
      setup.needsKey = false;
      keepTokens(session.id, { host: tokens.host, invite: tokens.invite, seat: tokens.seats[0] });
      location.assign(watchFromStart(session.id));
    } catch (problem) {
      change({ busy: false });
      if (!isProblem(problem, "invalid_token")) throw problem;
      change({ needsKey: true });
      byId("key")?.focus();
      throw objection(key ? t.keyRefused : t.keyNeeded);
    }
  });
}
