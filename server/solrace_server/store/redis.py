"""The store for real deployments. A log is a list; a shelf is a hash and a sorted set.

Every command here is safe to run twice, because after a broken connection nobody knows whether it
ran.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager, nullcontext
from itertools import starmap
from pathlib import Path
from typing import Any

import msgpack
from redis.asyncio.sentinel import MasterNotFoundError
from redis.exceptions import OutOfMemoryError, RedisClusterException, RedisError, ResponseError

from solrace_server import damage
from solrace_server.store import scripts
from solrace_server.store.contract import (
    LAYOUT,
    LEASE_MS,
    Append,
    Heartbeat,
    Item,
    Location,
    Log,
    Node,
    Shelf,
    StoreError,
    StoreFull,
    check_layout,
)
from solrace_server.store.redis_client import Client, is_forbidden
from solrace_server.store.redis_keys import (
    ALL_LOGS,
    ALL_SHELVES,
    LAYOUT_KEY,
    PARTITIONS,
    append_keys,
    log_key,
    partition,
    partition_keys,
    room_of,
    shelf_keys,
    shelf_of,
)
from solrace_server.store.shelves import NAMES

log = logging.getLogger(__name__)

_REPLICA_WAIT_MS = 500
_AT_ONCE = 30  # commands may be under way. Moves and heartbeats never wait for a turn
_BATCH = 1000
_WHOLE_SHELF = 2**31
_SCANS_IN_PAGES = 3  # of a shelf that keeps changing, before it is read in one step
_FAILURES = (RedisError, RedisClusterException, OSError)


class RedisStore:
    shared = True

    def __init__(self, url: str, *, only_reading: bool = False) -> None:
        self.location = Location(Path(), url)
        self._client = Client(url)
        # A pool hands out one connection at a time, so moves would queue behind a crowd of reads.
        self._client_for_moves = Client(url)
        self._only_reading = only_reading
        self._may_wait = True  # for replicas
        self._command_slots = asyncio.Semaphore(_AT_ONCE)

    async def prepare(self) -> None:
        """Check that this Redis can keep our data."""
        place = self._client.place
        async with self._using():
            await self._client.discover()
            await self._client_for_moves.discover()
        async with self._using() as redis:
            try:
                await redis.eval(scripts.TOP, 2, *shelf_keys(NAMES), 0, 0)
            except ResponseError as error:
                if "compiling" not in str(error):
                    raise
                raise StoreError(f"Redis at {place} is too old: 7.0 is needed.") from None
            if self._only_reading:
                check_layout(int(await redis.get(LAYOUT_KEY) or 0), place)
                return
            check_layout(await redis.eval(scripts.RAISE_LAYOUT, 1, LAYOUT_KEY, LAYOUT), place)
            try:
                _warn_of_risks(await redis.info("memory", "persistence"))
            except ResponseError:
                self._stop_waiting("INFO")

    # Logs.

    async def append(self, appends: Sequence[Append]) -> set[str]:
        """New rooms may come in a burst, and wait their turn. Moves come one write at a time."""
        if appends and appends[0].length:
            return await self._append(self._client_for_moves, appends)
        async with self._command_slots:
            return await self._append(self._client, appends)

    async def _append(self, client: Client, appends: Sequence[Append]) -> set[str]:
        """One script for all of them, or in a Cluster one for each partition."""
        batches: defaultdict[int, list[Append]] = defaultdict(list)
        for append in appends:
            batches[partition(append.room) if client.is_cluster else 0].append(append)
        try:
            masters = await self._masters_to_await(client, [a.room for a in appends if a.final])
            if len(batches) == 1 and not masters:
                answers = [await client.redis.execute_command(*_appending(appends))]
            else:
                pipeline = client.pipeline()
                for batch in batches.values():
                    pipeline.execute_command(*_appending(batch))
                for master in masters:
                    pipeline.execute_command("WAIT", 1, _REPLICA_WAIT_MS, **master)
                answers = await pipeline.execute(raise_on_error=False)
            written, confirmed = answers[: len(batches)], answers[len(batches) :]
            for answer in written:
                if isinstance(answer, Exception):
                    raise answer
        except _FAILURES as error:
            raise self._failure(error) from None
        if any(map(is_forbidden, confirmed)):
            self._stop_waiting("WAIT")
        elif not all(isinstance(replicas, int) and replicas for replicas in confirmed):
            log.warning("No replica confirmed a deal or a result in time. A failover may undo it.")
        return _codes(written)

    async def _masters_to_await(self, client: Client, rooms: list[str]) -> list[dict[str, Any]]:
        """Those of these rooms' masters that have a replica, which can confirm a write."""
        if not (rooms and self._may_wait):
            return []
        masters = {str(master): master for master in (client.master_of(log_key(r)) for r in rooms)}
        try:
            return [
                master
                for master in masters.values()
                if (await client.redis.info("replication", **master)).get("connected_slaves")
            ]
        except ResponseError as error:
            if is_forbidden(error):
                self._stop_waiting("INFO")
            return []

    def _stop_waiting(self, forbidden: str) -> None:
        """Hosted services often forbid the commands that tell of replicas."""
        if self._may_wait:
            self._may_wait = False
            log.warning(
                "Redis forbids %s, so deals and results do not wait for a replica. "
                "A failover may undo the last one.",
                forbidden,
            )

    async def read(self, room: str, newest: int | None = None) -> Log:
        if newest is not None:
            entries, dropped, kept, live = await self._for_room(scripts.READ, room, -newest, -1)
            return Log(entries, dropped + kept, bool(live))
        entries, began_after = [], None
        while True:
            first = len(entries)
            page, dropped, kept, live = await self._for_room(
                scripts.READ, room, first, first + _BATCH - 1
            )
            if first and (dropped != began_after or kept < first):
                entries = []  # its owner has compacted or deleted it meanwhile
                continue
            entries += page
            began_after = dropped
            if len(entries) == kept:
                return Log(entries, dropped + kept, bool(live))

    async def delete(self, room: str, lease: str) -> bool:
        return bool(await self._for_room(scripts.DELETE, room, lease))

    # Leases.

    async def acquire(self, room: str, node: Node, lease: str | None) -> str | None:
        address = await self._for_room(scripts.ACQUIRE, room, *node, LEASE_MS, lease or "")
        return address.decode() if address else None

    async def heartbeat(
        self, node: Node, held: Mapping[str, str], released: Mapping[str, str], *, probe: bool
    ) -> Heartbeat:
        leases = zip(_by_partition(held), _by_partition(released), strict=True)
        async with self._using(at_once=True):
            pipeline = self._client.pipeline()
            for number, ours in enumerate(leases):
                keys = partition_keys(number)
                pipeline.eval(
                    scripts.HEARTBEAT, len(keys), *keys, *node, LEASE_MS, _for_lua((*ours, probe))
                )
            answers = await pipeline.execute()
        lost, orphans, lapses = zip(*answers, strict=True)
        return Heartbeat(_codes(lost), _codes(orphans) - held.keys(), any(lapses))

    async def time(self) -> int:
        async with self._using(at_once=True) as redis:
            return int(await redis.eval(scripts.TIME, 1, partition_keys(0).live))

    async def retire(self, node: Node) -> None:
        """The next heartbeat of any node finds it dead, and searches for its rooms."""
        async with self._using(at_once=True):
            pipeline = self._client.pipeline()
            for number in range(PARTITIONS):
                pipeline.hset(partition_keys(number).nodes, node.id, f"0 {node.address}")
            await pipeline.execute()

    # Shelves.

    async def get(self, shelf: str, *keys: str) -> list[bytes | None]:
        async with self._using() as redis:
            return list(await redis.hmget(shelf_keys(shelf)[0], keys)) if keys else []

    async def put(
        self, shelf: str, *items: Item, expecting: Mapping[str, bytes | None] | None = None
    ) -> bool:
        # False stands for None, which Lua cannot have in a list.
        expected = [(key, value or False) for key, value in (expecting or {}).items()]
        changes = [
            (key, value or False, order is not None and repr(order)) for key, value, order in items
        ]
        script = scripts.PUT if any(item.value for item in items) else scripts.TAKE_OFF
        async with self._using() as redis:
            packed = _for_lua((expected, changes))
            return bool(await redis.eval(script, 2, *shelf_keys(shelf), packed))

    async def top(self, shelf: str, count: int, skip: int = 0) -> list[tuple[str, bytes]]:
        async with self._using() as redis:
            rows = await redis.eval(scripts.TOP, 2, *shelf_keys(shelf), skip, count)
        return [(key.decode(), value) for key, value in rows]

    async def post(self, queues: Sequence[str], key: str, value: bytes, due_at: int) -> None:
        keys = [name for queue in queues for name in shelf_keys(queue)]
        async with self._using() as redis:
            await redis.eval(scripts.POST, len(keys), *keys, key, value, due_at)

    async def claim(self, queue: str, now: int, until: int, count: int) -> list[tuple[str, bytes]]:
        async with self._using() as redis:
            rows = await redis.eval(scripts.CLAIM, 2, *shelf_keys(queue), now, until, count)
        return [(key.decode(), value) for key, value in rows]

    # Listing and restoring the whole store, for backups.

    async def rooms(self) -> AsyncIterator[str]:
        async with self._using() as redis:
            async for key in redis.scan_iter(ALL_LOGS, _BATCH):
                yield room_of(key)

    async def shelves(self) -> AsyncIterator[Shelf]:
        async with self._using() as redis:
            async for key in redis.scan_iter(ALL_SHELVES, _BATCH):
                yield shelf_of(key)

    async def items(self, shelf: str, *, at_one_moment: bool = False) -> AsyncIterator[Item]:
        if not at_one_moment:
            async for page, _ in self._pages(shelf, _BATCH):
                for item in page:
                    yield item
            return
        # Every change adds an item, so pages that all saw one size are of one moment.
        for count in [_BATCH] * _SCANS_IN_PAGES + [_WHOLE_SHELF]:
            pages = [page async for page in self._pages(shelf, count)]
            if len({size for _, size in pages}) == 1:
                break
        for page, _ in pages:
            for item in page:
                yield item

    async def _pages(self, shelf: str, count: int) -> AsyncIterator[tuple[list[Item], int]]:
        """Each with the size that the shelf had then."""
        cursor = None
        while cursor != b"0":
            async with self._using() as redis:
                keys = shelf_keys(shelf)
                cursor, rows, size = await redis.eval(scripts.SCAN, 2, *keys, cursor or 0, count)
            yield list(starmap(_item, rows)), size

    async def faults(self) -> list[str]:
        """Redis checks its own files as it loads them, but it may have evicted a key."""
        faults = []
        async with self._using() as redis:
            for live, *_ in map(partition_keys, range(PARTITIONS)):
                for room in [room.decode() async for room in redis.sscan_iter(live)]:
                    if not await redis.exists(log_key(room)) and await redis.sismember(live, room):
                        faults.append(f"room {room} is listed as live, and has no log")
        return faults

    async def restore(self, room: str, entries: Sequence[bytes], *, live: bool) -> None:
        async with self._using():
            pipeline = self._client.pipeline()
            pipeline.delete(log_key(room))
            pipeline.rpush(log_key(room), *entries)
            if live:
                pipeline.sadd(partition_keys(partition(room)).live, room)
            await pipeline.execute()

    async def ping(self) -> None:
        async with self._using() as redis:
            await redis.ping()

    async def close(self) -> None:
        await self._client.close()
        await self._client_for_moves.close()

    async def _for_room(self, script: str, room: str, *arguments: object) -> Any:
        keys = [*partition_keys(partition(room)), log_key(room)]
        async with self._using() as redis:
            return await redis.eval(script, len(keys), *keys, room, *arguments)

    @asynccontextmanager
    async def _using(self, *, at_once: bool = False) -> AsyncIterator[Any]:
        task = asyncio.current_task()
        assert task is not None
        cancellations = task.cancelling()
        try:
            async with nullcontext() if at_once else self._command_slots:
                yield self._client.redis
        except _FAILURES as error:
            raise self._failure(error) from None
        finally:
            # On Python 3.11, redis-py swallows a cancellation that comes just as a command is sent.
            # A routine would then go on, and the server could not stop.
            if task.cancelling() > cancellations:
                raise asyncio.CancelledError

    def _failure(self, error: Exception) -> StoreError | damage.Damaged:
        if "WRONGTYPE" in str(error):  # something else has written over one of our keys
            return damage.found("store", error)
        # A pipeline's error starts by quoting the failed command, and with it a log entry.
        cause = str(error).rpartition("of pipeline caused error: ")[2] or type(error).__name__
        if isinstance(error, MasterNotFoundError):  # it goes on to quote clients' settings
            cause = "no Sentinel names that master."
        kind = StoreFull if isinstance(error, OutOfMemoryError) else StoreError
        return kind(f"Cannot use Redis at {self._client.place}: {cause}")


