"""Rooms full of players and spectators: seat them, let them play, and measure a while of it."""

import asyncio
import itertools
import random
import statistics
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache
from time import perf_counter, process_time
from typing import TypeVar

from solrace_cli.load.dialect import Dialect
from solrace_cli.load.lines import LINES, Line
from solrace_cli.load.player import Player
from solrace_cli.load.wire import PATIENCE, LoadError, Socket, framed
from solrace_protocol.limits import MOVES_IN_A_RACE

T = TypeVar("T")
R = TypeVar("R")

SEATING_SECONDS = 300
_AT_ONCE = 32  # enough arrivals to share the server's writes, and too few to overflow its backlog
_TICK = 0.001  # the event loop's finest timer
_LOOK_SECONDS = 0.1  # between two checks for an error
_HURRIED_MOVES = 16  # how many moves `hurry_to` keeps in flight for each player


@dataclass(frozen=True)
class Load:
    rooms: int
    players: int  # in each room
    spectators: int = 0  # of each room
    rate: float = 0  # moves a second of each player. With 0, each waits for its ack

    @property
    def connections(self) -> int:
        return self.rooms * (self.players + self.spectators)

    @property
    def offered(self) -> float:
        return self.rooms * self.players * self.rate


@dataclass(frozen=True)
class Window:
    """The measurements of one stretch of steady play."""

    seconds: float
    moves: int  # acknowledged
    p50_ms: float
    p99_ms: float
    viewer_bytes_a_second: float  # to the mean spectator, or player if nobody watches
    generator_cpu: float  # in cores. Near 1, the generator is the limit and not the server

    @property
    def moves_a_second(self) -> float:
        return self.moves / self.seconds


async def for_each(items: Iterable[T], act: Callable[[T], Awaitable[R]]) -> list[R]:
    """Run `act` on a few items at a time, and return the results in order.

    The first failure stops them all.
    """
    queue, results = enumerate(items), dict[int, R]()

    async def work() -> None:
        for index, item in queue:
            results[index] = await act(item)

    try:
        async with asyncio.TaskGroup() as group:
            for _ in range(_AT_ONCE):
                group.create_task(work())
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
    return [results[index] for index in range(len(results))]


class Crowd:
    def __init__(self, dialect: Dialect, load: Load) -> None:
        self.load = load
        self.players: list[Player] = []
        self.hosts: list[Socket] = []
        self._dialect = dialect
        self._lengths: list[int] = []  # of each player's game, in moves
        self._spectators: list[Socket] = []
        self._waits: list[float] = []  # every move's seconds to its ack, since `measure` began

    async def seat(self) -> None:
        """Fill the rooms and start their races."""
        try:
            async with asyncio.timeout(SEATING_SECONDS):
                await self._seat()
        except TimeoutError:
            raise LoadError(f"Not everyone got in within {SEATING_SECONDS} seconds.") from None

    async def _seat(self) -> None:
        dialect, load = self._dialect, self.load
        lines = list(itertools.islice(itertools.cycle(LINES), load.rooms))
        frames = {line: self._frames(line) for line in LINES}
        rooms = await for_each(lines, lambda line: dialect.create(line, load.players))
        self.hosts = await for_each(rooms, lambda room: dialect.join(room, 0))
        seats = itertools.product(rooms, range(1, load.players))
        guests = iter(await for_each(seats, lambda seat: dialect.join(*seat)))
        fields = [[host, *itertools.islice(guests, load.players - 1)] for host in self.hosts]
        await for_each(fields, dialect.start)
        for line, field in zip(lines, fields, strict=True):
            self.players += [Player(socket, frames[line], self._waits) for socket in field]
            self._lengths += [len(line.moves)] * len(field)
        places = itertools.product(rooms, range(load.spectators))
        self._spectators = await for_each(places, lambda place: dialect.watch(*place))

    def _frames(self, line: Line) -> Callable[[int], bytes]:
        return cache(lambda seq: framed(self._dialect.move(seq, line.move(seq))))

    @asynccontextmanager
    async def playing(self) -> AsyncIterator[None]:
        """Moves flow for the length of the block. After it, every one has had its ack."""
        play = asyncio.create_task(self._keep_pace() if self.load.rate else self._keep_eager())
        try:
            yield
        finally:
            play.cancel()
            await asyncio.wait([play])
        if not await self._within(PATIENCE, self._settled):
            raise LoadError(f"Some moves had no ack {PATIENCE} seconds after the load ended.")

    async def measure(self, seconds: float) -> Window:
        """The measurement ends early if a player comes to the last move that a race allows."""
        viewers = self._spectators or [player.socket for player in self.players]
        received = sum(viewer.received for viewer in viewers)
        began, cpu = perf_counter(), process_time()
        self._waits.clear()
        await self._within(seconds, lambda: self.players[0].sent == MOVES_IN_A_RACE)
        seconds, cpu = perf_counter() - began, process_time() - cpu
        received = sum(viewer.received for viewer in viewers) - received
        if len(self._waits) < 2:
            raise LoadError("Too few acks to measure: the run is too short, or the server swamped.")
        percentiles = statistics.quantiles(self._waits, n=100, method="inclusive")
        return Window(
            seconds=seconds,
            moves=len(self._waits),
            p50_ms=percentiles[49] * 1000,
            p99_ms=percentiles[98] * 1000,
            viewer_bytes_a_second=received / len(viewers) / seconds,
            generator_cpu=cpu / seconds,
        )

    async def hurry_to(self, seq: int) -> None:
        """Bring everyone to this move as fast as the server can take them."""
        await self._hurry([seq] * len(self.players))

    async def spread_out(self) -> None:
        """Bring each player to some point of their game, since openings score less than the rest.

        The points are the same in every run.
        """
        chance = random.Random(0)
        await self._hurry(list(map(chance.randrange, self._lengths)))

    async def _hurry(self, seqs: list[int]) -> None:
        for player, seq in zip(self.players, seqs, strict=True):
            player.eager_until = seq
            for _ in range(min(_HURRIED_MOVES, seq - player.sent)):
                player.move()
        if not await self._within(SEATING_SECONDS, self._settled):
            raise LoadError(f"Move {max(seqs)} was not reached in {SEATING_SECONDS} seconds.")

    async def _keep_eager(self) -> None:
        try:
            for player in self.players:
                player.eager_until = MOVES_IN_A_RACE
                player.move()
            await asyncio.Future()
        finally:
            for player in self.players:
                player.eager_until = 0

    async def _keep_pace(self) -> None:
        """Moves leave on time, acknowledged or not: a slow server must not get a lighter load."""
        # Shuffled, since a room's players moving together would share one progress message.
        turns = itertools.cycle(random.sample(self.players, len(self.players)))
        began, sent, offered = perf_counter(), 0, self.load.offered
        while True:
            due = min(int((perf_counter() - began) * offered) - sent, len(self.players))
            for player in itertools.islice(turns, due):
                player.move()
            sent += due
            await asyncio.sleep(_TICK)

    def _settled(self) -> bool:
        return all(player.acknowledged == player.sent for player in self.players)

    async def _within(self, seconds: float, condition: Callable[[], bool]) -> bool:
        deadline = perf_counter() + seconds
        while not self._dialect.trouble:
            if condition():
                return True
            if (left := deadline - perf_counter()) <= 0:
                return False
            await asyncio.sleep(min(left, _LOOK_SECONDS))
        raise self._dialect.trouble
