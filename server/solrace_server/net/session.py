"""One connection, from `hello` to its end. Its answers leave in the order of its requests."""

import asyncio
import logging
from contextlib import suppress
from typing import NamedTuple, assert_never

from websockets.exceptions import ConnectionClosed

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import to_client as tell
from solrace_protocol.messages import to_server as ask
from solrace_protocol.settings import parse_settings
from solrace_server.net import organiser
from solrace_server.net.budget import Budget
from solrace_server.net.link import SocketLink
from solrace_server.node.audience import Visitor
from solrace_server.node.rooms import Rooms
from solrace_server.node.runner import UNAVAILABLE, Runner
from solrace_server.node.services import Services
from solrace_server.room import tables
from solrace_server.room.ghosts import haunt
from solrace_server.room.seating import seat_behind
from solrace_server.store.contract import StoreError

log = logging.getLogger(__name__)

HELLO_SECONDS = 10
# A client may send without waiting. After this many requests it waits all the same, until they
# are answered: that bounds the answers held for it, and gives every other connection a turn.
_REQUESTS_A_TURN = 64


class Destination(NamedTuple):
    """Where a connection's address leads. With neither, it is the lobby."""

    code: str | None = None
    watch_key: str | None = None


class Session:
    def __init__(
        self,
        link: SocketLink,
        destination: Destination,
        invite_url: str | None,
        services: Services,
        rooms: Rooms,
        *,
        unlimited: bool,
    ) -> None:
        self._link = link
        self._destination = destination
        self._invite_url = invite_url
        self._services = services
        self._rooms = rooms
        self._unlimited = unlimited
        self._visitor: Visitor | None = None
        self._runner: Runner | None = None
        self._chat = Budget(10, seconds=5)

    async def run(self) -> None:
        try:
            with suppress(ConnectionClosed):
                if await self._hear_hello():
                    while True:
                        for _ in range(_REQUESTS_A_TURN):
                            await self._hear()
                        await self._catch_up()
        finally:
            if self._runner and self._visitor:
                self._runner.release(self._visitor)

    async def _hear_hello(self) -> bool:
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                while self._visitor is None:
                    await self._hear()
                    await asyncio.sleep(0)
        except TimeoutError:
            self._answer(tell.Error.of(Refusal(Code.BAD_MESSAGE, "hello_first")))
            return False
        return True

    def _largest_frame(self) -> int:
        """Only an organiser has a roster to send."""
        room, visitor = self._runner and self._runner.room, self._visitor
        organises = room and room.tournament and visitor and room.runs_things(visitor.player)
        return limits.ROSTER_FRAME_BYTES if organises else limits.FRAME_BYTES

    async def _hear(self) -> None:
        self._link.allow_frames_of(self._largest_frame())
        frame = await self._link.socket.recv()
        codec = self._link.codec
        try:
            if isinstance(frame, str) != codec.text:
                raise Refusal(Code.BAD_MESSAGE, "wrong_frame_kind")
            data = frame.encode() if isinstance(frame, str) else frame
            await self._handle(codec.decode_request(data, self._largest_frame()))
        except Refusal as refusal:
            self._answer(tell.Error.of(refusal))
        except StoreError as error:
            log.error("%s", error)
            self._answer(tell.Error.of(UNAVAILABLE))

    async def _handle(self, request: ask.AnyRequest) -> None:
        visitor = self._visitor
        if isinstance(request, ask.Hello):
            await self._hello(request)
        elif visitor is None:
            raise Refusal(Code.BAD_MESSAGE, "hello_first")
        elif isinstance(request, ask.LobbyRequest):
            self._answer(await self._serve(visitor, request))
        elif isinstance(request, ask.ReadRoster | ask.AskTickets):
            if visitor.watch_only:
                raise Refusal(Code.FORBIDDEN, "watch_only")
            room = (self._runner or await self._enter(visitor)).room
            self._answer(await organiser.answer(room, visitor.person, request, self._services))
        else:
            now, is_chat = self._services.clock.now(), isinstance(request, ask.Say | ask.Announce)
            if is_chat and not (self._unlimited or self._chat.spend(now)):
                raise Refusal(Code.RATE_LIMITED, "chat_too_fast")
            (self._runner or await self._enter(visitor)).handle(visitor, request)

    async def _serve(self, visitor: Visitor, request: ask.LobbyRequest) -> tell.Message:
        """The requests that need no room."""
        services, now = self._services, self._services.clock.now()
        match request:
            case ask.Ping():
                return tell.Pong(now)
            case ask.AskPlayer(player, skip):
                return await services.archive.page(player or visitor.player, visitor.player, skip)
            case ask.AskOutlook(wanted, players):
                return tables.outlook(parse_settings(wanted), players)
            case _ if any(self._destination):
                raise Refusal(Code.BAD_MESSAGE, "lobby_only")
            case ask.ListRooms():
                return tell.RoomList(self._rooms.listed())
            case ask.Create(wanted, None):
                return tell.Created(
                    await self._rooms.create(visitor.person, parse_settings(wanted))
                )
            case ask.Create(wanted, replay):
                settings, ghosts = haunt(await services.archive.record(str(replay)), wanted)
                return tell.Created(await self._rooms.create(visitor.person, settings, ghosts))
            case ask.Rename(name):
                visitor.person = await services.identities.rename(visitor.player, name)
                return tell.Renamed(visitor.person.name)
            case ask.AskTransfer():
                return await services.identities.transfer_code(visitor.player, now)
            case _:
                assert_never(request)

    async def _hello(self, hello: ask.Hello) -> None:
        if self._visitor is not None:
            raise Refusal(Code.BAD_MESSAGE, "hello_twice")
        clock, code = self._services.clock, self._destination.code
        if hello.ticket and code and not (hello.name or hello.token):
            room = (await self._rooms.enter(code, None)).room
            if (seat := seat_behind(room, hello.ticket)) is None:
                raise Refusal(Code.FORBIDDEN, "bad_ticket")
            hello.name = room.seats[seat].name
        person, token = await self._services.identities.identify(hello, clock.now())
        self._visitor = Visitor(person, self._link, self._destination.watch_key is not None)
        self._answer(tell.Welcome(*person, token, clock.now(), self._invite_url))
        if any(self._destination):
            await self._enter(self._visitor)

    async def _enter(self, visitor: Visitor) -> Runner:
        code, watch_key = self._destination
        if watch_key is not None:
            code = await self._rooms.code_behind(watch_key)
        if code is None:
            raise Refusal(Code.BAD_MESSAGE, "room_only")
        self._runner = await self._rooms.enter(code, visitor)
        return self._runner

    def _answer(self, message: tell.Message) -> None:
        if self._runner and self._visitor:
            self._runner.answer(self._visitor, message)
        else:
            self._link.send(self._link.codec.encode(message))

    async def _catch_up(self) -> None:
        await asyncio.sleep(0)
        if self._runner:
            await self._runner.journal.caught_up()
