"""Who this terminal is on a server outside its rooms: a viewer, or a player with a name."""

import time

from solrace_cli.client.api import Api
from solrace_cli.client.connection import connected
from solrace_cli.files.profile import Player
from solrace_cli.tui.destinations import TargetServer
from solrace_cli.tui.entry.identities import Identities
from solrace_protocol.links import lobby_socket
from solrace_protocol.messages.to_server import Hello


class ServerSession:
    def __init__(self, identities: Identities, server: str) -> None:
        self.api = Api(server)
        self.player: str | None = None
        self.public_server = server  # the address that goes into links for other people
        self._identities, self.target = identities, TargetServer(server, server)
        self._clock_ahead_ms = 0.0

    def now(self) -> int:
        """The server's time, by which deadlines pass."""
        return round(time.time() * 1000 + self._clock_ahead_ms)

    async def as_viewer(self) -> None:
        """Looking makes no player, so a newcomer looks as nobody."""
        if self._identities.kept(self.target):
            await self._become(await self._identities.for_pages(self.target))

    async def signed_in_api(self) -> Api | None:
        """For the coach, who needs a player but no name."""
        return self.api if self.api.token else await self._identities.api(self.target)

    async def as_player(self, *, stay_viewer: bool = False) -> bool:
        """False means that the person has given up.

        A second terminal is usually someone else. With `stay_viewer` it is not.
        """
        if stay_viewer and (viewer := self._identities.kept(self.target)):
            self._identities.use(self.target, viewer)
        return await self._become(await self._identities.for_room(self.target, needs_name=True))

    async def _become(self, player: Player | None) -> bool:
        if player is None:
            return False
        hello = Hello(token=player.token)
        async with connected(lobby_socket(self.target.url), hello) as connection:
            welcome = connection.welcome
        self.api.token, self.player = player.token, welcome.player
        self.public_server = welcome.invite_url or self.target.url
        self._clock_ahead_ms = welcome.now - time.time() * 1000
        return True
