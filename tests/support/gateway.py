"""The store's gateway to Redis, without a server around it."""

import asyncio
from contextlib import asynccontextmanager

from startable_service.store.redis.gateway import RedisGateway
from startable_service.store.redis.options import RedisOptions


@asynccontextmanager
async def open_gateway(url, **options):
    gateway = RedisGateway(url, RedisOptions(**options))
    try:
        yield gateway
    finally:
        await gateway.close()


def with_gateway(url, work, **options):
    """Run a coroutine function on a new gateway, and return its result."""

    async def run():
        async with open_gateway(url, **options) as gateway:
            return await work(gateway)

    return asyncio.run(run())


def check(url, **options):
    """The warnings that start-up would give."""
    return with_gateway(url, RedisGateway.check, **options)
