"""Finding what is due on Redis: promptly, and with few commands."""

import asyncio
import time

import pytest
from redis import Redis

from harness.cluster import cluster
from harness.processes import wait_until
from harness.receiver import Receiver
from startable_service.store import open_store
from startable_service.store.ids import SHARDS
from startable_service.store.protocol import IndexEntries
from tests.support.client import Api
from tests.support.commits import due, first
from tests.support.hooks import App, setting

pytestmark = pytest.mark.anyio

OUTBOX = bytes(16)


@pytest.fixture(scope="module")
def cluster_node(tmp_path_factory):
    with cluster(tmp_path_factory.mktemp("cluster"), 1, 0) as [node]:
        yield node


@pytest.fixture(params=["one server", "cluster"])
def url_and_port(request):
    if request.param == "cluster":
        node = request.getfixturevalue("cluster_node")
        node.ask("FLUSHALL")
        return f"redis+cluster://127.0.0.1:{node.port}", node.port
    redis = request.getfixturevalue("own_redis")
    return redis.url, redis.port


def in_each_shard(**fields):
    return [first(bytes([shard]) + repr(fields).encode(), **fields) for shard in range(SHARDS)]


async def test_another_process_s_write_to_an_empty_set_is_found_at_the_next_poll(own_redis):
    writer, reader = (open_store(own_redis.url, None) for _ in range(2))
    assert await due(reader, 2000) == await due(reader, 2000, OUTBOX) == []
    await writer.commit(made := first(deadline=1, index_entries=IndexEntries(1, (), OUTBOX, 1)))
    assert await due(reader, 2000) == await due(reader, 2000, OUTBOX) == [made.id]
    await asyncio.gather(writer.close(), reader.close())


async def test_every_set_is_checked_in_turn_for_what_another_process_wrote(url_and_port):
    writer, reader = (open_store(url_and_port[0], None) for _ in range(2))
    await asyncio.gather(*map(writer.commit, in_each_shard(deadline=9000)))
    for _ in range(3):
        assert await due(reader, 1000) == []
    made = in_each_shard(deadline=1) + in_each_shard(deadline=1, index_entries=IndexEntries())
    await asyncio.gather(*map(writer.commit, made))

    found = []
    async with asyncio.timeout(30):
        while len(found) < len(made):
            await asyncio.sleep(0.1)  # the checks are rationed by the time between polls
            found += await due(reader, 1000)
    assert sorted(found) == sorted(commit.id for commit in made)
    await asyncio.gather(writer.close(), reader.close())


def test_an_idle_worker_with_one_app_sends_under_80_commands_a_second(url_and_port, serve, owned):
    """With deadlines and reminders ahead in most shards, which is the most costly way to idle."""
    (url, port), receiver = url_and_port, owned(Receiver())
    app = App("quiz", Api(serve(redis_url=url, apps=setting(quiz=receiver)).url), receiver)
    for _ in range(40):
        app.create(move_seconds=6000, app={"remind_seconds": 60})

    with Redis(port=port) as redis:

        def commands_per_second():
            began, before = time.monotonic(), redis.info("stats")["total_commands_processed"]
            time.sleep(2)
            commands = redis.info("stats")["total_commands_processed"] - before
            return commands / (time.monotonic() - began)

        wait_until(lambda: commands_per_second() < 80, seconds=15)  # once the webhooks are sent
