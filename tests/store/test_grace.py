"""Clocks wait after an outage."""

import time
from contextlib import contextmanager
from functools import partial
from itertools import product

import redis as redis_py

from harness.processes import Redis, Server, wait_until
from startable_service.now import now_ms
from startable_service.referee.jobs.grace import GracePeriods
from startable_service.store.protocol import Uptime
from tests.support.client import DRAW, Api, at_once, ok, types
from tests.support.metrics import metric
from tests.support.patched import with_movable_clock

CLOCK = 5
DURABLE = ("--appendonly", "yes", "--appendfsync", "always")
WALL_CLOCK = "startable_service.referee.jobs.grace.now_ms"


def test_the_period_is_the_shorter_of_the_clock_and_30_seconds():
    grace = GracePeriods()
    assert [grace.seconds_left(Uptime(0, 100), clock, 104) for clock in (3, 10, 600)] == [0, 6, 26]


def test_a_store_that_keeps_failing_gets_one_period_a_minute():
    grace = GracePeriods()
    held = [now for now in range(130) if grace.seconds_left(Uptime(0, since=now), 10, now)]
    assert held == [*range(10), *range(60, 70), *range(120, 130)]
    assert grace.seconds_left(Uptime(1, since=131), 10, 131) == 10  # another master has its own


def test_a_period_that_held_no_clock_is_not_used_up():
    grace = GracePeriods()
    assert grace.seconds_left(Uptime(0, since=0), 5, 6) == 0
    assert grace.seconds_left(Uptime(0, since=20), 5, 21) == 4


def test_each_long_sleep_earns_a_period_although_the_monotonic_clock_stood_still(monkeypatch):
    def left(now, slept):
        monkeypatch.setattr(WALL_CLOCK, lambda: (now + slept) * 1000)
        return grace.seconds_left(Uptime(0, since=0), 600, now)

    monkeypatch.setattr(WALL_CLOCK, lambda: 100_000)
    grace = GracePeriods()
    assert [left(101, 0), left(102, 3600), left(104, 3600), left(105, 7200)] == [0, 30, 28, 30]


def test_players_keep_their_seats_through_an_outage_longer_than_their_clock(owned, tmp_path):
    """Each store is killed, and the server of each is suspended. They run together to save time."""

    @contextmanager
    def killed(process):
        process.kill()
        yield
        process.start()

    def interrupt(store, fault):
        folder = tmp_path / f"{store}-{fault}"
        redis = owned(Redis(folder, *DURABLE)) if store == "redis" else None
        server = owned(Server(folder, redis_url=redis.url if redis else ""))
        api = Api(server.url)
        absent, *present = at_once(
            [partial(api.create, move_seconds=CLOCK, bot_after_timeouts=1)] * 5
        )
        with killed(redis or server) if fault == "killed" else server.frozen():
            time.sleep(CLOCK + 0.2)

        wait_until(lambda: Api(server.url).get("/readyz").is_success)
        time.sleep(0.5)  # in which overdue clocks would fire
        for answer in at_once([partial(table.act, 0, DRAW, seen=1) for table in present]):
            assert types(ok(answer)["events"]) == ["drew"]
        assert absent.view()["deadline"] == absent.created["deadline"]

        assert types(absent.view(seen=1, wait=20)["events"])[0] == "timed_out"
        wait_until(lambda: metric(server, "startable_timeouts_total", game="startups") >= 1)
        assert metric(server, "startable_store_seconds_count") > 5
        if fault == "suspended":
            assert metric(server, "startable_event_loop_lag_seconds_sum") > CLOCK

    cases = product(("redis", "embedded"), ("killed", "suspended"))
    at_once([partial(interrupt, *case) for case in cases])


def test_a_new_replica_leaves_the_clocks_that_it_holds_due_for_others(own_redis, owned, tmp_path):
    server = owned(with_movable_clock(tmp_path, "--redis-url", own_redis.url, grace=True))
    table = Api(server.url).create(move_seconds=600)
    with redis_py.Redis(port=own_redis.port) as redis:
        [clocks] = redis.keys("*:timers")
        deadline = redis.zscore(clocks, table.id)
        server.skip(601)
        wait_until(lambda: redis.zscore(clocks, table.id) > deadline + 2000)
        for _ in range(10):
            assert redis.zscore(clocks, table.id) <= now_ms() + 601_000
            time.sleep(0.05)
    assert table.view()["version"] == 1
