"""From the store to a room in memory, without holding up the others however long that takes."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from solrace_protocol.errors import Code, Refusal
from solrace_server import damage
from solrace_server.room import events, snapshots
from solrace_server.room.consequences import next_deadline
from solrace_server.room.events import FORMAT, Event, encode_entry, format_of
from solrace_server.room.recovery import events_in, replaying
from solrace_server.room.state import Room
from solrace_server.services import Services
from solrace_server.store.contract import Append, Log, StoreError
from solrace_server.store.shelves import WAKE_UPS, wake_up_key
from solrace_server.workers import long_logs
from solrace_server.workers.worker import WorkerFailed

_SHORT_LOG = 500  # entries, which one read brings
_RACES_AHEAD = 32  # that the archive is asked about at once


class Loaded(NamedTuple):
    room: Room
    log: Log
    is_old: bool  # the store has it in an earlier format


class Loader:
    def __init__(self, services: Services) -> None:
        self._services, self._store = services, services.store

    async def read(self, code: str) -> Loaded:
        """It changes nothing, and needs no lease."""
        log = await self._store.read(code, newest=_SHORT_LOG)
        if not log.entries:
            raise Refusal(Code.NO_SUCH_ROOM, "no_such_room", room=code)
        with damage.reading("room"):
            is_old = format_of(log.entries[-1]) < FORMAT
        if len(log.entries) == _SHORT_LOG:
            log = await (self._snapshot_by_worker(code) if is_old else self._store.read(code))
        steps = replaying(code, events_in(log.entries), self._services.limits)
        with damage.reading("room"):
            return Loaded(await self._services.slicer.in_slices(code, steps), log, is_old)

    async def load(self, code: str, lease: str) -> tuple[Room, Log]:
        """The room's first opening by this format replaces its log with a snapshot."""
        room, log, is_old = await self.read(code)
        if not is_old:
            return room, log
        entry = encode_entry([snapshots.take(room)])
        if await self._store.append([Append(code, log.length, entry, None, lease, replaces=True)]):
            raise StoreError("The room was lost while it was being migrated.")
        self._services.metrics.migrations.inc()
        return room, Log([entry], log.length + 1, log.live)

    async def missed(self, room: Room) -> list[Event]:
        """What has happened to the archive, the clock and the store since its last event."""
        races, lost_wake_up = await self._races_in_archive(room), await self._lost_wake_up(room)
        await (timekeeper := self._services.timekeeper).check()
        now = timekeeper.clock.now()
        jumped = timekeeper.jumped_since(room.last_event_at)
        now = max(now, room.last_event_at + jumped)

        def missed() -> Iterator[Event]:
            if jumped:
                yield events.ClockJumped(now, jumped)
            lost = timekeeper.lost_since(room.last_event_at + jumped)
            if lost and next_deadline(room) is not None:
                yield events.Stalled(now, lost)
            if lost_wake_up:
                yield events.WakeUpSet(now, None)
            if races and not room.between_races:
                yield events.Cancelled(now)
            if races:
                yield events.Overtaken(now, races)

        return list(missed())

    async def _lost_wake_up(self, room: Room) -> bool:
        if room.wakes_at is None:
            return False
        with suppress(damage.Damaged):
            return not all(await self._store.get(WAKE_UPS, wake_up_key(room.code, room.wakes_at)))
        return True

    async def _races_in_archive(self, room: Room) -> int | None:
        """The last race that the archive has and the log has not seen end.

        A backup of a live Redis copies the log first. Without this, the room would go on to play
        another race under an id that has been filed and rated already.
        """
        last, first = None, room.races + (room.running is None)
        while True:
            ahead = {room.keys.replay(n): n for n in range(first, first + _RACES_AHEAD)}
            known = []
            with suppress(damage.Damaged):  # the archive's damage must not close the room
                known = await self._services.archive.known(list(ahead))
            if not known:
                return last
            last = max(ahead[replay] for replay in known)
            first = last + 1

    async def _snapshot_by_worker(self, code: str) -> Log:
        worker, limits = self._services.migration_worker, self._services.limits
        try:
            log = await worker.run(long_logs.snapshot_of, self._store.location, code, limits)
        except WorkerFailed:
            raise Refusal(Code.UNAVAILABLE, "server_busy") from None
        if log is None:
            raise damage.found("room")
        return log
