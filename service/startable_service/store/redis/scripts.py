"""The Lua scripts. Each runs atomically, on keys of one shard."""

from hashlib import sha1

from startable_service.store.protocol import (
    CLAIM_BATCH,
    CLAIM_MS,
    CREATE_KEY_LIFETIME_MS,
    TAG_BYTES,
)

# How many of a session's latest tags it keeps, newest first.
_TAGS_KEPT = 24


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

CONFLICT, COMMITTED, UNKNOWN = 0, 1, 2
COMMIT = Script(f"""
local session, log, receipts, clocks, create = unpack(KEYS)
local id, expected, tag, head, expires_at, deadline, options, key, receipt = unpack(ARGV, 1, 9)

local tags = redis.call('HGET', session, 'tags') or ''
if string.sub(tags, 1, {TAG_BYTES}) ~= expected then
  -- A commit that is sent again, because its reply was lost, finds its own tag.
  if string.find(tags, tag, 1, true) then return {COMMITTED} end
  if tags == '' or string.find(tags, expected, 1, true) then return {CONFLICT} end
  return {UNKNOWN}
end
if create and redis.call('EXISTS', create) == 1 then return {CONFLICT} end

-- A full Redis refuses a script's first write or none, so nothing is ever half written.
tags = tag .. string.sub(tags, 1, {TAG_BYTES * (_TAGS_KEPT - 1)})
redis.call('HSET', session, 'tags', tags, 'head', head)
if options ~= '' then redis.call('HSET', session, 'options', options) end
redis.call('RPUSH', log, unpack(ARGV, 10))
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
redis.call('PUBLISH', session, '')
return {COMMITTED}
""")

DELETE = Script("""
local session, log, receipts, clocks = unpack(KEYS)
redis.call('DEL', session, log, receipts)
redis.call('ZREM', clocks, ARGV[1])
redis.call('PUBLISH', session, '')
""")

CLAIM = Script(f"""
local now, due = ARGV[1], {{}}
for _, clocks in ipairs(KEYS) do
  if #due >= {4 * CLAIM_BATCH} then break end
  for _, id in ipairs(redis.call('ZRANGEBYSCORE', clocks, 0, now, 'LIMIT', 0, {CLAIM_BATCH})) do
    redis.call('ZADD', clocks, now + {CLAIM_MS}, id)
    due[#due + 1] = id
  end
end
return due
""")

COUNT = Script("""
local hits = redis.call('INCRBY', KEYS[1], ARGV[2])
if hits == tonumber(ARGV[2]) then redis.call('PEXPIRE', KEYS[1], ARGV[1]) end
return {hits, redis.call('PTTL', KEYS[1])}
""")
