"""Trouble in one part of a Cluster stays there. The service runs as the manual's ACL user."""

import asyncio
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from harness.cluster import cluster
from harness.processes import Server, wait_until
from harness.slots import slot_of, slot_ranges
from startable_service.store.ids import SHARDS, shard_of
from startable_service.store.protocol import StoreRefused
from tests.support.acl import LOGIN, documented_acl
from tests.support.client import DRAW, Api, ok, refused, types
from tests.support.crowd import PatientApi
from tests.support.gateway import check, with_gateway


class Cluster:
    """Three masters, of which one has a replica. Only a test makes it fail over."""

    def __init__(self, nodes):
        self.nodes = nodes
        self.replicated, *self.alone, self.replica = nodes
        hosts = ",".join(f"127.0.0.1:{node.port}" for node in nodes)
        self.url = f"redis+cluster://{LOGIN}{hosts}"

    def master_of(self, table):
        slot = slot_of(shard_of(table.id))
        ranges = self.alone[0].ask("CLUSTER", "SLOTS")
        [port] = [master[1] for first, last, master, *_ in ranges if first <= slot <= last]
        return next(node for node in self.nodes if node.port == port)

    def table_on(self, master, api, besides=None, **setup):
        while True:
            table = api.create(**setup)
            apart = besides is None or shard_of(table.id) != shard_of(besides.id)
            if apart and self.master_of(table) is master:
                return table
            ok(table.delete(), 204)

    @contextmanager
    def failing_over(self):
        """Kill the master, and promote its replica. Afterwards the old master follows the new."""
        old, new = self.replicated, self.replica
        old.kill()
        new.signal(signal.SIGCONT)
        new.ask("CLUSTER", "FAILOVER", "TAKEOVER")
        try:
            yield
        finally:
            old.start()
            self.replicated, self.replica = new, old


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    options = ["--cluster-node-timeout", "120000", "--user", *documented_acl()[2:]]
    with cluster(tmp_path_factory.mktemp("cluster"), 3, 1, *options) as nodes:
        yield Cluster(nodes)


@pytest.fixture(scope="module")
def servers(redis, tmp_path_factory):
    folder = tmp_path_factory.mktemp("servers")
    # The servers wait for no replica, so that a failover can take back what a stream has sent.
    settings = {"redis_url": redis.url, "redis_wait_replicas": 0}
    with Server(folder, **settings) as first, Server(folder, **settings) as second:
        yield first, second


@pytest.fixture
def api(servers):
    return Api(*(server.url for server in servers))


def follows(stream, table):
    """Whether a move reaches the stream, long before the feed's own recheck would bring it."""
    version = table.play(1)["version"]
    return stream.until(version, seconds=5)["version"] == version


def wait_for_recovery(table, servers):
    """A server refuses at once for a moment after a master has been frozen."""
    for server in servers:
        wait_until(lambda s=server: table.through(Api(s.url)).get().is_success)


def test_a_change_is_not_announced_to_other_masters(redis, api):
    def messages_heard():
        counts = dict(line.split(":") for line in redis.alone[1].ask("CLUSTER", "INFO").split())
        return sum(int(n) for name, n in counts.items() if "publish" in name and "rece" in name)

    table = redis.table_on(redis.alone[0], api)
    with table.stream() as stream:
        before = messages_heard()
        assert all(follows(stream, table) for _ in range(5))
    assert messages_heard() == before


def test_a_frozen_master_stops_only_its_own_sessions(redis, servers, api):
    stuck, free = (redis.table_on(master, api) for master in redis.alone)
    with stuck.stream() as waiting, free.stream() as flowing, ThreadPoolExecutor() as pool:
        clocked = redis.table_on(redis.alone[1], api, move_seconds=1)
        with redis.alone[0].frozen():
            failing = pool.submit(stuck.act, 0, DRAW, key="k")
            # All of this happens within the one time-out that the frozen master costs.
            assert follows(flowing, free)
            ok(api.get("/readyz"))
            assert types(clocked.view(seen=1, wait=10)["events"])[0] == "timed_out"
            assert not failing.done()

            refused(failing.result(), 503, "store_unavailable")
            assert failing.result().elapsed.total_seconds() < 3
            # Once it is known to be frozen, requests do not each wait for it again.
            answers = [stuck.get() for _ in range(6)]
            assert {answer.status_code for answer in answers} == {503}
            assert sum(answer.elapsed.total_seconds() > 1.5 for answer in answers) <= 2
            assert follows(flowing, free)
            ok(api.get("/readyz"))
        patient = stuck.through(PatientApi(*api.urls))
        waiting.until(ok(patient.act(0, DRAW, key="k"))["version"], seconds=5)
    wait_for_recovery(stuck, servers)
    ok(clocked.delete(), 204)
    assert types(waiting.events) == ["drew"]


