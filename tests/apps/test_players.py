import json
from uuid import uuid4

import pytest
from redis import Redis

from tests.support.apps import AppTable, players
from tests.support.client import BOT, DRAW, at_once, ok, people, refused

KEY = "quiz-key"
ASKED = {"group": "channel-4", "metadata": {"season": "3\n"}, "language": "ja"}


def test_an_apps_key_is_the_host_the_invite_and_each_players_seat(apps):
    table = AppTable(apps, KEY, [*players("U1"), {}, {}, {}], app=ASKED)
    shown = {"name": "quiz", **ASKED}
    assert table.created["app"] == shown | {"players": ["U1", None, None, None]}
    joined = ok(table.post("/seats", KEY, {"name": "Ben", "player": "U2"}), 201)["session"]
    assert (joined["you"], joined["app"]["players"][1]) == (1, "U2")
    refused(table.post("/seats", KEY, {"name": "Again", "player": "U2"}), 409, "already_seated")
    ok(table.join("By invite"), 201)
    refused(table.post("/start", KEY, player="U1"), 403, "forbidden")
    assert ok(table.post("/start", KEY))["app"]["players"] == ["U1", "U2", None]

    assert table.seen_by("U1", seen=0) | {"app": None} == table.view(0, seen=0)
    assert table.seen_by(seen=0) | {"app": None} == table.view(seen=0)
    with table.stream(KEY, player="U2") as stream:
        assert "`player`" in refused(table.post("/actions", KEY, DRAW), 403, "forbidden")
        refused(table.post("/actions", KEY, DRAW, player="U2"), 409, "not_your_turn")
        refused(table.post("/actions", KEY, DRAW, player="U9"), 403, "not_seated")
        refused(table.post("/seats/0/vacate", KEY, player="U2"), 403, "forbidden")
        version = ok(table.move("U1"))["version"]
        assert stream.until(version) == table.seen_by("U2", seen=version - 1)
    past = ok(apps.get(f"{table.path}/history", KEY, player="U2"))["views"]
    assert [view["you"] for view in past] == [1, 1]
    ok(table.delete(KEY), 204)


def test_a_key_works_on_no_other_session_and_never_in_an_address(apps):
    mine = AppTable(apps, KEY, players("U1", "U2", "U3"))
    plain = AppTable(apps, "plain-key", people(3))
    for table, key in ((mine, "other-key"), (plain, KEY)):
        for player in (None, "U1"):
            for response in (
                table.get(key, player=player),
                apps.get(f"{table.path}/history", key, player=player),
                apps.get(f"{table.path}/stream", key, player=player),
                table.post("/actions", key, DRAW, player=player),
                table.post("/seats", key, {"name": "Eve"}),
                table.post("/seats/0/token", key, player=player),
                table.post("/rematch", key),
                table.delete(key),
            ):
                refused(response, 401, "invalid_token")
    refused(apps.get(f"{mine.path}/stream", access_token=KEY), 401, "invalid_token")
    refused(apps.post_setup({"game": "stella", "seats": people(3)}), 401, "invalid_token")
    assert mine.view()["version"] == plain.view()["version"] == 1


def test_only_an_apps_key_may_name_players(apps):
    table = AppTable(apps, KEY, [*players("U1"), {}, {}])
    for response in (
        apps.post_setup({"game": "stella", "seats": people(3), "app": {}}, "plain-key"),
        apps.post_setup({"game": "stella", "seats": players("a", "b", "c")}, "plain-key"),
        table.post("/seats", table.invite, {"name": "Eve", "player": "U2"}),
        table.post("/seats/0/token", table.host, {"player": "U2"}),
        table.get(table.host, player="U1"),
        table.get(player="U1"),
    ):
        assert "app's key" in refused(response, 403, "forbidden")


@pytest.mark.parametrize(
    ("setup", "status", "named"),
    [
        ({"seats": players("secret", "b", "secret")}, 422, "`seats[2].player`"),
        ({"seats": [{"player": "secret"}, {}, {}]}, 422, "`seats[0].player`"),
        ({"seats": [{}, {"name": "A", "player": "secret", **BOT}, {}]}, 422, "`seats[1].player`"),
        ({"seats": players("secret" * 22, "b", "c")}, 400, "`seats[0].player`"),
        ({"app": {"remind_seconds": 5}}, 422, "`app.remind_seconds`"),
        ({"app": {"remind_seconds": 5}, "move_seconds": 5}, 422, "`app.remind_seconds`"),
        ({"app": {"group": ""}}, 400, "`app.group`"),
        ({"app": {"metadata": {"secret": 3}}}, 400, "`app.metadata"),
        ({"app": {"metadata": {"secret" * 7: ""}}}, 400, "`app.metadata"),
        ({"app": {"metadata": {str(n): "" for n in range(17)}}}, 400, "`app.metadata"),
    ],
)
def test_a_bad_app_setup_names_the_field_and_no_id(apps, setup, status, named):
    response = apps.post_setup({"game": "startups", "seats": people(3)} | setup, KEY)
    detail = refused(response, status, "invalid_setup" if status == 422 else "invalid_request")
    assert named in detail
    assert "secret" not in detail


