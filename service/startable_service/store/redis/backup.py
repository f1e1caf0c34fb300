"""Whole sessions, into and out of Redis. Only the operator's commands run these scripts."""

import asyncio
from collections.abc import AsyncIterator
from itertools import chain

from startable_service.store.ids import SHARDS, shard_of
from startable_service.store.protocol import (
    TAG_BYTES,
    CreateReceipt,
    Delivery,
    IndexEntries,
    PartMissing,
    StoreRefused,
    StoreUnavailable,
    WholeSession,
)
from startable_service.store.redis import index_entries, keys
from startable_service.store.redis.gateway import RedisGateway
from startable_service.store.redis.scripts import (
    ALL_KEYS,
    INDEXING,
    PART_MISSING,
    WHOLENESS,
    Script,
)

# Keys for each SCAN to look at. Redis reads the sessions among them in one go, so few hold up play.
_SCAN_COUNT = 200
# It follows a restored session's tag. Followers then see that the list of tags is complete and
# lacks the commit that they had, and so tell their clients that the session was rewound.
_TAG_OF_NO_COMMIT = bytes(TAG_BYTES)

# By Redis's clock, which is the one that expires keys. A key that never expires gets the year 9999.
_EXPIRY = """
local function expiry_of(key)
  local left, time = redis.call('PTTL', key), redis.call('TIME')
  if left == -1 then return 253402214400000 end
  return time[1] * 1000 + math.floor(time[2] / 1000) + left
end
"""

_READ_SESSION = Script(f"""
{ALL_KEYS}
local id = ARGV[1]
{WHOLENESS}
{_EXPIRY}
local fields = redis.call('HMGET', session, 'tags', 'head', 'options', 'progress', 'whole')
local tags, head, options, progress, whole = unpack(fields)
if not tags then return false end
if not (head and options) or has_lost_a_part(whole) then return {PART_MISSING} end
local function score_in(set)
  return tonumber(redis.call('ZSCORE', set, id) or '') or false
end
return {{
  tags,
  head,
  redis.call('LRANGE', log, 0, -1),
  options,
  redis.call('HGETALL', receipts),
  expiry_of(session),
  score_in(clocks) or score_in(timers),
  redis.call('HGET', index_entries, id),
  progress,
  outbox ~= nil and redis.call('HGET', undelivered, id),
  outbox ~= nil and score_in(outbox),
}}
""")

# The log's entries follow the named arguments, and then each receipt's key and value. It replies
# whether the session existed, or with nothing if it is new and there is no room.
_WRITE_SESSION = Script(f"""
{ALL_KEYS}
local id, publish, channel, replace, room, tags, head, options, expires_at = unpack(ARGV, 1, 9)
local due, entries, progress, undelivered_since, due_in_outbox, log_length = unpack(ARGV, 10, 15)
{WHOLENESS}
{INDEXING}
local existed = redis.call('HGET', session, 'tags') and 1 or 0
if existed == 1 and replace == '' then return existed end
if existed == 0 and room == '' then return false end

-- Lua can unpack only a few thousand values at once.
local function call_with_arguments(command, key, first, last)
  for start = first, last, 1000 do
    redis.call(command, key, unpack(ARGV, start, math.min(start + 999, last)))
  end
end
local function schedule(set, time)
  if time == '' then redis.call('ZREM', set, id) else redis.call('ZADD', set, time, id) end
end

-- A full Redis refuses a script's first write or none, but lets a DEL through. So this is first.
redis.call('HSET', session, 'tags', tags, 'head', head, 'options', options, 'progress', progress)
redis.call('DEL', log, receipts)
mark_whole()
call_with_arguments('RPUSH', log, 16, 15 + log_length)
call_with_arguments('HSET', receipts, 16 + log_length, #ARGV)
for i = 1, 3 do redis.call('PEXPIREAT', KEYS[i], expires_at) end

schedule(timers, due)
schedule(clocks, '')
set_index_entries(entries)
if outbox then
  schedule(outbox, due_in_outbox)
  redis.call('HDEL', undelivered, id)
  if undelivered_since ~= '' then redis.call('HSET', undelivered, id, undelivered_since) end
end
redis.pcall(publish, channel, '')
return existed
""")

_READ_CREATE_RECEIPT = Script(f"""
{_EXPIRY}
local receipt = redis.call('GET', KEYS[1])
return receipt and {{receipt, expiry_of(KEYS[1])}}
""")

# The first key is not used here. `RedisGateway.write` needs one that is not a string.
_ADD_CREATE_RECEIPT = Script("""
if redis.call('SET', KEYS[2], ARGV[1], 'NX') then redis.call('PEXPIREAT', KEYS[2], ARGV[2]) end
""")

# Given several keys that do not exist, a Cluster refuses even this while their slot is moving.
_DO_NOTHING = Script("return 0")


