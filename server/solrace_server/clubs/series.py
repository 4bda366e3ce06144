"""Recurring events. A week before each date, it becomes an ordinary event.

A date's id is made of its series and its day. So it opens once however many nodes try, and a date
that has been skipped or moved ahead of time is found to exist already.
"""

import secrets
from collections.abc import Callable
from itertools import islice

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages.clubs import Pause
from solrace_server.clock import DAY_MS, Clock
from solrace_server.clubs.events import Events, no_such_event
from solrace_server.clubs.recurrence import dates_to_open, first_day
from solrace_server.clubs.repository import ClubRepository
from solrace_server.clubs.tasks import ClubTasks, Task
from solrace_server.store import shelves
from solrace_server.store.changes import change_item
from solrace_server.store.contract import Store
from solrace_server.store.stored import unpack
from solrace_server.store.stored_clubs import ClubEvent, Series

_OPENS_AHEAD_MS = 7 * DAY_MS
_MISSED_IN_A_ROW = 3  # after which a series pauses itself
_PLANNED = 8  # dates that are shown, and can be skipped or moved


def pause_of(series: Series) -> Pause | None:
    if series.paused:
        return Pause.BY_ORGANISER
    return Pause.UNATTENDED if len(series.missed) >= _MISSED_IN_A_ROW else None


class AllSeries:
    def __init__(
        self, store: Store, clock: Clock, repo: ClubRepository, tasks: ClubTasks, events: Events
    ) -> None:
        self._store, self._clock = store, clock
        self._repo, self._tasks, self._events = repo, tasks, events

    async def of(self, club: str) -> dict[str, Series]:
        return _unpacked(*await self._store.get(shelves.club_series(club), "all"))

    async def planned(self, club: str, id_: str, series: Series) -> list[ClubEvent]:
        """Its next dates that are not yet events."""
        dates = () if pause_of(series) else islice(dates_to_open(id_, series), _PLANNED)
        events = [event for _, event in dates if event.starts_at > self._clock.now()]
        known = await self._events.find(club, *(event.id for event in events))
        return [event for event in events if event.id not in known]

    async def event_or_date(self, club: str, id_: str) -> tuple[ClubEvent, bool]:
        """An event or a planned date, and whether it is stored.

        The plan is read first, since a date may open meanwhile.
        """
        series = (await self.of(club)).get(series_id := id_.partition("-")[0])
        planned = await self.planned(club, series_id, series) if series else []
        if stored := (await self._events.find(club, id_)).get(id_):
            return stored, True
        if date := next((one for one in planned if one.id == id_), None):
            return date, False
        raise no_such_event()

    async def add(self, club: str, series: Series) -> str:
        def add(all_series: dict[str, Series]) -> None:
            all_series[id_] = series
            if len(all_series) > limits.CLUB_SERIES:
                raise Refusal(Code.ROOM_FULL, "too_many_series", most=limits.CLUB_SERIES)

        id_, series.first_day = secrets.token_hex(4), first_day(series, self._clock.now())
        async with self._tasks.afterwards(club, Task.SERIES, id_):
            await self._change(club, add)
        return id_

    async def pause(self, club: str, id_: str, *, paused: bool) -> None:
        def pause(all_series: dict[str, Series]) -> None:
            series = _one(all_series, id_)
            series.paused, series.missed = paused, []

        async with self._tasks.afterwards(club, Task.SERIES, id_):
            await self._change(club, pause)

    async def remove(self, club: str, id_: str) -> None:
        _one(await self.of(club), id_)
        await self._change(club, lambda all_series: all_series.pop(id_, None))

    async def note_attendance(self, club: str, event: ClubEvent) -> None:
        """Note whether anyone played a date that is over.

        A date that is played ends a pause that the series made by itself.
        """

        def note(all_series: dict[str, Series]) -> None:
            if series := all_series.get(event.series or ""):
                missed = [] if event.result else sorted({*series.missed, event.id})
                series.missed = missed[-_MISSED_IN_A_ROW:]

        if event.series and not event.cancelled:
            await self._change(club, note)
            await self._tasks.add(club, Task.SERIES, event.series)

    async def reconcile(self, club: str, id_: str) -> None:
        """Open the dates that are near. Those that passed in an outage or a pause are left out."""
        series, now = (await self.of(club)).get(id_), self._clock.now()
        if series is None or pause_of(series) or not await self._repo.find(club):
            return
        opened_until = series.opened_until
        for day, event in dates_to_open(id_, series):
            if event.starts_at > now + _OPENS_AHEAD_MS:
                await self._tasks.add(club, Task.SERIES, id_, event.starts_at - _OPENS_AHEAD_MS)
                break
            if (event.closes_at or event.starts_at) > now:
                event.created_at = now
                async with self._tasks.afterwards(club, Task.EVENT, event.id):
                    await self._events.create(club, event)
            opened_until = day

        def advance(all_series: dict[str, Series]) -> None:
            if series := all_series.get(id_):
                series.opened_until = max(series.opened_until, opened_until)

        await self._change(club, advance)

    async def _change(self, club: str, edit: Callable[[dict[str, Series]], object]) -> None:
        await change_item(self._store, shelves.club_series(club), "all", _unpacked, edit)


def _unpacked(stored: bytes | None) -> dict[str, Series]:
    return unpack(stored, dict[str, Series]) if stored else {}


def _one(all_series: dict[str, Series], id_: str) -> Series:
    if id_ not in all_series:
        raise Refusal(Code.NOT_FOUND, "no_such_series")
    return all_series[id_]
