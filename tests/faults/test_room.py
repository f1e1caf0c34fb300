"""New sessions stop while Redis still has room for the games in progress."""

import asyncio

import pytest
import redis as redis_py

from harness.processes import Redis, wait_until
from startable_service.store.protocol import StoreRefused
from startable_service.store.redis.scripts import Script
from tests.support.client import Api, at_once, people, refused
from tests.support.gateway import open_gateway, with_gateway

MB = 2**20
PUT = Script("redis.call('SET', KEYS[1], string.rep('x', ARGV[1]))")


def test_processes_that_fill_redis_flat_out_stop_near_four_fifths(owned, tmp_path):
    redis = owned(Redis(tmp_path, "--maxmemory", "20mb"))

    async def create(gateway, name):
        if await gateway.has_room(name):
            await gateway.run(PUT, [name], (MB // 2,))

    async def fill():
        async with open_gateway(redis.url) as one, open_gateway(redis.url) as other:
            await asyncio.gather(*(create((one, other)[i % 2], f"key{i}") for i in range(200)))

    asyncio.run(fill())
    with redis_py.Redis(port=redis.port) as admin:
        assert 14 * MB < admin.info("memory")["used_memory"] < 18 * MB


def test_without_info_new_sessions_stop_once_redis_has_refused_a_write(owned, tmp_path):
    redis = owned(Redis(tmp_path, "--maxmemory", "1", "--rename-command", "INFO", "secret"))

    async def fill(gateway):
        assert await gateway.has_room("key")
        with pytest.raises(StoreRefused, match="full"):
            await gateway.run(PUT, ["key"], (1,))
        assert not await gateway.has_room("key")

    with_gateway(redis.url, fill)


def test_a_game_plays_on_beside_a_client_that_fills_redis_with_large_decks(owned, serve, tmp_path):
    redis = owned(Redis(tmp_path, "--maxmemory", "20mb"))
    api = Api(serve(redis_url=redis.url, creates_per_minute=0).url)
    table = api.create()
    large = {"description": "絵" * 200, "tags": ["絵" * 40] * 20}
    cards = [{"id": str(number), **large} for number in range(200)]
    setup = {"game": "stella", "seats": people(3), "options": {"cards": cards}}

    def fill():
        while (answer := api.post_setup(setup)).status_code == 201:
            pass
        return answer

    for answer in at_once([fill] * 4):
        assert "nearly full" in refused(answer, 503, "store_unavailable")
    assert table.play()["status"] == "finished"
    with redis_py.Redis(port=redis.port) as admin:
        assert "errorstat_OOM" not in admin.info("errorstats")
        admin.flushall()
    wait_until(lambda: api.post_setup(setup).status_code == 201, seconds=5)
