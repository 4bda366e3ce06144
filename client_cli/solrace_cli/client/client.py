"""`Client`: one player's or spectator's connection to a room, which reconnects by itself."""

import asyncio
import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit

from msgspec.structs import replace

from solrace_cli.client.clock import ServerClock
from solrace_cli.client.connection import Connection, connected
from solrace_cli.client.state import ClientState
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import RoomLink, WatchLink, is_loopback, parse_link
from solrace_protocol.messages import to_client as told
from solrace_protocol.messages import to_server as ask
from solrace_protocol.messages.accounts import Language
from solrace_protocol.messages.codecs import REQUESTS
from solrace_protocol.messages.tables import RoundSheet, TournamentState
from solrace_protocol.own_board import OwnBoard
from solrace_protocol.rules.notation import parse_move

_T = TypeVar("_T")
_Answer = TypeVar("_Answer", bound=told.Message)
_TEMPORARY = (Code.UNAVAILABLE, Code.RATE_LIMITED)
# The server closes the connection after an error with one of these reasons.
_FINAL_REASONS = ("banned", "banned_until", "signed_out", "room_closed")
_LONGEST_PAUSE_SECONDS = 3.0  # between two tries to reconnect
# A wall whose places keep changing must stay under the server's rate of requests.
_FOLLOW_INTERVAL_SECONDS = 0.25


