"""The store for real deployments. A log is a list; a shelf is a hash and a sorted set.

Every command here is safe to run twice, because after a broken connection nobody knows whether it
ran. Rooms share a hash tag by partition, so that a script's keys would lie in one Cluster slot.
"""

import logging
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

import msgpack
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import ConstantBackoff
from redis.exceptions import RedisError, ResponseError

from solrace_server.store import scripts
from solrace_server.store.contract import LAYOUT, Append, Item, StoreError, check_layout

log = logging.getLogger(__name__)

_PARTITIONS = 16  # part of the stored layout
_TIMEOUT_SECONDS = 3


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
                await self._redis.eval(scripts.APPEND, 0)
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
        for partition, batch in partitions.items():
            keys = [_live_key(partition), *(_log_key(append.room) for append in batch)]
            values = [
                value
                for room, length, entry, live in batch
                for value in (room, length, entry, "" if live is None else int(live))
            ]
            pipeline.eval(scripts.APPEND, len(keys), *keys, *values)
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

    async def live_rooms(self) -> set[str]:
        pipeline = self._redis.pipeline(transaction=False)
        for partition in range(_PARTITIONS):
            pipeline.smembers(_live_key(partition))
        with self._failures():
            return {room.decode() for rooms in await pipeline.execute() for room in rooms}

    async def get(self, shelf: str, *keys: str) -> list[bytes | None]:
        with self._failures():
            return list(await self._redis.hmget(_shelf_keys(shelf)[0], keys)) if keys else []

    async def put(
        self, shelf: str, *items: Item, expecting: Mapping[str, bytes | None] | None = None
    ) -> bool:
        expected = [[key, value or False] for key, value in (expecting or {}).items()]
        changes = [
            [key, value or False, order is not None and repr(order)] for key, value, order in items
        ]
        # Lua's msgpack knows only strings, and a nil would cut a list short.
        packed = msgpack.packb([expected, changes], use_bin_type=False)
        with self._failures():
            return bool(await self._redis.eval(scripts.PUT, 2, *_shelf_keys(shelf), packed))

    async def top(self, shelf: str, count: int, skip: int = 0) -> list[tuple[str, bytes]]:
        with self._failures():
            rows = await self._redis.eval(scripts.TOP, 2, *_shelf_keys(shelf), skip, count)
        return [(key.decode(), value) for key, value in rows]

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


def _live_key(partition: int) -> str:
    return f"solrace:{{{partition}}}:live"


def _shelf_keys(shelf: str) -> tuple[str, str]:
    return f"solrace:{{{shelf}}}:values", f"solrace:{{{shelf}}}:order"


def _without_credentials(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
