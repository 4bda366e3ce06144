"""What happens to an event with nobody asking: it opens, is announced, and comes to an end."""

from contextlib import suppress
from functools import partial
from typing import Protocol

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages.challenges import Kind
from solrace_protocol.messages.clubs import EventKind, NewsType
from solrace_protocol.settings import Settings
from solrace_server.accounts.codes import hashed
from solrace_server.archive.outbox import Outbox
from solrace_server.challenges import repository as challenges
from solrace_server.clock import DAY_MS, Clock
from solrace_server.clubs.events import Events, has_begun
from solrace_server.clubs.repository import ClubRepository, LoadedClub
from solrace_server.clubs.schedule import Schedule
from solrace_server.clubs.seasons import Seasons
from solrace_server.clubs.series import AllSeries
from solrace_server.clubs.tasks import ClubTasks, Task
from solrace_server.room.club import WAITS_MS
from solrace_server.room.events import ClubBooking
from solrace_server.store.stored import ClubEventId
from solrace_server.store.stored_clubs import ClubEvent, ClubNews, Scheduled

_SOON_MS = 15 * 60_000
_ABANDONED_MS = limits.CHALLENGE_DAYS * DAY_MS  # a result that comes later still counts


class EventRooms(Protocol):
    """The rooms of this node, which are run by a layer above this one."""

    def new_code(self) -> str: ...

    async def open_for_club(self, code: str, settings: Settings, booking: ClubBooking) -> bool:
        """Open an event's room, unless it exists. False means that the code is another room's."""

    async def rebook(self, code: str, booking: ClubBooking) -> None:
        """Raises `Elsewhere`."""


