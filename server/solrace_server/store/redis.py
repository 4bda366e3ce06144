"""The store for real deployments. A log is a list; a batch is one round trip.

Every command here is safe to run twice, because after a broken connection nobody knows whether it
ran. Rooms share a hash tag by partition, so that a script's keys would lie in one Cluster slot.
"""

import logging
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import ConstantBackoff
from redis.exceptions import RedisError, ResponseError

from solrace_server.store.contract import LAYOUT, Append, Identity, StoreError, check_layout

log = logging.getLogger(__name__)

_PARTITIONS = 16  # part of the stored layout
_TIMEOUT_SECONDS = 3

# Sent whole with EVAL: a pipelined EVALSHA cannot recover when a restart empties the script cache.
# The first line makes a full Redis refuse the script before it writes anything.
_APPEND = """#!lua
local refused = {}
for i, key in ipairs(KEYS) do
  local expected, entry = tonumber(ARGV[2 * i - 1]), ARGV[2 * i]
  local length = redis.call('LLEN', key)
  if length == expected then
    redis.call('RPUSH', key, entry)
  elseif length ~= expected + 1 or redis.call('LINDEX', key, -1) ~= entry then
    refused[#refused + 1] = i - 1
  end
end
return refused
"""


class RedisStore:
    def __init__(self, url: str) -> None:
        try:
            self._place = _without_credentials(url)
            pool = BlockingConnectionPool.from_url(
                url,
                max_connections=32,
                timeout=_TIMEOUT_SECONDS,
                socket_timeout=_TIMEOUT_SECONDS,
                socket_connect_timeout=_TIMEOUT_SECONDS,
                retry=Retry(ConstantBackoff(0.1), retries=1),
            )
        except ValueError:
            # The parser's own message may quote the password.
            raise StoreError("--redis needs a URL such as redis://localhost:6379/0.") from None
        self._redis: Any = Redis.from_pool(pool)

    async def prepare(self) -> None:
        """Check that this Redis can keep our data."""
        with self._failures():
            try:
                await self._redis.eval(_APPEND, 0)
            except ResponseError as error:
                if "compiling" not in str(error):
                    raise
                raise StoreError(f"Redis at {self._place} is too old: 7.0 is needed.") from None
            await self._redis.set("solrace:layout", LAYOUT, nx=True)
            check_layout(int(await self._redis.get("solrace:layout")), self._place)
            with suppress(ResponseError):  # hosted services often forbid INFO
                self._warn_of_risks(await self._redis.info("memory", "persistence"))

    def _warn_of_risks(self, info: dict[str, Any]) -> None:
        if info.get("maxmemory_policy", "noeviction") != "noeviction":
            log.warning("Redis may evict rooms. Set maxmemory-policy to noeviction.")
        if not info.get("aof_enabled", True):
            log.warning("A restart of Redis will lose recent moves. Set appendonly to yes.")

    async def append(self, appends: Sequence[Append]) -> set[str]:
        partitions: defaultdict[int, list[Append]] = defaultdict(list)
        for append in appends:
            partitions[_partition(append.room)].append(append)
        pipeline = self._redis.pipeline(transaction=False)
        for batch in partitions.values():
            keys = [_log_key(append.room) for append in batch]
            values = [value for append in batch for value in (append.length, append.entry)]
            pipeline.eval(_APPEND, len(keys), *keys, *values)
        with self._failures():
            answers = await pipeline.execute()
        return {
            batch[index].room
            for batch, refused in zip(partitions.values(), answers, strict=True)
            for index in refused
        }

    async def read(self, room: str) -> list[bytes]:
        with self._failures():
            return list(await self._redis.lrange(_log_key(room), 0, -1))

    async def add_identity(self, token_hash: str, identity: Identity) -> None:
        pipeline = self._redis.pipeline(transaction=False)
        pipeline.hset(f"solrace:player:{identity.player}", "name", identity.name)
        pipeline.set(f"solrace:token:{token_hash}", identity.player)
        with self._failures():
            await pipeline.execute()

    async def find_identity(self, token_hash: str) -> Identity | None:
        with self._failures():
            player = await self._redis.get(f"solrace:token:{token_hash}")
            name = player and await self._redis.hget(b"solrace:player:" + player, "name")
        return Identity(player.decode(), name.decode()) if name else None

    async def add_deal(self, kind: str, deal: bytes) -> None:
        with self._failures():
            await self._redis.sadd(f"solrace:pool:{kind}", deal)

    async def take_deal(self, kind: str) -> bytes | None:
        with self._failures():
            deal: bytes | None = await self._redis.spop(f"solrace:pool:{kind}")
        return deal

    async def count_deals(self, kind: str) -> int:
        with self._failures():
            return int(await self._redis.scard(f"solrace:pool:{kind}"))

    async def ping(self) -> None:
        with self._failures():
            await self._redis.ping()

    async def close(self) -> None:
        await self._redis.aclose()

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except (RedisError, OSError) as error:
            # A pipeline's error starts by quoting the failed command, and with it a log entry.
            cause = str(error).rpartition("of pipeline caused error: ")[2] or type(error).__name__
            raise StoreError(f"Cannot use Redis at {self._place}: {cause}") from None


def _partition(room: str) -> int:
    return zlib.crc32(room.encode()) % _PARTITIONS


def _log_key(room: str) -> str:
    return f"solrace:{{{_partition(room)}}}:log:{room}"


def _without_credentials(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
