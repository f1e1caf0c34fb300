// Where an invite or a seat's link leads.

import { newKey, Problem, request, viewFor } from "../client/api.js";
import { keepTokens, prefer, preference, recall, remember } from "../client/storage.js";
import { games } from "../games/index.js";
import { watchFromStart } from "../table/opening.js";
import { table } from "../table/table.js";
import { h } from "../ui/dom.js";
import { links } from "../ui/links.js";
import { attempt, notify } from "../ui/notices.js";
import { nameOf, namesOf } from "../ui/people.js";
import { button, field, form, linkButton, tidy } from "../ui/widgets.js";
import { t } from "../words/index.js";
import { page } from "./page.js";
import { placesAt } from "./tables.js";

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

/** @param {string} id @param {string} invite @param {Show} show @param {AbortSignal} signal */
export async function join(id, invite, show, signal) {
  /**
   * The request is remembered until it is answered, so even a reload repeats it and gets one seat.
   * @param {string} name
   */
  const sit = (name) =>
    attempt(async (retrying) => {
      const joining = recall(id).joining ?? { key: newKey(), name };
      remember(id, { joining });
      try {
        const post = { ...retrying, token: invite, key: joining.key, body: { name: joining.name } };
        /** @type {Api["Joined"]} */
        const { token } = await request("POST", `sessions/${id}/seats`, post);
        keepTokens(id, { seat: token });
        remember(id, { joining: null });
        if (!signal.aborted) location.replace(watchFromStart(id));
      } catch (problem) {
        if (problem instanceof Problem && !problem.passing) remember(id, { joining: null });
        throw problem;
      }
    });

  /** @param {FormData} fields */
  function submit(fields) {
    const name = tidy(fields.get("name"));
    if (!name) return notify(t.nameNeeded);
    prefer("name", name);
    sit(name);
  }

  const [[{ view }], invited] = await Promise.all([placesAt(id), invite && viewFor(id, invite)]);
  if (!view || signal.aborted) return;
  if (invited) keepTokens(id, { invite });
  const { joining } = recall(id);
  const game = games[view.game];
  const seated = view.you === null ? null : nameOf(view, view.you);
  const inLobby = view.status === "lobby";
  if (seated && !(inLobby && invited) && !joining) return location.replace(links.table(id));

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
          content,
        ),
      ),
    );
  const watch = linkButton(seated ? t.backToSeat : t.watch, links.table(id));
  const offer = () =>
    draw(
      t.joinGame(game.name),
      game.summary,
      form(submit, [
        nameField("", seated ? "" : undefined),
        h("div.actions", h("button.button", { "data-primary": true }, t.takeSeat), watch),
      ]),
    );

  if (joining) offer();
  else if (!inLobby) draw(t.begun, t.begunHelp, watch);
  else if (!invited) draw(t.staleInvite, t.askForInvite, watch);
  else if (!seated) offer();
  else {
    const back = linkButton(t.backToSeat, links.table(id), { "data-primary": true });
    draw(t.seatedAs(seated), game.summary, h("div.actions", back, button(t.anotherPlayer, offer)));
  }
  if (joining) await sit(joining.name);
}
