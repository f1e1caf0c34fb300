"""Which Redis node is the master of a key. A node is named `host:port`."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

import structlog
from redis.asyncio.connection import AbstractConnection

from startable_service.store.redis.client.batcher import Batcher
from startable_service.store.redis.client.urls import RedisUrl

REFRESH_SECONDS = 0.25
# Where we cannot ask whoever decides on a failover, we trust them to have made it in this time.
FAILOVER_SECONDS = 60

_log = structlog.get_logger()


class Shortfall(NamedTuple):
    """A master takes writes, but fewer of its replicas confirm them than used to."""

    master: Batcher
    key: str  # one that the master holds
    replicas: int  # that still confirm
    since: float  # by `time.monotonic()`


class Topology:
    """The masters of some tracked keys, which stand for all the hash slots that the caller uses."""

    def __init__(self, url: RedisUrl, tracked_keys: Sequence[str]) -> None:
        self._url, self._tracked_keys = url, tracked_keys
        self.masters: dict[str, str] = {}  # by tracked key, for those that have a master
        self.assigned_at: dict[str, float] = {}  # when each tracked key got its present master
        self.changed = asyncio.Event()  # set when `masters` changes
        # Each is called with a node that is no longer the master of any tracked key.
        self.on_demotion: list[Callable[[str], Awaitable[None]]] = []

    def master_of(self, key: str) -> str | None:
        """Unless a subclass knows better, one master holds every key."""
        return self.masters.get(self._tracked_keys[0])

    def key_on_each_master(self) -> dict[str, str]:
        """Each master, with the first of the tracked keys that it holds."""
        return {node: key for key, node in reversed(self.masters.items())}

    def connection(self, node: str) -> AbstractConnection:
        """Make a connection to a node, which is not yet connected."""
        host, _, port = node.rpartition(":")
        return self._url.connection(host=host, port=port)

    async def discover(self) -> None:
        """Ask who the masters are now. Raises one of redis-py's errors if none is found."""

    def refresh_soon(self, failed_node: str | None = None) -> None:
        """Find out in the background whether another node has taken over from one that failed."""

    async def rules_out_failover(self, shortfall: Shortfall) -> bool:
        """Whether it is the replicas that have gone, and not the master that is being replaced."""
        return time.monotonic() - shortfall.since > FAILOVER_SECONDS

    async def close(self) -> None:
        pass

    async def _set_masters(self, masters: dict[str, str]) -> None:
        if masters == self.masters:
            return
        before, self.masters = self.masters, masters
        moved = [key for key, node in masters.items() if before.get(key) != node]
        self.assigned_at |= dict.fromkeys(moved, time.monotonic())
        self.changed.set()
        changes = Counter((before[key], masters[key]) for key in moved if key in before)
        for (old, new), shards in changes.items():
            _log.warning("master_changed", old=old, new=new, shards=shards)
        for node in set(before.values()) - set(masters.values()):
            for callback in self.on_demotion:
                await callback(node)


class SingleServer(Topology):
    """One address, whatever is behind it. Its node's name is empty."""

    def __init__(self, url: RedisUrl, tracked_keys: Sequence[str]) -> None:
        super().__init__(url, tracked_keys)
        self.masters = dict.fromkeys(tracked_keys, "")

    def connection(self, node: str) -> AbstractConnection:
        return self._url.connection()
