"""What a club's screen and an event's share: a few lines, and under them tabs that stay fresh."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import Static

from solrace_cli.tui.club.session import ClubSession
from solrace_cli.tui.club.tabs.tab import Sheet, Tab
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.keyed_screen import Control, KeyedScreen
from solrace_cli.tui.widgets.layout import spread
from solrace_cli.tui.widgets.style import UiStyle
from solrace_protocol.errors import Refusal

_POLL_SECONDS = 10.0


class TabbedScreen(KeyedScreen[None]):
    def __init__(self, ui: UiStyle, club: ClubSession) -> None:
        super().__init__(ui)
        self.club = club
        self._open_tab: Tab[Any, Any] | None = None
        self._trouble: Refusal | None = None  # why the screen may be out of date
        self._is_stale = asyncio.Event()

    # What each screen has of its own.

    def tabs(self) -> Sequence[Tab[Any, Any]]:
        raise NotImplementedError

    def headline(self, width: int) -> Text:
        raise NotImplementedError

    def summary(self, width: int) -> list[Text]:
        raise NotImplementedError

    def own_controls(self) -> list[Control]:
        raise NotImplementedError

    async def reload(self) -> None:
        await self.tab.refresh()

    # Tabs.

    @property
    def tab(self) -> Tab[Any, Any]:
        tabs = self.tabs()
        return self._open_tab if self._open_tab and self._open_tab in tabs else tabs[0]

    def open_tab(self, tab: Tab[Any, Any]) -> None:
        self._open_tab = tab
        self.reload_soon()

    def controls(self) -> list[Control]:
        if self.club.is_away:
            return []
        return [
            *self.tab.controls(),
            *self.own_controls(),
            *self.navigation(),
        ]

    def press(self, key: str) -> bool:
        """Moving about is shown on the screen itself, so it is left out of the menu."""
        tabs = self.tabs()
        opening = {str(number): tab for number, tab in enumerate(tabs, 1)}
        opening["tab"] = tabs[(tabs.index(self.tab) + 1) % len(tabs)]
        moves = [Control(name, "", partial(self.open_tab, tab)) for name, tab in opening.items()]
        if move := next((c for c in [*moves, *self.tab.moves()] if c.key == key), None):
            self.perform(move)
            return True
        return super().press(key)

    def on_click(self, event: events.Click) -> None:
        """A click chooses a row, and a double click opens it."""
        if (row := event.style.meta.get("row")) is not None and row < len(self.tab.rows):
            self.tab.cursor = row
            self.draw_soon()
            if event.chain == 2:
                self.press("enter")

    def on_mouse_scroll_down(self) -> None:
        self.press("down")

    def on_mouse_scroll_up(self) -> None:
        self.press("up")

    # Staying up to date.

    def on_mount(self) -> None:
        self.run_worker(self._follow())

    def on_screen_resume(self) -> None:
        self.reload_soon()

    def reload_soon(self) -> None:
        self._is_stale.set()

    async def _follow(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self._is_stale.wait()
            self._is_stale.clear()
            if self.is_active:
                try:
                    await self.reload()
                    self._trouble = None
                except Refusal as refusal:
                    self._trouble = refusal
                self.draw_soon()

    # Drawing.

    def compose(self) -> ComposeResult:
        yield Static(id="headline")
        with Vertical(id="club"):
            yield Static(id="summary")
            yield _Sheets(self._lines)
        yield Static(id="notice")
        yield Static(id="hints")

    def draw(self) -> None:
        width = self.size.width - 2
        self.fill("#headline", self.headline(width))
        self.fill("#summary", Text("\n").join(filter(None, self.summary(width))))
        self.query_one(_Sheets).refresh()
        lasting = Text(self.ui.explain(self._trouble) if self._trouble else "", colours.BAD)
        if self.club.is_away:
            lasting = Text(self.ui.say("term.loading"), colours.QUIET)
        self.fill("#notice", self.fresh_notice() or lasting)
        self.fill("#hints", self.hints() or Text(" "))

    def _lines(self, width: int, height: int) -> list[Text]:
        tab = self.tab
        sheet = Sheet([], [], empty="" if self._trouble else self.ui.say("term.loading"))
        if tab.part is not None:
            sheet = tab.sheet(tab.part, width)
        room = max(1, height - 1 - len(sheet.above) - len(sheet.below))
        tab.top = max(0, tab.cursor - room + 1, min(tab.top, tab.cursor, len(sheet.lines) - room))
        shown = range(tab.top, min(tab.top + room, len(sheet.lines)))
        body = [self._row(sheet.lines[row], row, width) for row in shown]
        if not body:
            body = list(Text(sheet.empty, colours.QUIET).wrap(self.app.console, width))
        arrows = "↑" * (shown.start > 0 or tab.has_earlier_part)
        arrows += "↓" * (shown.stop < len(sheet.lines) or tab.more is not None)
        paging = Text(f"{arrows} {self.ui.say('term.next_page')}" * bool(arrows), colours.QUIET)
        return [
            spread(self._tab_names(), paging, width),
            *sheet.above,
            *body,
            *[Text()] * (room - len(body)),
            *(Text(line, colours.QUIET) for line in sheet.below),
        ]

    def _row(self, line: Text, row: int, width: int) -> Text:
        line.truncate(width, overflow="ellipsis", pad=True)
        if row == self.tab.cursor:
            line.stylize_before(f"on {colours.CHOSEN}" if self.ui.colour else "reverse")
        line.apply_meta({"row": row})
        return line

    def _tab_names(self) -> Text:
        return Text(" ").join(
            Text.assemble(
                f" {number} {self.ui.say(tab.LABEL)} ",
                style="bold reverse" if tab is self.tab else colours.QUIET,
                meta={"press": str(number)},
            )
            for number, tab in enumerate(self.tabs(), 1)
        )


class _Sheets(Widget):
    """It takes the rows that the screen's other parts leave."""

    def __init__(self, lines: Callable[[int, int], list[Text]]) -> None:
        super().__init__(id="sheets")
        self._lines = lines

    def render(self) -> Text:
        lines = self._lines(*self.size)
        for line in lines:
            line.truncate(self.size.width, overflow="ellipsis")
        return Text("\n", no_wrap=True).join(lines)
