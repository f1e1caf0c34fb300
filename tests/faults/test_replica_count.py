"""With no setting, a change waits for the replicas that the master has, here behind one address."""

import asyncio
import time

import pytest

from harness.replication import Node
from startable_service.store import open_store
from startable_service.store.protocol import StoreRefused, StoreUnavailable
from startable_service.store.redis.client import topology
from startable_service.store.redis.scripts import Script
from tests.support.acl import LOGIN, documented_acl
from tests.support.commits import after, first
from tests.support.gateway import check, open_gateway, with_gateway
from tests.support.relay import Relay

pytestmark = pytest.mark.anyio

UNCONFIRMED = "too few of its replicas confirmed the change"
KEY = "startable:test"
SET = Script("redis.call('HSET', KEYS[1], 'field', ARGV[1])")


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def master(owned, tmp_path):
    node = owned(Node(tmp_path / "master"))
    node.ask(*documented_acl())
    node.url = f"redis://{LOGIN}127.0.0.1:{node.port}"
    return node


@pytest.fixture
def replica(owned, tmp_path, master):
    node = owned(Node(tmp_path / "replica"))
    node.follow(master)
    return node


async def until_count_is(gateway, count):
    async with asyncio.timeout(30):
        while await asyncio.gather(gateway.replicas_for(KEY), return_exceptions=True) != [count]:
            await asyncio.sleep(0.02)


async def test_a_master_gets_no_change_while_a_replica_is_missing_even_from_a_new_process(
    master, replica
):
    async with open_gateway(master.url) as gateway, open_gateway(master.url) as restarted:
        await until_count_is(gateway, 1)
        with replica.frozen():
            for sender, value in (gateway, "sent"), (gateway, "held back"), (restarted, "sent"):
                with pytest.raises(StoreRefused, match=UNCONFIRMED):
                    await sender.write(SET, [KEY], (value,))
                assert master.ask("HGET", KEY, "field") == "sent"
        thawed_at = time.monotonic()
        await until_count_is(gateway, 1)
        assert gateway.available_since(0) > thawed_at  # so the clocks get their grace
        await gateway.write(SET, [KEY], ("confirmed",))
    assert replica.ask("HGET", KEY, "field") == "confirmed"


async def test_the_count_falls_only_after_a_provider_has_had_time_to_move_its_address(
    master, replica, owned, monkeypatch
):
    monkeypatch.setattr(topology, "FAILOVER_SECONDS", 1)
    address = owned(Relay(master.port))
    async with open_gateway(address.url) as gateway:
        await until_count_is(gateway, 1)
        await gateway.run(SET, [KEY], ("before",))  # on the connection that waits for no replica
        replica.ask("REPLICAOF", "NO", "ONE")
        promoted_at = time.monotonic()
        with pytest.raises(StoreRefused, match=UNCONFIRMED):
            await gateway.write(SET, [KEY], ("lost",))
        address.redis_port = replica.port

        await until_count_is(gateway, 0)
        assert time.monotonic() - promoted_at > 2  # a second to notice, and the provider's second
        await gateway.write(SET, [KEY], ("after",))
        assert replica.ask("HGET", KEY, "field") == "after"

        master.follow(replica)
        await until_count_is(gateway, 1)


async def test_a_new_master_with_no_replica_does_not_confirm_what_only_the_old_one_had(master):
    store = open_store(master.url, None)
    await store.commit(made := first())
    await store.confirm(made.id, made.tag)
    for read_from_the_old_master in after(made).tag, None:
        with pytest.raises(StoreUnavailable):
            await store.confirm(made.id, read_from_the_old_master)
    await store.close()


async def test_a_full_redis_keeps_its_count(master, replica):
    async with open_gateway(master.url) as gateway:
        await until_count_is(gateway, 1)
    master.ask("CONFIG", "SET", "maxmemory", 1)
    async with open_gateway(master.url) as gateway:
        with replica.frozen(), pytest.raises(StoreRefused, match=UNCONFIRMED):
            await gateway.write(Script("return 0"), [KEY], ())
        await until_count_is(gateway, 1)


def test_a_redis_that_forbids_wait_works_with_a_warning(master, replica):
    master.ask("ACL", "SETUSER", "startable", "-wait")
    [warning] = check(master.url)
    assert "does not allow WAIT" in warning
    with_gateway(master.url, lambda gateway: gateway.write(SET, [KEY], ("value",)))
    assert master.ask("HGET", KEY, "field") == "value"


async def test_a_redis_with_no_replica_pays_nothing_for_a_write(master):
    async with open_gateway(master.url) as gateway:
        await gateway.get(KEY)
        await gateway.write(SET, [KEY], ("value",))
        commands, clients = master.ask("INFO", "commandstats"), master.ask("CLIENT", "LIST")
    assert "cmdstat_hset:calls=1," in commands
    assert "cmdstat_wait" not in commands
    assert clients.count("cmd=eval") == 1
    assert "cmd=get" not in clients  # the read and the write shared a connection
    assert master.ask("KEYS", "*") == [KEY]
