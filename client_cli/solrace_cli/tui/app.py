"""The terminal client's way from a plan to a room: a server, a name, a seat."""

import os
import shlex
import sys
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from typing import ClassVar, NamedTuple, TypeVar
from urllib.parse import urlsplit

from rich.text import Text
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter

from solrace_cli.client import Client, Lobby
from solrace_cli.profile import Profile
from solrace_cli.tui.dialogs import Choice, Question
from solrace_cli.tui.look import AsciiOnly, Look
from solrace_cli.tui.menu import MenuScreen
from solrace_cli.tui.plan import Alone, Enter, Host, Menu, Outing, Plan
from solrace_cli.tui.room import RoomScreen
from solrace_cli.words import command_name, explain, system_language
from solrace_protocol.errors import Code, Refusal, SolraceError
from solrace_protocol.links import RoomLink, is_loopback
from solrace_protocol.locales import LANGUAGES, catalogue
from solrace_protocol.messages.to_client import Listing
from solrace_protocol.settings import Strength

_T = TypeVar("_T")


class _Venue(NamedTuple):
    url: str
    key: str  # under which its identities are kept
    embedded: bool


class Solrace(App[SolraceError | None]):
    """Returns what went wrong, if anything, for the command to print."""

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False  # dragging moves cards
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(self, plan: Plan) -> None:
        colour = not os.environ.get("NO_COLOR")
        if colour:
            os.environ.pop("NO_COLOR", None)  # set but empty means unset, though not to Textual
        unicode = not plan.ascii and "utf" in getattr(sys.__stdout__, "encoding", "").lower()
        self._ascii: list[LineFilter] = [] if unicode else [AsciiOnly()]
        super().__init__(ansi_color=not colour)
        self.theme = "textual-dark" if colour else "ansi-dark"
        self.title = "solrace"
        self._plan = plan
        self._profile = Profile(plan.data)
        saved = self._profile.saved
        language = plan.language or saved.language or system_language()
        self._look = Look(catalogue(language), colour, saved.four_colours)
        self._name_in_use = plan.name
        self._farewell: Text | None = None

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii]

    def on_mount(self) -> None:
        self.run_worker(self._follow_plan())

    async def on_event(self, event: events.Event) -> None:
        """A room takes its keys here: queued on its screen, they would outrun its dialogs."""
        if (
            isinstance(event, events.Key)
            and not (event.is_forwarded or event.key.startswith("ctrl+"))
            and isinstance(self.screen, RoomScreen)
        ):
            await self.screen.take_key(event)
        else:
            await super().on_event(event)

    async def action_quit(self) -> None:
        rooms = [screen for screen in self.screen_stack if isinstance(screen, RoomScreen)]
        if rooms and self.screen is rooms[0]:
            rooms[0].action_press("q")
        elif rooms:
            self.screen.dismiss(None)
        else:
            self.exit()

    async def _follow_plan(self) -> None:
        try:
            if isinstance(self._plan.goal, Menu):
                await self._offer_menu()
            else:
                await self._go(self._plan.goal)
        except SolraceError as error:
            self.exit(error)
        else:
            self.exit(message=self._farewell)
        finally:
            self._profile.release()

    async def _offer_menu(self) -> None:
        complaint = ""
        while True:
            menu = MenuScreen(self._look, self._plan.server, self._list_rooms, complaint)
            picked, complaint = await self.push_screen_wait(menu), ""
            if picked == "quit":
                return
            try:
                if picked == "language":
                    self._switch_language()
                else:
                    await self._go(picked)
            except SolraceError as error:
                complaint = explain(self._look.words, error)

    def _switch_language(self) -> None:
        language = LANGUAGES[(LANGUAGES.index(self._look.words.language) + 1) % len(LANGUAGES)]
        self._look.words = catalogue(language)
        with self._profile.editing() as saved:
            saved.language = language

    async def _go(self, goal: Outing) -> None:
        async with AsyncExitStack() as stack:
            venue = await self._venue(goal, stack)
            if isinstance(goal, Host) and (unclosed := self._profile.saved.hosting.get(venue.key)):
                say = self._look.say
                options = [(say("ask.reopen_yes"), True), (say("ask.reopen_no"), False)]
                if await self.push_screen_wait(Choice(say("ask.reopen", code=unclosed), options)):
                    self._name_in_use = self._name_in_use or self._profile.last_name(venue.key)
                    goal = Enter(RoomLink(venue.url, unclosed))

            async def enter(name: str, token: str | None) -> tuple[Client, str | None]:
                client = await stack.enter_async_context(
                    await _client(goal, venue.url, name, token)
                )
                # Our own machine goes by several addresses, and each should bring the seat back.
                if is_loopback(urlsplit(venue.url).hostname):
                    for address in (venue.url, RoomLink.parse(client.invitation).server):
                        self._profile.remember(address, name, client.token)
                return client, client.token

            alone = isinstance(goal, Alone)
            if client := await self._as_someone(venue.key, enter, ask=not alone):
                for strength in Strength if isinstance(goal, Alone) and goal.bots else ():
                    client.send("add_bot", strength=strength)
                await self._stay(client, venue, alone=alone)

    async def _venue(self, goal: Outing, stack: AsyncExitStack) -> _Venue:
        if server := (goal.link.server if isinstance(goal, Enter) else self._plan.server):
            return _Venue(server, server, embedded=False)
        from solrace_cli.serving import embed

        if isinstance(goal, Host):
            url, key = await embed(stack, self._plan.data, "hosted", lan=goal.lan, port=goal.port)
        else:
            url, key = await embed(stack, self._plan.data, "alone", lan=False, port=0)
        return _Venue(url, key, embedded=True)

    async def _stay(self, client: Client, venue: _Venue, *, alone: bool) -> None:
        if alone:
            client.send("start")
        elif venue.embedded:
            with self._profile.editing() as saved:
                saved.hosting[venue.key] = client.room.room
        room = RoomScreen(client, self._look, self._profile, serves=venue.embedded, alone=alone)
        has_seat = await self.push_screen_wait(room)
        if venue.embedded:
            with self._profile.editing() as saved:
                saved.hosting.pop(venue.key, None)
        if client.closed and client.trouble:
            raise client.trouble
        if has_seat:
            words = [command_name(), "join", client.invitation, "--name", self._name_in_use or ""]
            self._farewell = Text(self._look.say("print.come_back", command=shlex.join(words)))

    async def _list_rooms(self) -> list[Listing] | None:
        server = self._plan.server
        assert server is not None

        async def fetch(name: str, token: str | None) -> tuple[list[Listing], str | None]:
            lobby = Lobby(server, name=name, token=token)
            return await lobby.rooms(), lobby.token

        return await self._as_someone(server, fetch, ask=True)

    async def _as_someone(
        self,
        server: str,
        attempt: Callable[[str, str | None], Awaitable[tuple[_T, str | None]]],
        *,
        ask: bool,
    ) -> _T | None:
        """Try names, each with its token, until the server takes one or the person gives up."""
        profile = self._profile
        name, typed = self._name_in_use or self._if_free(profile.saved.name), False
        if name is None and not ask:
            name = self._look.say("menu.nameless")
        elif name is None:
            name, typed = await self._ask_name(self._if_free(profile.last_name(server))), True
        while name is not None:
            try:
                outcome, token = await attempt(name, profile.token(server, name))
            except Refusal as refusal:
                if refusal.code not in (Code.BAD_NAME, Code.NAME_TAKEN):
                    raise
                name, typed = await self._ask_name(name, explain(self._look.words, refusal)), True
                continue
            profile.remember(server, name, token)
            if ask:
                self._name_in_use = name
                profile.claim(name)
            if typed and profile.saved.name is None:
                with profile.editing() as saved:
                    saved.name = saved.name or name
            return outcome
        return None

    def _if_free(self, name: str | None) -> str | None:
        """While another terminal uses a name, this one most likely belongs to someone else."""
        return name if name and self._profile.claim(name) else None

    async def _ask_name(self, name: str | None, complaint: str = "") -> str | None:
        return await self.push_screen_wait(
            Question(self._look.say("menu.name"), name or "", complaint)
        )


async def _client(goal: Outing, server: str, name: str, token: str | None) -> Client:
    if isinstance(goal, Enter):
        return Client(str(goal.link), name=name, token=token, watch=goal.watch)
    lobby = Lobby(server, name=name, token=token)
    hurry = {"countdown": 3 if goal.bots else 0} if isinstance(goal, Alone) else {}
    link = await lobby.create(**goal.settings | hurry)
    return Client(link, token=lobby.token)
