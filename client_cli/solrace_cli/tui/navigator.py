"""Opens a destination's screen, after finding or starting its server and entering its room."""

from contextlib import AsyncExitStack
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import App
from textual.widgets import Static

from solrace_cli.client.api import SignedInApi
from solrace_cli.files.fetching import fetch, in_thread
from solrace_cli.files.profile import Profile
from solrace_cli.files.records import Source
from solrace_cli.tui.account.menu import AccountMenu
from solrace_cli.tui.challenge.making import make_challenge
from solrace_cli.tui.challenge.screen import ChallengeScreen, fetch_challenge
from solrace_cli.tui.club.entry import ClubEntry
from solrace_cli.tui.club.lists import ClubLists
from solrace_cli.tui.club.screen import ClubScreen
from solrace_cli.tui.club.session import ClubSession
from solrace_cli.tui.coach.lesson import LessonScreen
from solrace_cli.tui.coach.offer import note_offered, offer_lesson
from solrace_cli.tui.coach.puzzles import PuzzleScreen
from solrace_cli.tui.destinations import (
    Alone,
    ClubDestination,
    Destination,
    Enter,
    FindRival,
    Host,
    Invocation,
    Learn,
    ListClubs,
    MakeChallenge,
    OpenChallenge,
    OpenClub,
    OpenFinalTable,
    OpenPlayerPages,
    RaceGhosts,
    Replay,
    Resume,
    RoomDestination,
    SealedDestination,
    SolvePuzzles,
    TargetServer,
)
from solrace_cli.tui.entry.identities import Identities
from solrace_cli.tui.entry.passwords import ServerPassword
from solrace_cli.tui.entry.put_down import keep_listed, unlist
from solrace_cli.tui.entry.room_entry import RoomEntry
from solrace_cli.tui.entry.session import ServerSession
from solrace_cli.tui.lobby.bots import FIRST_RIVALS
from solrace_cli.tui.people.reporting import SendReport
from solrace_cli.tui.player.pages import PlayerPages
from solrace_cli.tui.replay.playback import Playback
from solrace_cli.tui.replay.screen import ReplayScreen
from solrace_cli.tui.room.returning import how_to_return
from solrace_cli.tui.room.screen import RoomScreen
from solrace_cli.tui.tournament.final import FinalScreen
from solrace_cli.tui.widgets.asking import Asker
from solrace_cli.tui.widgets.dialogs import Choice
from solrace_cli.tui.widgets.style import UiStyle
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import RaceLink, RoomLink
from solrace_protocol.messages.challenges import AskQuickRace, QuickRace
from solrace_protocol.messages.tables import FinalTable
from solrace_protocol.messages.to_client import Pong
from solrace_protocol.settings import parse_settings


