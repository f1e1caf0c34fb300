"""The store's way into Redis: it runs our scripts, and reports the changes to our sessions."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from redis.exceptions import NoScriptError, RedisClusterException, RedisError

from startable_service.logs import Throttled
from startable_service.store.protocol import ChangeListener, StoreRefused, StoreUnavailable
from startable_service.store.redis import keys, notifications
from startable_service.store.redis.awaited_replicas import AwaitedReplicas
from startable_service.store.redis.checkup import check_masters
from startable_service.store.redis.client import errors, urls
from startable_service.store.redis.client.batcher import TIMEOUT_SECONDS, Command
from startable_service.store.redis.client.cluster import ClusterTopology
from startable_service.store.redis.client.router import NO_MASTER, Router
from startable_service.store.redis.client.sentinel import SentinelTopology
from startable_service.store.redis.client.subscriber import Subscriber
from startable_service.store.redis.client.timeout import LoopAwareTimeout
from startable_service.store.redis.client.topology import SingleServer, Topology
from startable_service.store.redis.memory_reserve import MemoryReserve
from startable_service.store.redis.options import RedisOptions
from startable_service.store.redis.scripts import Script

_TOPOLOGIES = {"sentinel": SentinelTopology, "cluster": ClusterTopology}


class RedisGateway:
    """Any coroutine here may raise `StoreUnavailable`."""

    def __init__(self, url: str, options: RedisOptions) -> None:
        try:
            parsed = urls.parse(url, options.password)
            self._topology: Topology = _TOPOLOGIES.get(parsed.kind, SingleServer)(
                parsed, keys.OF_EACH_SHARD
            )
        except (ValueError, TypeError, RuntimeError, RedisError, RedisClusterException) as error:
            raise StoreUnavailable(f"the Redis URL is not valid: {error}") from None
        self.is_cluster, self._database = parsed.kind == "cluster", parsed.options.get("db", 0)
        self._options = options
        self._router = Router(self._topology)
        self._replicas = AwaitedReplicas(self._topology, self._router, options.wait_replicas)
        self._subscriber = Subscriber(self._topology, sharded=self.is_cluster)
        self._can_span_shards = False if self.is_cluster else None  # `None`: not yet known
        self._reserves: dict[str, MemoryReserve] = defaultdict(MemoryReserve)  # by node
        self._refusals: dict[str, Throttled] = defaultdict(lambda: Throttled("store_refused"))

    async def run(
        self, script: Script, names: Sequence[str], arguments: Command, replicas: int = 0
    ) -> Any:
        """Run a script on the keys that `names` lists. It must be safe to run twice."""
        key, rest = names[0], (len(names), *names, *arguments)
        reply = await self._router.call(key, ("EVALSHA", script.sha, *rest), replicas)
        if isinstance(reply, NoScriptError):  # Redis forgets its scripts when it restarts
            reply = await self._router.call(key, ("EVAL", script.source, *rest), replicas)
        return self._value_of(reply, key)

    async def write(self, script: Script, names: Sequence[str], arguments: Command) -> Any:
        """Run a script, and wait until enough replicas have all that it wrote or read.

        Its first key must be a hash, or absent. If this raises, the master may still have run it.
        """
        key = names[0]
        while True:
            master, replicas = self._topology.master_of(key), await self.replicas_for(key)
            sent = script.with_scratch_write if replicas else script
            try:
                reply = await self.run(sent, names, arguments, replicas)
            except errors.NotReplicated:
                self._replicas.note_unconfirmed(key, replicas)
                raise
            # The script may have been sent on to a new master, which needs more replicas.
            if self._topology.master_of(key) == master or await self.replicas_for(key) <= replicas:
                return reply

    async def replicas_for(self, key: str) -> int:
        """How many replicas must confirm a change to a key. Raises if none may be sent now."""
        await self._find_masters()
        replicas: int = self._value_of(await self._replicas.needed(key), key)
        return replicas

    def count_replicas(self) -> None:
        """A process that has written nothing yet must notice a partition too."""
        self._replicas.start_counting()

    async def read(self, key: str, command: Command) -> Any:
        """Run a plain command on the master of the key that it reads."""
        return self._value_of(await self._router.call(key, command), key)

    async def get(self, key: str) -> bytes | None:
        value: bytes | None = await self.read(key, ("GET", key))
        return value

    async def can_span_shards(self) -> bool:
        """Whether one script may have keys of several shards.

        A Cluster refuses that, and so does a managed Redis that hides shards behind one address.
        """
        if self._can_span_shards is None:
            key, other = keys.OF_EACH_SHARD[:2]
            reply = await self._router.call(key, ("EVAL", "return 0", 2, key, other))
            if not errors.is_cross_slot(reply):
                self._value_of(reply, key)
            self._can_span_shards = not errors.is_cross_slot(reply)
        return self._can_span_shards

    def available_since(self, shard: int) -> float:
        """The `time.monotonic()` at which the shard's last outage or failover ended.

        Before there has been any, it is the time at which this process started.
        """
        key = keys.OF_EACH_SHARD[shard]
        return max(self._router.available_since(key), self._replicas.available_since(key))

    def publishing(self, id: str) -> tuple[str, str]:
        """The command and the channel with which a script announces a change to a session."""
        # A Cluster would copy a plain PUBLISH to all its nodes.
        return "SPUBLISH" if self.is_cluster else "PUBLISH", keys.channel(id, self._database)

    async def listen(self, wake: ChangeListener) -> None:
        def on_message(channel: bytes, message: bytes | None) -> None:
            wake(keys.id_in(channel), notifications.read(message) if message else None)

        await self._subscriber.listen(on_message)

    def watch(self, id: str) -> None:
        self._subscriber.subscribe(keys.channel(id, self._database))

    def unwatch(self, id: str) -> None:
        self._subscriber.unsubscribe(keys.channel(id, self._database))

    async def key_on_each_master(self) -> list[str]:
        """Keys that are never written, with which `read` reaches each master once."""
        await self._find_masters()
        return list(self._topology.key_on_each_master().values())

    async def ping(self) -> None:
        """Raise unless some master answers."""
        # A read, since PING succeeds on a node of a Cluster that is down.
        names = await self.key_on_each_master()
        reads = [asyncio.create_task(self._router.call(key, ("GET", key))) for key in names]
        try:
            for first in asyncio.as_completed(reads):
                if not isinstance(reply := await first, Exception):
                    return
        finally:
            for read in reads:
                read.cancel()
        self._value_of(reply, names[0])

    async def has_room(self, key: str) -> bool:
        """Whether a key's node may take a new session. Ask just before its commit."""
        replicas = await self.replicas_for(key)
        if (node := self._topology.master_of(key)) is None:
            raise StoreUnavailable(NO_MASTER)
        return await self._reserves[node].admit(self._router.batcher(node, replicas))

    async def check(self) -> list[str]:
        """Raise if the service cannot work on this Redis, and otherwise return warnings."""
        await self._find_masters()
        return await check_masters(self._topology, self.is_cluster, self._options)

    async def close(self) -> None:
        await self._topology.close()
        await self._replicas.close()
        await self._router.close()

    def _value_of(self, reply: Any, key: str) -> Any:
        """Return a reply, or raise it in plain words if it is an error."""
        if not isinstance(reply, Exception):
            return reply
        if errors.is_cross_slot(reply):
            self._can_span_shards = False  # it was split into shards while we ran
        error, node = errors.to_store_error(reply), self._topology.master_of(key)
        if isinstance(error, StoreRefused):
            self._refusals[str(error)].warn(reason=str(error), node=node or None)
            if str(error) == errors.FULL and node is not None:
                self._reserves[node].note_full()
        raise error

    async def _find_masters(self) -> None:
        if not self._topology.masters:
            try:
                with LoopAwareTimeout(TIMEOUT_SECONDS):
                    await self._topology.discover()
            except (RedisError, RedisClusterException) as error:
                raise errors.to_store_error(error) from None
