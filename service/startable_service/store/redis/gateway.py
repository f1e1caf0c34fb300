"""How a command reaches the Redis that holds its keys."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

from redis.asyncio import RedisCluster
from redis.exceptions import (
    AskError,
    MovedError,
    NoScriptError,
    RedisClusterException,
    RedisError,
    ResponseError,
    SlotNotCoveredError,
    TryAgainError,
)

from startable_service.logs import Throttled
from startable_service.store.protocol import StoreRefused, StoreUnavailable
from startable_service.store.redis import keys
from startable_service.store.redis.checkup import examine
from startable_service.store.redis.client import errors
from startable_service.store.redis.client.batcher import TIMEOUT_SECONDS, Batcher, Command
from startable_service.store.redis.client.subscriber import Subscriber
from startable_service.store.redis.client.timeout import LoopAwareTimeout
from startable_service.store.redis.client.topology import Cluster, OneMaster, Topology
from startable_service.store.redis.client.urls import client_for
from startable_service.store.redis.memory_reserve import Room
from startable_service.store.redis.scripts import Script

_MOVING_RETRY_SECONDS = 0.05
_NO_MASTER = "no master holds the session's slot"


class Link:
    """Any coroutine here may raise `StoreUnavailable`."""

    def __init__(self, url: str, sharded_pubsub: bool = False) -> None:
        try:
            client = client_for(url)
        except (ValueError, TypeError, RedisError, RedisClusterException) as error:
            raise StoreUnavailable(f"the Redis URL is not valid: {error}") from None
        self._topology: Topology = (
            Cluster(client) if isinstance(client, RedisCluster) else OneMaster(client)
        )
        self.clustered = isinstance(client, RedisCluster)
        self.subscriber = Subscriber(self._topology, sharded_pubsub)
        self._sharded = sharded_pubsub
        # One of each for each node, so that a node in trouble holds up only its own sessions.
        self._batchers: dict[str, Batcher] = {}
        self._rooms: dict[str, Room] = {}
        self._refusals: dict[str, Throttled] = defaultdict(lambda: Throttled("store_refused"))

    async def run(self, script: Script, names: Sequence[str], arguments: Command) -> Any:
        if self._sharded:
            script = _with_spublish(script)
        reply = await self._call(names[0], ("EVALSHA", script.sha, len(names), *names, *arguments))
        if isinstance(reply, NoScriptError):  # Redis forgets its scripts when it restarts
            command = ("EVAL", script.source, len(names), *names, *arguments)
            reply = await self._call(names[0], command)
        return self._checked(names[0], reply)

    async def get(self, name: str) -> bytes | None:
        value: bytes | None = self._checked(name, await self._call(name, ("GET", name)))
        return value

    async def ping(self) -> None:
        """Raise unless some master answers."""
        # A read, since PING succeeds on a node of a Cluster that is down.
        names = [keys.session(f"{shard:02x}") for shard in (await self._masters()).values()]
        reads = [asyncio.create_task(self._call(name, ("GET", name))) for name in names]
        try:
            for first in asyncio.as_completed(reads):
                if not isinstance(reply := await first, Exception):
                    return
        finally:
            for read in reads:
                read.cancel()
        self._checked(names[0], reply)

    async def has_room(self, name: str) -> bool:
        """Whether a key's node may take a new session. Ask just before its commit."""
        await self._masters()
        if (node := self._topology.master_of(name)) is None:
            raise StoreUnavailable(_NO_MASTER)
        return await self._room(node).admit()

    async def check(self) -> list[str]:
        """Raise if the service cannot work on this Redis, and return warnings. Leaves nothing."""
        masters = await self._masters()
        examinations = (self._examine(node, shard) for node, shard in masters.items())
        findings = await asyncio.gather(*examinations, return_exceptions=True)
        # A master that is down stops only its own sessions, so the service may start without it.
        some_work = any(isinstance(found, list) for found in findings)
        warnings = []
        for node, found in zip(masters, findings, strict=True):
            if isinstance(found, BaseException):
                if isinstance(found, StoreRefused) or not some_work:
                    raise found
                found = [f"could not be checked: {found}"]
            warnings += [f"Redis {f'node {node} ' if node else ''}{warning}" for warning in found]
        return warnings

    async def close(self) -> None:
        for batcher in self._batchers.values():
            await batcher.close()
        await self._topology.close()

    async def _call(self, name: str, command: Command) -> Any:
        node = self._topology.master_of(name)
        reply = None if node is None else await self._batcher(node).call(command)
        if node is None or isinstance(reply, AskError | TryAgainError):
            return await self._pursue(name, command)
        return reply

    async def _pursue(self, name: str, command: Command) -> Any:
        """Follow a slot that has moved or is moving, outside any batch, so that no other waits."""
        cluster = self._topology
        if not isinstance(cluster, Cluster):
            return StoreUnavailable("it has become a node of a Cluster")
        reply = None
        try:
            with LoopAwareTimeout(TIMEOUT_SECONDS):
                if not cluster.masters:
                    await cluster.discover()
                while (node := cluster.master_of(name)) is not None:
                    reply = await self._batcher(node).call(command)
                    if isinstance(reply, AskError):
                        # A node that does not know its own address names none.
                        reply.host = reply.host or node.rpartition(":")[0]
                        target = self._batcher(f"{reply.host}:{reply.port}")
                        if isinstance(reply, MovedError):
                            await cluster.follow(reply)
                        else:
                            target.call(("ASKING",))
                        reply = await target.call(command)
                    if not isinstance(reply, AskError | TryAgainError):
                        return reply
                    await asyncio.sleep(_MOVING_RETRY_SECONDS)
        except (RedisError, RedisClusterException) as error:
            return reply or error
        return SlotNotCoveredError(_NO_MASTER)

    def _checked(self, name: str, reply: Any) -> Any:
        if not isinstance(reply, Exception):
            return reply
        error, node = errors.explained(reply), self._topology.master_of(name)
        if isinstance(error, StoreRefused):
            self._refusals[str(error)].warn(reason=str(error), node=node or None)
            if str(error) == errors.FULL and node is not None:
                self._room(node).overflowed()
        elif type(reply) not in (ResponseError, TryAgainError):
            self._topology.doubt()
        raise error

    async def _masters(self) -> dict[str, int]:
        """Each master, with one of its shards."""
        if not self._topology.masters:
            try:
                with LoopAwareTimeout(TIMEOUT_SECONDS):
                    await self._topology.discover()
            except (RedisError, RedisClusterException) as error:
                raise errors.explained(error) from None
        return {node: shard for shard, node in self._topology.masters.items()}

    async def _examine(self, node: str, shard: int) -> list[str]:
        batcher = Batcher(self._topology.connection(node))
        try:
            return await examine(batcher, shard, clustered=self.clustered, sharded=self._sharded)
        finally:
            await batcher.close()

    def _batcher(self, node: str) -> Batcher:
        if node not in self._batchers:
            # A request may need several of a Cluster's nodes, and can do without some.
            connection = self._topology.connection(node)
            self._batchers[node] = Batcher(connection, fail_fast=self.clustered)
        return self._batchers[node]

    def _room(self, node: str) -> Room:
        if node not in self._rooms:
            self._rooms[node] = Room(self._batcher(node))
        return self._rooms[node]


@cache
def _with_spublish(script: Script) -> Script:
    return Script(script.source.replace("'PUBLISH'", "'SPUBLISH'"))
