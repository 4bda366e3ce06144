"""Looks at a room or a result without running or changing it.

A whole chat may open one link at once, so those who ask for the same thing share one reading. It
goes on if they stop waiting, and then serves whoever asks next.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from functools import partial
from typing import Any, Generic, TypeVar

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import is_code
from solrace_server import damage
from solrace_server.clock import Clock
from solrace_server.net.limits import AddressLimits
from solrace_server.room.recovery import events_in, replaying
from solrace_server.runtime.rooms import Rooms
from solrace_server.services import Services
from solrace_server.workers import long_logs, summaries
from solrace_server.workers.summaries import ResultSummary, RoomSummary

_ROOM_KEPT_MS, _RESULT_KEPT_MS = 5000, 600_000
_MOST_KEPT = 1000
# A longer log or a larger file goes to the worker.
_DONE_HERE_ENTRIES, _DONE_HERE_BYTES = 200, 32 * 1024

_Value = TypeVar("_Value")


class _SharedReads(Generic[_Value]):
    """The readings that are under way, and the results of those that have just succeeded."""

    def __init__(self, clock: Clock, kept_ms: int) -> None:
        self._clock, self._kept_ms = clock, kept_ms
        self._under_way: dict[Hashable, asyncio.Task[_Value]] = {}
        self._kept: dict[Hashable, tuple[int, _Value]] = {}  # with until when, the oldest first

    async def get(self, key: Hashable, read: Callable[[], Coroutine[Any, Any, _Value]]) -> _Value:
        if (kept := self._kept.get(key)) and self._clock.steady() < kept[0]:
            return kept[1]
        if key not in self._under_way:
            self._under_way[key] = asyncio.create_task(read())
            self._under_way[key].add_done_callback(partial(self._keep, key))
        # Unlike awaiting the task, this leaves it running when the caller is cancelled.
        await asyncio.wait([task := self._under_way[key]])
        return task.result()

    def cancel(self) -> None:
        for task in self._under_way.values():
            task.cancel()

    def _keep(self, key: Hashable, task: asyncio.Task[_Value]) -> None:
        del self._under_way[key]
        self._kept.pop(key, None)
        if not (task.cancelled() or task.exception()):
            self._kept[key] = self._clock.steady() + self._kept_ms, task.result()
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]


class Lookups:
    """Each raises `Refusal` if there is no such thing. `address` is whose turn the worker takes."""

    def __init__(self, services: Services, rooms: Rooms) -> None:
        self._services, self._rooms = services, rooms
        self._stored_rooms = _SharedReads[RoomSummary](services.clock, _ROOM_KEPT_MS)
        self._results = _SharedReads[ResultSummary](services.clock, _RESULT_KEPT_MS)

    async def room(self, code: str, address: AddressLimits, length: int = 0) -> RoomSummary:
        """It may be a few seconds old. Given its log's `length`, it is no older than that log."""
        if room := self._rooms.running(code):
            return summaries.of_room(room)
        if not is_code(code):
            raise Refusal(Code.NO_SUCH_ROOM, "no_such_room", room=code)
        return await self._stored_rooms.get((code, length), partial(self._read_room, code, address))

    async def race(self, replay: str, address: AddressLimits) -> ResultSummary:
        races = self._services.archive.races
        return await self._result(races.record_file, summaries.of_race, replay, address)

    async def final_table(self, table: str, address: AddressLimits) -> ResultSummary:
        races = self._services.archive.races
        return await self._result(races.table_file, summaries.of_final_table, table, address)

    def close(self) -> None:
        self._stored_rooms.cancel()
        self._results.cancel()

    async def _read_room(self, code: str, address: AddressLimits) -> RoomSummary:
        services, store = self._services, self._services.store
        entries = (await store.read(code, newest=_DONE_HERE_ENTRIES)).entries
        if not entries:
            raise Refusal(Code.NO_SUCH_ROOM, "no_such_room", room=code)
        if len(entries) < _DONE_HERE_ENTRIES and sum(map(len, entries)) <= _DONE_HERE_BYTES:
            steps = replaying(code, events_in(entries), services.limits)
            with damage.reading("room"):
                return summaries.of_room(await services.slicer.in_slices(code, steps))
        async with address.worker_turn:
            summary = await services.document_worker.run(
                long_logs.summary_of, store.location, code, services.limits
            )
        if summary is None:
            raise Refusal(Code.UNAVAILABLE, "server_busy")
        return summary

    async def _result(
        self,
        file_of: Callable[[str], Awaitable[bytes]],
        summarise: Callable[[bytes], ResultSummary | None],
        id_: str,
        address: AddressLimits,
    ) -> ResultSummary:
        async def read() -> ResultSummary:
            async with address.worker_turn:
                if len(document := await file_of(id_)) <= _DONE_HERE_BYTES:
                    summary = summarise(document)
                else:
                    summary = await self._services.document_worker.run(summarise, document)
            if summary is None:
                raise damage.found("file")
            return summary

        # The change feed tells of each rename and erasure, so no kept name outlasts one.
        return await self._results.get((summarise, id_, self._services.change_feed.version), read)
