"""The first screen of `solrace play`."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Literal, TypeAlias

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.worker import Worker

from solrace_cli.tui import look as colours
from solrace_cli.tui.dialogs import Choice, Options, Question
from solrace_cli.tui.look import Look
from solrace_cli.tui.plan import Alone, Enter, Host, Outing
from solrace_cli.tui.settings_form import SettingsForm
from solrace_protocol.errors import Refusal, printable
from solrace_protocol.links import LOCAL_SERVER, RoomLink
from solrace_protocol.messages.to_client import Listing
from solrace_protocol.rules.cards import Card
from solrace_protocol.settings import parse_settings

Picked: TypeAlias = Outing | Literal["language", "quit"]

_EMBLEM: tuple[Card, ...] = ("AS", "AH", "AC", "AD")


class MenuScreen(Screen[Picked]):
    def __init__(
        self,
        look: Look,
        server: str | None,
        list_rooms: Callable[[], Awaitable[list[Listing] | None]],
        complaint: str = "",
    ) -> None:
        super().__init__()
        self._look, self._server, self._complaint = look, server, complaint
        self._list_rooms = list_rooms
        self._picking: Worker[None] | None = None
        self._items: dict[str, Callable[[], Awaitable[Picked | None]] | Picked] = {
            "bots": Alone({}, bots=True),
            "alone": self._alone,
            "friends": self._friends,
            **({"listed": self._listed} if server else {}),
            "join": partial(self._enter, watch=False),
            "watch": partial(self._enter, watch=True),
            "language": "language",
            "quit": "quit",
        }

    def compose(self) -> ComposeResult:
        look = self._look
        aces = [
            Text(f" {look.face(card)} ", f"bold {look.ink(card)} on {colours.PAPER}")
            for card in _EMBLEM
        ]
        with Vertical(classes="window"):
            yield Static(Text(" ").join([*aces, Text(" solrace", "bold")]))
            yield Static(look.say("menu.tagline"), classes="tagline")
            yield Options(*(look.say(f"menu.{item}") for item in self._items))
            yield Static(self._complaint, classes="complaint", markup=False)

    def on_screen_suspend(self) -> None:
        self.add_class("covered")  # or it would show around a dialog

    def on_screen_resume(self) -> None:
        self.remove_class("covered")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self._picking is None or self._picking.is_finished:  # not on a second Enter
            item = list(self._items.values())[event.option_index]
            self._picking = self.run_worker(self._pick(item))

    async def _pick(self, item: Callable[[], Awaitable[Picked | None]] | Picked) -> None:
        try:
            picked = await item() if callable(item) else item
        except Refusal as refusal:
            self._complain(refusal.explain(self._look.words.language))
            return
        if picked is not None and self.is_active:
            self.dismiss(picked)

    def _complain(self, text: str) -> None:
        self.query_one(".complaint", Static).update(text)

    async def _alone(self) -> Picked | None:
        form = SettingsForm(self._look, parse_settings({}), self._look.say("form.play"), alone=True)
        settings = await self.app.push_screen_wait(form)
        return Alone(settings) if settings else None

    async def _friends(self) -> Picked | None:
        say = self._look.say
        form = SettingsForm(self._look, parse_settings({}), say("form.create"), alone=False)
        if not (settings := await self.app.push_screen_wait(form)):
            return None
        if self._server:
            return Host(settings)
        options = [(say("menu.lan"), True), (say("menu.loopback"), False)]
        lan = await self.app.push_screen_wait(Choice(say("menu.who"), options))
        return None if lan is None else Host(settings, lan)

    async def _enter(self, *, watch: bool) -> Picked | None:
        text: str | None = ""
        complaint = ""
        while text := await self.app.push_screen_wait(
            Question(self._look.say("menu.link"), text or "", complaint)
        ):
            try:
                return Enter(RoomLink.parse(text, self._server or LOCAL_SERVER), watch)
            except Refusal as refusal:
                complaint = refusal.explain(self._look.words.language)
        return None

    async def _listed(self) -> Picked | None:
        say, rooms = self._look.say, await self._list_rooms()
        if not rooms or not self._server:
            self._complain("" if rooms is None else say("menu.none_listed"))
            return None
        options = [(self._describe(room), room.room) for room in rooms]
        code = await self.app.push_screen_wait(Choice(say("menu.listed"), options))
        return Enter(RoomLink(self._server, code)) if code else None

    def _describe(self, room: Listing) -> str:
        say = self._look.say
        parts = (
            printable(room.host_name),
            say("listing.game", game=printable(room.settings.game)),
            say("listing.players", count=room.players),
            say(f"phase.{room.phase}"),
        )
        return " · ".join(parts)
