"""The first screen of `solrace play`."""

import asyncio
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option
from textual.worker import Worker

from solrace_cli.files.profile import Profile, PutDown
from solrace_cli.tui.destinations import (
    Invocation,
    TargetServer,
)
from solrace_cli.tui.entry.identities import Identities
from solrace_cli.tui.menu import activity
from solrace_cli.tui.menu.entries import LINES, Entries, Item, Picked
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.asking import Asker
from solrace_cli.tui.widgets.dialogs import Options
from solrace_cli.tui.widgets.keys import key_of
from solrace_cli.tui.widgets.layout import key_hint
from solrace_cli.tui.widgets.style import UiStyle
from solrace_protocol.errors import Refusal
from solrace_protocol.messages.clubs import OwnClub
from solrace_protocol.messages.to_client import Listing, Phase
from solrace_protocol.rules.cards import Card

_LOGO: tuple[Card, ...] = ("AS", "AH", "AC", "AD")
_LIVE_RACES = 4  # the rest are among the listed rooms
_POLL_SECONDS = 5
_LABEL_WIDTH = 26  # app.tcss starts the second list in the same column as the entries' lines


@dataclass
class MenuMemory:
    """What outlasts one showing of the menu."""

    server: str | None = None  # the one that last answered
    entry: int = 0  # where the cursor was in the first list
    error_text: str = ""  # why the last destination could not be opened


