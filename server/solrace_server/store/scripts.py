"""What Redis does in one step.

Scripts are sent whole: a pipelined EVALSHA cannot recover when a restart empties the script cache.
One that fails halfway is not rolled back, so each checks before it writes, and its first line makes
a full Redis refuse it up front, unless it is needed to read data or to delete some.
"""

from solrace_server.store.contract import LEASE_MS

_EVEN_IF_FULL = "#!lua flags=allow-oom"
_ONLY_READS = "#!lua flags=no-writes"

# Most scripts for rooms take these four keys of a partition first.
# `orphans` has the live rooms that may have no owner, so a heartbeat need not look at the rest.
# Beside each room's lease, `owners` has under ROOM:dropped how many entries its log has dropped.
# An append then learns both in one call.
_PARTITION = """
local live, owners, nodes, orphans = unpack(KEYS, 1, 4)
"""

_NOW = """
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
"""

_LEASES = f"""{_NOW}
-- A lease that ends later than any can was given before the clock went back.
local function is_alive(expires)
  return now < tonumber(expires) and tonumber(expires) <= now + {2 * LEASE_MS}
end

local function node_of(room)
  return string.match(redis.call('HGET', owners, room) or '', '^[^:]*')
end

local function keep_alive(node, address, ms)
  redis.call('HSET', nodes, node, string.format('%.0f %s', now + ms, address))
end
"""

# KEYS: for each log, its partition's owners and itself; then, if its liveness changes, the
# partition's live rooms and orphans. ARGV, in msgpack: each log's room, expected length, entry,
# liveness, lease, and whether the entry replaces those before it.
APPEND = """#!lua
local refused, next_key = {}, 1
for _, append in ipairs(cmsgpack.unpack(ARGV[1])) do
  local room, expected, entry, is_live, lease, replaces = unpack(append)
  local owners, log, live, orphans = unpack(KEYS, next_key, next_key + 3)
  next_key = next_key + (is_live == '' and 2 or 4)
  local owner, dropped = unpack(redis.call('HMGET', owners, room, room .. ':dropped'))
  local length = redis.call('LLEN', log) + (dropped or 0)
  local is_fenced_off = expected > 0 and owner ~= lease
  if is_fenced_off then
    refused[#refused + 1] = room
  elseif length == expected then
    redis.call('RPUSH', log, entry)
    if replaces then
      redis.call('LTRIM', log, -1, -1)
      redis.call('HSET', owners, room .. ':dropped', length)
    end
    if is_live ~= '' then redis.call(is_live and 'SADD' or 'SREM', live, room) end
    if is_live == true and not owner then redis.call('SADD', orphans, room) end
  elseif length ~= expected + 1 or redis.call('LINDEX', log, -1) ~= entry then
    refused[#refused + 1] = room
  end
end
return refused
"""

# KEYS: a partition's four, then a log. ARGV: its room, and the first and last index to give.
READ = (
    _ONLY_READS
    + _PARTITION
    + """
local dropped = tonumber(redis.call('HGET', owners, ARGV[1] .. ':dropped') or 0)
local entries = redis.call('LRANGE', KEYS[5], ARGV[2], ARGV[3])
return {entries, dropped, redis.call('LLEN', KEYS[5]), redis.call('SISMEMBER', live, ARGV[1])}
"""
)

# KEYS: a partition's four, then a log. ARGV: its room, and the lease.
DELETE = (
    _EVEN_IF_FULL
    + _PARTITION
    + """
if redis.call('HGET', owners, ARGV[1]) ~= ARGV[2] then return 0 end
redis.call('DEL', KEYS[5])
redis.call('SREM', live, ARGV[1])
return redis.call('HDEL', owners, ARGV[1], ARGV[1] .. ':dropped')
"""
)

# KEYS: a partition's four, then a log. ARGV: its room; the node, its address and a lease's length;
# a lease, or nothing.
# An owner at our own address is an earlier run of this node.
ACQUIRE = (
    _EVEN_IF_FULL
    + _PARTITION
    + _LEASES
    + """
local room, node, address, ms, lease = unpack(ARGV)
local owner = redis.call('HGET', nodes, node_of(room)) or '0 '
local expires, owners_address = string.match(owner, '^(%d+) (.*)')
if is_alive(expires) and owners_address ~= address then return owners_address end
if lease ~= '' and redis.call('EXISTS', KEYS[5]) == 1 then
  redis.call('HSET', owners, room, lease)
  keep_alive(node, address, ms)
end
"""
)

