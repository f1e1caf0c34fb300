"""Learns how many of a master's replicas must confirm each change: all that have been in step.

The count rises at once. When replicas stop confirming, that may be the start of a failover, which
would lose whatever the master took alone. So the master gets no changes until they confirm again,
or until a failover has been ruled out. Only then does the count fall.

The count is kept in Redis too, as a mark. A process that starts during a partition begins from it.
"""

import asyncio
import time
from contextlib import suppress
from typing import Any

import structlog
from redis.exceptions import ResponseError

from startable_service import metrics
from startable_service.store.protocol import StoreUnavailable
from startable_service.store.redis import keys
from startable_service.store.redis.client import errors
from startable_service.store.redis.client.batcher import WAIT_MILLISECONDS, Batcher, Command
from startable_service.store.redis.client.info import read_info
from startable_service.store.redis.client.router import Router
from startable_service.store.redis.client.topology import Shortfall, Topology

# Each master is checked once a second, or less often in a Cluster with more masters than this.
_CHECKS_PER_SECOND = 4
_PAUSE_IN_TROUBLE_SECONDS = 0.1
# A replica joins the count if it confirms this fast, and stays while a change would not fail.
_JOIN_MILLISECONDS = 250
_MORE_THAN_ANY = 100
_MARK_LIFETIME_MS = 24 * 60 * 60 * 1000

_log = structlog.get_logger()
_shards_in_metric: set[int] = set()


class ReplicaCount:
    def __init__(self, topology: Topology, router: Router, node: str) -> None:
        self._topology, self._router, self._node = topology, router, node
        self._batcher = Batcher(topology.connection(node))  # its own, since WAIT blocks it
        self._shard_key = topology.key_on_each_master()[node]
        self._count = 0
        self._is_known = False
        self._failure: StoreUnavailable = errors.ConnectionClosed()  # why it is not known yet
        self._stalled = asyncio.Event()  # set while the master gets no changes
        self._stall_ended_at = 0.0
        self._short_since: float | None = None
        self.first_tried = asyncio.Event()
        self._watching = asyncio.create_task(self._watch())

    def needed(self) -> int | StoreUnavailable:
        """How many replicas must confirm a change, or why none may be sent now."""
        if not self._is_known:
            return self._failure
        return errors.NotReplicated() if self._stalled.is_set() else self._count

    def note_unconfirmed(self, replicas: int) -> None:
        """A change has waited in vain for so many replicas."""
        if replicas <= self._count:
            self._stalled.set()

    def available_since(self) -> float:
        return time.monotonic() if self._stalled.is_set() else self._stall_ended_at

    async def close(self) -> None:
        self._watching.cancel()
        self.first_tried.set()
        await self._batcher.close()

    @property
    def _mark(self) -> str:
        return keys.replica_count(self._shard_key)

    async def _watch(self) -> None:
        while True:
            self._shard_key = self._topology.key_on_each_master().get(self._node, self._shard_key)
            try:
                if not self._is_known:
                    await self._start_from_mark()
                await self._adjust(await self._count_in_step())
            except StoreUnavailable as error:
                # A master that refuses writes may be cut off, so this time proves nothing.
                self._failure, self._short_since = error, None
            except Exception:  # if this task ended, a stall would never end
                _log.exception("replica_count_failed")
            self.first_tried.set()
            self._show_count()
            await self._pause()

    def _show_count(self) -> None:
        """Label it with the master's first shard, which unlike its address outlasts a failover.

        A label cannot be withdrawn. So once shards have moved, each label that was ever used shows
        the count of its shard's present master.
        """
        masters = map(self._topology.masters.get, keys.OF_EACH_SHARD)
        held = [shard for shard, master in enumerate(masters) if master == self._node]
        _shards_in_metric.update(held[:1])
        for shard in _shards_in_metric.intersection(held):
            metrics.AWAITED_REPLICAS.labels(shard).set(self._count)

    async def _pause(self) -> None:
        if self._is_known and not self._stalled.is_set():
            seconds = max(1, len(self._topology.key_on_each_master()) / _CHECKS_PER_SECOND)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stalled.wait(), seconds)
        else:
            self._topology.refresh_soon(self._node)
            await asyncio.sleep(_PAUSE_IN_TROUBLE_SECONDS)

    async def _start_from_mark(self) -> None:
        mark = await self._ask(("GET", self._mark)) or b""
        node, _, count = mark.decode(errors="replace").rpartition(" ")
        # The copy on a replica that has been promoted names its predecessor.
        if node == self._node and count.isdecimal():
            self._set_count(int(count))
            self.first_tried.set()

    async def _count_in_step(self) -> int:
        """Write the mark, and count the replicas that confirm it.

        `INFO` is trusted only to say that there are none. It counts those that are still loading.
        """
        if not self._count:
            info = await read_info(self._batcher, "replication")
            if info.get("connected_slaves") == "0":
                return 0
        await self._write_mark()
        in_step = await self._wait(_MORE_THAN_ANY, _JOIN_MILLISECONDS)
        if in_step < self._count:
            in_step = await self._wait(self._count, WAIT_MILLISECONDS - _JOIN_MILLISECONDS)
        return in_step

    async def _adjust(self, in_step: int) -> None:
        if in_step < self._count:
            self._stalled.set()
            self._short_since = self._short_since or time.monotonic()
            shortfall = Shortfall(self._batcher, self._shard_key, in_step, self._short_since)
            if not await self._topology.rules_out_failover(shortfall):
                return
            # The address may lead to a new master by now, while old connections do not.
            await self._router.disconnect_from(self._node)
            await self._batcher.close()
        if self._stalled.is_set():
            self._stalled.clear()
            self._stall_ended_at = time.monotonic()
        self._short_since, before = None, self._count
        self._set_count(in_step)
        if in_step != before:
            await self._write_mark()

    def _set_count(self, count: int) -> None:
        if count != self._count:
            log = _log.info if count > self._count else _log.warning
            log("awaited_replicas_changed", old=self._count, new=count, node=self._node or None)
        self._count, self._is_known = count, True

    async def _write_mark(self) -> None:
        mark = f"{self._node} {self._count}"
        try:
            await self._ask(("SET", self._mark, mark, "PX", _MARK_LIFETIME_MS))
        except StoreUnavailable as error:
            if str(error) != errors.FULL:
                raise
            # A full Redis takes this write, so its replicas still have something to confirm.
            await self._ask(("PEXPIRE", self._mark, _MARK_LIFETIME_MS))

    async def _wait(self, replicas: int, milliseconds: int) -> int:
        """How many replicas confirm. None can, on a Redis that forbids `WAIT`."""
        reply = await self._batcher.call(("WAIT", replicas, milliseconds))
        if isinstance(reply, ResponseError) and not errors.is_from_replica(reply):
            return 0
        if isinstance(reply, Exception):
            raise errors.to_store_error(reply)
        return int(reply)

    async def _ask(self, command: Command) -> Any:
        if isinstance(reply := await self._batcher.call(command), Exception):
            raise errors.to_store_error(reply)
        return reply
