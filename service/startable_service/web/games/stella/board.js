// The night sky: the word, the fifteen pictures, and how each player stands.

import { h } from "../../ui/dom.js";
import { notify } from "../../ui/notices.js";
import { avatar, button, counted, icon, listed, primary, spoken, who } from "../../ui/widgets.js";
import { closerLook, lookAt, picture } from "./pictures.js";

const COLUMNS = 5;
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -COLUMNS, ArrowDown: COLUMNS };
const RESULTS = { spark: "Spark", super_spark: "Super spark", fall: "Fall" };
const LENS = "M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12M15 15l5 5";
const TICK = "M5 13l5 5 9-11";

export function board(table) {
  const { view, local } = table;
  const { state } = view;
  const yours = view.waiting_on.includes(view.you) && !table.playback.behind;
  return h(
    "div.stage.stella",
    h(
      "header.clue",
      h("p.label", `Round ${state.round} of ${state.rounds}`),
      h("h2", { key: state.round, "data-long": state.word.length > 11 }, state.word),
      button("Closer look", () => lookAt(0, table)),
    ),
    h(
      "ul.seekers",
      { "aria-label": "Players" },
      state.players.map((each) => seeker(each, table)),
    ),
    h(
      "div.grid",
      {
        role: "group",
        "aria-label": "Pictures",
        tabindex: -1,
        "data-focus": yours,
        "data-phase": state.phase,
        onkeydown: moveFocus,
      },
      state.grid.map((card, position) => tile(card, position, table)),
    ),
    local.closer?.round === state.round && closerLook(table, closerControl(table)),
  );
}

export function prompt(table) {
  const { pick, state } = table.view;
  if (!pick) return { title: "Your turn: reveal one of your marks" };
  const chosen = marks(table);
  const confirm = () => table.act({ type: pick.type, [pick.field]: chosen });
  return {
    title: `Mark what fits “${state.word}”`,
    hint: chosen.length
      ? `${chosen.length} marked, of up to ${pick.max}.`
      : `Choose ${pick.min} to ${pick.max} that others will choose too.`,
    controls: primary("Confirm", confirm, { disabled: chosen.length < pick.min }),
  };
}

/** Your marks: those that the server has, or else those that you are choosing this round. */
function marks({ view: { state }, local: { draft } }) {
  return state.marks ?? (draft?.round === state.round ? draft.marks : []);
}

function toggle(position, table) {
  const { pick, state } = table.view;
  const before = marks(table);
  const now = before.includes(position)
    ? before.filter((p) => p !== position)
    : [...before, position];
  if (now.length > pick.max) notify(`You can mark up to ${pick.max}. Unmark one first.`);
  else table.change({ draft: { round: state.round, marks: now } });
}

/** What choosing a picture does now, if anything. */
function choice(position, table) {
  if (table.view.pick?.options.includes(position)) {
    return { verb: "Mark", choose: () => toggle(position, table) };
  }
  const action = table.legal({ type: "reveal", position });
  return action && { verb: "Reveal", choose: () => table.act(action) };
}

function tile(card, position, table) {
  const { view, event } = table;
  const look = () => lookAt(position, table);
  const { verb, choose } = choice(position, table) ?? { verb: "Look", choose: look };
  const marked = marks(table).includes(position);
  const reveal = view.state.reveals.find((each) => each.position === position);
  const latest = reveal && event.type === "revealed" && event.position === position;
  const note = marked && verb === "Look" ? " (your mark)" : "";
  return h(
    "div.tile",
    {
      key: card.id,
      "data-verb": verb,
      "data-marked": marked,
      "data-result": reveal?.result,
      "data-latest": latest,
    },
    h(
      "button.face",
      {
        "aria-label": `${verb}: ${card.description}${note}`,
        "aria-pressed": verb === "Mark" ? marked : null,
        tabindex: verb === "Look" ? -1 : 0,
        onclick: choose,
      },
      picture(card),
    ),
    marked && h("span.tick", icon(TICK)),
    verb === "Reveal" && h("span.ribbon", { "aria-hidden": true }, verb),
    reveal && revealed(reveal, view),
    // The keyboard has the one "Closer look" button, rather than fifteen more stops.
    h(
      "button.lens",
      { tabindex: -1, "aria-label": `Enlarge picture ${position + 1}`, onclick: look },
      icon(LENS),
    ),
  );
}

function revealed({ result, seats }, view) {
  const markers = seats.map((seat) => view.seats[seat]);
  return h(
    "span.revealed",
    h("span.markers", markers.map(avatar)),
    h("b", RESULTS[result] ?? result),
    spoken(`, marked by ${listed(markers.map((seat) => seat.name))}`),
  );
}

function closerControl(table) {
  const { position } = table.local.closer;
  if (!table.view.pick) return null;
  const label = marks(table).includes(position) ? "Unmark" : "Mark";
  return primary(label, () => toggle(position, table), { key: "mark" });
}

function seeker(player, { view, event }) {
  const { seat, count, stars, score } = player;
  const selecting = view.state.phase === "select";
  const moving = !selecting && view.waiting_on.includes(seat);
  const gained = event.type === "revealed" ? event.stars[seat] : 0;
  return h(
    "li.seeker",
    { key: seat, "data-moving": moving, "data-fallen": player.fallen },
    who(view, seat),
    h("span.total", h("b", score + stars), " ★"),
    h(
      "span.status",
      selecting && (player.ready ? h("span.ready", "✓ Ready") : h("span", "Choosing…")),
      count !== null && h("span", counted(count, "mark")),
      moving && spoken("scouting"),
      player.dark && h("span.dark", "In the dark"),
      player.fallen && h("span.fallen", "Fallen"),
      stars > 0 && h("span.stars", { key: stars, "data-gained": gained > 0 }, `+${stars}`),
    ),
  );
}

function moveFocus(event) {
  if (!STEPS[event.key]) return;
  event.preventDefault();
  const faces = [...event.currentTarget.querySelectorAll(".face")];
  const from = faces.indexOf(event.target);
  const to = from < 0 ? 0 : from + STEPS[event.key];
  (to < faces.length ? faces[to] : document.querySelector(".dock button"))?.focus();
}
