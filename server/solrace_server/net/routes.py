"""What plain HTTP can fetch: the client's files, and documents from the rooms and the archive."""

import asyncio
import re
from collections.abc import Awaitable, Callable

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.rules.games import GAMES
from solrace_server.net import site
from solrace_server.net.site import File
from solrace_server.node.rooms import Rooms
from solrace_server.node.services import Services

_ID = "[A-Za-z0-9_-]{1,64}"

# The browser client draws all of these, from the same page.
_PAGES = re.compile(
    rf"/|(/r/[^/]+|/watch/{_ID}(/overlay)?|/(race|player|tournament)/{_ID}|/ratings(/{_ID})?)/?"
)


class StillWorking(Exception):
    """The document is being made. Ask again."""


class Routes:
    def __init__(self, services: Services, rooms: Rooms) -> None:
        self._services = services
        self._rooms = rooms
        self._documents: dict[str, Callable[..., Awaitable[File]]] = {
            r"/rooms\.json": self._listed,
            rf"/race/({_ID})\.json": self._record,
            rf"/race/({_ID})/solution\.json": self._solution,
            rf"/player/({_ID})\.json": self._player,
            rf"/ratings/({_ID})\.json": self._leaderboard,
        }

    async def find(self, path: str) -> File:
        """Raises `Refusal` if there is nothing to send."""
        if file := site.static_files().get(path):
            return file
        if _PAGES.fullmatch(path):
            return site.page()
        for pattern, make in self._documents.items():
            if match := re.fullmatch(pattern, path):
                return await make(*match.groups())
        raise Refusal(Code.NOT_FOUND, "no_such_page")

    async def _listed(self) -> File:
        return File.json(self._rooms.listed())

    async def _record(self, replay: str) -> File:
        document = await self._services.archive.record_file(replay)
        return await asyncio.to_thread(File.of, ".json", document)

    async def _solution(self, replay: str) -> File:
        if document := await self._services.solutions.find(replay):
            return File.of(".json", document)
        raise StillWorking

    async def _player(self, player: str) -> File:
        return File.json(await self._services.archive.page(player, viewer=None))

    async def _leaderboard(self, game: str) -> File:
        if game not in GAMES:
            raise Refusal(Code.NOT_FOUND, "no_such_page")
        return File.json(await self._services.archive.ratings.leaderboard(game))
