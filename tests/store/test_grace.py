"""Clocks wait after an outage."""

import time

from redis import Redis

from harness.processes import Server, wait_until
from startable_service.now import now_ms
from startable_service.referee.jobs.grace import GracePeriods
from startable_service.store.protocol import Uptime
from tests.support.client import DRAW, Api, ok, types
from tests.support.metrics import metric
from tests.support.patched import with_movable_clock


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


def test_forty_players_keep_their_seats_through_a_12_second_outage(own_redis, owned, tmp_path):
    """On Redis, on a killed embedded store and on a suspended one, together to save time."""
    on_redis = owned(Server(tmp_path, redis_url=own_redis.url))
    killed, suspended = (owned(Server(tmp_path / name)) for name in ("killed", "suspended"))
    tables = {
        server: [api.create(move_seconds=10, bot_after_timeouts=1) for _ in range(41)]
        for server in (on_redis, killed, suspended)
        for api in [Api(server.url)]
    }

    def play(server):
        wait_until(lambda: Api(server.url).get("/readyz").is_success)
        time.sleep(0.5)  # in which overdue clocks would fire
        absent, *present = tables[server]
        for table in present:
            assert types(ok(table.act(0, DRAW, seen=1))["events"]) == ["drew"]
            ok(table.delete(), 204)
        assert absent.view()["deadline"] == absent.created["deadline"]

    own_redis.kill()
    killed.kill()
    with suspended.frozen():
        time.sleep(12)
    play(suspended)
    for process, server in ((own_redis, on_redis), (killed, killed)):
        process.start()
        play(server)

    for server, [absent, *_] in tables.items():
        assert types(absent.view(seen=1, wait=20)["events"])[0] == "timed_out"
        wait_until(lambda s=server: metric(s, "startable_timeouts_total", game="startups") >= 1)
        assert metric(server, "startable_store_seconds_count") > 40
    assert metric(suspended, "startable_event_loop_lag_seconds_sum") > 11


def test_a_new_replica_leaves_the_clocks_that_it_holds_due_for_others(own_redis, owned, tmp_path):
    server = owned(with_movable_clock(tmp_path, "--redis-url", own_redis.url))
    table = Api(server.url).create(move_seconds=600)
    with Redis(port=own_redis.port) as redis:
        [clocks] = redis.keys("*:timers")
        deadline = redis.zscore(clocks, table.id)
        server.skip(601)
        wait_until(lambda: redis.zscore(clocks, table.id) > deadline + 2000)
        for _ in range(10):
            assert redis.zscore(clocks, table.id) <= now_ms() + 601_000
            time.sleep(0.05)
    assert table.view()["version"] == 1
