"""Clears the store of rooms that never raced, of old reports, and of what is older than `--keep`.

Any node may do this at any time: each step is safe to repeat. It also works on a store that is
full, since that is when it is needed most.
"""

import asyncio
from contextlib import suppress

from solrace_protocol.errors import Code, Refusal
from solrace_server import damage
from solrace_server.archive.retention import forget
from solrace_server.clock import DAY_MS
from solrace_server.cluster.leases import Elsewhere
from solrace_server.room import alone
from solrace_server.room.club import WAITS_MS
from solrace_server.room.consequences import next_deadline
from solrace_server.room.state import Room
from solrace_server.routines import routine
from solrace_server.runtime.rooms import Rooms
from solrace_server.services import Services
from solrace_server.store.contract import Item, Shelf, StoreFull
from solrace_server.store.shelves import NEW_ROOMS, USED_ROOMS

_PAUSE_SECONDS = 60
_RECORDS_PAUSE_MS = 3600_000
_AT_A_TIME = 100


class Cleanup:
    def __init__(self, services: Services, rooms: Rooms, keep_days: float | None) -> None:
        self._services, self._store = services, services.store
        self._rooms = rooms
        self._records_read_at = 0
        self._keep_ms = None if keep_days is None else round(keep_days * DAY_MS)

    def start(self) -> asyncio.Task[None]:
        is_urgent = self._rooms.leases.store_is_away
        return routine(self.tidy, every=_PAUSE_SECONDS, after=0 if is_urgent else _PAUSE_SECONDS)

    async def tidy(self) -> None:
        now = self._services.clock.now()
        await self._forget_old_records(now)
        if self._keep_ms is not None:
            await forget(self._store, before=now - self._keep_ms)
        await self._look_into(NEW_ROOMS, now - self._services.limits.idle_minutes * 60_000)
        if self._keep_ms is not None:
            await self._look_into(USED_ROOMS, now - self._keep_ms)

    async def _forget_old_records(self, now: int) -> None:
        services = self._services
        await services.identities.transfers.forget_expired(_AT_A_TIME)
        await services.passkeys.challenges.forget_expired(_AT_A_TIME)
        await services.clubs.schedule.forget_past(_AT_A_TIME)
        if abs(now - self._records_read_at) >= _RECORDS_PAUSE_MS:
            await services.moderation.reports.forget_old(now)
            await services.moderation.actions.forget_old(now)
            self._records_read_at = now

    async def _look_into(self, shelf: Shelf, before: int) -> None:
        stuck = 0  # rooms that a full store would not let us move to the back
        while True:
            oldest = await self._store.top(shelf, _AT_A_TIME, stuck)
            if not (due := [code for code, at in oldest if _time_in(at) < before]):
                return
            for code in due:
                later = await self._settle(code, shelf, before)
                try:
                    if later is not None:
                        await self._store.put(later[0], Item(code, b"%d" % later[1], -later[1]))
                    if later is None or later[0] != shelf:
                        await self._store.put(shelf, Item(code, None))
                except StoreFull:
                    stuck += 1

    async def _settle(self, code: str, shelf: Shelf, before: int) -> tuple[Shelf, int] | None:
        """Delete a room, or say on which shelf it is to wait, and as of when."""
        now = self._services.clock.now()
        if code in self._rooms:
            return shelf, now
        try:
            room, log, _ = await self._rooms.loader.read(code)
        except Refusal as refusal:  # a damaged room is left for its operator
            return None if refusal.code == Code.NO_SUCH_ROOM else (shelf, now)
        # A booked room is used once, and its result is then stored elsewhere.
        if shelf == NEW_ROOMS and (room.races or room.mode.policy.has_roster) and not room.booking:
            shelf, before = USED_ROOMS, now - self._keep_ms if self._keep_ms else 0
        active_at = room.active_at
        if room.club and not room.races:  # it waits for its event, which may yet be moved
            active_at = max(active_at, min(now, room.club.starts_at + WAITS_MS))
        if shelf == NEW_ROOMS:  # idling is a duration, and `--keep` goes by dates
            active_at += self._services.timekeeper.jumped_since(room.last_event_at)
        if active_at >= before:
            return shelf, active_at
        if not (log.live or next_deadline(room)):
            with suppress(Elsewhere):
                if await self._rooms.delete(room, log.length):
                    await self._unlist_own_game(room)
                    return None
        return shelf, now

    async def _unlist_own_game(self, room: Room) -> None:
        if game := alone.own_game(room):
            player, race = game
            activity = self._services.challenges.activity
            await activity.put_game(player, room.keys.replay(race.number), None)


def _time_in(value: bytes) -> int:
    """A damaged time counts as long ago, so the room is read and its true time is written."""
    with suppress(damage.Damaged), damage.reading("shelf"):
        return int(value)
    return 0
