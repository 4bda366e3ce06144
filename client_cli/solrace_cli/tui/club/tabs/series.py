"""A club's recurring events, each above its planned dates."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rich.text import Text

from solrace_cli.tui.club.session import ClubSession
from solrace_cli.tui.club.tabs.events import ShowEvent
from solrace_cli.tui.club.tabs.tab import Sheet, Tab
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.keyed_screen import Control, KeyedScreen
from solrace_cli.tui.widgets.shortening import cut
from solrace_cli.wording.clubs import event_state, event_time, event_title, kind_name, recurrence
from solrace_cli.wording.rules import game_and_changes
from solrace_protocol.messages.clubs import ClubEvent, Series, Stage

_NARROWEST_TITLE = 20


class SeriesTab(Tab[list[Series], Series | ClubEvent]):
    LABEL = "term.tab_series"

    def __init__(self, screen: KeyedScreen[Any], club: ClubSession, show: ShowEvent) -> None:
        super().__init__(screen, club)
        self._show_event = show
        self.part = club.page.series

    async def fetch(self, skip: int) -> list[Series]:
        return self._club.page.series

    def rows_of(self, part: list[Series]) -> Sequence[Series | ClubEvent]:
        rows: list[Series | ClubEvent] = []
        for series in part:
            rows += [series, *series.planned]
        return rows

    def id_of(self, row: Series | ClubEvent) -> str:
        return row.series if isinstance(row, Series) else row.event

    def own_controls(self, part: list[Series], row: Series | ClubEvent | None) -> list[Control]:
        if not isinstance(row, ClubEvent):
            return []
        return [Control("enter", "term.details", partial(self._show_event, row.event))]

    def sheet(self, part: list[Series], width: int) -> Sheet:
        words, below = self._ui.words, []
        if row := self.chosen:
            game = game_and_changes(words, row.settings, row.settings)
            about = "club.planned_about"
            if isinstance(row, Series):
                about = f"club.paused_{row.paused}" if row.paused else "term.later_dates"
            below = [
                f"{kind_name(words, row.kind)} · {game}",
                self._say(about),
            ]
        lines = [self._line(row, width) for row in self.rows]
        return Sheet([], lines, below, self._say("term.no_series"))

    def _line(self, row: Series | ClubEvent, width: int) -> Text:
        words = self._ui.words
        if isinstance(row, ClubEvent):
            if row.stage is Stage.PLANNED:
                return Text(f"  {event_time(words, row)}")
            state = event_state(words, row, self._club.session.now())
            return Text(f"  {event_time(words, row)}  {state}", colours.QUIET)
        rest = Text(f" · {self._say('term.series_paused')}" if row.paused else "", colours.ACCENT)
        rest = Text.assemble(rest, f" · {recurrence(words, row)}")
        title = cut(event_title(words, row), max(_NARROWEST_TITLE, width - rest.cell_len))
        return Text.assemble((title, "bold"), rest)
