"""A season's results, and the table that is worked out from them whenever they change.

Each event's result is stored once, under its id, and the table is made anew from all of them. So
counting a result twice changes nothing, and a correction changes the table once.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages.clubs import NewsType
from solrace_server.archive.outbox import Outbox
from solrace_server.clock import Clock
from solrace_server.clubs.events import Events
from solrace_server.clubs.repository import ClubRepository, Draft
from solrace_server.clubs.scoring import MOST_ROWS, Table, table_of
from solrace_server.clubs.tasks import ClubTasks, Task
from solrace_server.store import shelves
from solrace_server.store.contract import Item, Store
from solrace_server.store.stored import pack, readable, unpack
from solrace_server.store.stored_clubs import (
    ClubEvent,
    ClubNews,
    EventResult,
    Season,
    SeasonRow,
    TeamScore,
)
from solrace_server.workers.worker import Worker

_RESULTS_A_READ = 16
_SCORED_AT_ONCE = 16 * 1024  # bytes of results. More than that goes to the worker


class SeasonHead(NamedTuple):
    """What any page of a season begins with."""

    number: int
    season: Season
    teams: list[TeamScore]
    own: SeasonRow | None
    stored: bytes | None


class Seasons:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        repo: ClubRepository,
        tasks: ClubTasks,
        events: Events,
        outbox: Outbox,
        worker: Worker,
    ) -> None:
        self._store, self._clock, self._repo, self._tasks = store, clock, repo, tasks
        self._events, self._outbox, self._worker = events, outbox, worker

    # Reading.

    async def head(self, club: str, number: int, viewer: str = "") -> SeasonHead:
        """The first season is not stored until something is written to it."""
        shelf = shelves.season(club, number)
        stored, teams, own = await self._store.get(shelf, "season", "teams", f"row:{viewer}")
        if stored is not None:
            season = unpack(stored, Season)
        elif number == 1:
            season = Season((await self._repo.load(club)).club.created_at)
        else:
            raise Refusal(Code.NOT_FOUND, "no_such_season")
        teams_read = readable(teams, list[TeamScore]) or []
        return SeasonHead(number, season, teams_read, readable(own, SeasonRow), stored)

    async def rows(self, club: str, number: int, count: int, skip: int = 0) -> dict[str, SeasonRow]:
        stored = await self._store.top(shelves.season(club, number), count, skip)
        found = ((key.removeprefix("row:"), readable(value, SeasonRow)) for key, value in stored)
        return {player: row for player, row in found if row}

    async def events(self, club: str, number: int) -> list[tuple[int, str]]:
        """The start and the id of each, the earliest first."""
        [stored] = await self._store.get(shelves.season(club, number), "events")
        return unpack(stored, list[tuple[int, str]]) if stored else []

    async def result(self, club: str, number: int, event: str) -> EventResult | None:
        return readable((await self.stored_results(club, number, [event]))[0], EventResult)

    async def stored_results(
        self, club: str, number: int, events: Sequence[str]
    ) -> list[bytes | None]:
        stored, keys = [], [f"result:{event}" for event in events]
        for start in range(0, len(keys), _RESULTS_A_READ):
            some = keys[start : start + _RESULTS_A_READ]
            stored += await self._store.get(shelves.season(club, number), *some)
        return stored

    # Changing. The season's task has to follow each of these.

    async def put_result(
        self,
        club: str,
        number: int,
        event: ClubEvent,
        edit: Callable[[EventResult | None], EventResult],
    ) -> EventResult | None:
        """Returns the result as it now stands there. None means that the season takes no more."""
        while True:
            head = await self.head(club, number)
            old, events = await self.result(club, number, event.id), await self.events(club, number)
            if head.season.ended_at or (old is None and len(events) >= limits.SEASON_EVENTS):
                return old
            if (new := edit(old)) == old:
                return old
            if all(id_ != event.id for _, id_ in events):
                events = sorted([*events, (event.starts_at, event.id)])
            season = replace(head.season, events=len(events), version=head.season.version + 1)
            items = Item(f"result:{event.id}", pack(new)), Item("events", pack(events))
            if await self._put(club, head, season, *items):
                return new

    async def change(self, club: str, number: int, **terms: object) -> None:
        while True:
            head = await self.head(club, number)
            if head.season.ended_at:
                raise Refusal(Code.NOT_RACING, "season_over")
            season = replace(head.season, **terms, version=head.season.version + 1)
            if await self._put(club, head, season):
                return

    # With nobody asking.

    async def reconcile(self, club: str, _: str = "") -> None:
        """Work out the table of the season under way. If its time is up, that is its last one."""
        while loaded := await self._repo.find(club):
            began, head = self._clock.now(), await self.head(club, loaded.club.season)
            if head.season.ended_at:
                await self._begin_next(club, head)
            elif (season := await self._score(club, head)) and not season.ended_at:
                if season.ends_at and season.ends_at > began:
                    await self._tasks.add(club, Task.SEASON, at=season.ends_at)
                return

    async def _score(self, club: str, head: SeasonHead) -> Season | None:
        """None if it has changed meanwhile. The version grows, so that of two nodes that have read
        different teams, the one that writes second starts again."""
        season, number, now = head.season, head.number, self._clock.now()
        events = [event for _, event in await self.events(club, number)]
        stored = await self.stored_results(club, number, events)
        table = await self._table(club, season, stored) if events else Table({}, [])
        rows = await self._row_items(club, head, table)
        is_over = await self._is_over(club, season)
        season = replace(
            season,
            players=len(table.rows),
            ended_at=now if is_over else None,
            version=season.version + 1,
        )
        teams = Item("teams", pack(table.teams))
        return season if await self._put(club, head, season, teams, *rows) else None

    async def _is_over(self, club: str, season: Season) -> bool:
        """A week's challenge that closes with the season has to count in it."""
        if season.must_end or season.events >= limits.SEASON_EVENTS:
            return True
        if season.ends_at is None or self._clock.now() < season.ends_at:
            return False
        awaited = (one for one in await self._events.not_over(club) if not one.cancelled)
        return all(one.starts_at >= season.ends_at or one.waits_for_organiser for one in awaited)

    async def _table(self, club: str, season: Season, stored: list[bytes | None]) -> Table:
        members = await self._repo.all_members(club)
        teams = {player: member.team for player, member in members.items() if member.team}
        if sum(len(value or b"") for value in stored) <= _SCORED_AT_ONCE:
            return table_of(season, stored, teams)
        return await self._worker.run(table_of, season, stored, teams)

    async def _row_items(self, club: str, head: SeasonHead, table: Table) -> list[Item]:
        """Only the rows that have changed. Equals have an order too, so pages do not overlap."""
        stored = await self._store.top(shelves.season(club, head.number), MOST_ROWS)
        old = {key: Item(key, value, -place) for place, (key, value) in enumerate(stored)}
        new = {
            f"row:{player}": Item(f"row:{player}", pack(row), -place)
            for place, (player, row) in enumerate(table.rows.items())
        }
        gone = [Item(key, None) for key in old.keys() - new.keys()]
        return [*gone, *(item for key, item in new.items() if old.get(key) != item)]

    async def _begin_next(self, club: str, ended: SeasonHead) -> None:
        async def turn(draft: Draft) -> None:
            draft.club.season = max(draft.club.season, ended.number + 1)

        old = ended.season
        season = Season(old.ended_at or 0, "", old.points, old.scale, old.best, old.team_best)
        shelf, item = shelves.season(club, ended.number + 1), Item("season", pack(season))
        await self._store.put(shelf, item, expecting={item.key: None})
        if old.events:
            type_, at = str(NewsType.SEASON_FINISHED), season.began_at
            news = ClubNews(f"{club}:season:{ended.number}", club, type_, at, season=ended.number)
            await self._outbox.publish(news)
        await self._repo.change(club, turn)

    async def _put(self, club: str, head: SeasonHead, season: Season, *items: Item) -> bool:
        shelf, record = shelves.season(club, head.number), Item("season", pack(season))
        return await self._store.put(shelf, record, *items, expecting={record.key: head.stored})
