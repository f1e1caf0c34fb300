"""Commands of concurrent requests share a round trip to Redis."""

import asyncio

import pytest
from redis.asyncio.connection import Connection

from startable_service.store.redis.client.batcher import Batcher

pytestmark = pytest.mark.anyio


async def test_a_request_that_is_ready_to_run_joins_the_batch_that_is_about_to_leave(redis):
    round_trips = []
    batcher = Batcher(Connection(port=redis.port, protocol=2), observe_seconds=round_trips.append)

    async def another_request():
        return await batcher.call(("ECHO", "second"))

    first = batcher.call(("ECHO", "first"))
    assert await asyncio.gather(first, another_request()) == [b"first", b"second"]
    await batcher.close()
    assert len(round_trips) == 1
