import pytest

from tests.support.apps import players
from tests.support.client import BOT, DRAW, ok, people, refused


def test_a_seat_keeps_all_but_its_name_and_earlier_events_keep_the_old_one(create):
    table = create(seats=players("U1", "U2", "U3"), move_seconds=86_400)
    before = ok(table.act(0, DRAW))
    after = ok(table.rename(0, "Ayako", table.seats[0]))
    assert after["events"] == [
        {
            "type": "seat_changed",
            "seat": 0,
            "name": "Ayako",
            "bot": None,
            "open": False,
            "token_replaced": False,
            "text": "Name of 0 has a new name: Ayako.",
            "version": 3,
        }
    ]
    assert after["deadline"] == before["deadline"]
    assert ok(table.get("site-key", player="U1"))["you"] == 0
    ok(table.act(0, before["legal_actions"][0], seen=2))

    texts = [event["text"] for event in table.view(seen=1, language="ja")["events"]]
    assert ("Name of 0" in texts[0], "Ayako" in texts[0], "Ayako" in texts[2]) == (1, 0, 1)
    names = [view["seats"][0]["name"] for view in table.history()]
    assert names == ["Name of 0", "Name of 0", "Ayako", "Ayako"]


def test_a_seat_that_a_bot_is_playing_keeps_its_bot(create):
    table = create()
    ok(table.set_bot(1, "random"))
    after = ok(table.rename(1, "Benjamin", table.seats[1]))
    assert after["seats"][1]["bot"] == after["events"][0]["bot"] == "random"


def test_a_name_from_the_lobby_reaches_the_record(create):
    table = create(seats=[{}, *people(1), BOT, BOT])
    ok(table.rename(1, "Ayako"))
    ok(table.post("/start", table.host))
    ok(table.set_bot(0, "random"))
    assert table.record()["setup"]["seats"][0]["name"] == "Ayako"
    assert table.view(seen=1)["events"][0]["text"] == "Aya has a new name: Ayako."


@pytest.mark.parametrize("name", ["Ben", " ben ", "Ｂｅｎ", "B\u200ben", "Bot 3", "プレイヤー4"])  # noqa: RUF001
def test_a_name_that_reads_like_another_seats_is_taken(create, name):
    table = create(seats=[*people(2), BOT, {"name": " "}])
    refused(table.rename(0, name), 409, "name_taken")
    assert "名前" in refused(table.rename(0, name, language="ja"), 409, "name_taken")
    assert table.view()["version"] == 1


def test_two_who_joined_under_one_name_can_be_told_apart(create):
    table = create(seats=[{"name": "Aya"}, {"name": "Aya"}, BOT])
    assert ok(table.rename(1, "Aya"))["version"] == 1
    refused(table.rename(2, "aya (2)"), 409, "name_taken")
    assert ok(table.rename(0, "AYA"))["seats"][0]["label"] == "AYA"
    assert ok(table.rename(1, "Aya B"))["seats"][1]["label"] == "Aya B"


def test_who_may_rename_what(create):
    table = create(seats=[*people(2), {}])
    refused(table.rename(0, "Eve", table.seats[1]), 403, "forbidden")
    refused(table.rename(0, "Eve", table.invite), 403, "forbidden")
    refused(table.rename(2, "Eve"), 409, "no_player")
    refused(table.rename(3, "Eve"), 404, "not_found")
    for wrong in ("", "a" * 41, "a\nb", None):
        assert "`name`" in refused(table.rename(0, wrong), 400, "invalid_request")
    refused(create(seats=[BOT] * 3).rename(0, "Eve"), 409, "game_over")
