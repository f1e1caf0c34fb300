"""How a command reaches the Redis that holds its keys."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Sequence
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
from startable_service.store.redis import errors, keys
from startable_service.store.redis.batcher import TIMEOUT_SECONDS, Batcher, Command
from startable_service.store.redis.checkup import Unfit, examine
from startable_service.store.redis.clients import client_for
from startable_service.store.redis.patience import Patience
from startable_service.store.redis.room import Room
from startable_service.store.redis.scripts import Script
from startable_service.store.redis.subscriber import Subscriber
from startable_service.store.redis.topology import Cluster, OneMaster, Topology

_SWEEP_SECONDS = 0.1
_MOVING_RETRY_SECONDS = 0.05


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
        self.client = self._topology
        self.clustered = isinstance(client, RedisCluster)
        self.subscriber = Subscriber(self._topology, sharded_pubsub)
        self._sharded = sharded_pubsub
        # One of each for each node, so that a node in trouble holds up only its own sessions.
        self._batchers: dict[str, Batcher] = {}
        self._rooms: dict[str, Room] = {}
        self._refusals: dict[str, Throttled] = defaultdict(lambda: Throttled("store_refused"))
        self._sweeps: dict[Script, dict[str, asyncio.Task[Any]]] = {}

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

    async def sweep(
        self, script: Script, groups: Sequence[Sequence[str]], arguments: Command
    ) -> list[Any]:
        """Run a script on each group of keys, and return the replies that come soon.

        A slow group is left running, and its reply comes with a later sweep. Raises if all fail.
        """
        if not self.clustered:
            return [await self.run(script, names, arguments) for names in groups]
        running = self._sweeps.setdefault(script, {})
        new = {g[0]: _start(self.run(script, g, arguments)) for g in groups if g[0] not in running}
        running.update(new)
        if new:
            await asyncio.wait(new.values(), timeout=_SWEEP_SECONDS)
        try:
            await _any_succeeds(running.values())
        finally:
            done = [running.pop(name) for name, task in list(running.items()) if task.done()]
        return [task.result() for task in done if not task.exception()]

    async def ping(self) -> None:
        """Raise unless some master answers."""
        # A read, since PING succeeds on a node of a Cluster that is down.
        names = [keys.session(f"{shard:02x}") for shard in (await self._masters()).values()]
        await _any_succeeds([_start(self.get(name)) for name in names])

    async def has_room(self, name: str) -> bool:
        """Whether a key's node may take a new session. Ask just before its commit."""
        if self._topology.master_of(name) is None:
            await self._masters()
        node = self._topology.master_of(name)
        if node is None:
            raise StoreUnavailable("no master holds the session's slot")
        return await self._room(node).admit()

    async def check(self) -> list[str]:
        """Raise if the service cannot work on this Redis, and return warnings. Leaves nothing."""
        masters = await self._masters()
        examinations = (self._examine(node, shard) for node, shard in masters.items())
        findings = await asyncio.gather(*examinations, return_exceptions=True)
        warnings = []
        for node, found in zip(masters, findings, strict=True):
            # A master that is down stops only its own sessions, so the service may start.
            if isinstance(found, BaseException):
                if isinstance(found, Unfit) or not any(isinstance(f, list) for f in findings):
                    raise found
                found = [f"could not be checked: {found}"]
            warnings += [f"Redis {f'node {node} ' if node else ''}{warning}" for warning in found]
        return warnings

    async def close(self) -> None:
        for running in self._sweeps.values():
            for task in running.values():
                task.cancel()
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
            with Patience(TIMEOUT_SECONDS):
                await self._masters()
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
        except RedisError as timeout:
            return reply or timeout
        return SlotNotCoveredError("no master holds the session's slot")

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
                with Patience(TIMEOUT_SECONDS):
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
            self._batchers[node] = Batcher(self._topology.connection(node))
        return self._batchers[node]

    def _room(self, node: str) -> Room:
        if node not in self._rooms:
            self._rooms[node] = Room(self._batcher(node))
        return self._rooms[node]


@cache
def _with_spublish(script: Script) -> Script:
    return Script(script.source.replace("'PUBLISH'", "'SPUBLISH'"))


def _start(work: Any) -> asyncio.Task[Any]:
    """A task that may fail with nobody waiting for it."""
    task = asyncio.create_task(work)
    task.add_done_callback(lambda _: task.cancelled() or task.exception())
    return task


async def _any_succeeds(tasks: Collection[asyncio.Task[Any]]) -> None:
    """Wait until one task has succeeded, or raise the error of one once all have failed."""
    while not any(task.done() and not task.exception() for task in tasks):
        if not (waiting := [task for task in tasks if not task.done()]):
            next(iter(tasks)).result()
        await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
