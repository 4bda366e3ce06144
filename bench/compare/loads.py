"""The loads: the trials that each needs, and its rows of the table."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

from solrace_cli.load.crowd import Load
from solrace_server.ticks import TICK_MS

from .idle import ROOMS, idle_node
from .rows import Figure, Ratio, Row, Stored
from .servers import OURS, TITLES, Server
from .trials import LONG_RACE_MOVES, Figures, Options, full_store, long_race, steady

Trial: TypeAlias = Callable[[Server, Options], Awaitable[Figures]]

NOISE = 1.1  # equal costs would miss a bound of exactly 1 half of the time
EAGER = Load(rooms=50, players=8)
STEADY = Load(rooms=250, players=8, rate=2)
TEN_THOUSAND = Load(rooms=1250, players=8, rate=0.5)


@dataclass(frozen=True)
class Comparison:
    title: str
    trials: dict[str, Trial]  # a row names a figure as "trial.figure"
    rows: list[Row]
    servers: tuple[str, ...] = tuple(TITLES)


def _usual(trial: str) -> list[Row]:
    return [
        Figure("CPU a move, µs", f"{trial}.cpu"),
        Figure("moves a second", f"{trial}.moves"),
        Figure("p50, ms", f"{trial}.p50"),
        Figure("p99, ms", f"{trial}.p99"),
        Figure("memory a connection, KiB", f"{trial}.memory"),
        Stored(),
    ]


WAITING = Comparison(
    "50 rooms × 8, each waiting for its ack",
    {"main": partial(steady, EAGER)},
    [
        *_usual("main"),
        Ratio("CPU ÷ the echo's", "main.cpu", rival="echo", at_most=1.25),
        Ratio("CPU ÷ Colyseus's", "main.cpu", rival="colyseus", at_most=1),
    ],
)
PACED = Comparison(
    "250 rooms × 8, two moves a second each",
    {"main": partial(steady, STEADY)},
    [
        *_usual("main"),
        Ratio("CPU ÷ Colyseus's", "main.cpu", rival="colyseus", at_most=1),
        Ratio(
            f"p99 ÷ (2 × Colyseus's + {TICK_MS} ms)",
            "main.p99",
            rival="colyseus",
            allowance=lambda p99: 2 * p99 + TICK_MS,
            at_most=1,
        ),
        Ratio("memory ÷ Colyseus's", "main.memory", rival="colyseus", at_most=0.25),
        Figure("memory a connection before any move, KiB", "main.seated"),
    ],
)
MANY = Comparison(
    "10,000 players, a move every two seconds",
    {
        "main": partial(steady, TEN_THOUSAND),
        "tenth": partial(steady, Load(rooms=125, players=8, rate=0.5)),
    },
    [
        *_usual("main"),
        Figure("CPU a move with 1,000 players, µs", "tenth.cpu"),
        Ratio(
            "moves acknowledged ÷ offered",
            "main.moves",
            allowance=lambda _: TEN_THOUSAND.offered,
            at_least=0.98,
        ),
        Ratio("p99 ÷ Colyseus's", "main.p99", rival="colyseus", at_most=0.5),
        Ratio("CPU ÷ that with 1,000", "main.cpu", over="tenth.cpu", at_most=1),
    ],
)
CROWD = Comparison(
    "one room of 512 and 2,000 spectators, two moves a second each",
    {
        "main": partial(steady, Load(rooms=1, players=512, spectators=2000, rate=2)),
        "small": partial(steady, Load(rooms=64, players=8, rate=2)),
        "half": partial(steady, Load(rooms=1, players=256, spectators=2000, rate=2)),
        "quarter": partial(steady, Load(rooms=1, players=128, spectators=2000, rate=2)),
    },
    [
        *_usual("main"),
        Figure("CPU a move in 64 rooms × 8, µs", "small.cpu"),
        Figure("bytes a second to a spectator", "main.viewer"),
        Figure("the same with 256 players", "half.viewer"),
        Figure("the same with 128 players", "quarter.viewer"),
        Ratio("CPU ÷ that of small rooms", "main.cpu", over="small.cpu", at_most=3),
        # Fewer than 256 players do not fill a pulse, so the bound shows only from there on.
        Ratio("bytes ÷ those with 256", "main.viewer", over="half.viewer", at_most=1.25),
    ],
    servers=(*OURS, "colyseus"),
)
LONG = Comparison(
    "a race ten times as long",
    {"race": long_race},
    [
        Figure(f"CPU a move from move {LONG_RACE_MOVES[0]:,}, µs", "race.early"),
        Figure(f"CPU a move from move {LONG_RACE_MOVES[1]:,}, µs", "race.late"),
        Figure("the node's memory a move, bytes", "race.memory"),
        Figure("the same with the store's", "race.with store"),
        Stored(),
        Ratio("late ÷ early", "race.late", over="race.early", at_most=NOISE),
        Ratio(
            "the node's memory a move ÷ the first release's 0.55 KiB",
            "race.memory",
            allowance=lambda _: 0.55 * 1024,
            at_most=0.2,
        ),
    ],
    servers=OURS,
)
STORE = Comparison(
    "a store with ten times the finished races",
    {"store": full_store},
    [
        Figure("start-up, ms", "store.start few"),
        Figure("start-up with ten times, ms", "store.start many"),
        Figure("/rooms.json, ms", "store.list few"),
        Figure("/rooms.json with ten times, ms", "store.list many"),
        Ratio("start-up, after ÷ before", "store.start many", "store.start few", at_most=NOISE),
        Ratio("/rooms.json, after ÷ before", "store.list many", "store.list few", at_most=NOISE),
    ],
    servers=OURS,
)
NODES = Comparison(
    "four nodes, with players placed at random",
    {
        "waiting": partial(steady, EAGER, nodes=4),
        "waiting on one": partial(steady, EAGER),
        "fourfold": partial(steady, replace(EAGER, rooms=4 * EAGER.rooms), nodes=4),
        "paced": partial(steady, STEADY, nodes=4),
        "paced on one": partial(steady, STEADY),
        "a quarter on one": partial(steady, replace(STEADY, rooms=STEADY.rooms // 4)),
    },
    [
        Figure("CPU a move waiting for acks, µs", "waiting.cpu"),
        Figure("CPU a move paced, µs", "paced.cpu"),
        Figure("p99 paced, ms", "paced.p99"),
        Figure("memory a connection paced, KiB", "paced.memory"),
        Stored(),
        # A node with fewer moves pays more for each, hop or no hop, so there are two comparisons.
        Ratio(
            "waiting: CPU ÷ one node with all players",
            "waiting.cpu",
            "waiting on one.cpu",
            at_most=1.25,
        ),
        Ratio(
            "paced: CPU ÷ one node with all players", "paced.cpu", "paced on one.cpu", at_most=1.25
        ),
        Ratio(
            "waiting, 200 rooms: CPU ÷ one node with a quarter",
            "fourfold.cpu",
            "waiting on one.cpu",
            at_most=1.25,
        ),
        Ratio(
            "paced: CPU ÷ one node with a quarter",
            "paced.cpu",
            "a quarter on one.cpu",
            at_most=1.25,
        ),
    ],
    servers=("redis",),
)
IDLE = Comparison(
    f"an idle node, with {ROOMS['few']:,} and {ROOMS['many']:,} live rooms on ten others",
    {"idle": idle_node},
    [
        Figure("its CPU with the few, ms a second", "idle.node few"),
        Figure("Redis's with the few, ms a second", "idle.redis few"),
        Ratio("its CPU, many ÷ few", "idle.node many", "idle.node few", at_most=1.2),
        Ratio("Redis's CPU, many ÷ few", "idle.redis many", "idle.redis few", at_most=1.2),
    ],
    servers=("redis",),
)

LOADS = {
    "waiting": WAITING,
    "paced": PACED,
    "many": MANY,
    "crowd": CROWD,
    "long": LONG,
    "store": STORE,
    "nodes": NODES,
    "idle": IDLE,
}