class Navigator:
    def __init__(
        self, app: App[Any], ui: UiStyle, profile: Profile, invocation: Invocation
    ) -> None:
        self.exit_message: Text | None = None
        self._app, self._ui, self._profile, self.invocation = app, ui, profile, invocation
        self._asker = Asker(ui, app.push_screen_wait)
        self.identities = Identities(self._asker, profile, invocation.name)

    async def go(self, destination: Destination | None) -> None:
        """Open destinations for as long as each leads to another.

        An embedded server lasts through them all.
        """
        target = None
        async with AsyncExitStack() as stack:
            while destination:
                if isinstance(destination, Replay):
                    destination = await self._open_replay(destination.source)
                    continue
                if isinstance(destination, OpenFinalTable):
                    table = await fetch(destination.link.file, FinalTable)
                    server = self._api_at(destination.link.server)
                    destination = await self._app.push_screen_wait(
                        FinalScreen(self._ui, destination.link, table, server)
                    )
                    continue
                if isinstance(destination, Learn):
                    note_offered(self._profile, destination.game)
                    await self._app.push_screen_wait(LessonScreen(self._ui, destination.game))
                    return
                await self._offer_lesson(destination)
                if isinstance(destination, ClubDestination):
                    await self._open_clubs(destination)
                    return
                if isinstance(destination, SealedDestination):
                    destination = await self._open_sealed(destination)
                    continue
                if not (
                    target
                    and isinstance(destination, RaceGhosts)
                    and destination.link.server == target.url
                ):
                    target = await self._server_for(destination, stack)
                if isinstance(destination, OpenPlayerPages):
                    destination = await self._open_pages(destination, target)
                elif isinstance(destination, SolvePuzzles):
                    await self._open_puzzles(destination.game, target)
                    return
                elif isinstance(destination, Resume):
                    destination = await self._resume(destination, target)
                else:
                    destination = await self._open_room(
                        await self._reopened(destination, target), target
                    )

    async def _offer_lesson(self, wanted: Destination) -> None:
        """These games start at once, with no lobby to offer it in."""
        if isinstance(wanted, Alone):
            await offer_lesson(self._asker, self._profile, parse_settings(wanted.settings).game)
        elif isinstance(wanted, FindRival):
            await offer_lesson(self._asker, self._profile, wanted.game)

    async def _open_replay(self, source: Source) -> Destination | None:
        """A file names no server, so there is nobody to report it to, and the coach is local."""
        playback = await in_thread(Playback.load, source)
        report, server = None, None
        if isinstance(source, RaceLink):
            report, server = self._reporter_at(source.server), self._api_at(source.server)
        replay = ReplayScreen(self._ui, playback, report=report, server=server)
        return await self._app.push_screen_wait(replay)

    async def _open_puzzles(self, game: str, target: TargetServer) -> None:
        if api := await self.identities.api(target):
            await self._app.push_screen_wait(PuzzleScreen(self._ui, api, game))

    async def _open_pages(
        self, wanted: OpenPlayerPages, target: TargetServer
    ) -> Destination | None:
        account = AccountMenu(self._asker, self._profile, self.identities, target)
        if wanted.account:
            return await account.browse()
        pages = PlayerPages(self._asker, self.identities, target)
        return await (pages.open(wanted.page) if wanted.page else pages.browse(account.browse))

    async def _open_sealed(self, wanted: SealedDestination) -> Destination | None:
        session = ServerSession(self.identities, wanted.server)
        if isinstance(wanted, MakeChallenge):
            link = await make_challenge(self._asker, session, self._password(session.target))
            return OpenChallenge(link) if link else None
        if isinstance(wanted, FindRival):
            return (
                await self._find_rival(session, wanted.game) if await session.as_player() else None
            )
        await session.as_viewer()
        page = await fetch_challenge(session, wanted.link)
        screen = ChallengeScreen(self._ui, session, page, self._reporter_at(wanted.server))
        return await self._app.push_screen_wait(screen)

    async def _open_clubs(self, wanted: ClubDestination) -> None:
        """What is chosen there opens above it, so that the person comes back to it."""
        if isinstance(wanted, OpenClub):
            await self._open_club(wanted)
            return
        session = ServerSession(self.identities, wanted.server)
        lists = ClubLists(self._asker, session, self._password(session.target), self.go)
        await (lists.browse_clubs() if isinstance(wanted, ListClubs) else lists.browse_schedule())

    async def _open_club(self, wanted: OpenClub) -> None:
        link = wanted.link
        beneath = (each.club for each in self._app.screen_stack if isinstance(each, ClubScreen))
        if any((club.server, club.id) == (link.server, link.club) for club in beneath):
            return  # One of its events has led back to it.
        club = ClubSession(ServerSession(self.identities, link.server), link.club, self.go)
        if await ClubEntry(self._asker, self.identities, club).enter(link):
            await club.reload()
            if (link.season or 0) > club.page.season.season:
                raise Refusal(Code.NOT_FOUND, "no_such_season")
            await self._app.push_screen_wait(
                ClubScreen(
                    self._ui, club, wanted, self.identities, self._password(club.session.target)
                )
            )

    async def _find_rival(self, session: ServerSession, game: str) -> Enter:
        backdrop = self._app.screen_stack[0].query_one("#loading", Static)
        backdrop.update(self._ui.say("term.looking_for_rival"))
        try:
            race = await session.api.call("POST", "/api/quick", QuickRace, AskQuickRace(game))
        finally:
            backdrop.update(self._ui.say("term.loading"))
        return Enter(RoomLink(session.api.server, race.room))

    async def _resume(self, game: Resume, target: TargetServer) -> Destination | None:
        for player in self._profile.players(target.key):
            if player.id == game.player:
                self.identities.use(target, player)
        try:
            return await self._open_room(Enter(RoomLink(target.url, game.room)), target, alone=True)
        except Refusal as refusal:
            if refusal.reason != "no_such_room":
                raise
            unlist(self._profile, target.key, game.room)
            raise Refusal(refusal.code, "game_expired") from None

    def _password(self, target: TargetServer) -> ServerPassword:
        return ServerPassword(self._asker, self._profile, target, self.invocation.password)

    def _api_at(self, server: str) -> SignedInApi:
        return partial(self.identities.api, TargetServer(server, server))

    def _reporter_at(self, server: str) -> SendReport:
        return PlayerPages(self._asker, self.identities, TargetServer(server, server)).send_report

    async def _server_for(
        self,
        destination: RoomDestination | OpenPlayerPages | Resume | SolvePuzzles,
        stack: AsyncExitStack,
    ) -> TargetServer:
        if isinstance(destination, Enter | RaceGhosts):
            return TargetServer(destination.link.server, destination.link.server)
        server, folder = self.invocation.server, ""
        if isinstance(destination, Resume) and destination.embedded:
            server, folder = None, destination.server
        elif isinstance(destination, OpenPlayerPages | Resume):
            server = destination.server
        if server:
            return TargetServer(server, server)
        from solrace_cli.embedded.server import embed

        if isinstance(destination, Host):
            kind, lan, port = "hosted", destination.lan, destination.port
        else:
            kind, lan, port = (
                destination.kind if isinstance(destination, OpenPlayerPages) else "alone",
                False,
                0,
            )
        url, key = await embed(stack, self.invocation.data, kind, lan=lan, port=port, only=folder)
        return TargetServer(url, key, embedded=True, private=not isinstance(destination, Host))

    async def _reopened(
        self, destination: RoomDestination, target: TargetServer
    ) -> RoomDestination:
        """A host whose terminal died is offered their room again."""
        if isinstance(destination, Host) and (
            unclosed := self._profile.saved.hosting.get(target.key)
        ):
            say = self._ui.say
            options = [(say("ask.reopen_yes"), True), (say("ask.reopen_no"), False)]
            if await self._app.push_screen_wait(Choice(say("ask.reopen", code=unclosed), options)):
                if not self.invocation.name and (host := self._profile.latest(target.key)):
                    self.identities.use(target, host)
                return Enter(RoomLink(target.url, unclosed), watch=True, reopening=True)
        return destination

    async def _open_room(
        self, destination: RoomDestination, target: TargetServer, *, alone: bool = False
    ) -> Destination | None:
        alone = alone or isinstance(destination, Alone) or target.private
        async with AsyncExitStack() as stack:
            entry = RoomEntry(
                self._app, self._ui, self._profile, target, stack, self._password(target)
            )
            if not (client := await entry.enter(destination, self.identities, alone=alone)):
                return None
            if isinstance(destination, Alone) and destination.bots:
                for strength in FIRST_RIVALS:
                    client.send("add_bot", strength=strength)
            if alone and not isinstance(destination, Enter):
                client.send("start")
            alone = alone or client.room.attempt is not None
            room = RoomScreen(client, self._ui, self._profile, target, alone=alone)
            if entry.no_seat:
                room.call_later(room.show_refusal, entry.no_seat)
            if isinstance(destination, Host) and client.room.tournament:
                # The key works only after `access`, which arrives before this answer.
                await client.request("ping", Pong)
                room.call_later(room.press, "o")
            return await self._show_room(room, target)

    async def _show_room(self, room: RoomScreen, target: TargetServer) -> Destination | None:
        client, hosting = room.client, target.embedded and not room.alone
        if hosting:
            with self._profile.editing() as saved:
                saved.hosting[target.key] = client.room.room
        if target.private:
            keep_listed(self._profile, target.key, client)
        outcome = await self._app.push_screen_wait(room)
        if target.private and outcome is not True:
            unlist(self._profile, target.key, client.room.room)
        if hosting and outcome is not True:
            with self._profile.editing() as saved:
                saved.hosting.pop(target.key, None)
        if client.closed and client.trouble:
            raise client.trouble
        if outcome is True:
            name, player = self.invocation.name, self.identities.kept(target)
            self.exit_message = Text(how_to_return(room, name, player, hosting=hosting))
        elif room.alone:
            self.exit_message = None  # an earlier one may lead back to this game, which has ended
        return None if isinstance(outcome, bool) else outcome
