import random

import pytest

from startable_engine import GAMES
from tests.support.client import BOT, any_move, ok, people, refused, types


def history(table, token=None, **params):
    return ok(table.api.get(f"{table.path}/history", token, **params))["views"]


def whole_history(table, token=None, **params):
    views = []
    while page := history(table, token, seen=views[-1]["version"] if views else 0, **params):
        views += page
    return views


def timeless(view):
    return view | {"deadline": None, "expires_at": None}


class Watcher:
    """Keeps the View that each seat and a spectator were served, after every request."""

    def __init__(self, table):
        self.table, self.live = table, {}

    def look(self):
        version = self.table.view()["version"]
        for seat, token in [(None, None), *enumerate(self.table.seats)]:
            if seat is None or token:
                view = ok(self.table.get(token, seen=version - 1, language="ja"))
                if view["version"] == version:  # a clock may have moved it on meanwhile
                    self.live[seat, version] = timeless(view)

    def play(self, moves, rng):
        for _ in range(moves):
            if waiting := self.table.view()["waiting_on"]:
                view = self.table.view(waiting[0])
                if view["you"] in view["waiting_on"]:
                    self.table.act(view["you"], any_move(view, rng), seen=view["version"])
                self.look()

    def check(self):
        for seat in (None, *range(len(self.table.seats))):
            past = {v["version"]: v for v in whole_history(self.table, seat=seat, language="ja")}
            assert list(past) == list(range(min(past), self.table.view()["version"] + 1))
            seen = {version: view for (s, version), view in self.live.items() if s == seat}
            assert len(seen) > 3
            assert {version: timeless(past[version]) for version in seen} == seen


@pytest.mark.parametrize("game", GAMES)
def test_each_past_view_is_the_one_that_was_served(either, game):
    table = either.create(game, [{}, {}, {"name": "Aya"}, {"name": "Aya "}, {}], first_seat=4)
    for name in ("Gone", "Cho"):
        ok(table.join(name), 201)
    ok(table.post("/seats/0/vacate", table.host), 204)
    assert history(table) == []
    ok(table.post("/start", table.host))
    table.seats = table.seats[1:4]
    watcher, rng = Watcher(table), random.Random(1)

    def substitute():
        table.seats[0] = ok(table.post("/seats/0/token", table.host, {"name": "aya"}))["token"]

    def leave():
        ok(table.post("/seats/2/vacate", table.host), 204)
        table.seats[2] = None

    for change in (
        lambda: None,
        substitute,
        lambda: ok(table.set_bot(1, "random")),
        lambda: ok(table.post("/invite", table.host)),
        lambda: ok(table.set_bot(1, None)),
        leave,
    ):
        change()
        watcher.look()
        watcher.play(2, rng)
    table.play()
    watcher.look()
    ok(table.post("/rematch", table.host))
    watcher.look()
    watcher.check()


def test_past_views_hold_through_time_outs_and_have_no_deadline(api):
    table = api.create(move_seconds=1)
    watcher = Watcher(table)
    for _ in range(3):
        watcher.look()
        table.view(seen=table.view()["version"], wait=10)
    *earlier, present = history(table)
    assert [view["deadline"] for view in earlier] == [None] * len(earlier)
    assert present["deadline"]
    assert types(earlier[1]["events"]) == ["timed_out", "drew"]
    for seat in range(3):
        ok(table.set_bot(seat, "standard"))
    watcher.look()
    watcher.check()


def test_history_is_paged_and_its_events_are_the_whole_games(either):
    table = either.create(seats=[*people(1), BOT, BOT], options={"rounds": 4})
    table.play()
    views = whole_history(table, table.seats[0])
    assert len(history(table)) == 100 < len(views)
    assert [e for view in views for e in view["events"]] == table.view(0, seen=0)["events"]
    assert history(table, table.seats[0], seen=7, limit=2) == views[7:9]
    assert history(table, seen=10**30) == []


def test_a_seats_past_is_its_own_until_the_game_is_over(api):
    table = api.create()
    path = f"{table.path}/history"
    table.play(3)
    assert {view["state"]["hand"] for view in history(table, table.host)} == {None}
    own = history(table, table.seats[1])
    assert [view["you"] for view in own] == [1] * 4
    for token in (None, table.host, table.seats[1]):
        refused(api.get(path, token, seat=1), 409, "not_finished")
    refused(api.get(path, "wrong"), 401, "invalid_token")
    for params in ({"limit": 0}, {"limit": 101}, {"seat": -1}):
        refused(api.get(path, **params), 400, "invalid_request")

    table.play()
    shown = history(table, table.seats[2], seat=1, limit=4)
    assert list(map(timeless, shown)) == list(map(timeless, own))
    assert "0 to 2" in refused(api.get(path, seat=3), 404, "not_found")
