"""Sends each command to the master of its key, and follows the key when its master changes."""

import asyncio
import time
from typing import Any

from redis.exceptions import (
    AskError,
    MovedError,
    RedisClusterException,
    RedisError,
    TryAgainError,
)

from startable_service import metrics
from startable_service.store.protocol import StoreUnavailable
from startable_service.store.redis.client import errors
from startable_service.store.redis.client.batcher import (
    TIMEOUT_SECONDS,
    Batcher,
    Command,
    ReplicatedBatcher,
)
from startable_service.store.redis.client.cluster import ClusterTopology
from startable_service.store.redis.client.timeout import LoopAwareTimeout
from startable_service.store.redis.client.topology import Topology

NO_MASTER = "no master holds the session's slot"

_RETRY_SECONDS = 0.05
# The replies after which a command is sent again. A `MovedError` is an `AskError`.
_REDIRECTIONS = (AskError, TryAgainError, errors.ConnectionClosed)


class Router:
    def __init__(self, topology: Topology) -> None:
        self._topology = topology
        # By node, so that a node in trouble holds up only its own keys. Then by the number of
        # replicas to wait for, since `WAIT` blocks its connection and reads must not queue there.
        self._batchers: dict[tuple[str, int], Batcher] = {}
        self._closed = False
        self._started_at = time.monotonic()
        self._failing: set[str | None] = set()
        self._outage_ended_at: dict[str | None, float] = {}
        topology.on_demotion.append(self.disconnect_from)

    async def call(self, key: str, command: Command, replicas: int = 0) -> Any:
        """Run a command that is safe to run twice. Errors come back as values.

        With `replicas`, it succeeds only once that many have all that its batch wrote.
        """
        node = self._topology.master_of(key)
        reply = None if node is None else await self.batcher(node, replicas).call(command)
        if node is None or isinstance(reply, _REDIRECTIONS):
            reply = await self._call_with_redirections(key, command, replicas)
            node = self._topology.master_of(key)
        if isinstance(reply, Exception) and errors.is_outage(reply):
            self._failing.add(node)
            self._outage_ended_at[node] = time.monotonic()
            self._topology.refresh_soon(node)
        elif node in self._failing:
            self._failing.remove(node)
            self._outage_ended_at[node] = time.monotonic()
        return reply

    def available_since(self, tracked_key: str) -> float:
        """The `time.monotonic()` since which the key's master has been the same, and has worked."""
        return max(
            self._topology.assigned_at.get(tracked_key, self._started_at),
            self._outage_ended_at.get(self._topology.masters.get(tracked_key), self._started_at),
        )

    def batcher(self, node: str, replicas: int = 0) -> Batcher:
        if (node, replicas) not in self._batchers:
            connection = self._topology.connection(node)
            options: dict[str, Any] = {
                # A request may need several of a Cluster's nodes, and can do without some.
                "fail_fast": isinstance(self._topology, ClusterTopology),
                "observe_seconds": metrics.STORE_SECONDS.observe,
            }
            self._batchers[node, replicas] = (
                ReplicatedBatcher(connection, replicas, **options)
                if replicas
                else Batcher(connection, **options)
            )
        return self._batchers[node, replicas]

    async def close(self) -> None:
        self._closed = True
        for node, _ in list(self._batchers):
            await self.disconnect_from(node)

    async def disconnect_from(self, node: str) -> None:
        """Stop waiting for a node that may be a former master, whose success would mean nothing."""
        for name in [name for name in self._batchers if name[0] == node]:
            await self._batchers.pop(name).close()

    async def _call_with_redirections(self, key: str, command: Command, replicas: int) -> Any:
        """Follow a key that has moved or is moving. Other commands do not wait for this one."""
        topology, reply = self._topology, None
        try:
            with LoopAwareTimeout(TIMEOUT_SECONDS):
                if not topology.masters:
                    await topology.discover()
                while not self._closed and (node := topology.master_of(key)) is not None:
                    reply = await self.batcher(node, replicas).call(command)
                    if isinstance(reply, AskError):
                        reply = await self._redirect(reply, node, command, replicas)
                    if not isinstance(reply, _REDIRECTIONS):
                        return reply
                    await asyncio.sleep(_RETRY_SECONDS)
        except (RedisError, RedisClusterException) as error:
            return reply or error
        return StoreUnavailable(NO_MASTER)

    async def _redirect(self, to: AskError, node: str, command: Command, replicas: int) -> Any:
        if not isinstance(self._topology, ClusterTopology):
            return StoreUnavailable("it has become a node of a Cluster")
        # A node that does not know its own address names no host.
        to.host = to.host or node.rpartition(":")[0]
        if isinstance(to, MovedError):
            await self._topology.move_slot(to)
        target = self.batcher(f"{to.host}:{to.port}", replicas)
        if not isinstance(to, MovedError):
            target.call(("ASKING",))
        return await target.call(command)
