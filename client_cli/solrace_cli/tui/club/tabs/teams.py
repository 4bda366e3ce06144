"""Teams in the order of their totals, in a season or in one event."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

from solrace_cli.tui.club.session import ClubSession
from solrace_cli.tui.club.tabs.lines import OWN, lay_out
from solrace_cli.tui.club.tabs.tab import Sheet, Tab
from solrace_cli.tui.widgets.keyed_screen import KeyedScreen
from solrace_cli.wording.numbers import points
from solrace_protocol.messages.to_client import TeamRow
from solrace_protocol.text import printable


class TeamTable(NamedTuple):
    teams: list[TeamRow]
    own: str | None  # the viewer's team
    unit: str  # the catalogue entry that heads the totals
    about: str = ""


class TeamsTab(Tab[TeamTable, TeamRow]):
    LABEL = "term.tab_teams"

    def __init__(
        self,
        screen: KeyedScreen[Any],
        club: ClubSession,
        source: Callable[[], Awaitable[TeamTable]],
    ) -> None:
        super().__init__(screen, club)
        self._source = source

    async def fetch(self, skip: int) -> TeamTable:
        return await self._source()

    def rows_of(self, part: TeamTable) -> Sequence[TeamRow]:
        return part.teams

    def id_of(self, row: TeamRow) -> str:
        return row.team

    def sheet(self, part: TeamTable, width: int) -> Sheet:
        words, say = self._ui.words, self._say
        cells = [
            (str(row.rank), printable(row.team), points(words, row.score), str(row.players))
            for row in part.teams
        ]
        headings = ("#", say("term.column_team"), say(part.unit), say("term.column_played"))
        heading, lines = lay_out(headings, cells, width, stretch=1, right=(0, 2, 3))
        for line, row in zip(lines, part.teams, strict=True):
            line.style = OWN if row.team == part.own else ""
        return Sheet(heading, lines, [part.about] * bool(lines), say("term.no_teams"))
