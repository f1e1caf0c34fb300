"""Changing the clock, and the wait before a player can be replaced."""

import pytest

from tests.support.client import BOT, DRAW, ok, people, refused, seconds_between, types

DAY = 86_400
CLOCK = 8  # short, since a server that has just started leaves clocks alone for this long


def test_a_clock_that_is_off_waits_and_a_new_one_gives_the_whole_time(create, server):
    table = create(move_seconds=CLOCK)
    off = ok(table.set_clock(None))
    assert (off["move_seconds"], off["deadline"]) == (None, None)
    [event] = off["events"]
    assert (event["type"], event["move_seconds"]) == ("clock_changed", None)
    assert event["text"] == "The clock is off."
    server.skip(3600)
    assert table.view(seen=2, wait=0.5)["version"] == 2

    on_again = ok(table.set_clock(CLOCK))
    assert 3600 <= seconds_between(table.created["deadline"], on_again["deadline"]) < 3660
    server.skip(CLOCK)
    assert types(table.view(seen=3, wait=30)["events"])[0] == "timed_out"
    ok(table.delete(), 204)


def test_a_move_chosen_before_the_change_is_not_stale(create):
    table = create()
    ok(table.set_clock(30 * DAY))
    assert ok(table.act(0, DRAW, seen=1))["version"] == 3


def test_a_change_in_the_lobby_applies_to_the_game(create):
    table = create(seats=[*people(2), {}])
    assert ok(table.set_clock(DAY))["deadline"] is None
    assert ok(table.join("Cho"), 201)["session"]["deadline"]


def test_a_change_starts_the_wait_for_replacement_again(create, server):
    table = create(move_seconds=DAY, replace_after=120)
    server.skip(120)
    view = ok(table.set_clock(2 * DAY))
    assert seconds_between(view["replaceable_at"], view["deadline"]) == 2 * DAY - 120
    refused(table.set_bot(0, "standard", table.seats[1]), 403, "forbidden")


def test_the_wait_for_replacement_can_be_set_and_is_otherwise_kept(create):
    table = create()
    view = ok(table.put("/clock", None, {"move_seconds": None, "replace_after": 600}))
    [event] = view["events"]
    assert view["replaceable_at"]
    assert (view["replace_after"], event["replace_after"]) == (600, 600)
    assert event["text"].startswith("A player who keeps the table waiting for 10 minutes")
    for same in (None, 600):
        body = {"move_seconds": None, "replace_after": same}
        assert ok(table.put("/clock", None, body))["version"] == 2
    assert [view["replace_after"] for view in table.history()] == [None, 600]


def test_the_present_value_makes_no_version(create):
    table = create(move_seconds=DAY)
    assert ok(table.set_clock(DAY))["version"] == 1
    assert ok(create().set_clock(None))["version"] == 1


@pytest.mark.parametrize(
    ("seconds", "english", "japanese"),
    [(90, "90 seconds", "90秒"), (3600, "1 hour", "1時間"), (2 * DAY, "2 days", "2日")],
)
def test_the_event_gives_the_time_in_words(create, seconds, english, japanese):
    table = create()
    assert english in ok(table.set_clock(seconds))["events"][0]["text"]
    assert japanese in table.view(seen=1, language="ja")["events"][0]["text"]


def test_only_the_host_may_change_it_and_only_to_a_real_time(create):
    table = create()
    refused(table.set_clock(60, table.seats[0]), 403, "forbidden")
    for wrong in (0, 30 * DAY + 1, "soon"):
        assert "`move_seconds`" in refused(table.set_clock(wrong), 400, "invalid_request")
    assert "is required" in refused(table.put("/clock", None, {}), 400, "invalid_request")
    assert table.view()["version"] == 1
    refused(create(seats=[BOT] * 3).set_clock(60), 409, "game_over")


def test_history_has_each_versions_clock_and_a_rematch_the_latest(create):
    table = create(seats=[*people(1), BOT, {}], move_seconds=DAY)
    ok(table.set_clock(2 * DAY))
    ok(table.post("/start", table.host, BOT))
    for seconds in (None, 3 * DAY):
        ok(table.set_clock(seconds))
    assert [view["move_seconds"] for view in table.history()] == [2 * DAY, None, 3 * DAY]
    ok(table.set_bot(0, "random"))
    assert ok(table.post("/rematch", table.host))["move_seconds"] == 3 * DAY


def test_bot_after_timeouts_outlasts_a_time_with_no_clock(create, server):
    table = create(move_seconds=CLOCK, bot_after_timeouts=1)
    for seconds in (None, CLOCK):
        ok(table.set_clock(seconds))
    server.skip(CLOCK)
    assert table.view(seen=3, wait=30)["seats"][0]["bot"] == "standard"
    ok(table.delete(), 204)
