"""The public async client: `Lobby` makes and lists rooms, `Client` plays or watches in one.

docs/client.md has a bot in twenty lines, and says which names here are a promise.
"""

import asyncio
import random
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit

from solrace_cli.connection import Connection, connected
from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import RoomLink, is_loopback, lobby_socket, parse_server
from solrace_protocol.messages import to_client as told
from solrace_protocol.messages import to_server as ask
from solrace_protocol.messages.codecs import REQUESTS
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.notation import parse_move
from solrace_protocol.seat import Seat

__all__ = ["Client", "Lobby", "Refusal"]

_T = TypeVar("_T")
_Answer = TypeVar("_Answer", bound=told.Message)
_LONGEST_PAUSE_SECONDS = 3.0  # between tries to reconnect


class Lobby:
    """Each call opens a connection of its own. `token` is set by the first."""

    def __init__(self, server: str, *, name: str | None = None, token: str | None = None) -> None:
        self.server = parse_server(server)
        self.token = token
        self._name = name

    async def create(self, **settings: Any) -> str:
        """Make a room and return its link. Whoever enters with `token` is its host."""
        created = await self._request(ask.Create(settings), told.Created)
        return str(RoomLink(self.server, created.room))

    async def rooms(self) -> list[told.Listing]:
        return (await self._request(ask.ListRooms(), told.RoomList)).rooms

    async def _request(self, request: ask.Request, answer: type[_Answer]) -> _Answer:
        async with connected(lobby_socket(self.server), self._name, self.token) as connection:
            self.token = connection.welcome.token
            return await connection.request(request, answer)


