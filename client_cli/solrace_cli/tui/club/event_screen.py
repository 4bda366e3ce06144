"""The screen of one of a club's events, before it or after."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rich.text import Text

from solrace_cli.client.api import segment
from solrace_cli.tui.club.links import calendar_file
from solrace_cli.tui.club.session import ClubSession
from solrace_cli.tui.club.tabbed_screen import TabbedScreen
from solrace_cli.tui.club.tabs.event_controls import entry_controls, is_ahead, result_control
from solrace_cli.tui.club.tabs.placings import PlacingsTab
from solrace_cli.tui.club.tabs.tab import Tab
from solrace_cli.tui.club.tabs.teams import TeamsTab, TeamTable
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.keyed_screen import Control
from solrace_cli.tui.widgets.layout import spread
from solrace_cli.tui.widgets.saving import save_as
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording.clubs import event_state, event_time, event_title, kind_name
from solrace_cli.wording.rules import room_rules, sealed_rules
from solrace_protocol.messages.clubs import ChangeEvent, EventKind, EventPage, Stage, Visibility
from solrace_protocol.text import printable


class EventScreen(TabbedScreen):
    def __init__(self, ui: UiStyle, club: ClubSession, page: EventPage) -> None:
        super().__init__(ui, club)
        self._placings = PlacingsTab(self, club, page)
        self._teams = TeamsTab(self, club, self._team_table)

    @property
    def _page(self) -> EventPage:
        assert self._placings.part is not None
        return self._placings.part

    def tabs(self) -> Sequence[Tab[Any, Any]]:
        return [self._placings, self._teams] if self._page.teams else [self._placings]

    async def _team_table(self) -> TeamTable:
        await self._placings.refresh()
        page, viewer = self._page, self.club.session.player
        own = next((row.team for row in page.placings if row.player == viewer), None)
        by_points = page.kind is EventKind.TOURNAMENT
        return TeamTable(page.teams, own, "club.points" if by_points else "column.cards")

    def headline(self, width: int) -> Text:
        words, page = self.ui.words, self._page
        left = Text.assemble((event_title(words, page), "bold"), f" · {printable(page.club.name)}")
        state = event_state(words, page, self.club.session.now())
        return spread(left, Text(state, colours.ACCENT), width)

    def summary(self, width: int) -> list[Text]:
        words, page = self.ui.words, self._page
        kind = kind_name(words, page.kind)
        if plan := page.settings.tournament:
            kind += f" · {self.ui.say(f'format.{plan.format}')}"
        rules = sealed_rules if page.kind is EventKind.CHALLENGE else room_rules
        return [
            Text(f"{kind} · {event_time(words, page)}"),
            Text(rules(words, page.settings), colours.QUIET),
            Text(self._standing(), colours.ACCENT),
        ]

    def _standing(self) -> str:
        page, say = self._page, self.ui.say
        if page.voided:
            return say("club.voided_about")
        if page.stage is Stage.FINISHED and page.season:
            return say("term.counts_in", number=page.season)
        if is_ahead(page) and page.club.role is None:
            is_open = page.club.visibility is Visibility.OPEN
            return say("term.join_to_play" if is_open else "club.listed_about")
        return say("club.planned_about") if page.stage is Stage.PLANNED else ""

    def own_controls(self) -> list[Control]:
        page, server, go = self._page, self.club.server, partial(self.club.go, self)
        controls = entry_controls(server, page, go) if page.club.role else []
        if page.stage is Stage.FINISHED and page.path:
            controls.append(result_control(server, page.kind, page.path, go))
        if is_ahead(page):
            controls.append(Control("z", "term.to_calendar", self._save_calendar))
        if self.club.is_organiser and page.stage in (Stage.PLANNED, Stage.UPCOMING):
            controls.append(Control(None, "club.cancel", self._cancel))
        return [*controls, Control("c", "term.copy_link", self._copy_link)]

    async def _cancel(self) -> None:
        if await self.asker.agrees(f"{self.ui.say('club.cancel')}?", "club.cancel"):
            path = f"/events/{segment(self._page.event)}"
            await self.club.api.call("PATCH", path, EventPage, ChangeEvent(cancelled=True))
            self.close()

    async def _save_calendar(self) -> None:
        file = calendar_file(self.club.server, self._page.calendar, self._page.starts_at)
        await save_as(self, *await self.wait_for(file))

    def _copy_link(self) -> None:
        self.app.copy_to_clipboard(self.club.link(event=self._page.event))
        self.show_notice(Text(self.ui.say("term.link_copied"), colours.GOOD))
