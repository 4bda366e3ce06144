"""What people are told of results: an event's placings, and a season's table."""

from typing import NamedTuple

from msgspec.structs import asdict

from solrace_protocol.messages import clubs as api
from solrace_protocol.messages.to_client import TeamRow
from solrace_server.accounts.accounts import Accounts
from solrace_server.clubs import views
from solrace_server.clubs.events import Events
from solrace_server.clubs.repository import ClubRepository
from solrace_server.clubs.scoring import MOST_ROWS, Earned, counts, earned_in, teams_in
from solrace_server.clubs.seasons import SeasonHead, Seasons
from solrace_server.room.teams import DIGITS
from solrace_server.store.stored_clubs import ClubEvent, SeasonRow

LEADERS = 10

_PLACINGS_A_PAGE = 100
_ROWS_A_PAGE = 50
_COLUMNS = 12
_ROWS_A_READ = 250


class Outcome(NamedTuple):
    """The part of an event's page that its season holds."""

    placings: list[api.Placing]
    more: int | None
    teams: list[TeamRow]
    struck: list[str]
    is_final: bool


class SeasonPages:
    def __init__(
        self, repo: ClubRepository, events: Events, seasons: Seasons, accounts: Accounts
    ) -> None:
        self._repo, self._events, self._seasons, self._accounts = repo, events, seasons, accounts

    async def leaders(self, club: str, number: int) -> list[api.SeasonRow]:
        return await self._named(await self._seasons.rows(club, number, LEADERS))

    async def own(self, head: SeasonHead, viewer: str) -> api.SeasonRow | None:
        return (await self._named({viewer: head.own}))[0] if head.own else None

    async def table(self, club: str, viewer: str) -> api.SeasonTable:
        number = (await self._repo.as_reader(club, viewer)).club.season
        head = await self._seasons.head(club, number)
        return api.SeasonTable(
            views.season(head), await self.all_rows(club, number), views.teams(head)
        )

    async def all_rows(self, club: str, number: int) -> list[api.SeasonRow]:
        """They are read at one moment, and named a part at a time."""
        rows, named = list((await self._seasons.rows(club, number, MOST_ROWS)).items()), []
        for start in range(0, len(rows), _ROWS_A_READ):
            named += await self._named(dict(rows[start : start + _ROWS_A_READ]))
        return named

    async def grid(
        self, club: str, number: int, viewer: str, skip: int = 0, back: int = 0
    ) -> api.SeasonGrid:
        loaded = await self._repo.as_reader(club, viewer)
        head = await self._seasons.head(club, number, viewer)
        ids = [id_ for _, id_ in await self._seasons.events(club, number)]
        end = max(0, len(ids) - back)
        rows = await self._seasons.rows(club, number, _ROWS_A_PAGE, skip)
        columns = await self._columns(club, head, ids[max(0, end - _COLUMNS) : end])
        return api.SeasonGrid(
            club=views.card(loaded),
            season=views.season(head),
            seasons=loaded.club.season,
            columns=[column for column, _ in columns],
            rows=[
                api.GridRow(
                    **asdict(named),
                    cells=[
                        _cell(row, column, earned.get(named.player)) for column, earned in columns
                    ],
                )
                for named, row in zip(await self._named(rows), rows.values(), strict=True)
            ],
            own=await self.own(head, viewer),
            teams=views.teams(head),
            more=skip + _ROWS_A_PAGE if skip + _ROWS_A_PAGE < head.season.players else None,
            earlier=back + _COLUMNS if end > _COLUMNS else None,
        )

    async def outcome(self, club: str, event: ClubEvent, skip: int) -> Outcome:
        result = await self._seasons.result(club, event.season, event.id) if event.season else None
        if event.season is None or result is None:
            return Outcome([], None, [], [], False)
        season = (await self._seasons.head(club, event.season)).season
        earned = earned_in(result, season)
        ordered = sorted(result.placings, key=lambda placing: placing.player not in earned)
        page = ordered[skip : skip + _PLACINGS_A_PAGE]
        named, placings = await self._accounts.named(one.player for one in page), []
        for player, _, cards, _, team in page:
            rank, points = earned.get(player, (None, 0))
            points = 0 if result.voided else round(points, DIGITS)
            placings.append(api.Placing(player, named[player].name, rank, cards, points, team))
        more = skip + _PLACINGS_A_PAGE if skip + _PLACINGS_A_PAGE < len(ordered) else None
        return Outcome(
            placings, more, teams_in(result, season), result.struck, bool(season.ended_at)
        )

    async def _columns(
        self, club: str, head: SeasonHead, ids: list[str]
    ) -> list[tuple[api.Column, dict[str, Earned]]]:
        columns = []
        for id_, event in (await self._events.find(club, *ids)).items():
            if result := await self._seasons.result(club, head.number, id_):
                kind = api.EventKind(event.kind)
                column = api.Column(
                    id_, kind, event.title, event.starts_at, result.path, result.voided
                )
                columns.append((column, earned_in(result, head.season)))
        return columns

    async def _named(self, rows: dict[str, SeasonRow]) -> list[api.SeasonRow]:
        named = await self._accounts.named(rows)
        return [views.row(player, named[player].name, row) for player, row in rows.items()]


def _cell(row: SeasonRow, column: api.Column, earned: Earned | None) -> api.Cell | None:
    if earned is None:
        return None
    is_counted = not column.voided and counts(row, column.event, earned.points)
    return api.Cell(earned.rank, round(earned.points, DIGITS), is_counted)