def test_the_service_starts_while_a_master_is_frozen(redis, servers, api):
    table = redis.table_on(redis.alone[0], api)
    with redis.alone[0].frozen():
        [warning] = check(redis.url, allow_loss=True)
    wait_for_recovery(table, servers)
    assert f"{redis.alone[0].port} could not be checked" in warning


def test_a_moving_slot_holds_up_only_changes_to_its_own_sessions(redis, api):
    source, target = redis.alone
    moving = redis.table_on(source, api)
    neighbour = redis.table_on(source, api, besides=moving)
    slot = slot_of(shard_of(moving.id))
    with moving.stream() as stream, neighbour.stream() as beside, ThreadPoolExecutor() as pool:
        target.ask("CLUSTER", "SETSLOT", slot, "IMPORTING", source.id)
        source.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", target.id)
        assert moving.view()["version"] == 1
        names = source.ask("CLUSTER", "GETKEYSINSLOT", slot, 1000)
        source.ask("MIGRATE", "127.0.0.1", target.port, "", 0, 5000, "KEYS", *names)
        assert moving.view()["version"] == 1

        change = pool.submit(moving.act, 0, DRAW)
        assert follows(beside, neighbour)
        assert not change.done()
        for node in (target, source, redis.replicated):
            node.ask("CLUSTER", "SETSLOT", slot, "NODE", target.id)
        stream.until(ok(change.result())["version"], seconds=5)

        assert redis.master_of(moving) is target
        assert all(follows(stream, moving) and follows(beside, neighbour) for _ in range(2))


def test_streams_go_on_after_a_failover(redis, servers):
    table = redis.table_on(redis.replicated, PatientApi(*(server.url for server in servers)))
    with table.stream() as stream:
        assert follows(stream, table)
        redis.replica.wait_for_copy(redis.replicated)
        with redis.failing_over():
            assert all(follows(stream, table) for _ in range(3))
    assert stream.events == table.view(seen=1)["events"]
    assert not any(view["rewound"] for view in stream.views)


def test_a_stream_is_told_when_a_failover_loses_a_version_that_it_sent(redis, servers):
    awake, asleep = servers
    api = PatientApi(awake.url)
    set_back, overtaken, intact = (redis.table_on(redis.replicated, api) for _ in range(3))
    with (
        set_back.stream() as back,
        overtaken.stream(url=asleep.url) as past,
        intact.stream(url=asleep.url) as whole,
    ):
        assert all(map(follows, (back, past, whole), (set_back, overtaken, intact)))
        redis.replica.wait_for_copy(redis.replicated)
        redis.replica.signal(signal.SIGSTOP)
        assert redis.replicated.ask("CLIENT", "KILL", "TYPE", "replica") == 1
        # Only the master has these third versions.
        assert all(map(follows, (back, past), (set_back, overtaken)))

        # One server sleeps until other moves have taken the session past the lost number.
        with asleep.frozen(), redis.failing_over():
            assert overtaken.view()["version"] == 2
            assert overtaken.play(2)["version"] == 4
            assert intact.play(2)["version"] == 4
        for stream, table, version in ((back, set_back, 2), (past, overtaken, 4)):
            told = stream.next()
            assert (told["version"], told["rewound"], told["events"]) == (version, True, [])
            assert follows(stream, table)
            assert not stream.views[-1]["rewound"]
        whole.until(4)
    assert not any(view["rewound"] for view in whole.views)
    assert whole.events == intact.view(seen=1)["events"]


def test_a_url_for_one_server_is_refused(redis):
    with pytest.raises(StoreRefused, match=r"must start with redis\+cluster://"):
        check(redis.alone[0].url)


def test_finding_the_masters_outlasts_a_busy_event_loop(redis):
    async def read(gateway):
        reading = asyncio.create_task(gateway.get("startable:none"))
        for _ in range(4):
            await asyncio.sleep(0)
            time.sleep(0.55)
        return await reading

    assert with_gateway(redis.url, read) is None


@pytest.mark.parametrize("masters", [1, 3, 6, 16, 47, 64])
def test_the_placed_slots_share_the_shards_evenly(masters):
    ranges = [range(first, last + 1) for first, last in slot_ranges(masters)]
    assert [slot for each in ranges for slot in each] == list(range(16384))
    shares = [sum(slot_of(shard) in each for shard in range(SHARDS)) for each in ranges]
    assert len(shares) == masters
    assert max(shares) - min(shares) <= 1
