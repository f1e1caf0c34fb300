"""The Lua scripts. Each runs atomically, and may run twice if its reply is lost.

An empty argument stands for `None`. Only LIST and CLAIM are ever given keys of several shards.
"""

from functools import cached_property
from hashlib import sha1

from startable_service.store.protocol import CLAIM_MS, CREATE_KEY_LIFETIME_MS, TAG_BYTES, TAGS_KEPT


class Script:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = sha1(source.encode(), usedforsecurity=False).hexdigest().encode()

    @cached_property
    def with_scratch_write(self) -> "Script":
        """This script, and then a write that leaves no trace, so that `WAIT` has one to wait for.

        Otherwise `WAIT` proves nothing after a script that only reads, such as a commit that is
        sent again and finds itself made. The first HDEL lets the HSET through on a full Redis.
        """
        return Script(f"""
local reply = (function() {self.source} end)()
redis.call('HDEL', KEYS[1], 'scratch')
redis.call('HSET', KEYS[1], 'scratch', '')
redis.call('HDEL', KEYS[1], 'scratch')
return reply
""")


# What COMMIT replies. LOAD may reply PART_MISSING too.
CONFLICT, COMMITTED, UNKNOWN, PART_MISSING = range(4)

# A commit marks its session `whole`. From then on it has a hash of receipts, if only with an empty
# field, so a hash that is missing has been lost. An unmarked session may never have had one.
WHOLENESS = """
local function mark_whole()
  redis.call('HSET', session, 'whole', 1)
  redis.call('HSET', receipts, '', '')
end
local function has_lost_a_part(marked_whole)
  if marked_whole then return redis.call('EXISTS', log, receipts) < 2 end
  return redis.call('EXISTS', log) == 0
end
"""

# `entries` is the text that `index_entries.encode` makes. In each index, the session is the
# member "index:created:id".
INDEXING = """
local function index_members(entries)
  local created, digests = string.match(entries, ',(.*),(.*)')
  local members = {}
  for digest in string.gmatch(digests or '', '%x+') do
    members[digest .. ':' .. created .. ':' .. id] = true
  end
  return members
end
local function set_index_entries(entries)
  local old_entries = redis.call('HGET', index_entries, id) or ''
  if old_entries == entries then return end
  local wanted = index_members(entries)
  for member in pairs(wanted) do redis.call('ZADD', index, 0, member) end
  for member in pairs(index_members(old_entries)) do
    if not wanted[member] then redis.call('ZREM', index, member) end
  end
  if entries == '' then
    redis.call('HDEL', index_entries, id)
  else
    redis.call('HSET', index_entries, id, entries)
  end
end
"""

# The keys of `keys.of_session` and `keys.shared`. Only an app's session has the last two.
ALL_KEYS = """
local session, log, receipts = unpack(KEYS)
local timers, clocks, index, index_entries, outbox, undelivered = unpack(KEYS, 4)
"""

LOAD = Script(f"""
local session, log, receipts = unpack(KEYS)
local after, key, options = unpack(ARGV)
{WHOLENESS}
local tags, head, whole = unpack(redis.call('HMGET', session, 'tags', 'head', 'whole'))
if not tags then return false end
if has_lost_a_part(whole) then return {PART_MISSING} end
return {{
  tags,
  head,
  after ~= '' and redis.call('LRANGE', log, after, -1),
  options ~= '' and redis.call('HGET', session, 'options'),
  key ~= '' and redis.call('HGET', receipts, key),
}}
""")

# A keyed create has one more key, for its receipt. New log entries follow the named arguments.
COMMIT = Script(f"""
{ALL_KEYS}
local id, publish, channel, notification, expected, tag, head, expires_at = unpack(ARGV, 1, 8)
local due, options, key, receipt, entries, undelivered_since = unpack(ARGV, 9, 14)
local create_receipt = expected == '' and key ~= '' and KEYS[#KEYS]
{WHOLENESS}
{INDEXING}
local tags, whole = unpack(redis.call('HMGET', session, 'tags', 'whole'))
if tags and has_lost_a_part(whole) then return {PART_MISSING} end
tags = tags or ''
if string.sub(tags, 1, {TAG_BYTES}) ~= expected then
  -- A commit that is sent again, because its reply was lost, finds its own tag.
  if string.find(tags, tag, 1, true) then return {COMMITTED} end
  if tags == '' or string.find(tags, expected, 1, true) then return {CONFLICT} end
  -- So many commits have followed that the tags cannot tell. With a key, the receipt will.
  return key ~= '' and {CONFLICT} or {UNKNOWN}
end
if create_receipt then
  if redis.call('EXISTS', create_receipt) == 1 then return {CONFLICT} end
elseif key ~= '' and redis.call('HGET', receipts, key) then
  return {CONFLICT}
end

-- A full Redis refuses a script's first write or none, so nothing is ever half written.
tags = tag .. string.sub(tags, 1, {TAG_BYTES * (TAGS_KEPT - 1)})
redis.call('HSET', session, 'tags', tags, 'head', head)
if options ~= '' then redis.call('HSET', session, 'options', options) end
-- A rematch that was evicted is made again with the same id, and parts of it may be left.
if expected == '' then redis.call('DEL', log, receipts) end
if not whole then mark_whole() end
redis.call('RPUSH', log, unpack(ARGV, 15))
if create_receipt then
  redis.call('SET', create_receipt, receipt, 'PX', {CREATE_KEY_LIFETIME_MS})
elseif key ~= '' then
  redis.call('HSET', receipts, key, receipt)
end
for i = 1, 3 do redis.call('PEXPIREAT', KEYS[i], expires_at) end

if due == '' then redis.call('ZREM', timers, id) else redis.call('ZADD', timers, due, id) end
-- Format 1 kept its deadline in `clocks`, and formats 2 and 3 had index entries even with no app.
local was_older_format = expected ~= '' and not whole
if was_older_format then redis.call('ZREM', clocks, id) end
if was_older_format or entries ~= '' then set_index_entries(entries) end
-- A session that already has a message waiting keeps its due time, which may be that of a retry.
if undelivered_since ~= '' and redis.call('HSETNX', undelivered, id, undelivered_since) == 1 then
  redis.call('ZADD', outbox, undelivered_since + {CLAIM_MS}, id)
end
redis.pcall(publish, channel, notification)
return {COMMITTED}
""")

