"""Following the masters of a Redis Cluster's slots."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from redis.asyncio import RedisCluster
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.connection import Connection, SSLConnection
from redis.exceptions import MovedError, RedisClusterException, RedisError

from startable_service.store.redis.client.timeout import LoopAwareTimeout
from startable_service.store.redis.client.topology import REFRESH_SECONDS, Shortfall, Topology
from startable_service.store.redis.client.urls import RedisUrl

# Short, so that one frozen node leaves time to ask the next.
_DISCOVERY_SECONDS = 0.5


class ClusterTopology(Topology):
    """redis-py's cluster client keeps the map of slots, but no command goes through that client.

    It would make every command wait while it refreshes the map or retries any one of them.
    """

    def __init__(self, url: RedisUrl, tracked_keys: Sequence[str]) -> None:
        super().__init__(url, tracked_keys)
        nodes = [ClusterNode(*address) for address in url.nodes]
        self._client = RedisCluster(
            startup_nodes=nodes, require_full_coverage=False, ssl=url.tls, **url.options
        )
        connection_class = _TlsDiscoveryConnection if url.tls else _DiscoveryConnection
        self._client.connection_kwargs["connection_class"] = connection_class
        for node in self._client.startup_nodes:
            node.connection_class = connection_class
        self._map = self._client.nodes_manager
        self._refresh: asyncio.Task[None] | None = None

    def master_of(self, key: str) -> str | None:
        nodes = self._map.slots_cache.get(self._client.keyslot(key))
        return nodes[0].name if nodes else None

    async def discover(self, failed_node: str | None = None) -> None:
        with suppress(IndexError):  # redis-py raises it when it finds no master
            # The failed node is asked last. If it is cut off, it still takes itself for a master.
            await self._map.initialize(last_failed_node_name=failed_node)
        await self._read_map()
        if not self.masters:
            raise RedisClusterException("no master holds any slot")

    def refresh_soon(self, failed_node: str | None = None) -> None:
        if self._refresh is None or self._refresh.done():
            self._refresh = asyncio.create_task(self._refresh_then_pause(failed_node))

    async def rules_out_failover(self, shortfall: Shortfall) -> bool:
        # A master stops listing a replica only once most masters have told it that it has failed.
        slot = self._client.keyslot(shortfall.key)
        ranges = await shortfall.master.call(("CLUSTER", "SLOTS"))
        return isinstance(ranges, list) and any(
            first <= slot <= last and len(replicas) <= shortfall.replicas
            for first, last, _, *replicas in ranges
        )

    async def move_slot(self, moved: MovedError) -> None:
        with suppress(KeyError):  # the slot has left the map meanwhile
            await self._map.move_slot(moved)
        await self._read_map()

    async def close(self) -> None:
        if self._refresh:
            self._refresh.cancel()
        await self._map.aclose()
        await self._map.aclose("startup_nodes")

    async def _refresh_then_pause(self, failed_node: str | None) -> None:
        with suppress(RedisError, RedisClusterException):
            await self.discover(failed_node)
        await asyncio.sleep(REFRESH_SECONDS)

    async def _read_map(self) -> None:
        masters = {key: node for key in self._tracked_keys if (node := self.master_of(key))}
        await self._set_masters(masters)


class _DiscoveryConnection(Connection):
    """The connection on which redis-py asks a node for the map of slots."""

    async def _connect(self) -> None:
        with LoopAwareTimeout(_DISCOVERY_SECONDS):
            await super()._connect()  # type: ignore[no-untyped-call]

    async def read_response(self, *args: Any, **options: Any) -> Any:
        with LoopAwareTimeout(_DISCOVERY_SECONDS):
            return await super().read_response(*args, **options)

    async def disconnect(self, nowait: bool = True, *args: Any, **options: Any) -> None:
        # By default it waits for the other end to close TLS, which a frozen node never does.
        await super().disconnect(nowait, *args, **options)


class _TlsDiscoveryConnection(_DiscoveryConnection, SSLConnection):
    pass
