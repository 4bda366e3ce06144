"""Replays a log that is too long for the event loop. The worker reads it from the store itself.

A log of an earlier format was never compacted, so it may have millions of entries.
"""

import asyncio
from contextlib import suppress

from solrace_server import damage
from solrace_server.limits import Limits
from solrace_server.room import snapshots
from solrace_server.room.events import encode_entry
from solrace_server.room.recovery import rebuilt
from solrace_server.room.state import Room
from solrace_server.store.contract import Location, Log, StoreError
from solrace_server.store.opening import opened
from solrace_server.workers.summaries import RoomSummary, of_room


def snapshot_of(location: Location, code: str, limits: Limits) -> Log | None:
    """The log with one entry in the place of all, or None if it is damaged."""
    with suppress(damage.Damaged):
        log, room = _replayed(location, code, limits)
        return log._replace(entries=[encode_entry([snapshots.take(room)])])
    return None


def summary_of(location: Location, code: str, limits: Limits) -> RoomSummary | None:
    """None if the log cannot be read."""
    with suppress(damage.Damaged, StoreError):
        _, room = _replayed(location, code, limits)
        with damage.reading("room"):
            return of_room(room)
    return None


def _replayed(location: Location, code: str, limits: Limits) -> tuple[Log, Room]:
    async def read() -> Log:
        async with opened(*location, only_reading=True) as store:
            return await store.read(code)

    damage.log.disabled = True  # the server logs it in its own format, as it loads the room
    log = asyncio.run(read())
    with damage.reading("room"):
        return log, rebuilt(code, log.entries, limits)
