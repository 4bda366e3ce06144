"""Takes each event's result from the outbox to a season, and lets an organiser correct it."""

from msgspec.structs import replace

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages.clubs import ChangeEvent
from solrace_server.clubs.events import Events
from solrace_server.clubs.repository import ClubRepository
from solrace_server.clubs.seasons import Seasons
from solrace_server.clubs.series import AllSeries
from solrace_server.clubs.tasks import ClubTasks, Task
from solrace_server.store.stored_clubs import ClubEvent, EventResult


class Results:
    def __init__(
        self,
        repo: ClubRepository,
        tasks: ClubTasks,
        events: Events,
        series: AllSeries,
        seasons: Seasons,
    ) -> None:
        self._repo, self._tasks, self._events = repo, tasks, events
        self._series, self._seasons = series, seasons

    async def count(self, result: EventResult) -> None:
        """It is safe to repeat, and an older revision never replaces a newer one."""
        club, id_ = result.club, result.event
        if not (await self._repo.find(club) and (found := await self._events.find(club, id_))):
            return
        async with (
            self._tasks.afterwards(club, Task.EVENT, id_),
            self._tasks.afterwards(club, Task.SEASON),
        ):
            event = found[id_]
            if result.placings or event.season:
                event = await self._put_in_season(event, await self._with_teams(result))
            else:
                event = await self._events.update(club, id_, is_over=True)
            await self._series.note_attendance(club, event)

    async def correct(self, club: str, event: ClubEvent, change: ChangeEvent) -> None:
        def correct(result: EventResult | None) -> EventResult:
            if result is None:
                raise Refusal(Code.NOT_RACING, "event_has_no_result")
            if change.struck is not None:
                if not set(change.struck) <= {placing.player for placing in result.placings}:
                    raise Refusal(Code.BAD_MESSAGE, "not_in_the_result")
                result = replace(result, struck=sorted(set(change.struck)))
            return result if change.voided is None else replace(result, voided=change.voided)

        if event.season is None:
            raise Refusal(Code.NOT_RACING, "event_has_no_result")
        if (await self._seasons.head(club, event.season)).season.ended_at:
            raise Refusal(Code.NOT_RACING, "season_over")
        async with self._tasks.afterwards(club, Task.SEASON):
            if result := await self._seasons.put_result(club, event.season, event, correct):
                await self._show_on_event(result)

    async def _put_in_season(self, event: ClubEvent, result: EventResult) -> ClubEvent:
        """The event names its season first, so that two tries cannot choose two."""

        def newer(old: EventResult | None) -> EventResult:
            if old and old.revision >= result.revision:
                return old
            return replace(result, voided=old.voided, struck=old.struck) if old else result

        club, refused = result.club, None
        while True:
            current = (await self._repo.load(club)).club.season

            def choose(event: ClubEvent, season: int = current, bad: int | None = refused) -> None:
                event.season = season if event.season in (None, bad) else event.season

            event = await self._events.change(club, event.id, choose)
            assert event.season is not None
            if stored := await self._seasons.put_result(club, event.season, event, newer):
                return await self._show_on_event(stored)
            refused = event.season
            await self._seasons.reconcile(club)

    async def _show_on_event(self, result: EventResult) -> ClubEvent:
        return await self._events.update(
            result.club,
            result.event,
            is_over=True,
            cancelled=False,
            result=result.path,
            players=len(result.placings),
            voided=result.voided,
        )

    async def _with_teams(self, result: EventResult) -> EventResult:
        members = await self._repo.members(result.club, (one.player for one in result.placings))
        teams = {player: member.team for player, member in members.items()}
        placings = [one._replace(team=teams.get(one.player)) for one in result.placings]
        return replace(result, placings=placings)
