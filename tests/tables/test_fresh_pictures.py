import json

from tests.support.client import BOT, ok, people, refused
from tests.support.shell import run


def pictures(table):
    views = table.history()
    while views[-1]["status"] != "finished":
        views += table.history(table.host, seen=views[-1]["version"])
    return {card["id"] for view in views for card in view["state"]["grid"]}


def rematch(table, body):
    return table.through(table.api, ok(table.post("/rematch", table.host, body))["id"])


def test_a_private_table_pauses_loses_its_host_and_plays_84_pictures_in_three_games(create, server):
    table = create("stella", private=True, move_seconds=86_400, replace_after=600)
    for seconds in (None, 86_400):
        ok(table.set_clock(seconds))
    server.skip(600)
    ok(table.set_bot(0, "standard", table.seats[1]))  # seat 0 is the host's, who has gone
    seen = []
    for _ in range(3):
        assert table.play()["private"]
        seen.append(pictures(table))
        table = rematch(table, {"fresh": True})
    assert [len(each) for each in seen] == [30, 30, 30]
    assert len(set().union(*seen)) == 84
    ok(table.delete(), 204)


def test_the_record_of_a_fresh_rematch_verifies_and_reopens(create, api, tmp_path):
    record = rematch(create("stella", [BOT] * 3), {"fresh": True}).record()
    assert [len(record["setup"]["options"]["avoid"][part]) for part in ("cards", "words")] == [
        30,
        4,
    ]
    (path := tmp_path / "record.json").write_text(json.dumps(record))
    run("startable", "verify", path)
    reopened = api.post_setup(record["setup"] | {"moves": record["moves"]}, "site-key")
    assert ok(reopened, 201)["session"]["outcome"] == record["outcome"]


def test_a_plain_rematch_keeps_avoid_and_the_first_request_decides(create):
    avoid = {"cards": ["sky-whale", "not-in-the-deck"], "words": []}
    table = create("stella", [BOT] * 3, options={"avoid": avoid})
    first, second = rematch(table, {}), rematch(table, {"fresh": True})
    assert first.id == second.id
    assert first.record()["setup"]["options"]["avoid"] == avoid


def test_an_ordinary_record_has_no_avoid_and_startups_ignores_fresh(create):
    assert "avoid" not in create("stella", [BOT] * 3).record()["setup"]["options"]
    table = rematch(create(seats=[BOT] * 3), {"fresh": True})
    assert table.record()["setup"]["options"] == {"rounds": 1}


def test_a_rematchs_body_is_checked_like_any_other(create):
    table = create("stella", [BOT] * 3)
    for body in ({"fresh": "yes"}, {"returnSeats": True}, b"fresh=true", b"again, please"):
        refused(table.post("/rematch", table.host, body), 400, "invalid_request")
    assert table.view()["rematch"] is None


def test_avoid_is_stellas_alone(api):
    setup = {"game": "startups", "seats": people(3), "options": {"avoid": {}}}
    assert "`avoid`" in refused(api.post_setup(setup, "site-key"), 400, "invalid_request")
