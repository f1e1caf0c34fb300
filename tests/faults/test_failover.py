"""Games go on through the failovers of a real Sentinel group and a real Cluster."""

import asyncio
import time
from contextlib import ExitStack
from functools import partial

import pytest

from harness.cluster import cluster_redis
from harness.processes import wait_until
from harness.sentinel import sentinel_redis
from startable_service.store.protocol import StoreUnavailable
from startable_service.store.redis.client.topology import REFRESH_SECONDS
from startable_service.store.redis.scripts import Script
from tests.support.client import DRAW, Api, at_once, ok, seconds_between
from tests.support.crowd import Crowd, PatientApi
from tests.support.gateway import open_gateway, with_gateway
from tests.support.metrics import samples
from tests.support.patched import patched
from tests.support.server_log import logged

# The sentinels gossip often, to keep the tests short, and do not pause after a stall.
QUICK = ("info-period", 200, "publish-period", 200, "ask-period", 200, "tilt-trigger", 60_000)
COUNT_CHANGED, COUNT_METRIC = "awaited_replicas_changed", "startable_redis_awaited_replicas"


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


def wait_until_counted(server, redis):
    """Until the server waits for every replica. A fault before then would be a second fault."""
    replicas = len(redis.replicas_of(redis.masters()[0]))
    wait_until(lambda: {s.value for s in samples(server) if s.name == COUNT_METRIC} == {replicas})


def test_with_no_setting_no_fault_loses_a_move(sentinel, cluster, serve):
    """Both at once, since each spends its time waiting."""
    at_once(partial(play_through_every_fault, redis, serve) for redis in (sentinel, cluster))


def play_through_every_fault(redis, serve):
    server = serve(redis_url=redis.url, creates_per_minute=0)

    def master_in_play():
        wait_until_counted(server, redis)
        for master in redis.masters():
            master.ask("CONFIG", "RESETSTAT")
        crowd.wait_for_moves(9)
        return next(m for m in redis.masters() if "cmdstat_rpush" in m.ask("INFO", "commandstats"))

    with Crowd(server, tables=3, pause=0.1) as crowd:
        for fault in (redis.cut_off, redis.killed):
            master, setbacks = master_in_play(), crowd.api.setbacks
            with fault(master):
                wait_until(lambda before=setbacks: crowd.api.setbacks > before)
            wait_until(lambda old=master: address(old) in dict(changes_of_master(server)))
        redis.hand_over(master := master_in_play())
        assert not master.is_master()

        master = master_in_play()
        count, told = len(redis.replicas_of(master)), len(logged(server, COUNT_CHANGED))
        with redis.without_a_replica(master):
            wait_until(lambda: logged(server, COUNT_CHANGED)[told:])
            crowd.wait_for_moves(9)
        wait_until_counted(server, redis)
    changes = [(line["old"], line["new"]) for line in logged(server, COUNT_CHANGED)[told:]]
    assert changes == [(count, count - 1), (count - 1, count)]


def test_a_cut_off_master_gets_no_change_for_as_long_as_it_could_be_replaced(sentinel, monkeypatch):
    """Here the sentinels that could replace it are frozen, so no timer would be long enough."""
    monkeypatch.setattr("startable_service.store.redis.client.sentinel._VOUCH_SECONDS", 0.5)
    master, (_, *others) = sentinel.named_master(), sentinel.sentinels

    async def write(gateway):
        while await gateway.replicas_for("key") < 2:
            await asyncio.sleep(0.05)
        with ExitStack() as away:
            for node in (*others, *sentinel.replicas_of(master)):
                away.enter_context(node.frozen())
            async with open_gateway(sentinel.url) as restarted:
                for sender in gateway, restarted:
                    with pytest.raises(StoreUnavailable):
                        await sender.write(Script("return 0"), ["key"], ())
                await asyncio.sleep(1)
                for sender in gateway, restarted:
                    with pytest.raises(StoreUnavailable, match="too few of its replicas"):
                        await sender.replicas_for("key")

    with_gateway(sentinel.url, write)
    wait_until(sentinel.is_healthy)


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


def test_the_service_leaves_a_replaced_master_that_still_takes_writes(sentinel, serve):
    """The first sentinel in the URL is cut off with that master, and goes on naming it."""
    server, old = serve(redis_url=sentinel.url), sentinel.named_master()
    wait_until_counted(server, sentinel)
    table = PatientApi(server.url).create()
    with table.stream() as stream, sentinel.cut_off(old, sentinel.sentinels[0]):
        moved = ok(table.act(0, DRAW, key="k"))
        # Every server gets time to hear of the new master, or the player's next request could reach
        # one that still reads the old.
        wait_until(lambda: logged(server, "request")[-1]["status"] == 200)
        [heard], acknowledged = logged(server, "master_changed"), logged(server, "request")[-1]
        waited = seconds_between(heard["timestamp"], acknowledged["timestamp"])
        assert waited > 1.5 * REFRESH_SECONDS

        sentinel.wait_for_successor(old)
        new = sentinel.named_master()
        assert changes_of_master(server) == [(address(old), address(new))]
        wait_until(lambda: "cmd=evalsha" not in old.ask("CLIENT", "LIST"), seconds=5)

        # The sentinels that know better fall silent, and that must not take the service back.
        with sentinel.sentinels[1].frozen(), sentinel.sentinels[2].frozen():
            time.sleep(1.6)
            stream.until(ok(table.act(0, moved["legal_actions"][0]))["version"], seconds=5)
            ok(Api(server.url).get("/readyz"))
        assert old.is_master()
        assert sentinel.sentinels[0].master_port() == old.public_port
        [log] = new.ask("KEYS", f"*{table.id}:log")
        assert old.ask("LLEN", log) < new.ask("LLEN", log) == 3
        assert len(changes_of_master(server)) == 1
