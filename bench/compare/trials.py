"""One fresh server under one load. Each kind of trial returns its figures by name."""

import asyncio
import statistics
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from time import perf_counter
from typing import TypeAlias

from solrace_cli.load.crowd import Crowd, Load, for_each
from solrace_cli.load.dialect import Dialect
from solrace_cli.load.process import without_pauses
from solrace_cli.load.solrace import Solrace, tell
from solrace_cli.load.wire import PATIENCE, LoadError
from solrace_server.store.contract import LEASE_MS

from .fetching import fetch
from .servers import Server

Figures: TypeAlias = dict[str, float]

LONG_RACE = Load(rooms=6, players=8)
LONG_RACE_WINDOW = 4  # seconds at most, so that ten times as many moves still fit in a race
LONG_RACE_MOVES = (1000, 10_000)  # where the early and the late window begin
SETTLING_SECONDS = 1  # a server goes on loading modules after it has begun to answer
LISTED = Load(rooms=20, players=2)
MOVES_IN_A_FINISHED_RACE = 50


@dataclass(frozen=True)
class Options:
    seconds: float
    warm_up: float
    follow: int
    races: int
    profile: Path | None


async def steady(load: Load, server: Server, options: Options, *, nodes: int = 1) -> Figures:
    for _ in range(nodes - 1):
        await server.add_node()
    await asyncio.sleep(SETTLING_SECONDS)
    idle = server.resident_bytes()
    dialect = server.dialect(options.follow)
    async with _seated(dialect, load) as crowd:
        seated = server.resident_bytes()
        if load.rate:
            await crowd.spread_out()
        figures = await _play(crowd, server, options)
        figures["seated"] = (seated - idle) / load.connections / 1024
        figures["memory"] = (server.resident_bytes() - idle) / load.connections / 1024
        return figures | await _crash_and_count(crowd, dialect, server)


async def long_race(server: Server, options: Options) -> Figures:
    options = replace(options, seconds=min(options.seconds, LONG_RACE_WINDOW), warm_up=0.5)
    dialect, windows, sizes = server.dialect(), [], []
    async with _seated(dialect, LONG_RACE) as crowd:
        for seq in LONG_RACE_MOVES:
            await crowd.hurry_to(seq)
            windows.append(await _play(crowd, server, options))
            sizes.append(
                (_acknowledged(crowd), server.front.resident_bytes(), server.resident_bytes())
            )
        early, late = windows
        moves, of_node, of_all = (after - before for before, after in zip(*sizes, strict=True))
        figures = {"early": early["cpu"], "late": late["cpu"]}
        figures |= {"memory": of_node / moves, "with store": of_all / moves}
        return figures | await _crash_and_count(crowd, dialect, server)


async def full_store(server: Server, options: Options) -> Figures:
    figures = {}
    for size, more in (("few", options.races), ("many", 9 * options.races)):
        await _finish_races(server, more)
        figures[f"start {size}"] = statistics.median([await restart(server) for _ in range(3)])
        await asyncio.sleep(LEASE_MS / 1000)  # a killed node's rooms are listed for that long
        figures[f"list {size}"] = await _list_rooms(server)
    return figures


@asynccontextmanager
async def _seated(dialect: Dialect, load: Load) -> AsyncIterator[Crowd]:
    crowd = Crowd(dialect, load)
    try:
        await crowd.seat()
        yield crowd
    finally:
        dialect.hang_up()


async def _play(crowd: Crowd, server: Server, options: Options) -> Figures:
    with without_pauses():
        async with crowd.playing():
            await asyncio.sleep(options.warm_up)
            async with _profiled(server, crowd.load, options):
                cpu, moves = server.cpu_seconds(), _acknowledged(crowd)
                window = await crowd.measure(options.seconds)
                cpu, moves = server.cpu_seconds() - cpu, _acknowledged(crowd) - moves
    return {
        "cpu": cpu / moves * 1e6,
        "moves": window.moves_a_second,
        "p50": window.p50_ms,
        "p99": window.p99_ms,
        "viewer": window.viewer_bytes_a_second,
        "generator": window.generator_cpu,
    }


def _acknowledged(crowd: Crowd) -> int:
    return sum(player.acknowledged for player in crowd.players)


@asynccontextmanager
async def _profiled(server: Server, load: Load, options: Options) -> AsyncIterator[None]:
    if options.profile is None or server.name == "colyseus":
        yield
        return
    output = options.profile / f"{server.name}-{load.rooms}x{load.players}.txt"
    spy = await asyncio.create_subprocess_exec(
        Path(sys.executable).with_name("py-spy"),
        *("record", "--nonblocking", "--format", "raw", "--output", output),
        *("--pid", str(server.front.pid), "--duration", str(max(1, int(options.seconds)))),
        stdout=asyncio.subprocess.DEVNULL,
    )
    yield
    await spy.wait()


async def _crash_and_count(crowd: Crowd, dialect: Dialect, server: Server) -> Figures:
    """After SIGKILL a server knows only what is in its store."""
    if not isinstance(dialect, Solrace):
        return {}
    for node in server.nodes:
        node.kill()
    dialect.hang_up()
    await asyncio.gather(*(node.start() for node in server.nodes))
    entrants = [dialect.entrants[player.socket] for player in crowd.players]
    # Rooms are turned away for as long as the dead process's leases on them last.
    deadline = perf_counter() + PATIENCE
    while True:
        try:
            stored = await for_each(entrants, dialect.stored_for)
            break
        except LoadError:
            if perf_counter() > deadline:
                raise
            dialect.hang_up()
            await asyncio.sleep(1)
    pairs = zip(stored, crowd.players, strict=True)
    return {"astray": sum(abs(count - player.acknowledged) for count, player in pairs)}


async def _finish_races(server: Server, count: int) -> None:
    """Each in a room of its own, which is the most that a race can leave behind."""
    for begun in range(0, count, 100):
        dialect = Solrace(server.front.url, listed=True)
        async with _seated(dialect, Load(rooms=min(100, count - begun), players=2)) as crowd:
            await crowd.hurry_to(MOVES_IN_A_FINISHED_RACE)
            filed = asyncio.gather(*(host.next(b"filed") for host in crowd.hosts))
            await asyncio.sleep(0)  # lets them all begin to wait
            for player in crowd.players:
                tell(player.socket, "done")
            await filed


async def restart(server: Server) -> float:
    server.front.kill()
    began = perf_counter()
    await server.front.start()
    return (perf_counter() - began) * 1000


async def _list_rooms(server: Server) -> float:
    dialect, times = Solrace(server.front.url, listed=True), []
    async with _seated(dialect, LISTED) as crowd:
        for _ in range(200):
            began = perf_counter()
            await fetch(f"{server.front.url}/rooms.json")
            times.append((perf_counter() - began) * 1000)
        await for_each(crowd.hosts, dialect.cancel)
    return statistics.median(times)
