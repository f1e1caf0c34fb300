import time
from uuid import uuid4

import pytest

from startable_engine import GAMES
from tests.support.apps import AppTable, players
from tests.support.client import BOT, ok, people, refused

KEY = "quiz-key"


@pytest.fixture
def mine():
    """An id that no other test uses."""
    return str(uuid4())


def page(apps, key=KEY, **params):
    return ok(apps.get("/v1/sessions", key, **params))


def listed(apps, key=KEY, between_pages=lambda: None, **params):
    ids, cursor = [], None
    while True:
        found = page(apps, key, cursor=cursor, **params)
        ids += [view["id"] for view in found["sessions"]]
        if (cursor := found["next"]) is None:
            return ids
        between_pages()


def test_a_listing_is_filtered_and_newest_first(apps, mine):
    tables = []
    for seats, group in (
        (players(mine, "b", "c"), mine),
        (players("b", mine, "c"), "elsewhere"),
        ([*players(mine), {}, {}], mine),
        ([BOT] * 3, mine),
    ):
        time.sleep(0.002)
        tables.append(AppTable(apps, KEY, seats, app={"group": group}))
    my_turn, their_turn, lobby, over = (table.id for table in tables)
    others = AppTable(apps, "other-key", players(mine, "b", "c"), app={"group": mine})
    AppTable(apps, "plain-key", people(3))

    assert listed(apps)[:4] == [over, lobby, their_turn, my_turn]
    assert listed(apps, group=mine) == [over, lobby, my_turn]
    assert listed(apps, player=mine) == [lobby, their_turn, my_turn]
    assert listed(apps, player=mine, group=mine) == [lobby, my_turn]
    assert listed(apps, player=mine, status="active", waiting="false") == [their_turn, my_turn]
    assert listed(apps, player=mine, waiting="true") == [my_turn]
    assert listed(apps, group=mine, status="finished") == [over]
    assert listed(apps, "other-key", player=mine) == listed(apps, "other-key", group=mine)
    assert listed(apps, "other-key", player=mine) == [others.id]


def test_a_listed_view_is_the_named_players_or_else_a_spectators(apps, mine):
    table = AppTable(apps, KEY, players("b", mine, "c"), app={"group": mine})
    assert page(apps, group=mine)["sessions"] == [table.seen_by()]
    assert page(apps, group=mine)["sessions"][0]["state"]["hand"] is None
    own = page(apps, player=mine, language="ja")["sessions"]
    assert own == [table.seen_by(mine, language="ja")]
    assert own[0]["state"]["hand"] == table.view(1)["state"]["hand"]


def test_a_players_list_follows_their_seat(apps, mine):
    table = AppTable(apps, KEY, [{}] * 3)
    for change, expected in (
        (lambda: table.post("/seats", KEY, {"name": "Aya", "player": mine}), [table.id]),
        (lambda: table.post("/seats/0/token", KEY), []),
        (lambda: table.post("/seats/1/token", KEY, {"player": mine}), [table.id]),
        (lambda: table.post("/start", KEY, BOT), [table.id]),
        (lambda: table.post("/seats/1/vacate", KEY), []),
        (lambda: table.post("/seats/1/token", KEY, {"player": mine}), [table.id]),
        (lambda: table.delete(KEY), []),
    ):
        assert change().is_success
        assert listed(apps, player=mine) == expected


def test_paging_gives_each_session_once_while_others_come_and_go(apps, mine):
    def make(seats=None):
        return AppTable(apps, KEY, seats or [{}] * 3, app={"group": mine})

    active = make(people(3))
    lobbies = [make() for _ in range(210)]
    assert len(page(apps, group=mine)["sessions"]) == 20
    short = page(apps, group=mine, status="active")
    assert (short["sessions"], bool(short["next"])) == ([], True)
    assert listed(apps, group=mine, status="active") == [active.id]

    def churn():
        make()
        ok(lobbies.pop().delete(), 204)

    ids = listed(apps, between_pages=churn, group=mine, limit=30)
    assert len(ids) == len(set(ids)) == 211
    assert {table.id for table in [active, *lobbies]} <= set(ids)


def test_listing_needs_an_apps_key_and_sound_parameters(apps):
    for token in (None, "wrong"):
        refused(apps.get("/v1/sessions", token), 401, "invalid_token")
    refused(apps.get("/v1/sessions", "plain-key"), 403, "forbidden")
    for name, value in (("waiting", "true"), ("cursor", "x"), ("limit", 101), ("status", "over")):
        detail = refused(apps.get("/v1/sessions", KEY, **{name: value}), 400, "invalid_request")
        assert f"`{name}`" in detail


def test_the_listing_filters_by_game(apps):
    who = str(uuid4())
    made = {game: AppTable(apps, KEY, [*players(who), {}, {}], game).id for game in GAMES}
    for game, id in made.items():
        page = ok(apps.get("/v1/sessions", KEY, player=who, game=game, limit=1))
        assert [view["id"] for view in page["sessions"]] == [id]
    assert '"stella"' in refused(apps.get("/v1/sessions", KEY, game="go"), 400, "invalid_request")


def test_an_unknown_filter_is_refused_and_the_nearest_is_named(apps):
    detail = refused(apps.get("/v1/sessions", KEY, player_id="U1"), 400, "invalid_request")
    assert "`player_id`. The nearest is `player`" in detail
    refused(apps.get("/v1/sessions", KEY, seat=1), 400, "invalid_request")  # another route's
    ok(apps.get("/v1/sessions", KEY, _="1700000000", _nocache=""))
