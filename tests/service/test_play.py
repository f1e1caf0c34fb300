import time
from datetime import UTC, datetime, timedelta

import pytest

from startable_engine import startups
from tests.support.client import BOT, DRAW, Api, at_once, ok, people, refused, types


def select(*positions):
    return {"type": "select", "positions": list(positions)}


def test_create_answers_with_a_spectators_view_and_a_token_for_each_person(either):
    response = either.post_setup({"game": "startups", "seats": [{"name": "Aya"}, BOT, {}]})
    view, tokens = ok(response, 201)["session"], response.json()["tokens"]
    assert response.headers["location"] == f"/v1/sessions/{view['id']}"
    assert response.headers["cache-control"] == "no-store"
    assert [token is not None for token in tokens["seats"]] == [True, False, False]
    created, expires = (datetime.fromisoformat(view.pop(at)) for at in ("created_at", "expires_at"))
    assert abs(datetime.now(UTC) - created) < timedelta(minutes=1)
    assert expires - created == timedelta(days=7)
    assert len(view["deal"].pop("commitment")) == 64
    assert view == {
        "id": view["id"],
        "game": "startups",
        "status": "lobby",
        "version": 1,
        "seats": [
            {"seat": 0, "name": "Aya", "bot": None, "open": False, "label": "Aya"},
            {"seat": 1, "name": "Bot 2", "bot": "standard", "open": False, "label": "Bot 2"},
            {"seat": 2, "name": None, "bot": None, "open": True, "label": None},
        ],
        "deal": {"seed_supplied": False, "seed": None},
        **{name: [] for name in ("waiting_on", "legal_actions", "events")},
        **dict.fromkeys(("you", "pick", "state", "outcome", "move_seconds", "deadline", "rematch")),
        "rewound": False,
        "text": None,
        "app": None,
        "private": False,
        **dict.fromkeys(("replace_after", "replaceable_at", "paused_at", "finished_at")),
    }


def test_a_supplied_seed_deals_as_the_engine_does_and_is_declared(api):
    view = api.create(seed="種", first_seat=1).view(1)
    assert view["state"]["hand"] == list(startups.view(startups.start(3, "種")[0], 1).hand)
    assert view["deal"] == {"seed_supplied": True, "commitment": None, "seed": None}
    assert (view["waiting_on"], view["legal_actions"]) == ([1], [DRAW])


def test_events_are_those_after_seen_or_else_those_that_the_request_caused(either):
    table = either.create(seats=[*people(1), BOT, BOT])
    assert table.view(0)["events"] == []
    drawn = ok(table.act(0, DRAW))
    assert (drawn["version"], types(drawn["events"])) == (2, ["drew"])
    played = ok(table.act(0, drawn["legal_actions"][0]))
    assert {event["version"] for event in played["events"]} == {3, 4, 5, 6, 7}

    whole = table.view(0, seen=0)["events"]
    assert whole[2:] == drawn["events"] + played["events"]
    for seen in (1, 3, 7, 8, 10**15):
        assert table.view(0, seen=seen)["events"] == [e for e in whole if e["version"] > seen]


def test_act_with_seen_returns_what_others_did_meanwhile(api):
    table = api.create("stella")
    ok(table.act(0, select(1)))
    view = ok(table.act(1, select(1), seen=1))
    assert [(event["version"], event["seat"]) for event in view["events"]] == [(2, 0), (3, 1)]


def test_a_move_chosen_for_an_earlier_decision_is_stale(api):
    table = api.create()
    invest = ok(table.act(0, DRAW))["legal_actions"][0]
    refused(table.act(0, invest, seen=1), 409, "stale_view")
    refused(table.act(0, invest, seen=3), 409, "stale_view")
    refused(table.act(0, DRAW, seen=1), 409, "stale_view")
    refused(table.act(1, DRAW, seen=0), 409, "not_your_turn")
    ok(table.post("/seats/1/vacate", table.host), 204)
    ok(table.act(0, invest, seen=2))


def test_six_simultaneous_selections_all_succeed(either):
    for _ in range(5):
        table = either.create("stella", people(6))
        answers = at_once(lambda s=s, t=table: t.act(s, select(s), seen=1) for s in range(6))
        assert sorted(ok(answer)["version"] for answer in answers) == [2, 3, 4, 5, 6, 7]
        assert [table.view(seat)["state"]["marks"] for seat in range(6)] == [[s] for s in range(6)]


def test_racing_copies_of_a_move_with_no_key_apply_once(either):
    table = either.create()
    answers = at_once([lambda: table.act(0, DRAW)] * 8)
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
    assert table.view()["version"] == 2


