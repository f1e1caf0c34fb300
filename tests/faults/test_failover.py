"""Games go on through the failovers of a real Sentinel group and a real Cluster."""

import time

import pytest

from harness.cluster import cluster_redis
from harness.processes import wait_until
from harness.sentinel import sentinel_redis
from startable_service.store.redis.client.topology import REFRESH_SECONDS
from tests.support.client import DRAW, Api, ok, seconds_between
from tests.support.crowd import Crowd, PatientApi
from tests.support.patched import patched
from tests.support.server_log import logged

# The sentinels gossip often, to keep the tests short, and do not pause after a stall.
QUICK = ("info-period", 200, "publish-period", 200, "ask-period", 200, "tilt-trigger", 60_000)


@pytest.fixture(scope="module")
def sentinel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sentinel")
    with sentinel_redis(folder, down_after_ms=2000, timers=QUICK) as redis:
        yield redis


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with cluster_redis(tmp_path_factory.mktemp("cluster"), down_after_ms=1500) as redis:
        yield redis


def address(node):
    return f"127.0.0.1:{node.public_port}"


def changes_of_master(server):
    return [(line["old"], line["new"]) for line in logged(server, "master_changed")]


@pytest.mark.parametrize("kind", ["sentinel", "cluster"])
def test_with_the_setting_a_partition_or_a_killed_master_loses_no_move(request, serve, kind):
    redis = request.getfixturevalue(kind)
    server = serve(redis_url=redis.url, redis_wait_replicas=1, creates_per_minute=0)
    with Crowd(server, tables=3, pause=0.2) as crowd:
        for fault in (redis.cut_off, redis.killed):
            crowd.wait_for_moves(12)
            # The one with the most sessions, so that some of the crowd's are surely on it.
            master = max(redis.masters(), key=lambda node: node.ask("DBSIZE"))
            setbacks = crowd.api.setbacks
            with fault(master):
                wait_until(lambda before=setbacks: crowd.api.setbacks > before)
        crowd.wait_for_moves(12)
    assert address(master) in [old for old, new in changes_of_master(server)]


@pytest.mark.parametrize("kind", ["sentinel", "cluster"])
def test_the_manuals_planned_failover_loses_no_move_even_without_the_setting(request, serve, kind):
    redis = request.getfixturevalue(kind)
    for master in redis.masters():
        master.ask("FLUSHALL")
    server = serve(redis_url=redis.url, creates_per_minute=0)
    with Crowd(server, tables=2, pause=0.02) as crowd:
        crowd.wait_for_moves(6)
        master = max(redis.masters(), key=lambda node: node.ask("DBSIZE"))
        redis.hand_over(master)
        crowd.wait_for_moves(6)
    assert not master.is_master()


def test_a_replaced_master_that_restarts_empty_is_not_believed(sentinel, owned, tmp_path):
    """It can be back before the service next asks the sentinels, which here it never does."""
    code = "from startable_service.store.redis.client import sentinel as s; s.REFRESH_SECONDS = 999"
    server = owned(patched(tmp_path, code, "--redis-url", sentinel.url))
    table, old = Api(server.url).create(), sentinel.named_master()
    for replica in sentinel.replicas_of(old):
        replica.wait_for_copy(old)
    old.kill()
    sentinel.wait_for_successor(old)
    old.start()
    try:
        assert ok(table.act(0, DRAW))["version"] == 2
    finally:
        sentinel.recover(old)


def test_a_new_master_is_used_only_once_every_server_has_had_time_to_hear_of_it(sentinel, serve):
    """Or a player's next request could reach a server that still reads the old master."""
    server, old = serve(redis_url=sentinel.url, redis_wait_replicas=1), sentinel.named_master()
    table = PatientApi(server.url).create()
    with sentinel.cut_off(old):
        ok(table.act(0, DRAW, key="k"))
    wait_until(lambda: logged(server, "request")[-1]["status"] == 200)
    heard, acknowledged = logged(server, "master_changed")[0], logged(server, "request")[-1]
    assert seconds_between(heard["timestamp"], acknowledged["timestamp"]) > 1.5 * REFRESH_SECONDS


def test_the_service_leaves_a_replaced_master_that_still_takes_writes(sentinel, serve):
    """The first sentinel in the URL is cut off with that master, and goes on naming it."""
    server, old = serve(redis_url=sentinel.url), sentinel.named_master()
    table = PatientApi(server.url).create()
    for replica in sentinel.replicas_of(old):
        replica.wait_for_copy(old)
    with table.stream() as stream, sentinel.cut_off(old, sentinel.sentinels[0]):
        wait_until(lambda: changes_of_master(server), seconds=60)
        sentinel.wait_for_successor(old)
        new = sentinel.named_master()
        assert changes_of_master(server) == [(address(old), address(new))]
        wait_until(lambda: "cmd=evalsha" not in old.ask("CLIENT", "LIST"), seconds=5)

        # The sentinels that know better fall silent, and that must not take the service back.
        with sentinel.sentinels[1].frozen(), sentinel.sentinels[2].frozen():
            time.sleep(1.6)
            stream.until(ok(table.act(0, DRAW))["version"], seconds=5)
            ok(Api(server.url).get("/readyz"))
        assert old.is_master()
        assert sentinel.sentinels[0].master_port() == old.public_port
        [log] = new.ask("KEYS", f"*{table.id}:log")
        assert (old.ask("LLEN", log), new.ask("LLEN", log)) == (1, 2)
        assert len(changes_of_master(server)) == 1
