"""With `replace_after`, a table goes on without a clock or its host."""

import pytest

from tests.support.client import BOT, DRAW, ok, people, refused, seconds_between, types

WAIT = 600


@pytest.fixture
def table(create):
    return create(replace_after=WAIT)


def replace(table, seat=0, by=1, bot="standard", **rest):
    return table.set_bot(seat, bot, table.seats[by], **rest)


def test_another_player_may_hand_the_seat_to_a_bot_once_the_wait_is_over(table, server):
    server.skip(WAIT - 60)
    assert f"{WAIT} seconds" in refused(replace(table), 403, "forbidden")
    assert "ボット" in refused(replace(table, language="ja"), 403, "forbidden")
    server.skip(60)
    after = ok(replace(table))
    assert (after["seats"][0]["bot"], after["waiting_on"]) == ("standard", [1])
    assert seconds_between(table.created["replaceable_at"], after["replaceable_at"]) >= WAIT

    back = ok(table.set_bot(0, None, table.seats[0]))
    assert (back["seats"][0]["bot"], types(back["events"])) == (None, ["seat_changed"])
    assert back["state"]["players"] == after["state"]["players"]


def test_it_is_only_for_the_standard_bot_a_waiting_seat_and_a_present_player(table, server):
    server.skip(WAIT)
    for bot in ("random", "expert", None):
        refused(replace(table, bot=bot), 403, "forbidden")
    refused(replace(table, seat=2), 403, "forbidden")
    refused(replace(table, seat=7), 404, "not_found")
    refused(table.set_bot(0, "standard", table.invite), 403, "forbidden")
    ok(table.set_bot(1, "random", table.seats[1]))
    refused(replace(table), 403, "forbidden")
    ok(replace(table, by=2))


def test_without_the_setting_nobody_else_ever_may(create, server):
    table = create()
    assert table.created["replaceable_at"] is None
    server.skip(WAIT)
    refused(replace(table), 403, "forbidden")


def test_a_move_or_a_new_token_restarts_the_wait_but_a_rename_does_not(table, server):
    server.skip(WAIT)
    ok(table.rename(0, "Ayako"))
    ok(table.post("/seats/1/token", table.host))
    assert table.view(2)["replaceable_at"] == table.created["replaceable_at"]

    table.seats[0] = ok(table.post("/seats/0/token", table.host))["token"]
    refused(replace(table, by=2), 403, "forbidden")
    server.skip(WAIT)
    ok(table.act(0, DRAW))
    refused(replace(table, by=2), 403, "forbidden")


def test_each_of_stellas_waiting_seats_has_its_own_wait(create, server):
    table = create("stella", replace_after=WAIT)
    server.skip(WAIT)
    ok(table.post("/seats/0/token", table.host))
    assert table.view(2)["replaceable_at"] == table.created["replaceable_at"]
    refused(replace(table), 403, "forbidden")
    ok(replace(table, seat=2))
    refused(replace(table, seat=1, by=2), 403, "forbidden")


def test_past_views_and_a_lobby_have_no_time(table, create):
    now = ok(table.act(0, DRAW))["replaceable_at"]
    assert [view["replaceable_at"] for view in table.history()] == [None, now]
    assert create(seats=[{}] * 3, replace_after=WAIT).created["replaceable_at"] is None


@pytest.mark.parametrize("wrong", [29, 2_592_001])
def test_the_wait_has_limits(api, wrong):
    setup = {"game": "startups", "seats": people(3), "replace_after": wrong}
    assert "30 to 2592000" in refused(api.post_setup(setup, "site-key"), 400, "invalid_request")


def test_the_end_says_whose_game_a_bot_finished(create, server):
    table = create(seats=[*people(2), BOT], replace_after=WAIT)
    server.skip(WAIT)
    ok(replace(table))
    last = table.play()
    for view in (table.view(seen=0), table.history(seen=last["version"] - 1)[0]):
        assert view["events"][-1]["finished_by_bot"] == [0]
    assert create(seats=[BOT] * 3).created["events"][-1]["finished_by_bot"] == []
    assert ok(table.post("/rematch", table.host))["replaceable_at"]
