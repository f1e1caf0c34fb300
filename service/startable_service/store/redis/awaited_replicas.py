"""How many replicas must confirm a change: the operator's number, or each master's own count."""

from typing import Literal

from startable_service import metrics
from startable_service.store.protocol import StoreUnavailable
from startable_service.store.redis.client.router import NO_MASTER, Router
from startable_service.store.redis.client.topology import Topology
from startable_service.store.redis.replica_count import ReplicaCount


class AwaitedReplicas:
    def __init__(self, topology: Topology, router: Router, setting: int | Literal["auto"]) -> None:
        self._topology, self._router, self._setting = topology, router, setting
        self._counts: dict[str, ReplicaCount] = {}  # by master, with "auto"
        self._closed = False
        topology.on_demotion.append(self._stop_counting)
        if setting != "auto":
            metrics.AWAITED_REPLICAS.labels("all").set(setting)

    async def needed(self, key: str) -> int | StoreUnavailable:
        """How many replicas must confirm a change to a key, or why none may be sent now."""
        if self._setting != "auto":
            return self._setting
        while count := self._count_for(key):
            await count.first_tried.wait()
            if count is self._count_for(key):  # or else the master has changed meanwhile
                return count.needed()
        self._topology.refresh_soon()
        return StoreUnavailable(NO_MASTER)

    def start_counting(self) -> None:
        """Count every master's replicas from now on, and not only once a change needs that."""
        for key in self._topology.key_on_each_master().values():
            self._count_for(key)

    def note_unconfirmed(self, key: str, replicas: int) -> None:
        if count := self._count_for(key):
            count.note_unconfirmed(replicas)

    def available_since(self, key: str) -> float:
        """The `time.monotonic()` since which no change to a key has been held back."""
        count = self._count_for(key)
        return count.available_since() if count else 0

    async def close(self) -> None:
        self._closed = True
        for node in list(self._counts):
            await self._stop_counting(node)

    def _count_for(self, key: str) -> ReplicaCount | None:
        node = self._topology.master_of(key)
        if self._setting != "auto" or self._closed or node is None:
            return None
        if node not in self._counts and node in self._topology.masters.values():
            self._counts[node] = ReplicaCount(self._topology, self._router, node)
        return self._counts.get(node)

    async def _stop_counting(self, node: str) -> None:
        if count := self._counts.pop(node, None):
            await count.close()
