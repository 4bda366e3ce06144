"""One club, as its screens reach it: its part of the API, its links, and the way to its events."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from solrace_cli.client.api import Api, segment
from solrace_cli.tui.destinations import Destination, destination_of
from solrace_cli.tui.entry.session import ServerSession
from solrace_cli.tui.widgets.keyed_screen import KeyedScreen
from solrace_protocol.links import ClubLink, RaceLink, parse_link
from solrace_protocol.messages.clubs import ClubPage, ClubRole
from solrace_protocol.text import printable

# Opens a destination above the screen that is up, and returns when the person is back.
Go: TypeAlias = Callable[[Destination], Awaitable[None]]


def address_of(server: str, path: str) -> str:
    """Whatever the server gave as a path, the address stays on that server."""
    return f"{server}/{path.lstrip('/')}"


def destination_at(server: str, path: str, *, watch: bool = False) -> Destination:
    """A finished race is played back, and not raced."""
    link = parse_link(address_of(server, path))
    return destination_of(link, watch=watch or isinstance(link, RaceLink))


class ClubSession:
    page: ClubPage  # from the first `reload`, which a private club refuses until one has joined

    def __init__(self, session: ServerSession, club: str, go: Go) -> None:
        self.session, self.id, self.server = session, club, session.api.server
        self.is_away = False  # the person is at an event, or on the way to it or back
        self._go = go

    @property
    def api(self) -> Api:
        """Its paths follow the club's own. It is made afresh, as the viewer may have signed in."""
        return Api(self.server, self.session.api.token, prefix=f"/api/clubs/{segment(self.id)}")

    @property
    def is_organiser(self) -> bool:
        return self.page.role in (ClubRole.OWNER, ClubRole.ORGANISER)

    async def reload(self) -> None:
        self.page = await self.api.call("GET", "", ClubPage)

    def link(
        self, *, invite: str | None = None, ticket: str | None = None, event: str | None = None
    ) -> str:
        """At the address that works for other people and other devices."""
        return printable(str(ClubLink(self.session.public_server, self.id, invite, ticket, event)))

    async def go(self, screen: KeyedScreen[Any], destination: Destination) -> None:
        """`screen` stays beneath the destination, so the person finds it as they left it."""
        self.is_away = True
        screen.draw_soon()
        try:
            await screen.wait_for(self._go(destination))
        finally:
            self.is_away = False
            screen.draw_soon()
