"""When a session was made, when its game ended, and how long it lives."""

import pytest

from tests.support.client import BOT, ok, people, seconds_between

DAY, WEEK = 86_400, 604_800


def test_a_view_says_when_the_session_was_made_and_when_it_finished(create, server):
    table = create(seats=[*people(1), BOT, BOT])
    assert table.created["finished_at"] is None
    server.skip(600)
    ended = ok(table.set_bot(0, "random"))
    assert ended["created_at"] == table.created["created_at"]
    assert 600 <= seconds_between(ended["created_at"], ended["finished_at"]) < 660

    server.skip(600)
    assert ok(table.post("/rematch", table.host))["created_at"] > ended["finished_at"]
    last = table.history(table.host, seen=ended["version"] - 2)
    assert [view["finished_at"] for view in last] == [None, *[ended["finished_at"]] * 2]


@pytest.mark.parametrize(
    ("setup", "later"),
    [
        ({}, "created_at"),
        ({"move_seconds": 3 * DAY}, "deadline"),
        ({"move_seconds": 30 * DAY, "app": {"remind_seconds": 29 * DAY}}, "deadline"),
        ({"move_seconds": DAY, "replace_after": 20 * DAY}, "replaceable_at"),
    ],
)
def test_a_session_lasts_a_whole_life_beyond_its_wait(create, setup, later):
    view = create(**setup).created
    assert seconds_between(view[later], view["expires_at"]) == WEEK


def test_turning_a_long_clock_off_does_not_shorten_that_life(create):
    table = create(move_seconds=30 * DAY)
    assert ok(table.set_clock(None))["expires_at"] == table.created["expires_at"]
