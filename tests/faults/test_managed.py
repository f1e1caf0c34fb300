"""Stand-ins for what managed Redis does differently."""

import json

import pytest

from harness.cluster import cluster
from harness.processes import wait_until
from harness.receiver import Receiver
from harness.replication import Node
from startable_service.store.redis.scripts import Script
from tests.support.apps import AppTable, players
from tests.support.client import Api, ok, types
from tests.support.gateway import check, with_gateway
from tests.support.relay import Relay

WRITE = Script("return redis.call('INCR', KEYS[1])")
# Fails on a replica with the words that Redis 6.2 uses, whichever Redis runs it.
WRITE_AS_IN_REDIS_6 = Script("""
local reply = redis.pcall('INCR', KEYS[1])
if type(reply) == 'number' then return reply end
local place = 'ERR Error running script (call to f_0): @user_script:1: @user_script: 1: '
return {err = place .. "-READONLY You can't write against a read only replica."}
""")


@pytest.fixture(scope="module")
def sharded_endpoint(tmp_path_factory):
    """It serves every slot, has no ASKING, and refuses commands that span hash tags."""
    folder = tmp_path_factory.mktemp("endpoint")
    with cluster(folder, 1, 0, "--rename-command", "ASKING", "") as [node]:
        yield node


def test_one_address_that_hides_shards_runs_clocks_webhooks_and_listings(
    sharded_endpoint, serve, owned
):
    receiver, key = owned(Receiver()), "k" * 32
    server = serve(redis_url=sharded_endpoint.url, apps=json.dumps({"quiz": receiver.app(key)}))
    api = Api(server.url)
    tables = [AppTable(api, key, players(*"abc"), move_seconds=1) for _ in range(4)]
    for table in tables:
        wait_until(lambda id=table.id: "timed_out" in types(receiver.events(id)))
    assert len(ok(api.get("/v1/sessions", key, player="a"))["sessions"]) == len(tables)
    for table in tables:
        ok(table.delete(key), 204)
    assert "store_lost" not in server.log.read_text()


def test_a_cluster_without_asking_is_accepted(sharded_endpoint):
    assert check(sharded_endpoint.url.replace("redis", "redis+cluster")) == []


def test_scripts_span_shards_only_where_redis_allows_it(sharded_endpoint, redis):
    def can_span_shards(url):
        return with_gateway(url, lambda gateway: gateway.can_span_shards())

    assert can_span_shards(redis.url)
    assert not can_span_shards(sharded_endpoint.url)


@pytest.mark.parametrize("script", [WRITE, WRITE_AS_IN_REDIS_6], ids=["own words", "Redis 6.2's"])
def test_an_address_that_moves_to_a_new_master_is_followed(owned, tmp_path, script):
    old, new = (owned(Node(tmp_path / name)) for name in "ab")
    address = owned(Relay(old.port))

    async def write_through_a_failover(gateway):
        await gateway.run(script, ["writes"], ())
        address.redis_port = new.port
        old.ask("REPLICAOF", "127.0.0.1", new.port)
        await gateway.run(script, ["writes"], ())

    with_gateway(address.url, write_through_a_failover)
    assert new.ask("GET", "writes") == "1"
