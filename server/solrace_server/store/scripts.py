"""What Redis does in one step.

Scripts are sent whole: a pipelined EVALSHA cannot recover when a restart empties the script cache.
One that fails halfway is not rolled back, so each checks before it writes, and its first line makes
a full Redis refuse it up front.
"""

# KEYS: a partition's live rooms, then logs. ARGV: each log's room, length, entry and liveness.
APPEND = """#!lua
local refused = {}
for i = 1, #KEYS - 1 do
  local log, room, expected, entry, live = KEYS[i + 1], unpack(ARGV, 4 * i - 3, 4 * i)
  local length = redis.call('LLEN', log)
  if length == tonumber(expected) then
    redis.call('RPUSH', log, entry)
    if live ~= '' then redis.call(live == '1' and 'SADD' or 'SREM', KEYS[1], room) end
  elseif length ~= expected + 1 or redis.call('LINDEX', log, -1) ~= entry then
    refused[#refused + 1] = i - 1
  end
end
return refused
"""

# KEYS: a shelf's values and order. ARGV: what is expected and what changes, in msgpack.
PUT = """#!lua
local expected, changes = unpack(cmsgpack.unpack(ARGV[1]))
for _, item in ipairs(expected) do
  if redis.call('HGET', KEYS[1], item[1]) ~= item[2] then return 0 end
end
for _, item in ipairs(changes) do
  local key, value, order = unpack(item)
  if value then redis.call('HSET', KEYS[1], key, value) else redis.call('HDEL', KEYS[1], key) end
  if value and order then
    redis.call('ZADD', KEYS[2], order, key)
  else
    redis.call('ZREM', KEYS[2], key)
  end
end
return 1
"""

# KEYS: a shelf's values and order. ARGV: how many to skip, and how many to give.
TOP = """#!lua flags=no-writes
local rows = {}
local keys = redis.call('ZRANGE', KEYS[2], '+inf', '-inf', 'BYSCORE', 'REV', 'LIMIT', unpack(ARGV))
for i, key in ipairs(keys) do rows[i] = {key, redis.call('HGET', KEYS[1], key)} end
return rows
"""
