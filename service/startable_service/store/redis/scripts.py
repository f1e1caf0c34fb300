"""The Lua scripts. Each runs atomically, and may run twice if its reply is lost.

An empty argument stands for `None`. Only LIST and CLAIM are ever given keys of several shards.
"""

from hashlib import sha1

from startable_service.store.protocol import CLAIM_MS, CREATE_KEY_LIFETIME_MS, TAG_BYTES, TAGS_KEPT


class Script:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = sha1(source.encode(), usedforsecurity=False).hexdigest().encode()


LOAD = Script("""
local session, log, receipts = unpack(KEYS)
local after, key, options = unpack(ARGV)
local found = redis.call('HMGET', session, 'tags', 'head')
if not found[1] then return false end
found[3] = after ~= '' and redis.call('LRANGE', log, after, -1)
found[4] = options ~= '' and redis.call('HGET', session, 'options')
found[5] = key ~= '' and redis.call('HGET', receipts, key)
return found
""")

# The replies of a commit. NO_FOLLOWERS means that it was committed, and nobody was subscribed.
CONFLICT, COMMITTED, UNKNOWN, NO_FOLLOWERS = range(4)

# The part that both commit scripts share. The log entries are the arguments from `first_entry` on.
_WRITE_SESSION = f"""
local id, expected, tag, head, expires_at, deadline, options, key, receipt = unpack(ARGV, 1, 9)
local create = expected == '' and key ~= '' and KEYS[#KEYS]

local tags = redis.call('HGET', session, 'tags') or ''
if string.sub(tags, 1, {TAG_BYTES}) ~= expected then
  -- A commit that is sent again, because its reply was lost, finds its own tag.
  if string.find(tags, tag, 1, true) then return {COMMITTED} end
  if tags == '' or string.find(tags, expected, 1, true) then return {CONFLICT} end
  -- So many commits have followed that the tags cannot tell. With a key, the receipt will.
  return key ~= '' and {CONFLICT} or {UNKNOWN}
end
if key ~= '' and redis.call('HGET', receipts, key) then return {CONFLICT} end
if create and redis.call('EXISTS', create) == 1 then return {CONFLICT} end

-- A full Redis refuses a script's first write or none, so nothing is ever half written.
tags = tag .. string.sub(tags, 1, {TAG_BYTES * (TAGS_KEPT - 1)})
redis.call('HSET', session, 'tags', tags, 'head', head)
if options ~= '' then redis.call('HSET', session, 'options', options) end
redis.call('RPUSH', log, unpack(ARGV, first_entry))
if create then
  redis.call('SET', create, receipt, 'PX', {CREATE_KEY_LIFETIME_MS})
elseif key ~= '' then
  redis.call('HSET', receipts, key, receipt)
end
for i = 1, 3 do redis.call('PEXPIREAT', KEYS[i], expires_at) end
if deadline == '' then
  redis.call('ZREM', deadlines, id)
else
  redis.call('ZADD', deadlines, deadline, id)
end
"""

COMMIT = Script(f"""
local session, log, receipts, deadlines = unpack(KEYS)
local notification, first_entry = ARGV[10], 11
{_WRITE_SESSION}
return redis.pcall('PUBLISH', session, notification) == 0 and {NO_FOLLOWERS} or {COMMITTED}
""")

# An index record is "outbox,created,index index …". In each index, the session is the member
# "index:created:id".
_INDEX_MEMBERS = """
local function index_members(record, id)
  local created, digests = string.match(record, ',(.*),(.*)')
  local members = {}
  for digest in string.gmatch(digests or '', '%x+') do
    members[digest .. ':' .. created .. ':' .. id] = true
  end
  return members
end
"""

COMMIT_INDEXED = Script(f"""
local session, log, receipts, clocks, deadlines, index, records, outbox, undelivered = unpack(KEYS)
local notification, record, since, first_entry = ARGV[10], ARGV[11], ARGV[12], 13
{_WRITE_SESSION}
{_INDEX_MEMBERS}
local old_record = redis.call('HGET', records, id) or ''
-- A session that has just left format 1 must not leave its old deadline behind.
if old_record == '' and expected ~= '' then redis.call('ZREM', clocks, id) end
if old_record ~= record then
  local wanted = index_members(record, id)
  for member in pairs(wanted) do redis.call('ZADD', index, 0, member) end
  for member in pairs(index_members(old_record, id)) do
    if not wanted[member] then redis.call('ZREM', index, member) end
  end
  redis.call('HSET', records, id, record)
end
-- A session that already has a message waiting keeps its due time, which may be that of a retry.
if since ~= '' and redis.call('HSETNX', undelivered, id, since) == 1 then
  redis.call('ZADD', outbox, since + {CLAIM_MS}, id)
end
return redis.pcall('PUBLISH', session, notification) == 0 and {NO_FOLLOWERS} or {COMMITTED}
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
local session, log, receipts, clocks, timers, index, records, outbox, undelivered = unpack(KEYS)
local id, dropped = ARGV[1], 0
{_INDEX_MEMBERS}
local record = redis.call('HGET', records, id) or ''
local digest = string.match(record, '^%x+')
if digest and not outbox then return digest end

redis.call('DEL', session, log, receipts)
redis.call('ZREM', clocks, id)
redis.call('ZREM', timers, id)
for member in pairs(index_members(record, id)) do redis.call('ZREM', index, member) end
redis.call('HDEL', records, id)
if outbox then
  redis.call('ZREM', outbox, id)
  dropped = redis.call('HDEL', undelivered, id)
end
redis.pcall('PUBLISH', session, '')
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
# finds their ids in the outbox, because the ACL that older releases documented has no HVALS.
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

COUNT = Script("""
local hits = redis.call('INCRBY', KEYS[1], ARGV[2])
if hits == tonumber(ARGV[2]) then redis.call('PEXPIRE', KEYS[1], ARGV[1]) end
return {hits, redis.call('PTTL', KEYS[1])}
""")