def _appending(appends: Sequence[Append]) -> tuple[object, ...]:
    keys: list[bytes] = []
    rows = []
    for room, length, entry, live, lease, _, replaces in appends:
        keys += append_keys(room)[: 2 if live is None else 4]
        rows.append((room, length, entry, "" if live is None else live, lease, replaces))
    return "EVAL", scripts.APPEND, len(keys), *keys, _for_lua(rows)


def _by_partition(leases: Mapping[str, str]) -> list[dict[str, str]]:
    parts: list[dict[str, str]] = [{} for _ in range(PARTITIONS)]
    for room, lease in leases.items():
        parts[partition(room)][room] = lease
    return parts


def _item(key: bytes, value: bytes, order: bytes | None) -> Item:
    return Item(key.decode(), value, float(order) if order else None)


def _codes(answers: Iterable[list[bytes]]) -> set[str]:
    return {room.decode() for rooms in answers for room in rooms}


def _warn_of_risks(info: dict[str, Any]) -> None:
    if info.get("maxmemory_policy", "noeviction") != "noeviction":
        log.warning("Redis may evict rooms. Set maxmemory-policy to noeviction.")
    if not info.get("aof_enabled", True):
        log.warning("A restart of Redis will lose recent moves. Set appendonly to yes.")


def _for_lua(value: object) -> bytes:
    """Lua's msgpack knows no binary type. Nor may `value` hold a None, which cuts a list short."""
    return msgpack.packb(value, use_bin_type=False)
