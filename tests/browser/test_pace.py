"""How a burst of moves is played out, and the clock."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.client import BOT, ok, people

AGAINST_BOTS = [*people(1), BOT, BOT]

# Plays every event forward, and gives the state that the page would show after each version.
REPLAY = """async (view) => {
  const { games } = await import("/static/games/index.js");
  const states = {};
  let state = null;
  for (const event of view.events) {
    state = states[event.version] = games[view.game].after(state, event, view);
  }
  return states;
}"""


def stop_time(visitor):
    visitor.page.clock.install()
    visitor.page.clock.pause_at(time.time() + 60)
    return visitor


def test_bots_moves_appear_one_at_a_time_until_skipped(visitor, referee):
    aya = stop_time(visitor(pace="steady", reduced_motion="no-preference"))
    aya.sit(referee.create(seats=AGAINST_BOTS, seed="pace")).take_turn("Discard")
    expect(aya.prompt).to_contain_text("Aya discards")
    expect(aya.moves).to_have_count(0)

    aya.page.clock.run_for(1000)
    expect(aya.prompt).to_contain_text("Bot 2")
    aya.button("Skip").click()
    expect(aya.prompt).to_contain_text("Your turn")
    expect(aya.log.first).to_contain_text("Bot 3")


def test_a_match_pauses_on_each_rounds_result(visitor, referee):
    table = referee.create(seats=AGAINST_BOTS, options={"rounds": 4})
    aya = visitor().sit(table)
    while table.play(1)["state"]["round"] == 1:
        pass
    expect(aya.page.get_by_text("Who paid whom")).to_be_visible()
    aya.button("Next round").click()
    expect(aya.field("Deck and market")).to_contain_text("Round 2 of 4")


def test_a_player_on_the_clock_waits_for_nothing_and_sees_the_servers_time(visitor, referee):
    aya = visitor(pace="steady")
    aya.page.clock.install(time=time.time() - 3600)
    aya.page.clock.pause_at(time.time() - 3500)
    aya.sit(referee.create(seats=AGAINST_BOTS, move_seconds=630)).take_turn()
    expect(aya.prompt).to_contain_text("Your turn")
    expect(aya.page.get_by_role("timer")).to_contain_text("10:")


@pytest.mark.parametrize(("game", "options"), [("startups", {"rounds": 4}), ("stella", {})])
def test_the_frames_between_views_match_what_the_server_had(visitor, referee, game, options):
    table = referee.create(game, options=options, seed="frames")
    with table.stream(table.seats[0]) as stream:
        stream.until(table.play(150)["version"])
    final = table.view(0, seen=0)
    final["events"].insert(3, {"version": 0, "type": "from_the_future", "seat": 0, "text": "?"})
    frames = visitor().open().page.evaluate(REPLAY, final)

    def drawn(state):
        players = [
            {name: sorted(it) if isinstance(it, list) else it for name, it in player.items()}
            for player in state["players"]
        ]
        parts = ("round", "deck_size", "market", "hand", "word", "grid", "marks", "results")
        return players, [state.get(part) for part in parts]

    for view in stream.views:
        assert drawn(frames[str(view["version"])]) == drawn(view["state"]), view["version"]


def test_an_event_of_an_unknown_type_is_told_by_its_text(visitor, referee):
    table = referee.create()
    aya = visitor().sit(table)

    def add_an_event(route):
        view = ok(table.act(0, {"type": "draw"}))
        news = {"version": view["version"] + 1, "type": "tea_served", "text": "Tea is served."}
        route.fulfill(json=view | {"version": news["version"], "events": [*view["events"], news]})

    aya.page.route("**/actions*", add_an_event)
    aya.draw()
    expect(aya.log.first).to_have_text("Tea is served.")
    expect(aya.prompt).to_contain_text("invest or discard")
