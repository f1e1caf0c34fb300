// Where an invite or a seat's link leads.

import { Problem } from "../client.js";
import { server, viewFor } from "../server.js";
import { gameOf } from "../table/games.js";
import { h } from "../ui/dom.js";
import { links } from "../ui/links.js";
import { attempt, notify } from "../ui/notices.js";
import { nameOf, namesOf } from "../ui/people.js";
import { prefer, preference } from "../ui/storage.js";
import { button, field, form, linkButton, tidy } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { keepTokens, recall, remember, sitInTab } from "./memory.js";
import { watchFromStart } from "./opening.js";
import { message, page } from "./page.js";
import { table } from "./table.js";
import { placesAt } from "./tables.js";

// The refusals which mean that the table has changed since the invitation was drawn.
const TOO_LATE = ["session_full", "already_started", "game_over", "invalid_token"];

/**
 * Keeps those of a link's tokens that still work, so that an old link displaces nothing.
 * @param {string} id @param {string[]} tokens @param {Show} show @param {AbortSignal} signal
 */
export async function takeSeat(id, [seat, host, invite], show, signal) {
  for (const [role, token] of Object.entries({ seat, host, invite })) {
    if (token && (await viewFor(id, token))) keepTokens(id, { [role]: token });
    else if (token && role !== "invite") notify(t.refused[401]);
  }
  if (signal.aborted) return;
  history.replaceState(null, "", links.table(id));
  await table(id, show, signal);
}

/** @param {string} [placeholder] */
export const nameField = (placeholder, value = preference("name") ?? "") =>
  field(
    t.yourName,
    h("input", { name: "name", value, placeholder, maxlength: 40, autocomplete: "nickname" }),
  );

/**
 * @param {string} id @param {string} invite @param {Show} show @param {AbortSignal} signal
 * @param {boolean} [tooLate] the player has just asked for a seat, and been refused
 */
export async function join(id, invite, show, signal, tooLate = false) {
  /** @param {string} name */
  const sit = (name) =>
    attempt(async (retrying) => {
      try {
        await askForSeat(id, invite, name, retrying);
        if (!signal.aborted) location.replace(watchFromStart(id));
      } catch (problem) {
        if (!(problem instanceof Problem && TOO_LATE.includes(problem.code))) throw problem;
        await join(id, invite, show, signal, true);
      }
    });

  /** @param {FormData} fields */
  function submit(fields) {
    const name = tidy(fields.get("name"));
    if (!name) return notify(t.nameNeeded);
    prefer("name", name);
    sit(name);
  }

  const invited = invite ? await viewFor(id, invite) : null;
  if (invited) keepTokens(id, { invite });
  const [{ seat, view } = {}] = await placesAt(id);
  if (signal.aborted) return;
  if (!view) return show(message(t.staleInvite, t.askForInvite));
  const { joining } = recall(id);
  const game = gameOf(view);
  const seated = view.you === null ? null : nameOf(view, view.you);
  const inLobby = view.status === "lobby";
  if (seated && !(inLobby && invited) && !joining && !tooLate) {
    return location.replace(links.table(id));
  }

  const taken = view.seats.filter(({ open }) => !open).map(({ seat }) => seat);
  /** @param {string} title @param {string} text @param {Child} content */
  const draw = (title, text, content) =>
    show(
      page(
        game.id,
        h(
          "main.panel.narrow",
          h("div.cover", { "aria-hidden": true }, game.cover()),
          h("h1", title),
          h("p.quiet", text),
          taken.length > 0 && h("p", t.atTable(namesOf(view, taken))),
          view.deal.seed_supplied && h("p.warning", t.dealChosen),
          content,
        ),
      ),
    );
  /** @param {string} label @param {boolean} [first] */
  const toTable = (label, first) =>
    linkButton(label, links.table(id), {
      "data-primary": first,
      onclick: () => sitInTab(id, seat),
    });
  const watch = seated ? t.backToSeat : t.watch;
  /** @param {string} label */
  const waysOn = (label) =>
    h("div.actions", toTable(label, true), linkButton(t.newGame, links.home));
  const offer = () =>
    draw(
      t.joinGame(game.name),
      game.summary,
      form(submit, [
        nameField("", seated ? "" : undefined),
        h("div.actions", h("button.button", { "data-primary": true }, t.takeSeat), toTable(watch)),
      ]),
    );

  if (joining) offer();
  else if (view.outcome) draw(t.gameIsOver, t.gameIsOverHelp, waysOn(t.seeResults));
  else if (!inLobby) draw(tooLate ? t.lastSeatGone : t.begun, t.begunHelp, waysOn(watch));
  else if (!invited) draw(t.staleInvite, t.askForInvite, waysOn(watch));
  else if (!seated) offer();
  else {
    const choices = h("div.actions", toTable(t.backToSeat, true), button(t.anotherPlayer, offer));
    draw(t.seatedAs(seated), game.summary, choices);
  }
  if (joining) await sit(joining.name);
}

/**
 * The request is remembered until it is answered, so even a reload repeats it and gets one seat.
 * @param {string} id @param {string} invite @param {string} name
 * @param {import("../client.js").RetryOptions} retrying
 */
async function askForSeat(id, invite, name, retrying) {
  const joining = recall(id).joining ?? {
    key: crypto.getRandomValues(new Uint8Array(16)).join("-"),
    name,
  };
  remember(id, { joining });
  try {
    const options = { ...retrying, idempotencyKey: joining.key };
    const { token } = await server().join(id, invite, { name: joining.name }, options);
    keepTokens(id, { seat: token });
    remember(id, { joining: null });
  } catch (problem) {
    if (!(problem instanceof Problem && problem.temporary)) remember(id, { joining: null });
    throw problem;
  }
}