class Client(ClientState):
    """A place in a room, kept up to date and reconnected for the length of an `async with`."""

    def __init__(
        self,
        link: str,
        *,
        name: str | None = None,
        token: str | None = None,
        watch: bool = False,
        bot: bool = False,
        guest: bool = False,
        language: Language | None = None,
    ) -> None:
        super().__init__()
        parsed = parse_link(link)
        if not isinstance(parsed, RoomLink | WatchLink):
            raise Refusal(Code.BAD_MESSAGE, "not_a_room_link", text=link)
        self.token = token
        self.public_server = parsed.server  # the address that goes into invitations
        self.trouble: Refusal | None = None  # why the client is offline
        # How many `request` calls wait; each takes the next error as its own.
        self.awaits_answer = 0
        self.closed = False  # the client has given up reconnecting
        self._link = parsed
        self._ticket = parsed.ticket if isinstance(parsed, RoomLink) else None
        self.name = name
        self._hello = ask.Hello(name, patches=True, guest=guest, language=language, bot=bot)
        self.watching = watch or isinstance(parsed, WatchLink)  # this connection has no seat
        self._clock = ServerClock()
        self._connection: Connection | None = None
        self._is_reconciled = False  # the server's history has arrived on this connection
        self._follow_timer: asyncio.TimerHandle | None = None
        self._listeners: list[Callable[[told.AnyMessage | None], None]] = []
        self._changed = asyncio.Event()

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._stay_connected())
        try:
            await self.until(lambda: self.online)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        """The seat stays, as after any lost connection. To give it up, send `leave` first."""
        self._task.cancel()
        with suppress(asyncio.CancelledError):
            await self._task

    # What is going on.

    @property
    def online(self) -> bool:
        return self._connection is not None

    @property
    def server(self) -> str:
        return self._link.server

    @property
    def invitation(self) -> str:
        """The link to give to friends. Whoever came by the watch-only link has only that."""
        if self.watch_only:
            return str(self.watch_link)
        return str(RoomLink(self.public_server, self.room.room))

    @property
    def watch_link(self) -> WatchLink:
        return WatchLink(self.public_server, self.room.watch_key)

    @property
    def reachable(self) -> bool:
        """Whether the invitation works on other machines."""
        return not is_loopback(urlsplit(self.public_server).hostname)

    def now(self) -> int:
        """The server's time."""
        return self._clock.now()

    def race_time(self) -> int:
        """The time that the room's clocks show, which stands still in a pause."""
        return self.room.paused_at or self.now()

    def legal_moves(self) -> list[str]:
        return self.own_board.legal_moves() if self.own_board and self.racing else []

    async def until(self, condition: Callable[[], _T | None]) -> _T:
        """Wait until `condition` returns something true, and return that."""
        while not (value := condition()):
            if self.closed:
                raise self.trouble or Refusal(Code.UNAVAILABLE, "link_lost")
            await self._changed.wait()
        return value

    def listen(self, listener: Callable[[told.AnyMessage | None], None]) -> None:
        """Call `listener` after each message has had its effect, and with None on other changes."""
        self._listeners.append(listener)

    # What the player does.

    async def start(self) -> None:
        """Start a race or an attempt, unless it is under way, and wait until it is dealt."""
        await self._begin("start")

    async def retry(self) -> None:
        """Race the last deal again, as practice, and wait until it is dealt."""
        if self._is_under_way:
            raise Refusal(Code.NOT_RACING, "race_under_way")
        await self._begin("retry")

    async def pause(self) -> None:
        await self._order("pause", lambda: self.paused)

    async def resume(self) -> None:
        await self._order("pause", lambda: not self.paused, paused=False)

    async def play(self, move: str) -> None:
        """Make a move, and wait until it is stored or the race is over."""
        self.act(lambda own: own.play(parse_move(move)))
        own = self.own_board
        await self.until(lambda: not (own and own.pending and self._is_current(own)))

    def done(self) -> None:
        if self.racing:
            self.act(OwnBoard.stop)

    def act(self, action: Callable[[OwnBoard], None]) -> None:
        """Change the own board at once. Its moves are sent now, or after a reconnect."""
        if self.own_board is None or not self._is_current(self.own_board):
            raise Refusal(Code.NOT_RACING, "not_in_race")
        if self.is_excluded:
            raise Refusal(Code.NOT_RACING, "you_are_out")
        try:
            action(self.own_board)
        finally:
            self._send_moves()
            self._notify(None)

    def follow(self, players: Iterable[str]) -> None:
        """Keep `boards` up to date for these players, until the next race."""
        self.following = list(players)
        if self._connection and self._follow_timer is None:
            self._connection.send(ask.Follow(self.following))
            self._follow_timer = asyncio.get_running_loop().call_later(
                _FOLLOW_INTERVAL_SECONDS, self._send_latest_follow, self.following
            )

    def fetch_rounds(self, numbers: Iterable[int]) -> None:
        """Ask for those of these played rounds that are missing. Call it until all have come."""
        players = len(self.standings.rows)
        if self._connection and (request := self.rounds.next_request(numbers, players)):
            self._connection.send(request)

    async def played_round(self, number: int) -> RoundSheet | None:
        """It is fetched if need be. None means that it has been struck out."""

        def is_settled() -> bool:
            self.fetch_rounds([number])
            return not (self.online and self.rounds.may_come(number))

        await self.until(is_settled)
        if not self.online and number not in self.rounds.sheets:
            raise Refusal(Code.UNAVAILABLE, "offline")
        return self.rounds.sheets.get(number)

    def send(self, type: str, /, **fields: Any) -> None:
        """Send any other request of the protocol, such as `ready` or `chat`."""
        if self._connection is None:
            raise Refusal(Code.UNAVAILABLE, "offline")
        request = REQUESTS[type](**fields)
        if isinstance(request, ask.Join | ask.Watch | ask.Leave):
            self.watching = not isinstance(request, ask.Join)
        self._connection.send(request)

    async def request(self, request: str, answer: type[_Answer], /, **fields: Any) -> _Answer:
        """Send a request, and wait for its answer or its refusal."""
        received: list[told.AnyMessage | None] = []
        connection = self._connection
        self.send(request, **fields)
        self.listen(received.append)
        self.awaits_answer += 1
        try:
            while connection is self._connection:
                await self.until(lambda: received)
                message = received.pop(0)
                if isinstance(message, answer):
                    return message
                if isinstance(message, told.Error) and message.seq is None:
                    raise message.to_refusal()
        finally:
            self._listeners.remove(received.append)
            self.awaits_answer -= 1
        raise Refusal(Code.UNAVAILABLE, "link_lost")

    async def _begin(self, order: str) -> None:
        last_ended = self.room.race if self.room.phase is told.Phase.FINISHED else 0

        def has_ended() -> bool:
            """A short race may have come and gone while the client was offline."""
            return self.results is not None and self.results.race > last_ended

        def is_dealt() -> bool:
            if self.room.duel and self.room.duel.rival_missing:
                raise Refusal(Code.NOT_RACING, "rival_missing")
            if self.room.attempt and self.room.attempt.stage is told.AttemptStage.LATE:
                raise Refusal(Code.NOT_RACING, "challenge_closed")
            has_board = self.own_board is not None or self.watching
            return has_ended() or (self.room.phase is told.Phase.RACING and has_board)

        def is_waiting() -> bool:
            """A failover of the server's store can undo the start of an attempt."""
            return self.room.attempt is not None and self.room.attempt.stage == "waiting"

        while True:
            await self._order(order, lambda: self._is_under_way or has_ended())
            await self.until(lambda: is_dealt() or is_waiting())
            if not is_waiting():
                return

    async def _order(self, order: str, has_effect: Callable[[], bool], **fields: Any) -> None:
        """An order has no answer of its own. It is sent again if its connection is lost."""
        errors: list[told.Error] = []

        def note(message: told.AnyMessage | None) -> None:
            if isinstance(message, told.Error) and message.seq is None:
                errors.append(message)

        def is_settled() -> bool:
            return bool(errors) or has_effect() or connection is not self._connection

        self.listen(note)
        try:
            while (connection := await self.until(lambda: self._connection)) and not has_effect():
                if errors:
                    raise errors[0].to_refusal()
                self.send(order, **fields)
                await self.until(is_settled)
        finally:
            self._listeners.remove(note)

    # The connection.

    async def _stay_connected(self) -> None:
        pause = 0.1
        try:
            while True:
                try:
                    await self._converse()
                except Refusal as refusal:
                    was_online = self.online
                    # A server that was never reached is more likely a typo than an outage.
                    if refusal.code not in _TEMPORARY or not hasattr(self, "room"):
                        self.trouble = refusal
                        return
                    # Keep the error that began the outage: a failed retry says less, unless it is a
                    # rate limit.
                    if self.trouble is None or refusal.code == Code.RATE_LIMITED:
                        self.trouble = refusal
                self._connection, self._is_reconciled = None, False
                self._notify(None)
                pause = 0.1 if was_online else min(pause * 2, _LONGEST_PAUSE_SECONDS)
                await asyncio.sleep(pause * random.uniform(0.5, 1))
        finally:
            self._connection, self.closed = None, True
            self._notify(None)

    async def _converse(self) -> None:
        hello = replace(self._hello, token=self.token, ticket=self._ticket)
        async with connected(self._link.socket, hello) as connection:
            # From now on a dead token means a sign-out, and must not lead to a new player.
            self._hello = replace(self._hello, name=None, guest=False)
            welcome = self.welcome = connection.welcome
            self.hidden = set(welcome.hidden)
            self.player, self.name, self.token = welcome.player, welcome.name, welcome.token
            self._clock.set(welcome.now)
            self.public_server = welcome.invite_url or self.server
            entry = ask.Watch() if self.watching else ask.Join(self._ticket)
            room = await connection.request(entry, told.RoomState)
            self._connection, self.trouble, self._ticket = connection, None, None
            self.notice = connection.notice
            self.rounds.forget()  # Any of them may have been played again meanwhile.
            self._handle(room)
            if self.following:
                self.follow(self.following)
            while True:
                self._handle(await connection.receive())

    def _handle(self, message: told.AnyMessage) -> None:
        self._apply(message)
        match message:
            case told.RoomState(tournament=TournamentState(closed=True)):
                # A roster may have taken the seat away, and a reconnect must not ask for it.
                self.watching |= all(seat.player != self.player for seat in message.players)
            case told.ClockSet(now):
                self._clock.set(now)
            case told.BoardState(history=told.History()):
                self._is_reconciled = True
            case told.Dismissed(by_link=True):
                raise Refusal(Code.FORBIDDEN, "seat_passed")
            case told.Dismissed():
                reason = message.reason if message.reason in ("removed", "idle") else "replaced"
                raise Refusal(Code.FORBIDDEN, reason)
            case told.Error() if message.reason in _FINAL_REASONS:
                raise message.to_refusal()
            case told.Error(seq=None, code=Code.RATE_LIMITED):
                asyncio.get_running_loop().call_later(_LONGEST_PAUSE_SECONDS, self._retry_rounds)
            case told.Error(seq=int(seq)) if self.own_board and message.race == self.own_board.race:
                self._handle_refused_move(self.own_board, message, seq)
        self._send_moves()
        self._notify(message)

    def _send_latest_follow(self, sent: list[str]) -> None:
        self._follow_timer = None
        if self.following is not sent:
            self.follow(self.following)

    def _retry_rounds(self) -> None:
        """An error does not name its request, which may have been one for rounds."""
        if self.rounds.forget_request():
            self._notify(None)

    def _handle_refused_move(self, own: OwnBoard, error: told.Error, seq: int) -> None:
        if error.reason == "paused":
            own.hold(seq)
        elif error.code != Code.OUT_OF_ORDER:
            own.reject(seq)
        elif self._is_reconciled and self._connection:
            self._is_reconciled = False
            self._connection.send(ask.Sync())

    def _send_moves(self) -> None:
        own = self.own_board
        may_send = self._is_reconciled and not self.paused
        if self._connection and own and may_send and self._is_current(own):
            for request in own.outgoing():
                self._connection.send(request)

    def _notify(self, message: told.AnyMessage | None) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
        for listener in self._listeners:
            listener(message)
