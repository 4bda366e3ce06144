"""One connection, from `hello` to its end. Its answers leave in the order of its requests."""

import asyncio
import logging
from contextlib import suppress
from typing import NamedTuple

from websockets.exceptions import ConnectionClosed

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import to_client as tell
from solrace_protocol.messages import to_server as ask
from solrace_protocol.settings import parse_settings
from solrace_server.net.budget import Budget
from solrace_server.net.link import SocketLink
from solrace_server.node.audience import Visitor
from solrace_server.node.clock import Clock
from solrace_server.node.identities import identify
from solrace_server.node.rooms import Rooms
from solrace_server.node.runner import UNAVAILABLE, Runner
from solrace_server.store.contract import Store, StoreError

log = logging.getLogger(__name__)

HELLO_SECONDS = 10
# A client may send without waiting. After this many requests it waits all the same, until they
# are answered: that bounds the answers held for it, and gives every other connection a turn.
_REQUESTS_A_TURN = 64


class Services(NamedTuple):
    store: Store
    rooms: Rooms
    clock: Clock
    unlimited: bool


class Session:
    def __init__(
        self, link: SocketLink, code: str | None, invite_url: str | None, services: Services
    ) -> None:
        self._link = link
        self._code = code  # None in the lobby
        self._invite_url = invite_url
        self._services = services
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

    async def _hear(self) -> None:
        frame = await self._link.socket.recv()
        codec = self._link.codec
        try:
            if isinstance(frame, str) != codec.text:
                raise Refusal(Code.BAD_MESSAGE, "wrong_frame_kind")
            request = codec.decode_request(frame.encode() if isinstance(frame, str) else frame)
            await self._handle(request)
        except Refusal as refusal:
            self._answer(tell.Error.of(refusal))
        except StoreError as error:
            log.error("%s", error)
            self._answer(tell.Error.of(UNAVAILABLE))

    async def _handle(self, request: ask.AnyRequest) -> None:
        visitor, (_, rooms, clock, unlimited) = self._visitor, self._services
        if isinstance(request, ask.Hello):
            return await self._hello(request)
        if visitor is None:
            raise Refusal(Code.BAD_MESSAGE, "hello_first")
        match request:
            case ask.Ping():
                self._answer(tell.Pong(clock.now()))
            case ask.ListRooms():
                self._answer(tell.RoomList(rooms.listed()))
            case ask.Create(settings):
                if self._code is not None:
                    raise Refusal(Code.BAD_MESSAGE, "lobby_only")
                code = await rooms.create(visitor.person, parse_settings(settings))
                self._answer(tell.Created(code))
            case ask.Say() if not (unlimited or self._chat.spend(clock.now())):
                raise Refusal(Code.RATE_LIMITED, "chat_too_fast")
            case _:
                (self._runner or await self._enter(visitor)).handle(visitor, request)
        return None

    async def _hello(self, hello: ask.Hello) -> None:
        if self._visitor is not None:
            raise Refusal(Code.BAD_MESSAGE, "hello_twice")
        person, token = await identify(self._services.store, hello)
        self._visitor = Visitor(person, self._link)
        self._answer(tell.Welcome(*person, token, self._services.clock.now(), self._invite_url))
        if self._code is not None:
            await self._enter(self._visitor)

    async def _enter(self, visitor: Visitor) -> Runner:
        if self._code is None:
            raise Refusal(Code.BAD_MESSAGE, "room_only")
        self._runner = await self._services.rooms.enter(self._code, visitor)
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
