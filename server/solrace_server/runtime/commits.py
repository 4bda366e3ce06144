"""Nothing leaves before it is stored.

A room applies its events at once, and everything that it wants to say waits in its journal until
the events before it are in the store. One write a tick carries the journals of all rooms.
"""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from typing import TypeAlias, TypeVarTuple

from solrace_server.damage import Damaged
from solrace_server.metrics import Metrics
from solrace_server.room.events import Event, Snapshot, encode_entry
from solrace_server.store.contract import Append, Log, Store, StoreError
from solrace_server.ticks import Ticks
from solrace_server.time_slicer import TimeSlicer

log = logging.getLogger(__name__)

# After a flood, one write may release seconds' worth of acks. Meanwhile the node has to beat.
_LONGEST_STRETCH_SECONDS = 0.05

_Arguments = TypeVarTuple("_Arguments")
_Call: TypeAlias = tuple[Callable[..., object], tuple[object, ...]]
_NEXT_TURN: _Call = (lambda: None, ())  # holds back the actions behind it


class Journal:
    """One room's events that are not stored yet, and the actions that wait behind them."""

    def __init__(self, commits: "GroupCommit", room: str, stored: Log, lease: str) -> None:
        self.room = room
        self.first_bytes = sum(map(len, stored.entries[:1]))  # the entry with the snapshot, if any
        self.tail_bytes = sum(map(len, stored.entries[1:]))
        self._commits = commits
        self._length = stored.length
        self._lease = lease
        self.on_lost: Callable[[], None] = lambda: None
        self.has_work_due = False  # as of the room's last event
        self._stored_as_live = stored.live
        self.must_survive_failover = False  # the unstored events begin or end a race
        self._lost = False
        self._events: list[Event] = []
        self._waiting: list[_Call] = []
        self._in_flight: list[_Call] | None = None  # those that wait for the write under way
        self._released: deque[_Call] = deque()  # those that wait only for their turn
        self._waiters: set[asyncio.Event] = set()

    @property
    def settled(self) -> bool:
        return not self._events and self._in_flight is None

    @property
    def is_listed_wrongly(self) -> bool:
        """Whether the store has it as live and it is not, or the reverse, with no write to come."""
        return self.settled and self.has_work_due != self._stored_as_live

    @property
    def unstored(self) -> int:
        return len(self._events)

    def record(self, event: Event) -> None:
        if not self._lost:
            if not self._events:
                self._commits.include(self)
            self._events.append(event)

    def record_snapshot(self, snapshot: Snapshot) -> None:
        """It stands for all events so far, stored or not. One write swaps it for them."""
        if not self._lost:
            self._commits.include(self)
            self._events, self.tail_bytes = [snapshot], 0

    def when_stored(self, action: Callable[[*_Arguments], object], *arguments: *_Arguments) -> None:
        """Run `action` once all events so far are stored. Actions keep their order."""
        if self._lost:
            return
        if self._events:
            self._waiting.append((action, arguments))
        elif self._in_flight is not None:
            self._in_flight.append((action, arguments))
        elif self._released:
            self._released.append((action, arguments))
        else:
            action(*arguments)

    def let_others_run(self) -> None:
        """The actions after this one wait until other work has had its turn."""
        self.when_stored(self._end_turn)

    async def caught_up(self) -> None:
        """Wait until the events so far are stored, or lost."""
        if not self._lost:
            waiter = asyncio.Event()
            self._waiters.add(waiter)
            self.when_stored(waiter.set)
            try:
                await waiter.wait()
            finally:
                self._waiters.discard(waiter)

    def begin_write(self) -> Append:
        live = None if self.has_work_due == self._stored_as_live else self.has_work_due
        final, self.must_survive_failover = self.must_survive_failover, False
        entry, replaces = encode_entry(self._events), type(self._events[0]) is Snapshot
        if replaces:
            self.first_bytes = len(entry)
        else:
            self.tail_bytes += len(entry)
        append = Append(self.room, self._length, entry, live, self._lease, final, replaces)
        self._stored_as_live = self.has_work_due
        self._in_flight, self._waiting, self._events = self._waiting, [], []
        return append

    def end_write(self) -> None:
        self._length += 1
        actions, self._in_flight = self._in_flight, None
        is_running = bool(self._released)
        self._released += actions or ()
        if not is_running:
            self._run_released()

    def lose(self) -> None:
        """The room in memory may be ahead of the store, so nothing more of it may be heard."""
        if not self._lost:
            self._lost = True
            self._commits.exclude(self)
            self._events, self._waiting, self._in_flight = [], [], None
            self._released.clear()
            for waiter in self._waiters:
                waiter.set()
            self.on_lost()

    def _run_released(self) -> None:
        released = self._released
        while released and released[0] is not _NEXT_TURN:
            action, arguments = released.popleft()
            action(*arguments)

    def _end_turn(self) -> None:
        self._released.appendleft(_NEXT_TURN)
        self._commits.slicer.later(self, self._begin_turn)

    def _begin_turn(self) -> None:
        if not self._lost:
            self._released.popleft()
            self._run_released()


class GroupCommit:
    def __init__(
        self,
        store: Store,
        metrics: Metrics,
        slicer: TimeSlicer,
        ticks: Ticks,
        on_failure: Callable[[StoreError], None],
    ) -> None:
        self.slicer, self._ticks = slicer, ticks
        self._metrics = metrics
        self._on_failure = on_failure
        self._store = store
        self._due: dict[Journal, None] = {}
        self._writer: asyncio.Task[None] | None = None

    def include(self, journal: Journal) -> None:
        self._due[journal] = None
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_while_due())

    def exclude(self, journal: Journal) -> None:
        self._due.pop(journal, None)

    async def drain(self) -> None:
        if self._writer is not None:
            await asyncio.shield(self._writer)

    async def _write_while_due(self) -> None:
        try:
            while self._due:
                next_tick = self._ticks.next()
                journals, self._due = list(self._due), {}
                await self._write(journals)
                await next_tick.wait()
        finally:
            self._writer = None

    async def _append(self, appends: list[Append]) -> set[str]:
        """A damaged page fails the whole write. It must cost only the rooms that are on it."""
        try:
            return await self._store.append(appends)
        except Damaged:
            if len(appends) == 1:
                return {appends[0].room}
            return {room for append in appends for room in await self._append([append])}

    async def _write(self, journals: list[Journal]) -> None:
        refused, events = {journal.room for journal in journals}, sum(j.unstored for j in journals)
        try:
            began = time.monotonic()
            refused = await self._append([journal.begin_write() for journal in journals])
            self._metrics.writes.observe(time.monotonic() - began)
            self._metrics.events.inc(events)
        except StoreError as error:
            self._on_failure(error)
        except Exception:
            log.exception("A write failed")
        rest_at = time.monotonic() + _LONGEST_STRETCH_SECONDS
        for journal in journals:
            if journal.room in refused:
                journal.lose()
            else:
                journal.end_write()
            if time.monotonic() > rest_at:
                await asyncio.sleep(0)
                rest_at = time.monotonic() + _LONGEST_STRETCH_SECONDS
