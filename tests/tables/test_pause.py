"""A pause protects the players from the clock and from each other."""

from tests.support.client import BOT, DRAW, ok, people, refused, seconds_between, types

HOUR, DAY = 3600, 86_400
TIMED = {"move_seconds": 2 * HOUR, "replace_after": HOUR}


def test_nobody_times_out_or_is_replaced_until_both_waits_have_run_again(create, server):
    table = create(**TIMED)
    paused = ok(table.set_pause(True))
    assert types(paused["events"]) == ["paused"]
    assert (paused["deadline"], paused["replaceable_at"]) == (None, None)
    assert paused["move_seconds"] == 2 * HOUR
    assert "paused" in table.view(language="en")["text"]["table"]

    server.skip(3 * HOUR)
    refused(table.set_bot(0, "standard", table.seats[1]), 403, "forbidden")
    resumed = ok(table.set_pause(False))
    assert (resumed["version"], resumed["paused_at"]) == (3, None)
    assert types(resumed["events"]) == ["resumed"]
    assert 4 * HOUR <= seconds_between(paused["paused_at"], resumed["replaceable_at"]) < 5 * HOUR
    assert seconds_between(resumed["replaceable_at"], resumed["deadline"]) == HOUR
    ok(table.act(0, DRAW, seen=1))  # it is still the same decision
    ok(table.delete(), 204)


def test_no_change_during_a_pause_starts_a_wait(create):
    table = create(**TIMED)
    ok(table.set_pause(True))
    for change in (
        lambda: table.act(0, DRAW),
        lambda: table.set_clock(HOUR),
        lambda: table.post("/seats/0/token", table.host),
    ):
        ok(change())
        view = ok(table.get(table.host))
        assert (view["deadline"], view["replaceable_at"]) == (None, None)


def test_a_person_may_resume_after_an_hour_and_never_pause(create, server):
    table = create()
    refused(table.set_pause(True, table.seats[1]), 403, "forbidden")
    ok(table.set_pause(True))
    server.skip(HOUR - 120)
    refused(table.set_pause(False, table.seats[1]), 403, "forbidden")
    server.skip(120)
    refused(table.set_pause(False, table.invite), 403, "forbidden")
    for _ in range(2):
        assert ok(table.set_pause(False, table.seats[1]))["version"] == 3


def test_only_a_game_in_progress_is_paused_and_only_once(create):
    refused(create(seats=[*people(2), {}]).set_pause(True), 409, "not_started")
    refused(create(seats=[BOT] * 3).set_pause(True), 409, "game_over")
    table = create()
    assert ok(table.set_pause(False))["version"] == 1
    assert ok(table.set_pause(True))["paused_at"] == ok(table.set_pause(True))["paused_at"]
    assert table.view()["version"] == 2


def test_a_paused_session_lives_for_thirty_days_and_its_pause_ends_with_the_game(create):
    table = create(seats=[*people(1), BOT, BOT])
    paused = ok(table.set_pause(True))
    assert seconds_between(paused["paused_at"], paused["expires_at"]) == 30 * DAY
    ended = ok(table.set_bot(0, "random"))
    assert (ended["status"], ended["paused_at"]) == ("finished", None)
    assert ok(table.post("/rematch", table.host))["paused_at"] is None
    past = table.history(table.host, limit=2)
    assert [view["paused_at"] for view in past] == [None, paused["paused_at"]]
