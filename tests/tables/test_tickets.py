import json
import time

import pytest

from harness.processes import wait_until
from tests.support.apps import players
from tests.support.client import BOT, DRAW, Api, Table, ok, refused, seconds_between

KEY = "site-key"


@pytest.fixture
def table(create):
    return create(seats=players("user-one", "user-two", "user-three"), private=True)


def ticket(table, player="user-one", key=KEY, **body):
    return ok(table.post("/tickets", key, body, player=player), 201)["ticket"]


def test_a_ticket_works_as_its_players_seat_token_and_writes_nothing(table):
    first, second = ticket(table), ticket(table)
    assert first != second
    assert "user-one" not in first
    assert table.view()["version"] == 1
    assert ok(table.get(first, seen=0)) == table.view(0, seen=0)
    assert table.history(first) == table.history(table.seats[0])
    with table.stream(access_token=first) as stream:
        moved = ok(table.post("/actions", second, DRAW))
        assert stream.until(2) == moved
    assert (moved["you"], moved["app"]) == (0, None)
    ok(table.set_bot(0, "standard", first))


def test_it_lasts_twelve_hours_unless_asked(table):
    default, short = (ok(table.post("/tickets", KEY, b), 201) for b in (None, {"seconds": 60}))
    assert default.keys() == {"ticket", "expires_at"}
    assert 43_100 < seconds_between(short["expires_at"], default["expires_at"]) <= 43_140
    for wrong in (59, 604_801):
        response = table.post("/tickets", KEY, {"seconds": wrong})
        assert "60 to 604800" in refused(response, 400, "invalid_request")


def test_a_spectators_ticket_only_watches(table):
    watcher = ticket(table, None)
    assert ok(table.get(watcher, seen=0)) == table.view(seen=0)
    refused(table.post("/actions", watcher, DRAW), 403, "forbidden")
    refused(table.set_bot(0, "standard", watcher), 403, "forbidden")


@pytest.mark.parametrize("player", ["user-one", None])
def test_it_is_never_the_apps_key_or_the_hosts_token(table, player):
    held = ticket(table, player)
    for response in (
        table.get(held, player="user-two"),
        table.api.get(f"{table.path}/record", held, player="user-two"),
        table.post("/tickets", held),
        table.post("/tickets", held, player="user-one"),
        table.rename(0, "Eve", held),
        table.set_clock(60, held),
        table.post("/seats", held, {"name": "Eve"}),
        table.post("/seats/0/token", held),
        table.post("/rematch", held),
        table.delete(held),
    ):
        refused(response, 403, "forbidden")
    refused(table.api.get("/v1/sessions", held), 401, "invalid_token")
    refused(table.api.post_setup({"game": "stella", "seats": [{}] * 3}, held), 401, "invalid_token")


def test_only_the_sessions_app_makes_one_and_only_for_a_seated_player(table):
    for token in (table.host, table.invite, table.seats[0]):
        refused(table.post("/tickets", token), 403, "forbidden")
    for token in (None, "other-key", "wrong"):
        refused(table.post("/tickets", token), 401, "invalid_token")
    refused(table.post("/tickets", None, player="user-one"), 401, "invalid_token")
    refused(table.post("/tickets", KEY, player="nobody"), 403, "not_seated")


def test_it_follows_the_seat_when_the_start_renumbers_it(create):
    table = create(seats=[{}, *players("user-one"), BOT, BOT])
    held = ticket(table)
    assert ok(table.get(held))["you"] == 1
    ok(table.post("/start", table.host))
    assert ok(table.get(held))["you"] == 0


def test_a_retry_may_use_a_newer_ticket_and_other_seats_keys_are_apart(create):
    table = create("stella", players("user-one", "user-two", "user-three"))

    def select(held):
        return table.post("/actions", held, {"type": "select", "positions": [1]}, key="k", seen=1)

    assert ok(select(ticket(table)))["version"] == 2
    again = select(ticket(table, key="site-next"))
    assert (ok(again)["version"], again.headers["idempotent-replayed"]) == (2, "true")
    assert ok(select(ticket(table, "user-two")))["version"] == 3


