"""A number in STARTABLE_REDIS_WAIT_REPLICAS, on one master whose replica is frozen at will."""

import asyncio
import json
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from harness.processes import Server, wait_until
from harness.receiver import Receiver
from harness.replication import Node
from startable_service.store.protocol import StoreRefused
from startable_service.store.redis.scripts import Script
from tests.support.acl import LOGIN, documented_acl
from tests.support.apps import AppTable, players
from tests.support.client import DRAW, Api, Table, at_once, ok, people, refused, types
from tests.support.gateway import with_gateway
from tests.support.relay import Relay
from tests.support.server_log import logged

API_KEY, APP_KEY = "k" * 32, "a" * 32
UNCONFIRMED = "too few of its replicas confirmed the change"
READ = Script("return redis.call('HGET', KEYS[1], 'field')")
SET_ONCE = Script("return redis.call('HSETNX', KEYS[1], 'field', ARGV[1])")


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replicated")
    with ExitStack() as stack:
        master, replica = (stack.enter_context(Node(folder / name)) for name in "ab")
        replica.follow(master)
        master.ask(*documented_acl())
        receiver = stack.enter_context(Receiver())
        settings = {
            "redis_url": f"redis://{LOGIN}127.0.0.1:{master.port}",
            "redis_wait_replicas": 1,
            "api_keys": API_KEY,
            "apps": json.dumps({"quiz": receiver.app(APP_KEY)}),
        }
        server = stack.enter_context(Server(folder, **settings))
        yield SimpleNamespace(
            master=master, replica=replica, receiver=receiver, server=server, api=Api(server.url)
        )


def test_no_change_is_acknowledged_or_replayed_until_the_replica_has_it(stack):
    def create(key=None):
        return stack.api.post_setup({"game": "startups", "seats": people(3)}, API_KEY, key=key)

    moved, handed_over, deleted = (Table(stack.api, ok(create(), 201)) for _ in range(3))
    changes = [
        lambda: moved.act(0, DRAW, key="k"),
        lambda: handed_over.set_bot(1, "standard"),
        deleted.delete,
    ]
    repeats = [*changes, lambda: create(key="k" * 16)]
    ok(create(key="k" * 16), 201)
    with stack.replica.frozen():
        # A repeat finds its work done on the master, and so has nothing of its own to write.
        for answer in [change() for change in changes] + at_once(repeats):
            assert UNCONFIRMED in refused(answer, 503, "store_unavailable")
        assert moved.view()["version"] == handed_over.view()["version"] == 2
        assert deleted.get().status_code == 404

    stack.replica.wait_for_copy(stack.master)
    move, bot, deletion, created = (repeat() for repeat in repeats)
    assert move.headers["idempotent-replayed"] == created.headers["idempotent-replayed"] == "true"
    assert (ok(move)["version"], ok(bot)["version"], deletion.status_code) == (2, 2, 404)
    assert UNCONFIRMED in [line["reason"] for line in logged(stack.server, "store_refused")]


def test_no_webhook_tells_of_a_move_until_the_replica_has_it(stack):
    table = AppTable(stack.api, APP_KEY, players(*"abc"))
    wait_until(lambda: stack.receiver.events(table.id))
    with stack.replica.frozen():
        while table.view()["version"] == 1:
            refused(table.act(0, DRAW, key="k"), 503, "store_unavailable")
        time.sleep(2.5)  # for a first attempt to be due, and to time out, and for a second
        assert "drew" not in types(stack.receiver.events(table.id))
    wait_until(lambda: "drew" in types(stack.receiver.events(table.id)))


def test_a_read_does_not_queue_behind_the_wait(stack):
    async def read_during_a_write(gateway):
        await gateway.write(SET_ONCE, ["warm-up"], ("value",))
        with stack.replica.frozen():
            write = asyncio.create_task(gateway.write(SET_ONCE, ["waiting"], ("value",)))
            while not await gateway.run(READ, ["waiting"], ()):
                pass
            assert not write.done()
        await asyncio.gather(write, return_exceptions=True)

    with_gateway(stack.master.url, read_during_a_write, wait_replicas=1)


def test_a_write_that_is_sent_again_after_a_lost_reply_waits_too(stack, owned):
    relay = owned(Relay(stack.master.port))

    async def write(gateway):
        await gateway.write(SET_ONCE, ["warm-up"], ("value",))
        with stack.replica.frozen():
            relay.lose_reply_to(b"twice")
            with pytest.raises(StoreRefused, match=UNCONFIRMED):
                await gateway.write(SET_ONCE, ["twice"], ("value",))

    with_gateway(relay.url, write, wait_replicas=1)
    assert (relay.replies_lost, stack.master.ask("HGET", "twice", "field")) == (1, "value")


def test_a_script_that_only_reads_gives_wait_a_write_even_when_redis_is_full(stack):
    """Without one, WAIT returns at once on Redis 8 and on Valkey."""
    stack.master.ask("HSET", "read", "field", "value")

    async def read(gateway):
        return await asyncio.gather(*(gateway.write(READ, [key], ()) for key in ("read", "none")))

    stack.replica.wait_for_copy(stack.master)
    stack.replica.ask("CONFIG", "RESETSTAT")
    stack.master.ask("CONFIG", "SET", "maxmemory", 1)
    try:
        assert with_gateway(stack.master.url, read, wait_replicas=1) == [b"value", None]
    finally:
        stack.master.ask("CONFIG", "SET", "maxmemory", 0)
    assert "cmdstat_hset:" in stack.replica.ask("INFO", "commandstats")
    assert stack.replica.ask("HGETALL", "read") == ["field", "value"]
    assert not stack.replica.ask("EXISTS", "none")


def test_a_setting_of_two_waits_for_both_replicas(stack, owned, tmp_path):
    second = owned(Node(tmp_path))
    second.follow(stack.master)

    async def write(gateway):
        await gateway.write(SET_ONCE, ["both"], ("value",))
        with second.frozen(), pytest.raises(StoreRefused, match=UNCONFIRMED):
            await gateway.write(SET_ONCE, ["only one"], ("value",))

    with_gateway(stack.master.url, write, wait_replicas=2)
    assert stack.replica.ask("HGET", "only one", "field") == "value"


def test_a_shard_is_available_since_the_end_of_its_last_outage(stack):
    async def outage(gateway):
        await gateway.write(SET_ONCE, ["outage"], ("value",))
        started = gateway.available_since(0)
        await gateway.write(SET_ONCE, ["outage"], ("value",))
        assert gateway.available_since(0) == started
        with stack.replica.frozen(), pytest.raises(StoreRefused):
            await gateway.write(SET_ONCE, ["outage"], ("value",))
        ended = time.monotonic()
        await gateway.write(SET_ONCE, ["outage"], ("value",))
        assert gateway.available_since(0) > ended

    with_gateway(stack.master.url, outage, wait_replicas=1)
