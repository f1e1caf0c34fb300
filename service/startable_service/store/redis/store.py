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
    Delivery,
    IndexEntries,
    IndexPosition,
    Stored,
    StoreUnavailable,
    Uptime,
)
from startable_service.store.redis import keys, notifications, scripts
from startable_service.store.redis.client.batcher import Command
from startable_service.store.redis.client.urls import without_secrets
from startable_service.store.redis.gateway import RedisGateway
from startable_service.store.redis.schedule import Schedule

# With one app, these keep an idle process under 80 commands a second, pings included.
_DEADLINE_CHECKS_PER_SECOND = 44
_OUTBOX_CHECKS_PER_SECOND = 18


class RedisStore:
    def __init__(self, url: str, sharded_pubsub: bool, wait_replicas: int) -> None:
        self._redis = RedisGateway(url, sharded_pubsub, wait_replicas)
        self.description = f"Redis at {without_secrets(url)}"
        self._notifications = notifications.Encoder()
        self._publishes_to_every_node = self._redis.is_cluster and not sharded_pubsub
        sets = {key(shard): shard for shard in range(SHARDS) for key in (keys.clocks, keys.timers)}
        self._deadlines = Schedule(self._redis, sets, _DEADLINE_CHECKS_PER_SECOND)
        self._outboxes: dict[bytes, Schedule] = {}

    async def load(
        self, id: str, *, after: int | None = None, key: bytes | None = None, options: bool = False
    ) -> Stored | None:
        arguments = (b"" if after is None else after, key or b"", b"1" if options else b"")
        # While a Cluster moves a slot, a script that names a missing key must wait. The receipts
        # are often missing, so they are named only when they are needed.
        names = keys.of_session(id)[: 3 if key else 2]
        found = await self._redis.run(scripts.LOAD, names, arguments)
        if found is None:
            return None
        tags, head, log, stored_options, receipt = found
        return Stored(tags, head or b"", log or (), stored_options, receipt)

    async def commit(self, commit: Commit) -> bool:
        shard, entries = shard_of(commit.id), commit.index_entries
        names = [*keys.of_session(commit.id), keys.clocks(shard)]
        index_arguments: Command = ()
        if entries is None:
            script, deadlines, due = scripts.COMMIT, names[-1], commit.deadline
        else:
            # Redis expires only the session's own keys. So the session falls due just after that,
            # and the process that claims it removes it from the shared keys.
            script, deadlines = scripts.COMMIT_INDEXED, keys.timers(shard)
            due = commit.deadline or commit.expires_at + 1
            names += keys.of_index_entries(shard, entries.outbox)
            index_arguments = (_index_record(entries), entries.undelivered_since or b"")
        if commit.expected is None and commit.receipt:
            names.append(keys.create(commit.receipt[0]))
        arguments = (
            commit.id,
            commit.expected or b"",
            commit.tag,
            commit.head,
            commit.expires_at,
            due or b"",
            commit.options or b"",
            *(commit.receipt or (b"", b"")),
            b"" if self._publishes_to_every_node else self._notifications.encode(commit),
            *index_arguments,
            *commit.log,
        )
        try:
            reply: int = await self._redis.write(script, names, arguments)
        finally:  # even a commit that raised may have been made
            if due:
                self._deadlines.note(deadlines, due)
            if entries and entries.outbox and entries.undelivered_since:
                self._note_due(shard, entries.outbox, entries.undelivered_since + CLAIM_MS)
        if reply == scripts.UNKNOWN:
            raise StoreUnavailable("the session moved on too far to tell if this commit was made")
        if reply == scripts.NO_FOLLOWERS:
            self._notifications.note_no_followers(commit)
        return reply != scripts.CONFLICT

    async def confirm(self, id: str, tag: bytes | None) -> None:
        if self._redis.wait_replicas and not await self._redis.write(
            scripts.CONFIRM, [keys.session(id)], (tag or b"",)
        ):
            raise StoreUnavailable("the session changed before its replicas could confirm it")

    async def delete(self, id: str) -> bytes | None:
        shard = shard_of(id)

        async def run(outbox: bytes | None) -> Any:
            shared = (keys.clocks(shard), *keys.of_index_entries(shard, outbox))
            return await self._redis.write(scripts.DELETE, (*keys.of_session(id), *shared), (id,))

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
        below = f"{start}{_sortable(before[0])}:{before[1]}" if before else f"{start}~"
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
        return Uptime(shard if self._redis.is_cluster else 0, self._redis.available_since(shard))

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
        await self._redis.close()

    def _schedule_of(self, outbox: bytes) -> Schedule:
        if outbox not in self._outboxes:
            sets = {keys.outbox(shard, outbox): shard for shard in range(SHARDS)}
            self._outboxes[outbox] = Schedule(self._redis, sets, _OUTBOX_CHECKS_PER_SECOND)
        return self._outboxes[outbox]

    def _note_due(self, shard: int, outbox: bytes, due: int) -> None:
        self._schedule_of(outbox).note(keys.outbox(shard, outbox), due)


def _index_record(entries: IndexEntries) -> str:
    indexes = " ".join(sorted(index.hex() for index in entries.indexes))
    return f"{(entries.outbox or b'').hex()},{_sortable(entries.created_at)},{indexes}"


def _sortable(moment: int) -> str:
    """Pad a time with zeros, so that its text sorts as its number does."""
    return f"{moment:014}"