def test_a_seats_player_changes_with_its_token_and_outlasts_leaving_a_game(apps):
    table = AppTable(apps, KEY, [*players("U1", "U2", "U3", "U4"), {}])

    def seated():
        return table.seen_by()["app"]["players"]

    ok(table.post("/seats/3/vacate", KEY, player="U4"), 204)
    ok(table.post("/start", KEY, BOT))
    assert seated() == ["U1", "U2", "U3", None, None]
    refused(table.post("/seats/1/token", KEY, {"player": "U1"}), 409, "already_seated")
    ok(table.post("/seats/1/token", KEY, {"player": "U5"}))
    ok(table.post("/seats/2/token", KEY))
    with table.stream(KEY, player="U1") as stream:
        ok(table.post("/seats/0/vacate", KEY, player="U1"), 204)
        assert len(stream.until_end()) == 1
    assert seated() == ["U1", "U5", None, None, None]
    for gone in ("U1", "U2", "U3"):
        refused(table.get(KEY, player=gone), 403, "not_seated")
    ok(table.post("/seats/0/token", KEY, {"player": "U1"}))
    assert table.seen_by("U1")["you"] == 0


def test_an_idempotency_key_belongs_to_the_app_and_the_player(apps):
    key, setup = str(uuid4()), {"game": "stella", "seats": [{}] * 3}
    first, again, others = (
        ok(apps.post_setup(setup, token, key=key), 201) for token in (KEY, "quiz-next", "other-key")
    )
    assert first == again != others
    path, select = f"/v1/sessions/{first['session']['id']}", {"type": "select", "positions": [1]}
    for token, replayed in ((KEY, None), ("quiz-next", "true")):
        answers = [
            apps.request("POST", f"{path}/seats", token, seat, key=key) for seat in players(*"abc")
        ]
        assert len({ok(answer, 201)["token"] for answer in answers}) == 3
        answers += [
            apps.request("POST", f"{path}/actions", token, select, key="k", player=player)
            for player in "ab"
        ]
        assert [answer.headers.get("idempotent-replayed") for answer in answers] == [replayed] * 5
        assert ok(answers[-1])["waiting_on"] == [2]


def test_racing_rematches_make_one_session_that_keeps_the_apps_fields(apps):
    asked = ASKED | {"group": str(uuid4())}
    table = AppTable(apps, KEY, players("U1", "U2", "U3"), app=asked)
    ok(table.post("/seats/2/vacate", KEY), 204)
    for seat in (0, 1):
        ok(table.set_bot(seat, "random", KEY))
    answers = at_once([lambda: table.post("/rematch", KEY, {"return_seats": True})] * 8)
    [id] = {ok(answer)["id"] for answer in answers}
    assert answers[0].json()["app"] == table.created["app"] | {"players": ["U1", "U2", None]}
    listed = ok(apps.get("/v1/sessions", KEY, group=asked["group"]))["sessions"]
    assert [view["id"] for view in listed] == [id, table.id]


def test_an_apps_ids_reach_nobody_else(apps, app_server, redis):
    asked = {"group": "hidden-group", "metadata": {"hidden-key": "hidden-value"}}
    table = AppTable(apps, KEY, [*players("hidden-1", "hidden-2"), {}], app=asked)
    ok(table.post("/seats", KEY, {"name": "Cho", "player": "hidden-3"}), 201)
    ok(table.move("hidden-1"))
    told = [table.get(KEY, player="hidden-9").text, table.seen_by(seen=0)["events"]]
    for seat in range(3):
        ok(table.set_bot(seat, "random"))
    for token in (None, table.host, table.invite, table.seats[0]):
        told += [table.get(token, seen=0, language="en").text]
        told += [apps.get(f"{table.path}/history", token, seat=0).text]
    ok(apps.get("/v1/sessions", KEY, group="hidden-group", player="hidden-1"))
    with Redis(port=redis.port) as client:
        names = b" ".join(client.keys()).decode()
    assert "hidden-" not in json.dumps([told, table.record(), names, app_server.log.read_text()])


def test_a_plus_that_was_not_encoded_is_pointed_out(apps):
    table = AppTable(apps, KEY, players("+8190", "has space", "U3"))
    for query in ("player=+8190", "player=+8190&language=ja"):
        assert "%2B" in refused(apps.get(f"{table.path}?{query}", KEY), 403, "not_seated")
    assert "%2B" not in refused(table.get(KEY, player="U9"), 403, "not_seated")
    assert ok(apps.get(f"{table.path}?player=%2B8190", KEY))["you"] == 0
    assert ok(apps.get(f"{table.path}?player=has+space", KEY))["you"] == 1
