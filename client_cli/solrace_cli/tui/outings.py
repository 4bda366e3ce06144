"""The way from a goal to its screen: a server, a name, a seat."""

import shlex
from contextlib import AsyncExitStack
from typing import Any
from urllib.parse import urlsplit

from rich.text import Text
from textual.app import App

from solrace_cli.client import Client, Lobby
from solrace_cli.fetching import aside
from solrace_cli.profile import Profile
from solrace_cli.tui.career import Career
from solrace_cli.tui.dialogs import Choice
from solrace_cli.tui.look import Look
from solrace_cli.tui.names import Names
from solrace_cli.tui.plan import (
    Alone,
    Enter,
    Host,
    LookBack,
    Outing,
    Plan,
    RaceGhosts,
    Replay,
    Sitting,
    Venue,
)
from solrace_cli.tui.room import RoomScreen
from solrace_cli.tui.watching.playback import Playback
from solrace_cli.tui.watching.replay import ReplayScreen
from solrace_cli.words import command_name
from solrace_protocol.links import RoomLink, is_loopback
from solrace_protocol.settings import Strength


class Outings:
    def __init__(self, app: App[Any], look: Look, profile: Profile, plan: Plan) -> None:
        self.farewell: Text | None = None
        self._app, self._look, self._profile, self._plan = app, look, profile, plan
        self._names = Names(app, look, profile, plan.name)

    async def go(self, goal: Outing | None) -> None:
        """One outing may lead to another, and an embedded server lasts through them all."""
        venue = None
        async with AsyncExitStack() as stack:
            while goal:
                if isinstance(goal, Replay):
                    playback = await aside(Playback.load, goal.source)
                    goal = await self._app.push_screen_wait(ReplayScreen(self._look, playback))
                    continue
                if not (venue and isinstance(goal, RaceGhosts) and goal.link.server == venue.url):
                    venue = await self._venue(goal, stack)
                if isinstance(goal, LookBack):
                    career = Career(self._app, self._look, self._profile, self._names, venue)
                    goal = await career.browse()
                else:
                    goal = await self._sit(await self._reopened(goal, venue), venue)

    async def _venue(self, goal: Sitting | LookBack, stack: AsyncExitStack) -> Venue:
        if isinstance(goal, Enter | RaceGhosts):
            return Venue(goal.link.server, goal.link.server)
        if server := goal.server if isinstance(goal, LookBack) else self._plan.server:
            return Venue(server, server)
        from solrace_cli.serving import embed

        if isinstance(goal, Host):
            family, lan, port = "hosted", goal.lan, goal.port
        else:
            family, lan, port = goal.family if isinstance(goal, LookBack) else "alone", False, 0
        url, key = await embed(stack, self._plan.data, family, lan=lan, port=port)
        return Venue(url, key, embedded=True, private=not isinstance(goal, Host))

    async def _reopened(self, goal: Sitting, venue: Venue) -> Sitting:
        """A host whose terminal died is offered their room again."""
        if isinstance(goal, Host) and (unclosed := self._profile.saved.hosting.get(venue.key)):
            say = self._look.say
            options = [(say("ask.reopen_yes"), True), (say("ask.reopen_no"), False)]
            if await self._app.push_screen_wait(Choice(say("ask.reopen", code=unclosed), options)):
                self._names.use(self._profile.last_name(venue.key))
                return Enter(RoomLink(venue.url, unclosed))
        return goal

    async def _sit(self, goal: Sitting, venue: Venue) -> Outing | None:
        alone = isinstance(goal, Alone) or venue.private
        async with AsyncExitStack() as stack:

            async def enter(name: str, token: str | None) -> tuple[Client, str | None]:
                client = await stack.enter_async_context(await _client(goal, venue, name, token))
                # Our own machine goes by several addresses, and each should bring the seat back.
                if is_loopback(urlsplit(venue.url).hostname) and not venue.private:
                    for address in (venue.url, client.public_server):
                        self._profile.remember(address, name, client.token)
                return client, client.token

            if client := await self._names.as_someone(venue.key, enter, ask=not alone):
                for strength in Strength if isinstance(goal, Alone) and goal.bots else ():
                    client.send("add_bot", strength=strength)
                return await self._stay(client, venue, alone=alone)
        return None

    async def _stay(self, client: Client, venue: Venue, *, alone: bool) -> Outing | None:
        hosting = venue.embedded and not alone
        if alone:
            client.send("start")
        elif hosting:
            with self._profile.editing() as saved:
                saved.hosting[venue.key] = client.room.room
        room = RoomScreen(client, self._look, self._profile, serves=venue.embedded, alone=alone)
        outcome = await self._app.push_screen_wait(room)
        if hosting:
            with self._profile.editing() as saved:
                saved.hosting.pop(venue.key, None)
        if client.closed and client.trouble:
            raise client.trouble
        if outcome is True:
            words = [command_name(), "join", client.invitation, "--name", self._names.latest]
            self.farewell = Text(self._look.say("print.come_back", command=shlex.join(words)))
        return None if isinstance(outcome, bool) else outcome


async def _client(goal: Sitting, venue: Venue, name: str, token: str | None) -> Client:
    if isinstance(goal, Enter):
        return Client(str(goal.link), name=name, token=token, watch=goal.watch)
    lobby = Lobby(venue.url, name=name, token=token)
    if isinstance(goal, RaceGhosts):
        link = await lobby.create(ghosts=goal.link.replay, countdown=3)
    else:
        hurry: dict[str, Any] = (
            {"countdown": 3 if goal.bots else 0} if isinstance(goal, Alone) else {}
        )
        link = await lobby.create(**goal.settings | hurry)
    return Client(link, token=lobby.token)
