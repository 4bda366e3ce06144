"""One WebSocket, from `hello` to its end. Its answers leave in the order of its requests.

A move is done with at once. A request that has to wait for its turn, the store or a worker holds
the connection until it is answered.
"""

import asyncio
import logging
from collections.abc import Coroutine, Hashable
from functools import partial
from time import perf_counter
from typing import Any, TypeAlias, assert_never

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.limits import ROSTER_FRAME_BYTES
from solrace_protocol.messages import to_client as tell
from solrace_protocol.messages import to_server as ask
from solrace_server.clock import Timer
from solrace_server.clubs.repository import members_only
from solrace_server.net.caller import STRANGER, Caller
from solrace_server.net.cookies import Cookies
from solrace_server.net.use_cases import UseCases
from solrace_server.net.ws.connection import Connection
from solrace_server.net.ws.signed_in import SignedInSessions
from solrace_server.room.state import Room
from solrace_server.runtime.audience import CloseCode, Visitor
from solrace_server.runtime.runner import Runner
from solrace_server.services import Services
from solrace_server.stalls import STALL_SECONDS
from solrace_server.store.contract import UNAVAILABLE, StoreError
from solrace_server.workers import rosters

log = logging.getLogger(__name__)

# A client may send without waiting. After this many requests it waits all the same, until they
# are answered: that bounds the answers that are held for it.
_REQUESTS_IN_FLIGHT = 64

_UseCaseRequest: TypeAlias = ask.LobbyRequest | ask.RosterRequest | ask.AskTickets | ask.Report


