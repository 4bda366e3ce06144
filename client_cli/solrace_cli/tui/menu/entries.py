"""The menu's fixed entries, and the questions that each asks before it leads anywhere."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Literal, TypeAlias, TypeVar
from urllib.parse import urlsplit

from solrace_cli.files.profile import Profile
from solrace_cli.files.records import source_of
from solrace_cli.tui.destinations import (
    Alone,
    Destination,
    Enter,
    FindRival,
    Host,
    Learn,
    ListClubs,
    MakeChallenge,
    OpenPlayerPages,
    OpenSchedule,
    Replay,
    SolvePuzzles,
    UseServer,
    destination_of,
)
from solrace_cli.tui.menu import activity
from solrace_cli.tui.settings.form import SettingsForm
from solrace_cli.tui.widgets.asking import Asker
from solrace_cli.tui.widgets.dialogs import Choice, Question
from solrace_cli.tui.widgets.paths import path_question, unquoted
from solrace_protocol.errors import Refusal
from solrace_protocol.lessons import TAUGHT_GAMES
from solrace_protocol.links import LOCAL_SERVER, RoomLink, is_loopback, parse_link, parse_server
from solrace_protocol.plan import Format
from solrace_protocol.rules.games import GAMES
from solrace_protocol.settings import parse_settings
from solrace_protocol.text import printable

Picked: TypeAlias = Destination | UseServer | Literal["language", "quit"]
Item: TypeAlias = Callable[[], Awaitable[Picked | None]] | Picked
_T = TypeVar("_T")

# The first entries are the ways to play, and a line beside each tells it from the others.
LINES = {
    "menu.bots": "term.bots_line",
    "menu.alone": "term.alone_line",
    "menu.friends": "term.room_line",
    "term.make_challenge": "term.challenge_line",
    "term.quick_race": "term.quick_line",
}


class Entries:
    def __init__(self, asker: Asker, profile: Profile, given_server: str | None) -> None:
        """`given_server` is the one on which rooms are made. Without it they are made here."""
        # Challenges and clubs are on this one. With none given, it is any that has answered.
        self.server = given_server
        self._asker, self._ui, self._profile = asker, asker.ui, profile
        self._given_server = given_server

    def items(self) -> dict[str, Item]:
        """By the catalogue entry of their label."""
        return {
            "menu.bots": Alone({}, bots=True),
            "menu.alone": self._alone,
            "menu.friends": self._friends,
            "term.make_challenge": partial(self._on_server, MakeChallenge),
            "term.quick_race": self._quick_race,
            "lesson.learn": partial(self._with_coach, "term.which_lesson", Learn),
            "puzzle.title": partial(self._with_coach, "term.which_puzzles", SolvePuzzles),
            "club.clubs": partial(self._on_server, ListClubs),
            "term.schedule": partial(self._on_server, OpenSchedule),
            "tournament.create": self._tournament,
            "menu.listed": self._listed,
            "menu.join": partial(self._enter, watch=False),
            "menu.watch": partial(self._enter, watch=True),
            "term.open_replay": self._replay,
            "term.look_back": partial(self._player_pages, account=False),
            "term.account": partial(self._player_pages, account=True),
            **({} if self._given_server else {"term.use_server": self._use_server}),
            "menu.language": "language",
            "menu.quit": "quit",
        }

    async def _alone(self) -> Picked | None:
        form = SettingsForm(self._ui, parse_settings({}), self._ui.say("form.play"), alone=True)
        settings = await self._asker.ask(form)
        return Alone(settings) if settings else None

    async def _with_coach(self, question: str, go: Callable[[str], Picked]) -> Picked | None:
        say = self._ui.say
        games = [(say(f"game.{game}"), game) for game in TAUGHT_GAMES]
        game = await self._asker.ask(Choice(say(question), games))
        return go(game) if game else None

    async def _friends(self) -> Picked | None:
        say = self._ui.say
        form = SettingsForm(self._ui, parse_settings({}), say("form.create"), alone=False)
        if not (settings := await self._asker.ask(form)):
            return None
        return await self._host(settings)

    async def _quick_race(self) -> Picked | None:
        if not (server := await self._lasting_server()):
            return None
        say = self._ui.say
        games = [(say(f"game.{game}"), game) for game in GAMES]
        game = await self._asker.ask(Choice(say("term.quick_about"), games))
        return FindRival(server, game) if game else None

    async def _on_server(self, go: Callable[[str], Picked]) -> Picked | None:
        server = await self._lasting_server()
        return go(server) if server else None

    async def _lasting_server(self) -> str | None:
        """Sealed deals and clubs need a server that stays up, so one is asked for if need be."""
        if self.server is None:
            self.server = await self._choose_server(self._ui.say("term.needs_server") + "\n")
        return self.server

    async def _use_server(self) -> Picked | None:
        server = await self._choose_server()
        return UseServer(server) if server else None

    async def _choose_server(self, why: str = "") -> str | None:
        say = self._ui.say
        server: str | None = ""
        if known := [(printable(url), url) for url in self._known_servers()]:
            options = [*known, (say("term.another_server"), "")]
            server = await self._asker.ask(Choice(why + say("term.where"), options))
        if server == "":
            return await self._asker.until_accepted(why + say("term.which_server"), _reachable)
        return server and await _reachable(server)

    def _known_servers(self) -> list[str]:
        """The one that is running here, and those elsewhere on which the profile has a player."""
        known = (key for key, players in self._profile.saved.players.items() if players)
        remote = (key for key in known if "://" in key and not is_loopback(urlsplit(key).hostname))
        return list(dict.fromkeys(filter(None, (self.server, *remote))))

    async def _tournament(self) -> Picked | None:
        """Its form opens in the room, where the server can say how a plan would go."""
        return await self._host({"tournament": {"format": Format.SWISS.value}})

    async def _host(self, settings: dict[str, Any]) -> Picked | None:
        if self._given_server:
            return Host(settings)
        say = self._ui.say
        options = [(say("menu.lan"), True), (say("menu.loopback"), False)]
        lan = await self._asker.ask(Choice(say("menu.who"), options))
        return None if lan is None else Host(settings, lan)

    async def _enter(self, *, watch: bool) -> Picked | None:
        parse = partial(parse_link, server=self.server or LOCAL_SERVER)
        link = await self._read("menu.link", parse)
        return destination_of(link, watch=watch) if link else None

    async def _replay(self) -> Picked | None:
        source = await self._read("term.which_replay", source_of, is_path=True)
        return Replay(source) if source else None

    async def _player_pages(self, *, account: bool) -> Picked | None:
        """Each server has its own players, and so has each kind of embedded one."""
        pages = partial(OpenPlayerPages, account=account)
        if self._given_server:
            return pages(self._given_server)
        say = self._ui.say
        known = [key for key, players in self._profile.saved.players.items() if players]
        places: dict[str, OpenPlayerPages | str] = {say("term.played_alone"): pages()}
        if any(key.startswith("hosted/") for key in known):
            places[say("term.hosted_here")] = pages(kind="hosted")
        places |= {printable(url): pages(url) for url in self._known_servers()}
        places[say("term.another_server")] = "another"
        place = await self._asker.ask(Choice(say("term.where"), list(places.items())))
        if not isinstance(place, str):
            return place
        server = await self._read("term.which_server", parse_server)
        return pages(server) if server else None

    async def _read(
        self, question: str, parse: Callable[[str], _T], *, is_path: bool = False
    ) -> _T | None:
        ui, typed, error_text = self._ui, "", ""
        while answer := await self._asker.ask(
            path_question(ui, question, typed, error_text)
            if is_path
            else Question(ui.say(question), typed, error_text)
        ):
            try:
                return parse(unquoted(answer))
            except Refusal as refusal:
                typed, error_text = answer, ui.explain(refusal)
        return None

    async def _listed(self) -> Picked | None:
        say = self._ui.say
        if not (server := await self._lasting_server()):
            return None
        if not (rooms := await activity.fetch_rooms(server)):
            await self._asker.tell(say("menu.none_listed"))
            return None
        options = [
            (
                " · ".join([*activity.describe_room(self._ui, room), say(f"phase.{room.phase}")]),
                room.room,
            )
            for room in rooms
        ]
        code = await self._asker.ask(Choice(say("menu.listed"), options))
        return Enter(RoomLink(server, code)) if code else None


async def _reachable(address: str) -> str:
    """A wrong address is reported, and not adopted."""
    server = parse_server(unquoted(address))
    await activity.fetch_rooms(server)
    return server
