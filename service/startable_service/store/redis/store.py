"""The store protocol on Redis."""

import asyncio
import heapq
from itertools import chain
from typing import Any

from startable_service.store.ids import SHARDS, shard_of
from startable_service.store.protocol import (
    CLAIM_MS,
    Backlog,
    ChangeListener,
    Claim,
    Commit,
    Contents,
    Delivery,
    IndexPosition,
    PartMissing,
    Stored,
    StoreUnavailable,
    Uptime,
)
from startable_service.store.redis import index_entries, keys, notifications, scripts
from startable_service.store.redis.backup import RedisContents
from startable_service.store.redis.client.urls import without_secrets
from startable_service.store.redis.clock import RedisClock
from startable_service.store.redis.gateway import RedisGateway
from startable_service.store.redis.options import RedisOptions
from startable_service.store.redis.schedule import Schedule

# With one app, these keep an idle process under 80 commands a second, all the others included.
_DEADLINE_CHECKS_PER_SECOND = 34
_OUTBOX_CHECKS_PER_SECOND = 14
_PART_MISSING = "Redis has lost the session's log or its receipts"


class RedisStore:
    def __init__(self, url: str, options: RedisOptions) -> None:
        self._redis = RedisGateway(url, options)
        self.description = f"Redis at {without_secrets(url)}"
        self.contents: Contents = RedisContents(self._redis)
        self._clock = RedisClock(self._redis)
        sets = {key(shard): shard for shard in range(SHARDS) for key in (keys.clocks, keys.timers)}
        self._deadlines = Schedule(self._redis, sets, _DEADLINE_CHECKS_PER_SECOND)
        self._outboxes: dict[bytes, Schedule] = {}

    async def load(
        self, id: str, *, after: int | None = None, key: bytes | None = None, options: bool = False
    ) -> Stored | None:
        arguments = (b"" if after is None else after, key or b"", b"1" if options else b"")
        found = await self._redis.run(scripts.LOAD, keys.of_session(id), arguments)
        if found is None:
            return None
        if found == scripts.PART_MISSING:
            raise PartMissing(_PART_MISSING)
        tags, head, log, stored_options, receipt = found
        return Stored(tags, head or b"", log or (), stored_options, receipt)

    async def commit(self, commit: Commit) -> bool:
        await self._clock.require_right()
        shard, entries = shard_of(commit.id), commit.index_entries
        # Redis expires only the session's own keys. So an app's session falls due just after that,
        # and the process that claims it removes it from the shared keys.
        due = commit.deadline or (commit.expires_at + 1 if entries else None)
        outbox, since = (entries.outbox, entries.undelivered_since) if entries else (None, None)
        names = [*keys.of_session(commit.id), *keys.shared(shard, outbox)]
        if commit.expected is None and commit.receipt:
            names.append(keys.create(commit.receipt[0]))
        arguments = (
            commit.id,
            *self._redis.publishing(commit.id),
            notifications.encode(commit),
            commit.expected or b"",
            commit.tag,
            commit.head,
            commit.expires_at,
            due or b"",
            commit.options or b"",
            *(commit.receipt or (b"", b"")),
            index_entries.encode(entries) if entries else b"",
            since or b"",
            *commit.log,
        )
        try:
            reply: int = await self._redis.write(scripts.COMMIT, names, arguments)
        finally:  # even a commit that raised may have been made
            if due:
                self._deadlines.note(keys.timers(shard), due)
            if outbox and since:
                self._note_due(shard, outbox, since + CLAIM_MS)
        if reply == scripts.UNKNOWN:
            raise StoreUnavailable("the session moved on too far to tell if this commit was made")
        if reply == scripts.PART_MISSING:
            raise PartMissing(_PART_MISSING)
        return reply != scripts.CONFLICT

    async def confirm(self, id: str, tag: bytes | None) -> None:
        # Even with no replica to wait for, since the tag may have come from a replaced master.
        if not await self._redis.write(scripts.CONFIRM, [keys.session(id)], (tag or b"",)):
            raise StoreUnavailable("the session changed before it could be confirmed")

    async def delete(self, id: str) -> bytes | None:
        shard = shard_of(id)

        async def run(outbox: bytes | None) -> Any:
            names = (*keys.of_session(id), *keys.shared(shard, outbox))
            return await self._redis.write(scripts.DELETE, names, (id, *self._redis.publishing(id)))

        if not (digest := await run(None)):
            return None
        outbox = bytes.fromhex(digest.decode())
        return outbox if await run(outbox) else None

    async def create_receipt(self, key: bytes) -> bytes | None:
        return await self._redis.get(keys.create(key))

    async def listed(
        self, index: bytes, before: IndexPosition | None, limit: int
    ) -> list[IndexPosition]:
        start = f"({index.hex()}:"
        below = f"{start}{index_entries.sortable(before[0])}:{before[1]}" if before else f"{start}~"
        names = [keys.index(shard) for shard in range(SHARDS)]
        groups = [names] if await self._redis.can_span_shards() else [[name] for name in names]
        pages = await asyncio.gather(
            *(self._redis.run(scripts.LIST, group, (below, start, limit)) for group in groups)
        )
        members = heapq.nlargest(limit, chain.from_iterable(pages))
        positions = (member.decode().split(":") for member in members)
        return [(int(created_at), id) for _, created_at, id in positions]

    async def claim(
        self, now: int, limit: int, outbox: bytes | None = None, lease_ms: int = CLAIM_MS
    ) -> Claim:
        self._redis.count_replicas()
        await self._clock.require_right()
        schedule = self._schedule_of(outbox) if outbox else self._deadlines
        return await schedule.claim(now, limit, lease_ms)

    async def newly_due(self, outbox: bytes, after: int, until: int) -> list[str]:
        return await self._schedule_of(outbox).newly_due(after, until)

    async def load_delivery(self, id: str, outbox: bytes) -> Delivery:
        names = (keys.session(id), keys.undelivered(shard_of(id), outbox))
        progress, since = await self._redis.run(scripts.LOAD_DELIVERY, names, (id,))
        return Delivery(progress or b"", since and int(since))

    async def save_delivery(
        self, id: str, outbox: bytes, tag: bytes, expected: bytes, to: Delivery, due: int | None
    ) -> bool:
        await self._clock.require_right()
        shard = shard_of(id)
        names = (keys.session(id), *keys.of_outbox(shard, outbox))
        arguments = (id, tag, expected, to.progress, to.undelivered_since or b"", due or b"")
        try:
            return bool(await self._redis.write(scripts.SAVE_DELIVERY, names, arguments))
        finally:
            if due:
                self._note_due(shard, outbox, due)

    async def backlog(self, outbox: bytes) -> Backlog:
        shards = self._schedule_of(outbox).shards_in_use()
        replies = await asyncio.gather(
            *(self._redis.run(scripts.BACKLOG, keys.of_outbox(s, outbox), ()) for s in shards)
        )
        oldest = min((since for _, since in replies if since), default=None)
        return Backlog(sum(sessions for sessions, _ in replies), oldest)

    async def count(self, key: bytes, window_ms: int, hits: int = 1) -> tuple[int, int]:
        try:
            total, left_ms = await self._redis.run(
                scripts.COUNT, [keys.hits(key)], (window_ms, hits)
            )
        except StoreUnavailable:
            if not self._redis.is_cluster:
                raise
            return 0, 0  # one master that is down must not stop creates on the others
        return total, left_ms

    def uptime(self, id: str) -> Uptime:
        shard = shard_of(id)
        since = max(self._redis.available_since(shard), self._clock.settled_at)
        return Uptime(shard if self._redis.is_cluster else 0, since)

    async def ping(self) -> None:
        await self._redis.ping()

    async def check(self) -> list[str]:
        return await self._redis.check()

    async def has_room(self, id: str) -> bool:
        return await self._redis.has_room(keys.session(id))

    async def listen(self, wake: ChangeListener) -> None:
        await self._redis.listen(wake)

    def watch(self, id: str) -> None:
        self._redis.watch(id)

    def unwatch(self, id: str) -> None:
        self._redis.unwatch(id)

    async def close(self) -> None:
        for schedule in (self._deadlines, *self._outboxes.values()):
            schedule.close()
        self._clock.close()
        await self._redis.close()

    def _schedule_of(self, outbox: bytes) -> Schedule:
        if outbox not in self._outboxes:
            sets = {keys.outbox(shard, outbox): shard for shard in range(SHARDS)}
            self._outboxes[outbox] = Schedule(self._redis, sets, _OUTBOX_CHECKS_PER_SECOND)
        return self._outboxes[outbox]

    def _note_due(self, shard: int, outbox: bytes, due: int) -> None:
        self._schedule_of(outbox).note(keys.outbox(shard, outbox), due)
