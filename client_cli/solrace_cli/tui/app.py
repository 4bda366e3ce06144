"""The Textual application: it sets the style, routes keys, and returns to the menu."""

import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.widgets import Static

from solrace_cli.files.profile import Profile
from solrace_cli.tui.destinations import Invocation, Menu, UseServer
from solrace_cli.tui.menu.screen import MenuMemory, MenuScreen
from solrace_cli.tui.navigator import Navigator
from solrace_cli.tui.room.screen import RoomScreen
from solrace_cli.tui.widgets.ascii import AsciiOnly
from solrace_cli.tui.widgets.keyed_screen import KeyedScreen
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording.language import next_language, system_language
from solrace_protocol.errors import SolraceError
from solrace_protocol.locales import catalogue


class Solrace(App[SolraceError | None]):
    """Returns what went wrong, if anything, for the command to print."""

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False  # dragging moves cards
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(self, invocation: Invocation) -> None:
        colour = not os.environ.get("NO_COLOR")
        if colour:
            os.environ.pop("NO_COLOR", None)  # set but empty means unset, though not to Textual
        unicode = not invocation.ascii and "utf" in getattr(sys.__stdout__, "encoding", "").lower()
        self._ascii: list[LineFilter] = [] if unicode else [AsciiOnly()]
        super().__init__(ansi_color=not colour)
        self.theme = "textual-dark" if colour else "ansi-dark"
        self.title = "solrace"
        self._invocation = invocation
        self._profile = Profile(invocation.data)
        saved = self._profile.saved
        language = invocation.language or saved.language or system_language()
        self.ui = UiStyle(catalogue(language), colour, saved.four_colours, unicode)
        self._navigator = Navigator(self, self.ui, self._profile, invocation)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii]

    def compose(self) -> ComposeResult:
        yield Static(self.ui.say("term.loading"), id="loading")

    def on_mount(self) -> None:
        self.run_worker(self._open_destination())

    async def on_event(self, event: events.Event) -> None:
        """Hand keys to a `KeyedScreen` one at a time.

        In its own queue, keys typed ahead would reach it before the dialog that an earlier key
        opens.
        """
        if (
            isinstance(event, events.Key)
            and not (event.is_forwarded or event.key.startswith("ctrl+"))
            and isinstance(self.screen, KeyedScreen)
        ):
            await self.screen.take_key(event)
        else:
            await super().on_event(event)

    async def action_quit(self) -> None:
        rooms = [screen for screen in self.screen_stack if isinstance(screen, RoomScreen)]
        if rooms and self.screen is rooms[0]:
            rooms[0].press("q")
        elif rooms:
            self.screen.dismiss(None)
        else:
            self.exit()

    async def _open_destination(self) -> None:
        try:
            if isinstance(self._invocation.destination, Menu):
                await self._offer_menu()
            else:
                await self._navigator.go(self._invocation.destination)
        except SolraceError as error:
            self.exit(error)
        else:
            self.exit(message=self._navigator.exit_message)
        finally:
            self._profile.release()

    async def _offer_menu(self) -> None:
        memory = MenuMemory()
        while True:
            identities = self._navigator.identities
            menu = MenuScreen(self.ui, self._invocation, self._profile, identities, memory)
            picked, memory.error_text = await self.push_screen_wait(menu), ""
            if picked == "quit":
                return
            try:
                if picked == "language":
                    self._switch_language()
                elif isinstance(picked, UseServer):
                    self._invocation = replace(self._invocation, server=picked.server)
                    self._navigator.invocation, memory.entry = self._invocation, 0
                else:
                    await self._navigator.go(picked)
            except SolraceError as error:
                memory.error_text = self.ui.explain(error)

    def _switch_language(self) -> None:
        self.ui.words = next_language(self.ui.words)
        with self._profile.editing() as saved:
            saved.language = self.ui.words.language