class Session:
    def __init__(
        self,
        connection: Connection,
        caller: Caller,
        cookies: Cookies,
        invite_url: str | None,
        services: Services,
        use_cases: UseCases,
        signed_in: SignedInSessions,
    ) -> None:
        self.visitor = Visitor(STRANGER, connection)
        self.caller = caller
        self._connection = connection
        self._cookies, self._invite_url = cookies, invite_url
        self._signed_in = signed_in
        self._services, self._clock, self._limits = services, services.clock, services.limits
        self._use_cases = use_cases
        self._slicer, self._stalls = services.slicer, services.stalls
        self._runner: Runner | None = None
        self._admitted: Runner | None = None  # the same, once there is nothing left to check
        self._no_room: Refusal | None = None  # why the room that it asked for is not to be had
        self._barred: Refusal | None = None  # from a club's room, until they prove to be a member
        self._received = 0
        self._is_closed = False
        self._tasks: set[asyncio.Task[None]] = set()
        self._hello_timer: Timer | None = None

    def set_room(self, room: Runner | Refusal) -> None:
        """What the connection's address leads to. A watch-only key is too long to be guessed."""
        if isinstance(room, Runner):
            self._runner = room
            self._barred = members_only(self.club) if self.club else None
        else:
            self._no_room = room
        if not self.visitor.watch_only:
            self.caller.note_guess(self._no_room)

    @property
    def club(self) -> str | None:
        """The one that the visitor has to be a member of."""
        booking = self._runner.room.club if self._runner else None
        return booking.club if booking and not self.visitor.watch_only else None

    # From the connection.

    def on_open(self) -> None:
        self._expect_hello()

    def largest_frame(self) -> int:
        """Only an organiser has a roster to send."""
        organises = self._runner and self._runner.room.may_send_roster(self.visitor.player)
        return ROSTER_FRAME_BYTES if organises else self._limits.frame_bytes

    def on_frame(self) -> None:
        """The excess is slowed and not dropped, so a queue sent after a reconnect is safe."""
        if debt_ms := self.caller.limits.frames.borrow(self._clock.steady()):
            self._slow_down(debt_ms)

    def on_message(self, message: bytes, *, text: bool) -> None:
        began, request = perf_counter(), None
        try:
            codec, most = self._connection.codec, self._limits.frame_bytes
            if text != codec.text:
                raise Refusal(Code.BAD_MESSAGE, "wrong_frame_kind")
            if len(message) > most:
                self._run_async(None, self._decode_large(message))
            else:
                request = codec.decode_request(message, most)
                if self._admitted and isinstance(request, ask.Play):
                    self._admitted.handle(self.visitor, request)
                else:
                    self._handle_in_turn(request)
        except Refusal as refusal:
            self._refuse(refusal)
        if (seconds := perf_counter() - began) > STALL_SECONDS:
            self._stalls.note(_name_of(request), seconds)
        self._received += 1
        if self._received % _REQUESTS_IN_FLIGHT == 0:
            self._wait_for_answers()

    def on_close(self) -> None:
        self._is_closed = True
        self._signed_in.sessions.discard(self)
        if self._hello_timer is not None:
            self._hello_timer.cancel()
        if self._runner:
            self._slicer.take(self._party, partial(self._runner.release, self.visitor))

    # Limits.

    async def _decode_large(self, frame: bytes) -> None:
        """Only a roster may be this large."""
        codec, most = self._connection.codec, self._limits.frame_bytes
        self.caller.count_bytes(len(frame))
        if len(frame) > (largest := self.largest_frame()):
            raise Refusal(Code.BAD_MESSAGE, "frame_too_big", most=largest)
        decode = partial(rosters.request_in_frame, codec.subprotocol, most, largest)
        request = await self._use_cases.rooms.decoded(self.caller, decode, frame)
        self._run_async(request, self._handle_large(request))

    async def _handle_large(self, request: ask.AnyRequest) -> None:
        await self._slicer.wait(self._party)
        if not self._is_closed:
            self._handle(request)

    def _wait_for_answers(self) -> None:
        """The address is charged here, for many frames at once, which keeps a move cheap."""
        if debt_ms := self.caller.address.frames.borrow(self._clock.steady(), _REQUESTS_IN_FLIGHT):
            self._slow_down(debt_ms)
        if self._runner:
            self._connection.hold()
            self._runner.journal.when_stored(self._connection.release)

    def _slow_down(self, ms: int) -> None:
        self._services.metrics.slowed.inc()
        self._connection.hold()
        self._clock.call_at(self._clock.now() + ms, self._connection.release)

    # Requests.

    def _handle_in_turn(self, request: ask.AnyRequest) -> None:
        if self._slicer.is_free:
            self._slicer.take(self._party, partial(self._handle, request))
            return

        def later() -> None:
            began = perf_counter()
            try:
                self._handle(request)
            except Refusal as refusal:
                self._refuse(refusal)
            finally:
                self._connection.release()
            self._stalls.note(_name_of(request), perf_counter() - began)

        self._connection.hold()
        self._slicer.take(self._party, later)

    @property
    def _party(self) -> Hashable:
        """Connections of one party share their turns on the event loop."""
        return self._runner.room.code if self._runner else self.caller.address

    def _handle(self, request: ask.AnyRequest) -> None:
        visitor = self.visitor
        if visitor.dismissed:
            return
        if visitor.person is STRANGER and not isinstance(request, ask.Hello | ask.Peek):
            raise Refusal(Code.BAD_MESSAGE, "hello_first")
        if not isinstance(request, ask.Play | ask.Done | ask.Ping):
            self.caller.count(type(request))
        if isinstance(request, ask.Hello):
            self._run_async(request, self._hello(request))
        elif isinstance(request, ask.Ping):
            self.answer(tell.Pong(self._clock.now()))
        elif isinstance(request, ask.Peek):
            self._room(request.ticket).peek(visitor, request.ticket)
        elif isinstance(request, _UseCaseRequest):
            self._run_async(request, self._answer_use_case(request))
        elif isinstance(request, ask.Order):
            with self.caller.timing_order():
                self._room().handle(visitor, request)
        else:
            ticket = request.ticket if isinstance(request, ask.Join) else None
            (runner := self._room(ticket)).handle(visitor, request)
            is_entering = isinstance(request, ask.Join | ask.Watch) and not visitor.overlay
            if isinstance(request, ask.Say) or (is_entering and runner.room.mode.policy.has_roster):
                self._note_visit(runner)

    async def _hello(self, hello: ask.Hello) -> None:
        if self.visitor.person is not STRANGER:
            raise Refusal(Code.BAD_MESSAGE, "hello_twice")
        is_by_cookie = hello.player is not None and hello.token is None and hello.transfer is None
        if is_by_cookie:
            hello.token = self._cookies.tokens().get(hello.player or "", "")
        elif hello.ticket and not (hello.name or hello.token or hello.transfer):
            self._room(hello.ticket)  # a wrong code is told before a wrong ticket
        caller, services = self.caller, self._services
        feed_version = services.change_feed.version
        room = self._runner.room if self._runner else None
        await services.server.about()  # so that no failure can come between sign-in and welcome
        await self._use_cases.signing_in.hello(caller, hello, room)
        await self._check_membership()
        notice = (await services.server.about()).notice
        self._welcome(hello, "" if is_by_cookie else caller.token)
        if notice:
            self.answer(tell.ServerNotice(notice))
        if services.change_feed.version != feed_version:
            await self.sign_in_again()
        if self._runner or self._no_room:
            self._room(hello.ticket)

    def _welcome(self, hello: ask.Hello, token: str) -> None:
        visitor, account = self.visitor, self.caller.account
        visitor.person, visitor.takes_patches = self.caller.person, hello.patches
        visitor.declared_bot = account.bot
        if self._hello_timer is not None:
            self._hello_timer.cancel()
            self._hello_timer = None
        if not self._is_closed:
            self._signed_in.sessions.add(self)
        welcome = tell.Welcome(*visitor.person, token, self._clock.now(), self._invite_url)
        welcome.named, welcome.hidden = account.named, account.hidden
        welcome.recoverable = bool(account.recovery_key or account.passkeys)
        self.answer(welcome)

    async def sign_in_again(self) -> None:
        """Their account or their club has changed. If they have to go, they are told why."""
        try:
            await self._use_cases.signing_in.by_token(self.caller, self.caller.token)
            await self._check_membership()
            if self._barred:
                raise self._barred
        except Refusal as refusal:
            if refusal.code == Code.BAD_TOKEN:
                self._turn_away(Refusal(Code.BAD_TOKEN, "signed_out"))
            elif refusal.code == Code.FORBIDDEN:
                self._turn_away(refusal)
                if self._runner:
                    self._runner.silence(self.visitor.player)
        else:
            self.visitor.declared_bot = self.caller.account.bot
            self._take_name()

    async def _check_membership(self) -> None:
        if self._runner and self.club:
            self._barred = await self._use_cases.club_members.why_barred(self.caller, self._runner)

    def _turn_away(self, refusal: Refusal) -> None:
        self._signed_in.sessions.discard(self)
        self.visitor.dismissed = True
        self._connection.send(self._connection.codec.encode(tell.Error.of(refusal)))
        self._connection.close(CloseCode.NORMAL)

    def _take_name(self) -> None:
        if self._runner and self.visitor.person != self.caller.person:
            self._runner.rename(self.visitor, self.caller.person.name)

    def _note_visit(self, runner: Runner) -> None:
        room, watch_only = runner.room, self.visitor.watch_only
        if runner.has_entered(self.visitor):
            self._start(
                self._use_cases.rooms.note_visit(
                    self.caller, room.code, room.settings, watch_only=watch_only
                )
            )

    async def _answer_use_case(self, request: _UseCaseRequest) -> None:
        rooms, own, caller = self._use_cases.rooms, self._use_cases.own, self.caller
        answer: tell.Message
        match request:
            case ask.AskPlayer(player, skip):
                answer = await own.player_page(caller, player, skip)
            case ask.AskPlan():
                answer = rooms.estimate(request)
            case ask.AskTickets(server):
                answer = await rooms.tickets(caller, self._room_to_organise(), server)
            case ask.ReadRoster() | ask.PreviewRoster() | ask.CheckRoster():
                answer = await rooms.read_roster(caller, self._room_to_organise(), request)
            case ask.Report():
                runner = self._runner
                room = runner.room if runner and runner.has_entered(self.visitor) else None
                await self._use_cases.moderation.report(caller, request, room)
                answer = tell.Reported()
            case ask.Rename(name):
                await own.rename(caller, name)
                self._take_name()
                answer = tell.Renamed(caller.person.name)
            case _ if self._runner or self._no_room:
                raise Refusal(Code.BAD_MESSAGE, "lobby_only")
            case ask.Create():
                answer = tell.Created(await rooms.create_room(caller, request))
            case ask.ListRooms():
                answer = rooms.listed_rooms()
            case ask.AskTransfer():
                answer = await own.transfer_code(caller)
            case _:
                assert_never(request)
        self.answer(answer)

    def _room_to_organise(self) -> Room:
        if self.visitor.watch_only:
            raise Refusal(Code.FORBIDDEN, "watch_only")
        return self._room().room

    def _room(self, ticket: str | None = None) -> Runner:
        if self._no_room is not UNAVAILABLE:
            self.caller.check_guess(self._runner.room if self._runner else None, ticket)
        if self._runner is not None and not self._barred:
            self._admitted = self._runner if self.visitor.person is not STRANGER else None
            return self._runner
        cause = self._barred or self._no_room or Refusal(Code.BAD_MESSAGE, "room_only")
        raise Refusal(cause.code, cause.reason, **cause.details)

    def _run_async(self, request: ask.AnyRequest | None, work: Coroutine[Any, Any, None]) -> None:
        async def run() -> None:
            try:
                await self._stalls.watched(_name_of(request), work)
            except Refusal as refusal:
                self._refuse(refusal)
            except StoreError:
                self._refuse(UNAVAILABLE)
            except Exception:
                log.exception("A request failed")
                self._connection.close(CloseCode.TRY_AGAIN)
            self._connection.release()

        self._connection.hold()
        self._start(run())

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def _expect_hello(self) -> None:
        deadline = self._clock.now() + self._limits.hello_seconds * 1000
        self._hello_timer = self._clock.call_at(deadline, self._on_hello_timeout)

    def _on_hello_timeout(self) -> None:
        if self._tasks:  # it has come, and the delay is the server's own
            self._expect_hello()
        else:
            self._refuse(Refusal(Code.BAD_MESSAGE, "hello_first"))
            self._connection.close(CloseCode.NORMAL)

    def _refuse(self, refusal: Refusal) -> None:
        self._services.metrics.refusals.labels(refusal.code).inc()
        self.answer(tell.Error.of(refusal))
        if self._no_room is UNAVAILABLE and refusal.code == Code.UNAVAILABLE:
            self._connection.close(CloseCode.TRY_AGAIN)

    def answer(self, message: tell.Message) -> None:
        if self._runner:
            self._runner.answer(self.visitor, message)
        else:
            self._connection.send(self._connection.codec.encode(message))


def _name_of(request: ask.AnyRequest | None) -> str:
    return str(request.__struct_config__.tag) if request else "a frame that was being read"