class Client:
    """A place in a room, kept up to date and reconnected for the length of an `async with`."""

    room: told.RoomState
    player: str

    def __init__(
        self, link: str, *, name: str | None = None, token: str | None = None, watch: bool = False
    ) -> None:
        self.token = token
        self.seat: Seat | None = None
        self.progress: dict[str, told.ProgressRow] = {}
        self.results: told.Results | None = None
        self.boards: dict[str, told.Snapshot] = {}
        self.chat: deque[told.Remark] = deque(maxlen=limits.CHAT_HISTORY)
        self.commitment: str | None = None
        self.late_moves = 0  # made here, and missing from the results
        self.trouble: Refusal | None = None  # why the client is offline
        self.closed = False  # it has stopped trying
        self._link = self._invitation = RoomLink.parse(link)
        self._name = name
        self._watch = watch
        self._race = 0
        self._following: list[str] = []
        self._clock_offset = 0.0
        self._connection: Connection | None = None
        self._seat_is_current = False  # reconciled on this connection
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
    def racing(self) -> bool:
        """Whether this player may move now."""
        return self.room.phase is told.Phase.RACING and self.seat is not None and self.seat.playing

    @property
    def game(self) -> Game:
        """The game on the table: the last race's, even if the host has since chosen another."""
        source = self.results or self.room.settings
        return source.rules.applied_to(source.game)

    @property
    def has_unsent(self) -> bool:
        """Whether closing now would lose moves, or a "done"."""
        seat, row = self.seat, self.progress.get(self.player)
        if seat is None or not self._is_current(seat):
            return False
        return seat.pending > 0 or (seat.done and not (row and row.done))

    @property
    def is_host(self) -> bool:
        return self.room.host == self.player

    @property
    def invitation(self) -> str:
        """The link to give to friends."""
        return str(self._invitation)

    @property
    def reachable(self) -> bool:
        """Whether the invitation works on other machines."""
        return not is_loopback(urlsplit(self._invitation.server).hostname)

    def now(self) -> int:
        """The server's time."""
        return int(time.monotonic() * 1000 + self._clock_offset)

    def legal_moves(self) -> list[str]:
        return self.seat.legal_moves() if self.seat and self.racing else []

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

    async def play(self, move: str) -> None:
        """Make a move, and wait until it is stored or the race is over."""
        self.act(lambda seat: seat.play(parse_move(move)))
        seat = self.seat
        await self.until(lambda: not (seat and seat.pending and self._is_current(seat)))

    def done(self) -> None:
        if self.racing:
            self.act(Seat.stop)

    def act(self, action: Callable[[Seat], None]) -> None:
        """Change the seat at once. Its moves go out now, or when the link is back."""
        if self.seat is None or not self._is_current(self.seat):
            raise Refusal(Code.NOT_RACING, "not_in_race")
        try:
            action(self.seat)
        finally:
            self._send_moves()
            self._announce(None)

    def follow(self, players: Iterable[str]) -> None:
        """Keep `boards` up to date for these players, until the next race."""
        self._following = list(players)
        if self._connection:
            self._connection.send(ask.Follow(self._following))

    def send(self, type: str, /, **fields: Any) -> None:
        """Send any other request of the protocol, such as `ready` or `chat`."""
        if self._connection is None:
            raise Refusal(Code.UNAVAILABLE, "offline")
        request = REQUESTS[type](**fields)
        if isinstance(request, ask.Join | ask.Watch | ask.Leave):
            self._watch = not isinstance(request, ask.Join)
        self._connection.send(request)

    # The link.

    async def _stay_connected(self) -> None:
        pause = 0.1
        try:
            while True:
                try:
                    await self._converse()
                except Refusal as refusal:
                    was_online = self.online
                    # A server that was never reached is more likely a typo than an outage.
                    if refusal.code != Code.UNAVAILABLE or not hasattr(self, "room"):
                        self.trouble = refusal
                        return
                    self.trouble = self.trouble or refusal  # the cause, not the failed retries
                self._connection, self._seat_is_current = None, False
                self._announce(None)
                pause = 0.1 if was_online else min(pause * 2, _LONGEST_PAUSE_SECONDS)
                await asyncio.sleep(pause * random.uniform(0.5, 1))
        finally:
            self._connection, self.closed = None, True
            self._announce(None)

    async def _converse(self) -> None:
        async with connected(self._link.socket, self._name, self.token) as connection:
            welcome = connection.welcome
            self.player, self.token = welcome.player, welcome.token
            self._clock_offset = welcome.now - time.monotonic() * 1000
            if welcome.invite_url:
                self._invitation = RoomLink(welcome.invite_url, self._link.code)
            entry = ask.Watch() if self._watch else ask.Join()
            room = await connection.request(entry, told.RoomState)
            self._connection, self.trouble = connection, None
            self._hear(room)
            if self._following:
                self.follow(self._following)
            while True:
                self._hear(await connection.receive())

    def _hear(self, message: told.AnyMessage) -> None:
        match message:
            case told.RoomState():
                self._hear_room(message)
            case told.BoardState(history=told.History() as history):
                self._hear_own_board(message, history)
            case told.BoardState() | told.LiveBoard():
                self.boards[message.player] = message
            case told.Ack() if self.seat:
                self.seat.acknowledge(message)
            case told.Progress():
                self.progress.update((row.player, row) for row in message.players)
                if self.seat and (mine := self.progress.get(self.player)) and mine.done:
                    self.seat.stop()
            case told.Results():
                self.results = message
                self._settle_with(message)
            case told.Chat():
                self.chat.append(message.remark)
            case told.ChatHistory():
                self.chat = deque(message.remarks, maxlen=limits.CHAT_HISTORY)
            case told.Dismissed():
                reason = "removed" if message.reason == "removed" else "replaced"
                raise Refusal(Code.FORBIDDEN, reason)
            case told.Error(seq=int(seq)) if self.seat and message.race == self.seat.race:
                self._hear_refused_move(self.seat, message.code, seq)
        self._send_moves()
        self._announce(message)

    def _hear_room(self, room: told.RoomState) -> None:
        self.room = room
        race = room.race if room.phase in (told.Phase.RACING, told.Phase.FINISHED) else 0
        if race != self._race:
            self._race, self.seat, self.results = race, None, None
            self.commitment = room.commitment
            self.progress, self.boards, self._following = {}, {}, []

    def _hear_own_board(self, board: told.BoardState, history: told.History) -> None:
        if self.seat is None:
            settings = self.room.settings
            self.seat = Seat(board.race, settings.variant, settings.undo, history)
        else:
            self.seat.reconcile(history)
        self._seat_is_current = True

    def _settle_with(self, results: told.Results) -> None:
        """Queued moves that missed the end of the race are not part of it."""
        seat, self.late_moves = self.seat, 0
        if seat and seat.pending:
            counted = sum(row.moves for row in results.standings if row.player == self.player)
            self.late_moves = seat.acked + seat.pending - counted
            self.seat = None  # the final board is then the server's

    def _hear_refused_move(self, seat: Seat, code: str, seq: int) -> None:
        if code != Code.OUT_OF_ORDER:
            seat.reject(seq)
        elif self._seat_is_current and self._connection:
            self._seat_is_current = False
            self._connection.send(ask.Sync())

    def _is_current(self, seat: Seat) -> bool:
        return seat is self.seat and self.room.phase is told.Phase.RACING

    def _send_moves(self) -> None:
        seat = self.seat
        if self._connection and seat and self._seat_is_current and self._is_current(seat):
            for request in seat.outgoing():
                self._connection.send(request)

    def _announce(self, message: told.AnyMessage | None) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
        for listener in self._listeners:
            listener(message)
