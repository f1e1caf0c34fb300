"""How a command reaches the Redis that holds its keys."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from redis.asyncio import RedisCluster
from redis.exceptions import NoScriptError, RedisClusterException, RedisError

from startable_service.store.protocol import StoreUnavailable
from startable_service.store.redis import keys, scripts
from startable_service.store.redis.batcher import Batcher, Command
from startable_service.store.redis.clients import client_for


class Link:
    def __init__(self, url: str) -> None:
        try:
            self.client = client_for(url)
        except (ValueError, TypeError, RedisError, RedisClusterException) as error:
            raise StoreUnavailable(f"the Redis URL is not valid: {error}") from None
        self.clustered = isinstance(self.client, RedisCluster)
        # One for each Cluster node, so that a node in trouble holds up only its own sessions.
        self._batchers: dict[str, Batcher] = defaultdict(lambda: Batcher(self.client))

    async def ping(self) -> None:
        # A read, since PING succeeds on a node of a Cluster that is down.
        await self.get(keys.hits(b""))

    async def close(self) -> None:
        await self.client.aclose()

    async def get(self, name: str) -> bytes | None:
        value: bytes | None = _checked(await self._batcher(name).call(("GET", name)))
        return value

    async def run(self, script: scripts.Script, names: Sequence[str], arguments: Command) -> Any:
        batcher = self._batcher(names[0])
        reply = await batcher.call(("EVALSHA", script.sha, len(names), *names, *arguments))
        if isinstance(reply, NoScriptError):  # Redis forgets its scripts when it restarts
            reply = await batcher.call(("EVAL", script.source, len(names), *names, *arguments))
        return _checked(reply)

    def _batcher(self, name: str) -> Batcher:
        if isinstance(self.client, RedisCluster):
            nodes = self.client.nodes_manager.slots_cache.get(self.client.keyslot(name))
            return self._batchers[nodes[0].name if nodes else ""]
        return self._batchers[""]


def _checked(reply: Any) -> Any:
    if isinstance(reply, Exception):
        raise StoreUnavailable(str(reply))
    return reply
