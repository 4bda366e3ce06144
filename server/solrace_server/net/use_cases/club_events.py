"""An organiser's work with a club's events, series and seasons."""

import secrets

from msgspec.structs import asdict, replace

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import clubs as api
from solrace_protocol.messages.clubs import EventKind
from solrace_protocol.settings import Settings, parse_settings
from solrace_server.challenges.terms import sealed_settings
from solrace_server.clubs.events import (
    check_deadline,
    check_start,
    has_begun,
    reschedule,
)
from solrace_server.clubs.recurrence import checked_zone
from solrace_server.clubs.repository import LoadedClub
from solrace_server.clubs.tasks import Task
from solrace_server.net.caller import Caller
from solrace_server.net.use_cases.rooms import RoomCases
from solrace_server.room.text import clean_title
from solrace_server.services import Services
from solrace_server.store.stored_clubs import ClubEvent, Series


class ClubEventCases:
    def __init__(self, services: Services, room_cases: RoomCases) -> None:
        self._clock, self._room_cases = services.clock, room_cases
        self._clubs, self._repo = services.clubs, services.clubs.repo
        self._events, self._tasks = services.clubs.events, services.clubs.tasks

    # Events.

    async def create(self, caller: Caller, club: str, request: api.NewEvent) -> ClubEvent:
        title, settings = await self._terms(caller, club, request)
        now = self._clock.now()
        check_start(starts_at := request.starts_at or now, now)
        if request.kind is EventKind.CHALLENGE:
            check_deadline(starts_at, request.closes_at, now)
        elif request.closes_at is not None:
            raise Refusal(Code.BAD_MESSAGE, "only_challenges_close")
        await self._events.check_space(club)
        self._room_cases.count_room(caller)
        event = ClubEvent(
            secrets.token_hex(6),
            str(request.kind),
            title,
            settings,
            now,
            max(starts_at, now),
            request.closes_at,
            waits_for_organiser=request.kind is EventKind.TOURNAMENT and starts_at <= now,
            zone=checked_zone(request.zone).key,
            maker=caller.person.player,
        )
        async with self._tasks.afterwards(club, Task.EVENT, event.id):
            await self._events.create(club, event)
        if not (stored := (await self._events.find(club, event.id))[event.id]).is_opened:
            raise Refusal(Code.UNAVAILABLE, "store_away")
        return stored

    async def change(self, caller: Caller, club: str, id_: str, request: api.ChangeEvent) -> None:
        await self._repo.as_organiser(club, caller.asking())
        event, is_stored = await self._clubs.series.event_or_date(club, id_)
        if (request.starts_at, request.closes_at, request.cancelled) != (None, None, None):
            now = self._clock.now()
            reschedule(event := replace(event, created_at=event.created_at or now), request, now)
            async with self._tasks.afterwards(club, Task.EVENT, id_):
                if not is_stored:
                    await self._events.check_space(club)
                    await self._events.create(club, event)
                await self._events.change(club, id_, lambda one: reschedule(one, request, now))
        if request.voided is not None or request.struck is not None:
            async with caller.address.worker_turn:
                await self._clubs.results.correct(club, event, request)

    async def close_challenge(self, caller: Caller, club: str, id_: str) -> None:
        """It takes no more attempts."""

        def close(event: ClubEvent) -> None:
            if not has_begun(event, now):
                raise Refusal(Code.NOT_RACING, "challenge_not_open")
            if now < (event.closes_at or 0):
                event.closes_at, event.revision = now, event.revision + 1

        await self._repo.as_organiser(club, caller.asking())
        now = self._clock.now()
        async with self._tasks.afterwards(club, Task.EVENT, id_):
            await self._events.change(club, id_, close)

    # Series.

    async def add_series(self, caller: Caller, club: str, request: api.NewSeries) -> api.Series:
        title, settings = await self._terms(caller, club, request)
        checked_zone(request.when.zone)
        series = Series(str(request.kind), title, settings, **asdict(request.when), first_day="")
        series.weekdays = sorted(set(series.weekdays))
        self._room_cases.count_room(caller)
        id_ = await self._clubs.series.add(club, series)
        return next(one for one in await self._clubs.pages.all_series(club) if one.series == id_)

    async def pause_series(self, caller: Caller, club: str, id_: str, *, paused: bool) -> None:
        await self._repo.as_organiser(club, caller.asking())
        await self._clubs.series.pause(club, id_, paused=paused)

    async def end_series(self, caller: Caller, club: str, id_: str) -> None:
        """It is paused first, so that no date opens meanwhile and the request can be repeated."""

        def cancel(event: ClubEvent) -> None:
            if not (event.is_over or has_begun(event, self._clock.now())):
                event.cancelled, event.revision = True, event.revision + 1

        await self.pause_series(caller, club, id_, paused=True)
        for event in await self._events.not_over(club):
            if event.series == id_:
                async with self._tasks.afterwards(club, Task.EVENT, event.id):
                    await self._events.change(club, event.id, cancel)
        await self._clubs.series.remove(club, id_)

    # Seasons.

    async def set_terms(
        self, caller: Caller, club: str, season: str, request: api.SeasonTerms
    ) -> None:
        await self._repo.as_organiser(club, caller.asking())
        if request.points is api.Points.SCALE and not any(request.scale):
            raise Refusal(Code.BAD_MESSAGE, "scale_needed")
        if request.scale != sorted(request.scale, reverse=True):
            raise Refusal(Code.BAD_MESSAGE, "scale_must_fall")
        old = (await self._clubs.seasons.head(club, season_number(season))).season
        if request.ends_at not in (None, old.ends_at) and request.ends_at <= self._clock.now():
            raise Refusal(Code.BAD_MESSAGE, "season_end_past")
        terms = asdict(request) | {"name": clean_title(request.name), "points": str(request.points)}
        await self._change_season(caller, club, season, terms)

    async def end_season(self, caller: Caller, club: str, season: str) -> None:
        await self._repo.as_organiser(club, caller.asking())
        if not (await self._clubs.seasons.head(club, season_number(season))).season.events:
            raise Refusal(Code.NOT_RACING, "season_is_empty")
        await self._change_season(caller, club, season, {"must_end": True})

    async def _change_season(
        self, caller: Caller, club: str, season: str, terms: dict[str, object]
    ) -> None:
        async with (
            caller.address.worker_turn,
            self._tasks.afterwards(club, Task.CLUB),
            self._tasks.afterwards(club, Task.SEASON),
        ):
            await self._clubs.seasons.change(club, season_number(season), **terms)

    async def _terms(
        self, caller: Caller, club: str, request: api.EventTerms
    ) -> tuple[str, Settings]:
        loaded = await self._repo.as_organiser(club, caller.asking())
        self._room_cases.check_password(caller, request.password)
        return clean_title(request.title), _settings(loaded, request)


def season_number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise Refusal(Code.NOT_FOUND, "no_such_season")
    return int(text)


def _settings(loaded: LoadedClub, request: api.EventTerms) -> Settings:
    if request.kind is EventKind.CHALLENGE:
        is_closed = loaded.club.visibility != api.Visibility.OPEN
        return sealed_settings(request.settings, is_by_invitation=is_closed)
    settings = parse_settings(request.settings)
    if (settings.tournament is not None) != (request.kind is EventKind.TOURNAMENT):
        raise Refusal(Code.BAD_SETTINGS, "kind_and_settings_differ")
    return replace(settings, listed=False, untimed=False)