# Replies 1 if the session has this tag or, given no tag, if it does not exist.
CONFIRM = Script("""
local tags = redis.call('HGET', KEYS[1], 'tags')
if ARGV[1] == '' then return tags and 0 or 1 end
return tags and string.find(tags, ARGV[1], 1, true) and 1 or 0
""")

# A script must be given every key that it uses. So if the session has an outbox that is not among
# the keys, this only replies with its digest. Otherwise it replies 1 if a message was waiting.
DELETE = Script(f"""
{ALL_KEYS}
local id, publish, channel = unpack(ARGV)
{INDEXING}
local digest = string.match(redis.call('HGET', index_entries, id) or '', '^%x+')
if digest and not outbox then return digest end

redis.call('DEL', session, log, receipts)
redis.call('ZREM', timers, id)
redis.call('ZREM', clocks, id)
set_index_entries('')
local dropped = 0
if outbox then
  redis.call('ZREM', outbox, id)
  dropped = redis.call('HDEL', undelivered, id)
end
redis.pcall(publish, channel, '')
return dropped
""")

LIST = Script("""
local below, above, limit = unpack(ARGV)
local found = {}
for _, index in ipairs(KEYS) do
  local members = redis.call('ZREVRANGEBYLEX', index, below, above, 'LIMIT', 0, limit)
  -- Nothing older than a full page can be on the merged page.
  if #members == tonumber(limit) then above = '(' .. members[#members] end
  for _, member in ipairs(members) do found[#found + 1] = member end
end
return found
""")

# Replies with the ids that it claimed, and with the earliest time that is left in each set.
CLAIM = Script("""
local now, limit, lease_end = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]
local function earliest(set)
  return redis.call('ZRANGEBYSCORE', set, 0, '+inf', 'WITHSCORES', 'LIMIT', 0, 1)[2] or 'inf'
end
local claimed, times = {}, {}
for i, set in ipairs(KEYS) do
  times[i] = earliest(set)
  if #claimed < limit and times[i] ~= 'inf' and tonumber(times[i]) <= now then
    for _, id in ipairs(redis.call('ZRANGEBYSCORE', set, 0, now, 'LIMIT', 0, limit - #claimed)) do
      redis.call('ZADD', set, lease_end, id)
      claimed[#claimed + 1] = id
    end
    times[i] = earliest(set)
  end
end
return {claimed, times}
""")

LOAD_DELIVERY = Script("""
local session, undelivered = unpack(KEYS)
return {redis.call('HGET', session, 'progress'), redis.call('HGET', undelivered, ARGV[1])}
""")

SAVE_DELIVERY = Script(f"""
local session, outbox, undelivered = unpack(KEYS)
local id, tag, expected, progress, since, due = unpack(ARGV)
local tags, stored = unpack(redis.call('HMGET', session, 'tags', 'progress'))
-- A save that is sent again, because its reply was lost, finds its own progress.
if (stored or '') ~= expected then return stored == progress and 1 or 0 end
if not tags or string.sub(tags, 1, {TAG_BYTES}) ~= tag then return 0 end

redis.call('HSET', session, 'progress', progress)
if since == '' then
  redis.call('HDEL', undelivered, id)
else
  redis.call('HSET', undelivered, id, since)
end
if due == '' then redis.call('ZREM', outbox, id) else redis.call('ZADD', outbox, due, id) end
return 1
""")

# Replies with how many sessions have a message waiting, and since when the oldest has waited. It
# finds their ids in the outbox, because the documented ACL has no HVALS.
BACKLOG = Script("""
local outbox, undelivered = unpack(KEYS)
local sessions, oldest = redis.call('HLEN', undelivered), false
local ids = sessions > 0 and redis.call('ZRANGEBYSCORE', outbox, 0, '+inf') or {}
for first = 1, #ids, 1000 do
  local times = redis.call('HMGET', undelivered, unpack(ids, first, math.min(first + 999, #ids)))
  for _, since in ipairs(times) do
    if since then oldest = math.min(oldest or since, since) end
  end
end
return {sessions, oldest}
""")

# Replies with Redis's time, which it learns from the life that is left to a key, so that its user
# needs no right to TIME. The first DEL lets the SET through on a full Redis.
READ_CLOCK = Script("""
local spare, far_future = KEYS[1], '99999999999999'
redis.call('DEL', spare)
redis.call('SET', spare, '')
redis.call('PEXPIREAT', spare, far_future)
local left = redis.call('PTTL', spare)
redis.call('DEL', spare)
return far_future - left
""")

COUNT = Script("""
local hits = redis.call('INCRBY', KEYS[1], ARGV[2])
if hits == tonumber(ARGV[2]) then redis.call('PEXPIRE', KEYS[1], ARGV[1]) end
return {hits, redis.call('PTTL', KEYS[1])}
""")
