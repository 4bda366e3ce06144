"""A club's events: those to come, and then the past."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from solrace_cli.tui.club.session import ClubSession
from solrace_cli.tui.club.tabs.event_controls import entry_controls
from solrace_cli.tui.club.tabs.lines import lay_out
from solrace_cli.tui.club.tabs.tab import Sheet, Tab
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.keyed_screen import Control, KeyedScreen
from solrace_cli.wording.clubs import event_state, event_time, event_title, is_on, kind_name
from solrace_cli.wording.rules import game_and_changes
from solrace_cli.wording.times import day_and_time
from solrace_protocol.messages.clubs import ClubEvent, Events, Stage

ShowEvent: TypeAlias = Callable[[str], Awaitable[None]]  # opens the screen of the one with this id

_STYLES = {
    Stage.UNDER_WAY: f"bold {colours.GOOD}",
    Stage.UPCOMING: "bold",
    Stage.MISSED: colours.QUIET,
    Stage.CANCELLED: colours.QUIET,
}


class EventsTab(Tab[Events, ClubEvent]):
    LABEL = "club.tab_overview"

    def __init__(self, screen: KeyedScreen[Any], club: ClubSession, show: ShowEvent) -> None:
        super().__init__(screen, club)
        self._show_event = show
        self.part = self._first_part()

    def _first_part(self) -> Events:
        return Events(self._club.page.events, self._club.page.more_events)

    async def fetch(self, skip: int) -> Events:
        if not skip:
            return self._first_part()
        return await self._club.api.call("GET", "/events", Events, query={"skip": skip})

    def rows_of(self, part: Events) -> Sequence[ClubEvent]:
        return part.events

    def id_of(self, row: ClubEvent) -> str:
        return row.event

    def more_after(self, part: Events) -> int | None:
        return part.more

    def own_controls(self, part: Events, row: ClubEvent | None) -> list[Control]:
        if row is None:
            return []
        show = partial(self._show_event, row.event)
        if self._club.page.role and (entering := entry_controls(self._club.server, row, self._go)):
            return [*entering, Control("i", "term.details", show)]
        label = "term.results" if row.stage is Stage.FINISHED else "term.details"
        return [Control("enter", label, show), Control("i", "term.details", show, hinted=False)]

    def sheet(self, part: Events, width: int) -> Sheet:
        words, say, now = self._ui.words, self._say, self._club.session.now()
        cells = [
            (
                day_and_time(words, event.starts_at),
                event_title(words, event),
                kind_name(words, event.kind),
                event_state(words, event, now),
            )
            for event in part.events
        ]
        headings = (say("club.when"), say("term.column_event"), "", "")
        heading, lines = lay_out(headings, cells, width, stretch=1)
        for line, event in zip(lines, part.events, strict=True):
            stage = Stage.UNDER_WAY if is_on(event, now) else event.stage
            line.style = colours.QUIET if event.voided else _STYLES.get(stage, "")
        below = []
        if chosen := self.chosen:
            game = game_and_changes(words, chosen.settings, chosen.settings)
            below = [f"{event_time(words, chosen)} · {game}"]
        empty = say(
            "term.plan_first_event" if self._club.is_organiser else "club.nothing_planned_about"
        )
        return Sheet(heading, lines, below, empty)