class RedisContents:
    def __init__(self, redis: RedisGateway) -> None:
        self._redis = redis

    def session_ids(self) -> AsyncIterator[list[str]]:
        return self._scan(keys.ANY_SESSION)

    async def read_session(self, id: str) -> WholeSession | None:
        names = _keys_of(id, outbox := await self._stored_outbox(id))
        if (found := await self._redis.run(_READ_SESSION, names, (id,))) is None:
            return None
        if found == PART_MISSING:
            raise PartMissing("Redis has lost a part of it")
        tags, head, log, options, receipts, expires_at, timer, text, progress, since, due = found
        entries = index_entries.decode(text.decode()) if text else IndexEntries()
        if entries.outbox != outbox:  # it was given its outbox between the two reads
            return await self.read_session(id)
        return WholeSession(
            id=id,
            tag=tags[:TAG_BYTES],
            head=head,
            log=log,
            options=options,
            # The one with an empty key only keeps the hash in being.
            receipts={k: v for k, v in zip(receipts[::2], receipts[1::2], strict=True) if k},
            expires_at=expires_at,
            # A later timer is only for clearing up after the expiry.
            deadline=timer if timer and timer < expires_at else None,
            index_entries=entries if entries.indexes or entries.outbox else None,
            delivery=Delivery(progress or b"", since and int(since)),
            due_in_outbox=due,
        )

    async def write_session(self, session: WholeSession, replace: bool) -> bool:
        id, entries = session.id, session.index_entries
        # If the backup has no outbox for it, the session must still leave the one that it is in.
        outbox = (entries and entries.outbox) or await self._stored_outbox(id)
        arguments = (
            id,
            *self._redis.publishing(id),
            b"1" if replace else b"",
            b"1" if await self._redis.has_room(keys.session(id)) else b"",
            session.tag + _TAG_OF_NO_COMMIT,
            session.head,
            session.options,
            session.expires_at,
            session.deadline or (session.expires_at + 1 if entries else b""),
            index_entries.encode(entries) if entries else b"",
            session.delivery.progress,
            session.delivery.undelivered_since or b"",
            session.due_in_outbox or b"",
            len(session.log),
            *session.log,
            *chain.from_iterable(session.receipts.items()),
        )
        existed = await self._redis.write(_WRITE_SESSION, _keys_of(id, outbox), arguments)
        if existed is None:
            raise StoreRefused(
                "it is nearly full, and keeps its room for the games in progress; "
                "raise its maxmemory, and run this again"
            )
        return bool(existed)

    async def create_receipts(self) -> AsyncIterator[list[CreateReceipt]]:
        async for digests in self._scan(keys.ANY_CREATE):
            batch = [bytes.fromhex(digest) for digest in digests]
            replies = await asyncio.gather(
                *(self._redis.run(_READ_CREATE_RECEIPT, [keys.create(key)], ()) for key in batch)
            )
            pairs = zip(batch, replies, strict=True)
            yield [CreateReceipt(key, *reply) for key, reply in pairs if reply]

    async def add_create_receipt(self, receipt: CreateReceipt) -> None:
        names = (keys.session(receipt.key.hex()), keys.create(receipt.key))
        await self._redis.write(_ADD_CREATE_RECEIPT, names, (receipt.receipt, receipt.expires_at))

    async def _stored_outbox(self, id: str) -> bytes | None:
        """A script must be given every key that it uses, so this has to be read before it."""
        name = keys.index_entries(shard_of(id))
        text = await self._redis.read(name, ("HGET", name, id))
        return index_entries.decode(text.decode()).outbox if text else None

    async def _scan(self, pattern: str) -> AsyncIterator[list[str]]:
        """List the last part of each key's name that matches, on every master."""
        before = await self._available_since()
        for key in await self._redis.key_on_each_master():
            cursor = None
            while cursor != b"0":
                command = ("SCAN", cursor or 0, "MATCH", pattern, "COUNT", _SCAN_COUNT)
                cursor, names = await self._redis.read(key, command)
                if names:
                    yield [name.rpartition(b":")[2].decode() for name in names]
        # A cursor means nothing to another master, so the listing could have a hole.
        if await self._available_since() != before:
            raise StoreUnavailable("sessions moved to another master meanwhile; try again")

    async def _available_since(self) -> list[float]:
        """Reach every shard, so that one that is down, is moving or has moved is noticed."""
        absent = ((key, keys.spare(key)) for key in keys.OF_EACH_SHARD)
        await asyncio.gather(*(self._redis.run(_DO_NOTHING, names, ()) for names in absent))
        return [self._redis.available_since(shard) for shard in range(SHARDS)]


def _keys_of(id: str, outbox: bytes | None) -> tuple[str, ...]:
    return *keys.of_session(id), *keys.shared(shard_of(id), outbox)
