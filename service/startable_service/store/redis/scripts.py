"""The Lua scripts. Each runs atomically, on keys of one shard."""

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

CONFLICT, COMMITTED, UNKNOWN, UNHEARD = range(4)  # the last is committed too
# What both kinds of commit do. The tenth argument is the news, and the log's start at `entries`.
_WRITE = f"""
local id, expected, tag, head, expires_at, deadline, options, key, receipt = unpack(ARGV, 1, 9)
local create = expected == '' and key ~= '' and KEYS[#KEYS]

local tags = redis.call('HGET', session, 'tags') or ''
if string.sub(tags, 1, {TAG_BYTES}) ~= expected then
  -- A commit that is sent again, because its reply was lost, finds its own tag.
  if string.find(tags, tag, 1, true) then return {COMMITTED} end
  if tags == '' or string.find(tags, expected, 1, true) then return {CONFLICT} end
  -- Too many have followed to tell. If it has a key, its receipt will.
  return key ~= '' and {CONFLICT} or {UNKNOWN}
end
if key ~= '' and redis.call('HGET', receipts, key) then return {CONFLICT} end
if create and redis.call('EXISTS', create) == 1 then return {CONFLICT} end

-- A full Redis refuses a script's first write or none, so nothing is ever half written.
tags = tag .. string.sub(tags, 1, {TAG_BYTES * (TAGS_KEPT - 1)})
redis.call('HSET', session, 'tags', tags, 'head', head)
if options ~= '' then redis.call('HSET', session, 'options', options) end
redis.call('RPUSH', log, unpack(ARGV, entries))
if create then
  redis.call('SET', create, receipt, 'PX', {CREATE_KEY_LIFETIME_MS})
elseif key ~= '' then
  redis.call('HSET', receipts, key, receipt)
end
for i = 1, 3 do redis.call('PEXPIREAT', KEYS[i], expires_at) end
if deadline == '' then
  redis.call('ZREM', clocks, id)
else
  redis.call('ZADD', clocks, deadline, id)
end
"""

COMMIT = Script(f"""
local session, log, receipts, clocks = unpack(KEYS)
local entries = 11
{_WRITE}
return redis.pcall('PUBLISH', session, ARGV[10]) == 0 and {UNHEARD} or {COMMITTED}
""")

# A filing is "outbox,created,index index …". Its member of an index is "index:created:id".
_MEMBERS = """
local function members(filing, id)
  local created, digests = string.match(filing, ',(.*),(.*)')
  local found = {}
  for digest in string.gmatch(digests or '', '%x+') do
    found[digest .. ':' .. created .. ':' .. id] = true
  end
  return found
end
"""

COMMIT_FILED = Script(f"""
local session, log, receipts, format_1_clocks, clocks, index, filings, outbox, owed = unpack(KEYS)
local filing, owed_since, entries = ARGV[11], ARGV[12], 13
{_WRITE}
{_MEMBERS}
local filed = redis.call('HGET', filings, id) or ''
-- A session that has just left format 1 takes its deadline with it.
if filed == '' and expected ~= '' then redis.call('ZREM', format_1_clocks, id) end
if filed ~= filing then
  local wanted = members(filing, id)
  for member in pairs(wanted) do redis.call('ZADD', index, 0, member) end
  for member in pairs(members(filed, id)) do
    if not wanted[member] then redis.call('ZREM', index, member) end
  end
  redis.call('HSET', filings, id, filing)
end
-- A session that is already owed a delivery keeps its turn, or goes on waiting to retry.
if owed_since ~= '' and redis.call('HSETNX', owed, id, owed_since) == 1 then
  redis.call('ZADD', outbox, owed_since + {CLAIM_MS}, id)
end
return redis.pcall('PUBLISH', session, ARGV[10]) == 0 and {UNHEARD} or {COMMITTED}
""")

# A script must be given its keys. So this one answers with the session's outbox, and does nothing,
# until it is given that too.
DELETE = Script(f"""
local session, log, receipts, clocks, timers, index, filings, outbox, owed = unpack(KEYS)
local id = ARGV[1]
{_MEMBERS}
local filed = redis.call('HGET', filings, id) or ''
local digest = string.match(filed, '^%x+')
if digest and not outbox then return digest end

redis.call('DEL', session, log, receipts)
redis.call('ZREM', clocks, id)
redis.call('ZREM', timers, id)
for member in pairs(members(filed, id)) do redis.call('ZREM', index, member) end
redis.call('HDEL', filings, id)
if outbox then
  redis.call('ZREM', outbox, id)
  redis.call('HDEL', owed, id)
end
redis.pcall('PUBLISH', session, '')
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

CLAIM = Script(f"""
local now, limit, due = ARGV[1], tonumber(ARGV[2]), {{}}
for _, times in ipairs(KEYS) do
  if #due == limit then break end
  for _, id in ipairs(redis.call('ZRANGEBYSCORE', times, 0, now, 'LIMIT', 0, limit - #due)) do
    redis.call('ZADD', times, now + {CLAIM_MS}, id)
    due[#due + 1] = id
  end
end
return due
""")

DELIVERY = Script("""
local session, owed = unpack(KEYS)
return {redis.call('HGET', session, 'progress'), redis.call('HGET', owed, ARGV[1])}
""")

ADVANCE = Script(f"""
local session, outbox, owed = unpack(KEYS)
local id, tag, expected, progress, since, due = unpack(ARGV)
local tags, present = unpack(redis.call('HMGET', session, 'tags', 'progress'))
-- One that is sent again, because its reply was lost, finds its own progress.
if (present or '') ~= expected then return present == progress and 1 or 0 end
if not tags or string.sub(tags, 1, {TAG_BYTES}) ~= tag then return 0 end

redis.call('HSET', session, 'progress', progress)
if since == '' then redis.call('HDEL', owed, id) else redis.call('HSET', owed, id, since) end
if due == '' then redis.call('ZREM', outbox, id) else redis.call('ZADD', outbox, due, id) end
return 1
""")

BACKLOG = Script("""
local total = 0
for _, owed in ipairs(KEYS) do total = total + redis.call('HLEN', owed) end
return total
""")

COUNT = Script("""
local hits = redis.call('INCRBY', KEYS[1], ARGV[2])
if hits == tonumber(ARGV[2]) then redis.call('PEXPIRE', KEYS[1], ARGV[1]) end
return {hits, redis.call('PTTL', KEYS[1])}
""")