@pytest.mark.parametrize("player", ["user-one", None])
def test_a_change_to_any_character_voids_it(table, player):
    held = ticket(table, player)
    changed = [held[:n] + "21"[c == "2"] + held[n + 1 :] for n, c in enumerate(held)]
    for forged in [*changed, held[:-1], held + "0", held.upper()]:
        refused(table.get(forged), 401, "invalid_token")


def test_the_parts_of_two_tickets_cannot_be_combined(table):
    one, two = ticket(table, None).split("_"), ticket(table, "user-two", seconds=60).split("_")
    for part in range(1, len(one)):
        forged = "_".join([*one[:part], two[part], *one[part + 1 :]])
        refused(table.get(forged), 401, "invalid_token")


def test_it_works_on_no_other_session_not_even_a_rematch_with_the_same_tokens(create, api):
    seats = [*players("user-one"), BOT, BOT]
    table = create(seats=seats)
    ok(table.set_bot(0, "random"))
    others = [
        table.through(api, ok(table.post("/rematch", table.host))["id"]),
        create(seats=seats),
        Table(api, ok(api.post_setup({"game": "startups", "seats": seats}, "other-key"), 201)),
    ]
    for held in (ticket(table), ticket(table, None)):
        for other in others:
            refused(other.get(held), 401, "invalid_token")


@pytest.mark.parametrize("change", ["/seats/0/vacate", "/seats/0/token"])
def test_it_ends_with_its_seats_token(table, change):
    held = ticket(table)
    with table.stream(held) as stream:
        body = {"player": "user-one"} if change.endswith("token") else None
        assert table.post(change, KEY, body).is_success
        assert [view["version"] for view in stream.until_end()] == [1]
    refused(table.get(held), 401, "invalid_token")
    refused(table.post("/actions", held, DRAW), 401, "invalid_token")


def test_an_expired_ticket_is_sent_no_further_view(table, server):
    held = ticket(table, seconds=60)
    with table.stream(held) as stream:
        server.skip(60)
        ok(table.act(0, DRAW))
        assert [view["version"] for view in stream.until_end()] == [1]
    assert "expired" in refused(table.get(held), 401, "invalid_token")


def test_an_idle_stream_and_a_long_poll_end_when_the_ticket_expires(table, server):
    expiring = ticket(table, seconds=60)
    server.skip(57)
    began = time.monotonic()
    with table.stream(expiring) as stream:
        assert "expired" in refused(table.get(expiring, seen=1, wait=30), 401, "invalid_token")
        stream.until_end()
    assert time.monotonic() - began < 15


def test_it_ends_when_the_key_that_made_it_is_removed_or_given_to_another_app(serve):
    def serving(**apps):
        return serve(apps=json.dumps({name: {"keys": keys} for name, keys in apps.items()}))

    with serving(site=[KEY, "site-next"]) as first:
        api = Api(first.url)
        setup = {"game": "startups", "seats": [*players("user-one"), BOT, BOT]}
        table = Table(api, ok(api.post_setup(setup, KEY), 201))
        by_old, by_new = ticket(table), ticket(table, key="site-next")
    table = table.through(Api(serving(site=["site-next"], other=[KEY]).url))
    refused(table.get(by_old), 401, "invalid_token")
    assert ok(table.get(by_new))["you"] == 0


def test_no_ticket_reaches_the_log(table, server):
    held = ticket(table)
    with table.stream(access_token=held):
        table.get(held, headers={"X-Request-Id": held})
        table.api.get(f"/v1/sessions/{held}/{held}")
        assert held not in table.api.get("/v1/sessions", KEY, **{held: "1"}).text
    marker = table.get(held + "0").headers["x-request-id"]
    wait_until(lambda: marker in server.log.read_text())
    assert not any(part in server.log.read_text() for part in held.split("_")[2:])