# ARGV: the node, its address and a lease's length; in msgpack, leases to check, leases to release
# and whether to search. It gives a `Heartbeat`. Its work does not grow with the rooms, unless a
# node has just come or gone.
HEARTBEAT = (
    "#!lua"
    + _PARTITION
    + _LEASES
    + """
local node, address, ms = unpack(ARGV)
local held, released, searches = unpack(cmsgpack.unpack(ARGV[4]))
local living, beats = {}, redis.call('HGETALL', nodes)
for i = 1, #beats, 2 do
  if is_alive(string.match(beats[i + 1], '^%d+')) then
    living[beats[i]] = true
  else
    redis.call('HDEL', nodes, beats[i])
    searches = true
  end
end
local had_lapsed = not living[node]
searches, living[node] = searches or had_lapsed, true
keep_alive(node, address, ms)

local lost, found = {}, {}
for room, lease in pairs(held) do
  if redis.call('HGET', owners, room) ~= lease then lost[#lost + 1] = room end
end
for room, lease in pairs(released) do
  if redis.call('HGET', owners, room) == lease then
    redis.call('HDEL', owners, room)
    redis.call('SADD', orphans, room)
  end
end

-- Between searches one is drawn by lot, which in time finds whatever a failover has mislaid.
local suspects = searches and redis.call('SMEMBERS', live) or redis.call('SRANDMEMBER', live, 1)
for _, room in ipairs(suspects) do
  local owner = node_of(room)
  if owner == node then found[#found + 1] = room end
  if not living[owner] then redis.call('SADD', orphans, room) end
end
for _, room in ipairs(redis.call('SMEMBERS', orphans)) do
  if redis.call('SISMEMBER', live, room) == 1 and not living[node_of(room)] then
    found[#found + 1] = room
  else
    redis.call('SREM', orphans, room)
  end
end
return {lost, found, had_lapsed and 1 or 0}
"""
)

# KEYS: any one, so that a Cluster always asks the same master.
TIME = f"{_ONLY_READS}{_NOW}return now"

# KEYS: the layout's. ARGV: ours. It gives the one that was there, and never lowers it.
RAISE_LAYOUT = f"""{_EVEN_IF_FULL}
local found = tonumber(redis.call('GET', KEYS[1]) or 0)
if found < tonumber(ARGV[1]) then redis.call('SET', KEYS[1], ARGV[1]) end
return found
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

TAKE_OFF = PUT.replace("#!lua", _EVEN_IF_FULL)  # for changes that are all deletions

# KEYS: a shelf's values and order. ARGV: a cursor, and about how many items to give.
SCAN = (
    _ONLY_READS
    + """
local cursor, found = unpack(redis.call('HSCAN', KEYS[1], ARGV[1], 'COUNT', ARGV[2]))
local rows = {}
for i = 1, #found, 2 do
  rows[#rows + 1] = {found[i], found[i + 1], redis.call('ZSCORE', KEYS[2], found[i])}
end
return {cursor, rows, redis.call('HLEN', KEYS[1])}
"""
)

# KEYS: a shelf's values and order. ARGV: how many to skip, and how many to give.
TOP = """#!lua flags=no-writes
local rows = {}
local keys = redis.call('ZRANGE', KEYS[2], '+inf', '-inf', 'BYSCORE', 'REV', 'LIMIT', unpack(ARGV))
for i, key in ipairs(keys) do rows[i] = {key, redis.call('HGET', KEYS[1], key)} end
return rows
"""

# KEYS: each queue's values and order. ARGV: the key, its value, and when it is due.
POST = """#!lua
for i = 1, #KEYS, 2 do
  if redis.call('HSETNX', KEYS[i], ARGV[1], ARGV[2]) == 1 then
    redis.call('ZADD', KEYS[i + 1], ARGV[3], ARGV[1])
  end
end
"""

# KEYS: a queue's values and order. ARGV: the time, the time until which to claim, and how many.
CLAIM = """#!lua
local rows = {}
local keys = redis.call('ZRANGE', KEYS[2], '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, ARGV[3])
for i, key in ipairs(keys) do
  redis.call('ZADD', KEYS[2], ARGV[2], key)
  rows[i] = {key, redis.call('HGET', KEYS[1], key)}
end
return rows
"""
