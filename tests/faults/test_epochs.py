"""Two sentinels that never meet name different masters. The one with the higher epoch is right."""

import asyncio

import pytest

from harness.processes import Redis
from harness.replication import Node
from startable_service.store.protocol import StoreUnavailable
from startable_service.store.redis.client.topology import REFRESH_SECONDS
from tests.support.gateway import with_gateway


def test_the_service_never_goes_back_to_a_lower_epoch(owned, tmp_path):
    def sentinel(name, master, epoch, port=None):
        (folder := tmp_path / name).mkdir()
        (folder / "sentinel.conf").write_text(
            f"sentinel monitor tables 127.0.0.1 {master.port} 2\n"
            f"sentinel config-epoch tables {epoch}\n"
        )
        return owned(Redis(folder, "sentinel.conf", "--sentinel", port=port))

    old, new = (owned(Node(tmp_path / name)) for name in ("old", "new"))
    old.ask("SET", "master", "old")
    new.ask("SET", "master", "new")
    stale, informed = sentinel("stale", old, 1), sentinel("informed", new, 2)

    async def follow(gateway):
        async def master():
            await asyncio.sleep(2 * REFRESH_SECONDS)
            return await gateway.get("master")

        assert await gateway.get("master") == b"new"
        informed.kill()
        assert await master() == b"new"

        new.kill()
        for _ in range(2):
            with pytest.raises(StoreUnavailable):
                await master()
        new.start()
        sentinel("forgetful", old, 0, informed.port)
        assert await master() == b"new"

        # Once the sentinels have undone the failover, there is no other master left.
        new.follow(old)
        new.ask("CONFIG", "SET", "replica-read-only", "no")
        new.ask("SET", "master", "a replica")
        async with asyncio.timeout(10):
            while await master() != b"old":
                pass

    hosts = f"127.0.0.1:{stale.port},127.0.0.1:{informed.port}"
    with_gateway(f"redis+sentinel://{hosts}/tables", follow)
