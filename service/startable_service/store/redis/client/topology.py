"""Which Redis node holds a key, and how to connect to it. A node is named `host:port`."""

import asyncio
from contextlib import suppress

from redis.asyncio import Redis, RedisCluster, SentinelConnectionPool
from redis.asyncio.connection import AbstractConnection, Connection, SSLConnection
from redis.exceptions import MovedError, RedisClusterException, RedisError

from startable_service.store.ids import SHARDS
from startable_service.store.redis import keys

_REFRESH_SECONDS = 0.25


class OneMaster:
    """One server, or the one that sentinels name. Its name is empty."""

    def __init__(self, client: Redis) -> None:
        self._pool = client.connection_pool
        self.masters = dict.fromkeys(range(SHARDS), "")
        self.changed = asyncio.Event()

    def master_of(self, name: str) -> str | None:
        return ""

    def connection(self, node: str) -> AbstractConnection:
        """Unconnected. A Sentinel's looks its master up each time that it connects."""
        connection: AbstractConnection = self._pool.make_connection()  # type: ignore[no-untyped-call]
        return connection

    async def discover(self) -> None:
        pass

    def doubt(self) -> None:
        pass

    async def close(self) -> None:
        if isinstance(self._pool, SentinelConnectionPool):
            await self._pool.sentinel_manager.aclose()


class Cluster:
    """redis-py's cluster client keeps the map of slots, but no command goes through it.

    It makes all of them wait while it redraws the map, or retries any one.
    """

    def __init__(self, client: RedisCluster) -> None:
        self._client, self._map = client, client.nodes_manager
        self._refresh: asyncio.Task[None] | None = None
        self.masters: dict[int, str] = {}  # by shard, for those that have one
        self.changed = asyncio.Event()  # set when `masters` changes

    def master_of(self, name: str) -> str | None:
        nodes = self._map.slots_cache.get(self._client.keyslot(name))
        return nodes[0].name if nodes else None

    def connection(self, node: str) -> AbstractConnection:
        host, _, port = node.rpartition(":")
        options = {**self._client.connection_kwargs, "host": host, "port": port}
        del options["max_connections"], options["response_callbacks"]
        tls = issubclass(options.pop("connection_class"), SSLConnection)
        return (SSLConnection if tls else Connection)(**options)

    async def discover(self) -> None:
        """Draw the map anew."""
        with suppress(IndexError):  # redis-py's, when it finds no master
            await self._map.initialize()
        self._place_shards()
        if not self.masters:
            raise RedisClusterException("no master holds any slot")

    def doubt(self) -> None:
        """A node has failed, so another may have its slots. Find out, while nobody waits."""
        if self._refresh is None or self._refresh.done():
            self._refresh = asyncio.create_task(self._discover_and_rest())

    async def follow(self, moved: MovedError) -> None:
        with suppress(KeyError):  # the slot has left the map meanwhile
            await self._map.move_slot(moved)
        self._place_shards()

    async def close(self) -> None:
        if self._refresh:
            self._refresh.cancel()
        await self._map.aclose()
        await self._map.aclose("startup_nodes")

    async def _discover_and_rest(self) -> None:
        with suppress(RedisError, RedisClusterException):
            await self.discover()
        await asyncio.sleep(_REFRESH_SECONDS)

    def _place_shards(self) -> None:
        masters = {s: node for s in range(SHARDS) if (node := self.master_of(keys.clocks(s)))}
        if masters != self.masters:
            self.masters = masters
            self.changed.set()


Topology = OneMaster | Cluster