class EventLifecycle:
    rooms: EventRooms

    def __init__(
        self,
        clock: Clock,
        repo: ClubRepository,
        tasks: ClubTasks,
        events: Events,
        series: AllSeries,
        seasons: Seasons,
        schedule: Schedule,
        challenge_repo: challenges.ChallengeRepository,
        outbox: Outbox,
    ) -> None:
        self._clock, self._repo, self._tasks, self._events = clock, repo, tasks, events
        self._series, self._seasons, self._schedule = series, seasons, schedule
        self._challenges, self._outbox = challenge_repo, outbox

    async def note_room_state(self, booking: ClubBooking, settings: Settings | None) -> None:
        """Its settings while it waits for its start, and None once it has begun."""

        def edit(event: ClubEvent) -> None:
            event.has_begun = settings is None
            event.cancelled &= not event.has_begun  # the word came too late
            event.settings = settings or event.settings

        with suppress(Refusal):  # the club is gone
            await self._events.change(booking.club, booking.event, edit)
            await self._tasks.add(booking.club, Task.EVENT, booking.event)

    async def reconcile(self, club: str, id_: str) -> None:
        loaded, found = await self._repo.find(club), await self._events.find(club, id_)
        if loaded is None or not found:
            await self._schedule.put(f"{club}:{id_}", None)
            return
        event = found[id_]
        if not (event.is_opened or event.cancelled or event.is_over):
            event = await self._open(loaded, event)
        event = await self._end_if_lapsed(club, event)
        await self._schedule.put(f"{club}:{id_}", self._listing(loaded, event))
        await self._announce(club, event)
        if event.is_over:
            return
        for at in (event.starts_at - _SOON_MS, event.starts_at, _lapses_at(event)):
            if at > self._clock.now():
                await self._tasks.add(club, Task.EVENT, id_, at)
                break
        await self._update_room_or_challenge(loaded, event)

    async def _update_room_or_challenge(self, loaded: LoadedClub, event: ClubEvent) -> None:
        """Have its room or its challenge go by the record."""
        if not event.is_opened:
            return
        if event.room:
            booking = await self._booking(loaded, event)
            try:
                await self.rooms.rebook(event.room, booking)
            except Refusal as refusal:
                if refusal.code != Code.NO_SUCH_ROOM:
                    raise
                # It was cleared away while it stood cancelled, or while the server was down.
                await self.rooms.open_for_club(event.room, event.settings, booking)
        elif event.challenge and event.closes_at:
            await self._move_challenge(event.challenge, event, event.closes_at)

    async def _open(self, loaded: LoadedClub, event: ClubEvent) -> ClubEvent:
        """The record names the room or the challenge first, so that all nodes open the same."""
        if event.closes_at is not None:
            event = await self._events.change(loaded.id, event.id, _name_challenge)
            await self._open_challenge(loaded.id, event)
        else:
            taken = None
            while True:

                def name_room(event: ClubEvent, taken: str | None = taken) -> None:
                    event.room = self.rooms.new_code() if event.room == taken else event.room

                event = await self._events.change(loaded.id, event.id, name_room)
                booking, taken = await self._booking(loaded, event), event.room or ""
                if await self.rooms.open_for_club(taken, event.settings, booking):
                    break
        return await self._events.update(loaded.id, event.id, is_opened=True)

    async def _booking(self, loaded: LoadedClub, event: ClubEvent) -> ClubBooking:
        season = (await self._seasons.head(loaded.id, loaded.club.season)).season
        return ClubBooking(
            loaded.id,
            loaded.club.name,
            event.id,
            event.title,
            event.starts_at,
            season.team_best,
            event.waits_for_organiser,
            event.cancelled,
        )

    async def _open_challenge(self, club: str, event: ClubEvent) -> None:
        assert event.challenge is not None
        assert event.closes_at is not None
        challenge = self._challenges.draft(Kind.CHALLENGE, event.settings, event.closes_at)
        challenge.maker, challenge.opens_at = event.maker, event.starts_at
        challenge.club = ClubEventId(club, event.id, event.title)
        await self._challenges.create(event.challenge, challenge)

    async def _move_challenge(self, id_: str, event: ClubEvent, closes_at: int) -> None:
        """A skipped one does not open before it closes."""

        def move(loaded: challenges.LoadedChallenge) -> None:
            if loaded.challenge.shut_at is None:
                loaded.challenge.opens_at = closes_at if event.cancelled else event.starts_at
                loaded.challenge.closes_at = closes_at

        if await self._challenges.find(id_):
            await self._challenges.reconcile_later(id_, closes_at)
            await self._challenges.change(id_, move)

    async def _end_if_lapsed(self, club: str, event: ClubEvent) -> ClubEvent:
        def end(event: ClubEvent) -> None:
            event.is_over |= self._clock.now() >= _lapses_at(event)

        if event.is_over or self._clock.now() < _lapses_at(event):
            return event
        await self._series.note_attendance(club, event)
        async with self._tasks.afterwards(club, Task.SEASON):
            return await self._events.change(club, event.id, end)

    def _listing(self, loaded: LoadedClub, event: ClubEvent) -> Scheduled | None:
        is_off = event.cancelled or event.is_over or event.has_begun
        if is_off or not loaded.is_listed or event.starts_at <= self._clock.now():
            return None
        return Scheduled(
            event.starts_at,
            event.kind,
            event.title,
            event.settings,
            loaded.id,
            event.room,
            event.challenge,
            event.id,
        )

    async def _announce(self, club: str, event: ClubEvent) -> None:
        for type_, occasion in _news_of(event, now := self._clock.now()):
            if (id_ := f"{type_}:{occasion}") not in event.told:
                await self._outbox.publish(
                    ClubNews(f"{club}:{event.id}:{id_}", club, str(type_), now, event.id)
                )
                await self._events.change(club, event.id, partial(_note_told, id_))


def _news_of(event: ClubEvent, now: int) -> list[tuple[NewsType, object]]:
    """Each with what would make it news again: a new start, or a corrected table."""
    if event.result:
        return [(NewsType.EVENT_FINISHED, hashed(event.result)[:8])]
    if event.is_over or event.cancelled:
        return []
    is_soon = event.created_at < event.starts_at - _SOON_MS <= now < event.starts_at
    soon = [(NewsType.EVENT_STARTING, event.starts_at)] * (is_soon and not has_begun(event, now))
    return [(NewsType.EVENT_CREATED, ""), *soon]


def _note_told(news: str, event: ClubEvent) -> None:
    type_ = news.partition(":")[0]
    event.told = [*(one for one in event.told if not one.startswith(type_)), news]


def _name_challenge(event: ClubEvent) -> None:
    event.challenge = event.challenge or challenges.new_id()


def _lapses_at(event: ClubEvent) -> int:
    """When it is over though no result has come. A challenge always sends one."""
    if event.cancelled:
        return event.closes_at or event.starts_at + WAITS_MS
    is_long = event.kind == EventKind.CHALLENGE or event.has_begun or event.waits_for_organiser
    return (event.closes_at or event.starts_at) + (_ABANDONED_MS if is_long else WAITS_MS)