def test_the_rules_refusals_reach_the_client_and_change_nothing(api):
    table = api.create()
    before = table.view(0)
    refused(table.act(1, DRAW), 409, "not_your_turn")
    refused(table.act(0, {"type": "invest", "company": 5}), 409, "wrong_phase")
    refused(table.act(0, select(1)), 409, "wrong_phase")
    refused(table.act(0, {"type": "take", "index": 10**12}), 409, "no_such_card")
    assert table.view(0) == before
    table.play()
    refused(table.act(0, DRAW, seen=0), 409, "game_over")
    refused(api.create(seats=[*people(2), {}]).act(0, DRAW), 409, "not_started")


def test_a_bad_token_never_falls_back_to_a_spectators_view(api):
    table, other = api.create(), api.create()
    for token in ("wrong", other.seats[0], other.host):
        response = table.get(token)
        assert token not in refused(response, 401, "invalid_token").replace("wrong", "")
        assert response.headers["www-authenticate"] == "Bearer"
    for header in ("", "Bearer", f"Basic {table.seats[0]}", table.seats[0]):
        refused(table.get(headers={"Authorization": header}), 401, "invalid_token")
    assert ok(table.get(headers={"Authorization": f"bearer  {table.seats[1]}"}))["you"] == 1
    assert ok(table.get(access_token=table.seats[0]))["you"] is None


@pytest.mark.parametrize(
    ("method", "suffix", "body", "allowed"),
    [
        ("POST", "/actions", DRAW, {"seat 0", "seat 1"}),
        ("POST", "/seats", {"name": "Dee"}, {"invite"}),
        ("PUT", "/seats/0/bot", BOT, {"seat 0", "host"}),
        ("POST", "/seats/0/vacate", None, {"seat 0", "host"}),
        ("POST", "/seats/0/token", None, {"host"}),
        ("POST", "/invite", None, {"host"}),
        ("POST", "/start", None, {"host"}),
        ("POST", "/rematch", None, {"host"}),
        ("DELETE", "", None, {"host"}),
    ],
)
def test_each_route_takes_only_its_roles(api, method, suffix, body, allowed):
    for role in ("seat 0", "seat 1", "host", "invite"):
        table = api.create(seats=[*people(3), {}])
        tokens = {"seat 0": table.seats[0], "seat 1": table.seats[1], "host": table.host}
        refused(api.request(method, table.path + suffix, None, body), 401, "invalid_token")
        response = api.request(method, table.path + suffix, tokens.get(role, table.invite), body)
        if role in allowed:
            assert response.status_code in (200, 201, 204, 409)
        else:
            refused(response, 403, "forbidden")


def test_a_deleted_session_is_gone(either):
    table = either.create()
    ok(table.delete(), 204)
    for response in (table.get(), table.act(0, DRAW), table.delete()):
        refused(response, 404, "not_found")


@pytest.mark.parametrize("store", ["redis", "embedded"])
def test_a_session_expires_after_its_last_change_but_never_before_its_deadline(serve, redis, store):
    api = Api(serve(session_ttl_seconds=2, redis_url=redis.url if store == "redis" else "").url)
    idle, clocked = api.create(), api.create(move_seconds=600)
    assert clocked.created["expires_at"] > clocked.created["deadline"]
    time.sleep(0.01)
    assert ok(idle.act(0, DRAW))["expires_at"] > idle.created["expires_at"]
    with idle.stream() as stream:
        assert len(stream.until_end()) == 1
    refused(idle.get(), 404, "not_found")
    assert clocked.view()["version"] == 1


def test_the_catalogue_and_the_deck(api):
    games = ok(api.get("/v1/games"))["games"]
    assert [(g["id"], g["min_players"], g["max_players"], g["bots"]) for g in games] == [
        ("startups", 3, 7, ["random", "standard", "expert"]),
        ("stella", 3, 6, ["random", "standard"]),
    ]
    assert [ok(api.get(f"/v1/games/{game['id']}")) for game in games] == games
    deck = ok(api.get("/v1/games/stella/decks/base-1", language="ja"))
    assert (deck["id"], len(deck["cards"]), len(deck["words"])) == ("base-1", 84, 110)
    assert not deck["words"][0].isascii()
    picture = api.get(deck["cards"][0]["image_url"])
    assert picture.headers["content-type"] == "image/svg+xml"
    source = api.get(deck["cards"][0]["image_url"], headers={"Accept": "text/plain"})
    assert (source.headers["content-type"], source.text) == ("text/plain", picture.text)
    assert "max-age" in picture.headers["cache-control"]
    for path in ("chess", "stella/decks/base-2", "stella/decks/..", "stella/cards/none"):
        refused(api.get(f"/v1/games/{path.replace('..', '%2e%2e')}"), 404, "not_found")
