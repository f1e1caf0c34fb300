"""The store protocol on Redis."""

import heapq
from functools import partial
from itertools import chain
from typing import Any

from startable_service.store.ids import shard_of
from startable_service.store.protocol import (
    ChangeListener,
    Claim,
    Commit,
    Delivery,
    IndexEntries,
    Place,
    Stored,
    StoreUnavailable,
)
from startable_service.store.redis import keys, notifications, scripts
from startable_service.store.redis.client.batcher import Command
from startable_service.store.redis.client.urls import without_secrets
from startable_service.store.redis.link import Link
from startable_service.store.redis.shards import Shards


class RedisStore:
    def __init__(self, url: str, sharded_pubsub: bool, wait_replicas: int) -> None:
        self._wait_replicas = wait_replicas
        self._link = Link(url, sharded_pubsub)
        self.description = f"Redis at {without_secrets(url)}"
        self._shards = Shards(self._link)
        self._news = notifications.Writer()
        # Where every node is sent each notification, it stays empty.
        self._broadcast = self._link.clustered and not sharded_pubsub

    async def load(
        self, id: str, *, after: int | None = None, key: bytes | None = None, options: bool = False
    ) -> Stored | None:
        arguments = (b"" if after is None else after, key or b"", b"1" if options else b"")
        # While a Cluster moves a slot, a script that names a missing key must wait.
        names = keys.of_session(id)[: 3 if key else 2]
        found = await self._link.run(scripts.LOAD, names, arguments)
        if found is None:
            return None
        tags, head, log, stored_options, receipt = found
        return Stored(tags, head or b"", log or (), stored_options, receipt)

    async def commit(self, commit: Commit) -> bool:
        shard, index_entries = shard_of(commit.id), commit.index_entries
        filed: Command = ()
        names = [*keys.of_session(commit.id), keys.clocks(shard)]
        if index_entries is None:
            script, deadline = scripts.COMMIT, commit.deadline
        else:
            # Redis expires the session's own keys. Whoever claims it then removes the rest.
            script, deadline = scripts.COMMIT_FILED, commit.deadline or commit.expires_at + 1
            names += keys.of_filing(shard, index_entries.outbox)
            filed = (_written(index_entries), index_entries.owed_since or b"")
        if commit.expected is None and commit.receipt:
            names.append(keys.create(commit.receipt[0]))
        arguments = (
            commit.id,
            commit.expected or b"",
            commit.tag,
            commit.head,
            commit.expires_at,
            deadline or b"",
            commit.options or b"",
            *(commit.receipt or (b"", b"")),
            b"" if self._broadcast else self._news.written(commit),
            *filed,
            *commit.log,
        )
        verdict: int = await self._link.run(script, names, arguments)
        if verdict == scripts.UNKNOWN:
            raise StoreUnavailable("the session moved on too far to tell if this commit was made")
        if verdict == scripts.UNHEARD:
            self._news.went_unheard(commit)
        return verdict != scripts.CONFLICT

    async def confirm(self, id: str, tag: bytes | None = None) -> None:
        if self._wait_replicas:
            raise StoreUnavailable("its replicas have not confirmed the change")

    async def delete(self, id: str) -> None:
        shard = shard_of(id)

        async def run(outbox: bytes | None) -> Any:
            names = (*keys.of_session(id), keys.clocks(shard), *keys.of_filing(shard, outbox))
            return await self._link.run(scripts.DELETE, names, (id,))

        if outbox := await run(None):
            await run(bytes.fromhex(outbox.decode()))

    async def create_receipt(self, key: bytes) -> bytes | None:
        return await self._link.get(keys.create(key))

    async def listed(self, index: bytes, before: Place | None, limit: int) -> list[Place]:
        start = f"({index.hex()}:"
        below = f"{start}{_sortable(before[0])}:{before[1]}" if before else f"{start}~"
        pages = await self._shards.ask(scripts.LIST, keys.index, (below, start, limit))
        members = heapq.nlargest(limit, chain.from_iterable(pages))
        places = (member.decode().split(":") for member in members)
        return [(int(created_at), id) for _, created_at, id in places]

    async def claim(self, now: int, limit: int, outbox: bytes | None = None) -> Claim:
        return await self._shards.claim(now, limit, outbox)

    async def delivery(self, id: str, outbox: bytes) -> Delivery:
        names = (keys.session(id), keys.owed(shard_of(id), outbox))
        progress, owed_since = await self._link.run(scripts.DELIVERY, names, (id,))
        return Delivery(progress or b"", owed_since and int(owed_since))

    async def advance(
        self, id: str, outbox: bytes, tag: bytes, expected: bytes, to: Delivery, due: int | None
    ) -> bool:
        shard = shard_of(id)
        names = (keys.session(id), keys.outbox(shard, outbox), keys.owed(shard, outbox))
        arguments = (id, tag, expected, to.progress, to.owed_since or b"", due or b"")
        return bool(await self._link.run(scripts.ADVANCE, names, arguments))

    async def backlog(self, outbox: bytes) -> int:
        return sum(await self._shards.ask(scripts.BACKLOG, partial(keys.owed, digest=outbox), ()))

    async def count(self, key: bytes, window_ms: int, hits: int = 1) -> tuple[int, int]:
        try:
            total, left_ms = await self._link.run(
                scripts.COUNT, [keys.hits(key)], (window_ms, hits)
            )
        except StoreUnavailable:
            if not self._link.clustered:
                raise
            return 0, 0  # a master in trouble must not stop creates on the others
        return total, left_ms

    async def ping(self) -> None:
        await self._link.ping()

    async def check(self) -> list[str]:
        return await self._link.check()

    async def has_room(self, id: str) -> bool:
        return await self._link.has_room(keys.session(id))

    async def listen(self, wake: ChangeListener) -> None:
        await self._link.subscriber.listen(wake)

    def watch(self, id: str) -> None:
        self._link.subscriber.watch(id)

    def unwatch(self, id: str) -> None:
        self._link.subscriber.unwatch(id)

    async def close(self) -> None:
        self._shards.close()
        await self._link.close()


def _written(index_entries: IndexEntries) -> str:
    indexes = " ".join(sorted(index.hex() for index in index_entries.indexes))
    return f"{(index_entries.outbox or b'').hex()},{_sortable(index_entries.created_at)},{indexes}"


def _sortable(moment: int) -> str:
    return f"{moment:014}"
