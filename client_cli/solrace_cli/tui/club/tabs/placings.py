"""The result of one event, and what it gave each player towards the season."""

from collections.abc import Sequence
from typing import Any

from solrace_cli.client.api import segment
from solrace_cli.tui.club.session import ClubSession
from solrace_cli.tui.club.tabs.event_controls import is_ahead
from solrace_cli.tui.club.tabs.lines import OWN, lay_out
from solrace_cli.tui.club.tabs.tab import Sheet, Tab
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.keyed_screen import KeyedScreen
from solrace_cli.wording.names import plain_name
from solrace_cli.wording.numbers import points
from solrace_protocol.messages.clubs import EventPage, Placing
from solrace_protocol.text import printable


async def fetch_event(club: ClubSession, event: str, skip: int = 0) -> EventPage:
    return await club.api.call("GET", f"/events/{segment(event)}", EventPage, query={"skip": skip})


class PlacingsTab(Tab[EventPage, Placing]):
    LABEL = "club.results"

    def __init__(self, screen: KeyedScreen[Any], club: ClubSession, page: EventPage) -> None:
        super().__init__(screen, club)
        self.part, self._event = page, page.event

    async def fetch(self, skip: int) -> EventPage:
        return await fetch_event(self._club, self._event, skip)

    def rows_of(self, part: EventPage) -> Sequence[Placing]:
        return part.placings

    def id_of(self, row: Placing) -> str:
        return row.player

    def more_after(self, part: EventPage) -> int | None:
        return part.more

    def sheet(self, part: EventPage, width: int) -> Sheet:
        words, say = self._ui.words, self._say
        cells = [
            (
                "×" if row.rank is None else str(row.rank),
                plain_name(row.name),
                str(row.cards),
                "–" if part.voided or row.rank is None else points(words, row.points),
                printable(row.team or ""),
            )
            for row in part.placings
        ]
        team = say("term.column_team") * any(row.team for row in part.placings)
        headings = ("#", say("column.player"), say("column.cards"), say("club.points"), team)
        heading, lines = lay_out(headings, cells, width, stretch=1, right=(0, 2, 3))
        for line, row in zip(lines, part.placings, strict=True):
            is_viewer = row.player == self._club.session.player
            line.style = OWN if is_viewer else colours.QUIET * (row.rank is None)
        below = [f"× {say('club.struck')}"] * any(row.rank is None for row in part.placings)
        return Sheet(heading, lines, below, say("term.no_placings") * is_ahead(part))
