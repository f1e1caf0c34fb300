"""The store protocol on Redis."""

import asyncio
import random
from collections.abc import Callable

from startable_service.store.ids import SHARDS, shard_of
from startable_service.store.protocol import Commit, Stored, StoreUnavailable
from startable_service.store.redis import keys, scripts
from startable_service.store.redis.clients import without_secrets
from startable_service.store.redis.link import Link
from startable_service.store.redis.subscriber import Subscriber


class RedisStore:
    def __init__(self, url: str) -> None:
        self._link = Link(url)
        self.description = f"Redis at {without_secrets(url)}"
        self._subscriber = Subscriber(self._link.client)

    async def load(
        self, id: str, *, after: int | None = None, key: bytes | None = None, options: bool = False
    ) -> Stored | None:
        arguments = (b"" if after is None else after, key or b"", b"1" if options else b"")
        found = await self._link.run(scripts.LOAD, keys.of_session(id), arguments)
        if found is None:
            return None
        tags, head, log, stored_options, receipt = found
        return Stored(tags, head or b"", log or (), stored_options, receipt)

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
        verdict: int = await self._link.run(scripts.COMMIT, names, arguments)
        if verdict == scripts.UNKNOWN:
            raise StoreUnavailable("the session moved on too far to tell if this commit was made")
        return verdict == scripts.COMMITTED

    async def delete(self, id: str) -> None:
        await self._link.run(
            scripts.DELETE, (*keys.of_session(id), keys.clocks(shard_of(id))), (id,)
        )

    async def create_receipt(self, key: bytes) -> bytes | None:
        return await self._link.get(keys.create(key))

    async def claim_due(self, now: int) -> list[str]:
        # Shuffled, so that a backlog in the first shards cannot starve the last.
        clocks = [keys.clocks(shard) for shard in random.sample(range(SHARDS), SHARDS)]
        # A Cluster runs a script on one shard at a time.
        groups = [[key] for key in clocks] if self._link.clustered else [clocks]
        claims = (self._link.run(scripts.CLAIM, group, (now,)) for group in groups)
        replies = await asyncio.gather(*claims, return_exceptions=True)
        answered = [reply for reply in replies if not isinstance(reply, BaseException)]
        if not answered:
            raise StoreUnavailable(str(replies[0]))
        return [id.decode() for due in answered for id in due]

    async def count(self, key: bytes, window_ms: int, hits: int = 1) -> tuple[int, int]:
        total, left_ms = await self._link.run(scripts.COUNT, (keys.hits(key),), (window_ms, hits))
        return total, left_ms

    async def ping(self) -> None:
        await self._link.ping()

    async def listen(self, wake: Callable[[str], None]) -> None:
        await self._subscriber.listen(wake)

    def watch(self, id: str) -> None:
        self._subscriber.watch(id)

    def unwatch(self, id: str) -> None:
        self._subscriber.unwatch(id)

    async def close(self) -> None:
        await self._link.close()
