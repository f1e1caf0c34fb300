"""The store protocol on Redis."""

import asyncio
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from redis.asyncio import RedisCluster
from redis.exceptions import NoScriptError, RedisClusterException, RedisError

from startable_service.store.ids import SHARDS, shard_of
from startable_service.store.protocol import TAG_BYTES, Commit, Stored, StoreUnavailable
from startable_service.store.redis import keys, scripts
from startable_service.store.redis.batcher import Batcher, Command
from startable_service.store.redis.clients import client_for, without_secrets
from startable_service.store.redis.subscriber import Subscriber


class RedisStore:
    def __init__(self, url: str) -> None:
        try:
            self._client = client_for(url)
        except (ValueError, TypeError, RedisError, RedisClusterException) as error:
            raise StoreUnavailable(f"the Redis URL is not valid: {error}") from None
        self.description = f"Redis at {without_secrets(url)}"
        self._subscriber = Subscriber(self._client)
        # One for each Cluster node, so that a node in trouble holds up only its own sessions.
        self._batchers: dict[str, Batcher] = defaultdict(lambda: Batcher(self._client))

    async def load(
        self, id: str, *, after: int | None = None, key: bytes | None = None, options: bool = False
    ) -> Stored | None:
        arguments = (b"" if after is None else after, key or b"", b"1" if options else b"")
        found = await self._run(scripts.LOAD, keys.of_session(id), arguments)
        if found is None:
            return None
        tags, head, log, stored_options, receipt = found
        return Stored(tags[:TAG_BYTES], head or b"", log or (), stored_options, receipt)

    async def commit(self, commit: Commit) -> bool:
        names = [*keys.of_session(commit.id), keys.clocks(shard_of(commit.id))]
        if commit.expected is None and commit.receipt:
            names.append(keys.create(commit.receipt[0]))
        arguments = (
            commit.id,
            commit.expected or b"",
            commit.tag,
            commit.head,
            commit.expires_at,
            commit.deadline or b"",
            commit.options or b"",
            *(commit.receipt or (b"", b"")),
            *commit.log,
        )
        verdict: int = await self._run(scripts.COMMIT, names, arguments)
        if verdict == scripts.UNKNOWN:
            raise StoreUnavailable("the session moved on too far to tell if this commit was made")
        return verdict == scripts.COMMITTED

    async def delete(self, id: str) -> None:
        await self._run(scripts.DELETE, (*keys.of_session(id), keys.clocks(shard_of(id))), (id,))

    async def create_receipt(self, key: bytes) -> bytes | None:
        return await self._get(keys.create(key))

    async def claim_due(self, now: int) -> list[str]:
        # Shuffled, so that a backlog in the first shards cannot starve the last.
        clocks = [keys.clocks(shard) for shard in random.sample(range(SHARDS), SHARDS)]
        # A Cluster runs a script on one shard at a time.
        groups = [[key] for key in clocks] if isinstance(self._client, RedisCluster) else [clocks]
        claims = (self._run(scripts.CLAIM, group, (now,)) for group in groups)
        replies = await asyncio.gather(*claims, return_exceptions=True)
        answered = [reply for reply in replies if not isinstance(reply, BaseException)]
        if not answered:
            raise StoreUnavailable(str(replies[0]))
        return [id.decode() for due in answered for id in due]

    async def count(self, key: bytes, window_ms: int) -> tuple[int, int]:
        hits, left_ms = await self._run(scripts.COUNT, (keys.hits(key),), (window_ms,))
        return hits, left_ms

    async def ping(self) -> None:
        # A read, since PING succeeds on a node of a Cluster that is down.
        await self._get(keys.hits(b""))

    async def listen(self, wake: Callable[[str], None]) -> None:
        await self._subscriber.listen(wake)

    def watch(self, id: str) -> None:
        self._subscriber.watch(id)

    def unwatch(self, id: str) -> None:
        self._subscriber.unwatch(id)

    async def close(self) -> None:
        await self._client.aclose()

    async def _get(self, name: str) -> bytes | None:
        value: bytes | None = _checked(await self._batcher(name).call(("GET", name)))
        return value

    async def _run(self, script: scripts.Script, names: Sequence[str], arguments: Command) -> Any:
        batcher = self._batcher(names[0])
        reply = await batcher.call(("EVALSHA", script.sha, len(names), *names, *arguments))
        if isinstance(reply, NoScriptError):  # Redis forgets its scripts when it restarts
            reply = await batcher.call(("EVAL", script.source, len(names), *names, *arguments))
        return _checked(reply)

    def _batcher(self, name: str) -> Batcher:
        if isinstance(self._client, RedisCluster):
            nodes = self._client.nodes_manager.slots_cache.get(self._client.keyslot(name))
            return self._batchers[nodes[0].name if nodes else ""]
        return self._batchers[""]


def _checked(reply: Any) -> Any:
    if isinstance(reply, Exception):
        raise StoreUnavailable(str(reply))
    return reply