class MenuScreen(Screen[Picked]):
    BINDINGS: ClassVar[list[BindingType]] = [("left", "turn('always')"), ("right", "turn('now')")]

    def __init__(
        self,
        ui: UiStyle,
        invocation: Invocation,
        profile: Profile,
        identities: Identities,
        memory: MenuMemory,
    ) -> None:
        super().__init__()
        self._ui, self._invocation, self._profile = ui, invocation, profile
        self._identities, self._memory = identities, memory
        self._asker = Asker(ui, lambda dialog: self.app.push_screen_wait(dialog))
        self._entries = Entries(self._asker, profile, invocation.server)
        self._entries.server = invocation.server or memory.server
        self._live: list[Listing] = []
        self._home = activity.NOTHING
        self._clubs: list[OwnClub] = []
        self._viewer: str | None = None
        self._trouble = ""  # why the second list may be out of date
        self._now: dict[str, activity.Entry] = {}
        self._picking: Worker[None] | None = None

    def compose(self) -> ComposeResult:
        ui = self._ui
        aces = [
            Text(f" {ui.face(card)} ", f"bold {ui.ink(card)} on {colours.PAPER}") for card in _LOGO
        ]
        with Vertical(classes="window"):
            yield Static(Text(" ").join([*aces, Text(" solrace", "bold")]))
            yield Static(ui.say("menu.tagline"), classes="tagline")
            with Vertical(id="lists"):
                yield Options(id="always")
                yield Options(id="now")
            yield Static(classes="footer")
            yield Static(classes="error", markup=False)

    def on_mount(self) -> None:
        entries = self.query_one("#always", Options)
        entries.set_options(Option(self._line(key), key) for key in self._entries.items())
        entries.highlighted = self._memory.entry
        self._fill()
        self._show_error(self._memory.error_text)
        self.run_worker(self._poll())

    def on_screen_suspend(self) -> None:
        self.add_class("covered")  # the menu is hidden, or it would show around a dialog

    def on_screen_resume(self) -> None:
        self.remove_class("covered")
        if self.focused is None:  # Hiding the lists has taken the focus from them.
            self.action_turn("always")

    def _line(self, key: str) -> Text:
        label = self._ui.say(key)
        if key not in LINES:
            return Text(label)
        return Text.assemble(
            f"{label:{_LABEL_WIDTH}}", (self._ui.say(LINES[key]), f"{colours.FELT_INK} not bold")
        )

    def _fill(self) -> None:
        say = self._ui.say
        sections = activity.sections(
            self._ui,
            self._entries.server or "",
            self._viewer,
            self._home,
            self._games_here(),
            self._live,
            self._clubs,
        )
        options, self._now = [], {}
        for heading, entries in sections.items():
            options.append(Option(Text(say(heading), colours.ACCENT), disabled=True))
            for entry in entries:
                self._now[id := f"{heading} {entry.id}"] = entry
                lines = Text.assemble(f" {entry.title}\n", (f"   {entry.detail}", colours.FELT_INK))
                options.append(Option(lines, id))
        if not self._entries.server:
            about = Text("\n" * bool(options) + say("term.no_server"), colours.QUIET)
            options += [Option(line, disabled=True) for line in about.split()]
        self._refill(options)
        footer = Text(self._trouble, colours.BAD) if self._trouble else self._hints()
        self.query_one(".footer", Static).update(footer)
        if not self._now:
            self.action_turn("always")

    def _hints(self) -> Text:
        arrows = "↑ ↓ ← →" if self._now else "↑ ↓"
        keys = {arrows: "term.choose", "Enter": "term.open", "?": "do.help", "q": "do.quit"}
        return Text("  ").join(key_hint(key, self._ui.say(label)) for key, label in keys.items())

    def _refill(self, options: list[Option]) -> None:
        menu = self.query_one("#now", Options)
        chosen = menu.highlighted_option
        menu.set_options(options)
        ids = [option.id for option in options]
        if chosen and chosen.id in ids:
            menu.highlighted = ids.index(chosen.id)
        else:
            menu.action_first()

    def action_turn(self, to: str) -> None:
        if to == "always" or self._now:
            self.set_focus(self.query_one(f"#{to}", Options))

    def on_key(self, event: events.Key) -> None:
        if key_of(event) == "q":
            self._start("quit")
        elif key_of(event) == "?":
            self._start(self._help)

    async def _help(self) -> None:
        await self._asker.tell(self._ui.say("term.menu_help_title"), self._ui.say("term.menu_help"))

    def _games_here(self) -> list[PutDown]:
        """With --name, only that player's."""
        games, name = self._profile.saved.put_down, self._invocation.name
        if name is None:
            return games
        chosen = (self._profile.called(game.folder, name) for game in games)
        ids = {player.id for player in chosen if player}
        return [game for game in games if game.player in ids]

    async def _poll(self) -> None:
        while True:
            if self.is_current and (server := self._entries.server or self._invocation.nearby):
                await self._look_at(server)
            await asyncio.sleep(_POLL_SECONDS)

    async def _look_at(self, server: str) -> None:
        before = self._shown()
        self._trouble, has_answered = "", False
        try:
            rooms = await activity.fetch_rooms(server)
            racing = {room.room: room for room in rooms if room.phase is Phase.RACING}
            self._entries.server, self._live = server, list(racing.values())[:_LIVE_RACES]
            has_answered = True
            viewer = self._identities.kept(TargetServer(server, server))
            self._viewer = viewer.id if viewer else None
            self._home = await activity.fetch_home(server, viewer.token if viewer else None)
            self._clubs = await activity.fetch_clubs(server, viewer.token) if viewer else []
        except Refusal as refusal:
            # Nobody asked for the nearby server, so its absence is no error.
            if has_answered or self._invocation.server or server != self._invocation.nearby:
                self._trouble = self._ui.explain(refusal)
            elif self._entries.server == server:
                self._entries.server = None
                self._live, self._home, self._clubs = [], activity.NOTHING, []
        if before != self._shown():
            self._fill()

    def _shown(self) -> object:
        return self._entries.server, self._live, self._home, self._clubs, self._trouble

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        key = event.option_id or ""
        if (
            item := self._now[key].destination
            if key in self._now
            else self._entries.items().get(key)
        ):
            self._start(item)

    def _start(self, item: Item) -> None:
        """A second Enter must not open an item twice."""
        if self._picking is None or self._picking.is_finished:
            self._picking = self.run_worker(self._pick(item))

    async def _pick(self, item: Item) -> None:
        try:
            picked = await item() if callable(item) else item
        except Refusal as refusal:
            self._show_error(self._ui.explain(refusal))
            return
        if picked is not None and self.is_active:
            self._memory.server = self._entries.server
            self._memory.entry = self.query_one("#always", Options).highlighted or 0
            self.dismiss(picked)

    def _show_error(self, text: str) -> None:
        self.query_one(".error", Static).update(text)
        self.query_one(".error").display = bool(text)
