"""The store's gateway to Redis, without a server around it."""

import asyncio

from startable_service.store.redis.gateway import RedisGateway


def with_gateway(url, work, **options):
    """Run a coroutine function on a new gateway, and return its result."""

    async def run():
        gateway = RedisGateway(url, **options)
        try:
            return await work(gateway)
        finally:
            await gateway.close()

    return asyncio.run(run())


def check(url, **options):
    """The warnings that start-up would give."""
    return with_gateway(url, RedisGateway.check, **options)
