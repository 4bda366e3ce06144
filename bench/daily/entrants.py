"""Fills a store with a daily deal's finished attempts, in bulk and as the server writes them.

Their rooms are left out, as they are once the server has cleared away the idle ones.
"""

import itertools
import random
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from solrace_cli.load.lines import LINES
from solrace_protocol.links import CODE_ALPHABET, CODE_LENGTH
from solrace_protocol.rules.deals import deal
from solrace_protocol.rules.games import GAMES
from solrace_protocol.rules.line import Line, UndoRule
from solrace_protocol.rules.notation import parse_move
from solrace_server.accounts.codes import hashed
from solrace_server.challenges import ranks
from solrace_server.challenges.daily import Daily
from solrace_server.challenges.repository import ChallengeRepository
from solrace_server.clock import Clock
from solrace_server.store import shelves
from solrace_server.store.contract import Item, Shelf, Store
from solrace_server.store.stored import (
    Account,
    AttemptResult,
    Device,
    SealedDeal,
    Streak,
    Turnout,
    pack,
)

LINE = LINES[0]

_AT_ONCE = 500  # entrants in a write
_PACE_MS = 800, 8000  # between one player's moves; the slowest win is within the time limit
_LATEST = 3


class Entrant(NamedTuple):
    player: str
    token: str
    best: int
    best_ms: int


@dataclass
class Field:
    """It knows every result, and so every rank, without the server's way of counting."""

    challenge: str
    entrants: list[Entrant] = field(default_factory=list)
    _marks: list[tuple[int, int]] = field(default_factory=list)

    def add(self, *entrants: Entrant) -> None:
        self.entrants += entrants
        self._marks += [(-one.best, one.best_ms) for one in entrants]
        self._marks.sort()

    def rank(self, best: int, best_ms: int) -> int:
        return 1 + bisect_left(self._marks, (-best, best_ms))

    def percentile(self, best: int, best_ms: int) -> int:
        behind = len(self._marks) - bisect_right(self._marks, (-best, best_ms))
        return 100 * behind // (len(self._marks) - 1)

    def marks(self, skip: int, count: int) -> list[tuple[int, int]]:
        """Cards and time, in the table's order."""
        return [(-cards, ms) for cards, ms in self._marks[skip : skip + count]]


def moves_made(dice: random.Random) -> int:
    """Of the winning line. One in twenty wins, and most of the others stop early."""
    whole = len(LINE.moves)
    return whole if dice.random() < 0.05 else int(dice.triangular(0, whole, whole / 5))


async def fill(store: Store, count: int, clock: Clock) -> Field:
    """The same count gives the same people."""
    repo = ChallengeRepository(store, clock)
    id_ = await (daily := Daily(clock, repo)).todays(LINE.game)
    await repo.seal(id_, SealedDeal(LINE.deal, " ".join(LINE.moves)))
    filling = _Filling(id_, daily.today, clock.now())
    for start in range(0, count, _AT_ONCE):
        for number in range(start, min(start + _AT_ONCE, count)):
            filling.add(number)
        await filling.write(store)
    filling.add_totals()
    await filling.write(store)
    (whole := Field(id_)).add(*filling.entrants)
    return whole


class _Filling:
    def __init__(self, id_: str, day: str, now: int) -> None:
        self.entrants: list[Entrant] = []
        self._id, self._day, self._now = id_, day, now
        self._dice, self._scoring = random.Random(1), _scoring_moves()
        self._unwritten: defaultdict[Shelf, list[Item]] = defaultdict(list)
        self._counts: defaultdict[str, Counter[int]] = defaultdict(Counter)

    def add(self, number: int) -> None:
        dice, now = self._dice, self._now
        player, token = dice.randbytes(6).hex(), dice.randbytes(16).hex()
        made, pace = moves_made(dice), dice.randint(*_PACE_MS)
        times = range(first := dice.randint(*_PACE_MS), first + made * pace, pace)
        timeline = [times[index] for index in self._scoring if index < made]
        result = AttemptResult(timeline, times[-1] if made else 0, declared_bot=False)
        self.entrants.append(Entrant(player, token, result.best, result.best_ms))
        for key, digit in zip(ranks.keys(result), ranks._digits(result), strict=True):
            self._counts[key][digit] += 1

        account = Account(
            now, lists_all_devices=True, devices={hashed(token): Device("", now, now)}
        )
        moves = msgspec.json.encode(list(zip(times, LINE.moves, strict=False)))
        code = "".join(dice.choices(CODE_ALPHABET, k=CODE_LENGTH))
        unwritten = self._unwritten
        unwritten[shelves.NAMES].append(Item(player, b"Player %d" % number))
        unwritten[shelves.ACCOUNTS].append(Item(player, pack(account)))
        unwritten[shelves.TOKENS].append(Item(hashed(token), player.encode()))
        unwritten[shelves.challenge_moves(self._id)].append(Item(player, moves))
        unwritten[shelves.challenge(self._id)] += [
            Item(f"room:{player}", code.encode()),
            Item(f"began:{player}", b"%d" % now),
            Item(f"result:{player}", pack(result), ranks.order(result)),
        ]
        unwritten[shelves.activity(player)] += [
            Item(f"challenge:{self._id}", b"%d" % now, now),
            Item(f"streak:{LINE.game}", pack(Streak(self._day, 1))),
        ]

    def add_totals(self) -> None:
        latest = [one.player for one in self.entrants[-_LATEST:]]
        self._unwritten[shelves.challenge(self._id)] += [
            Item("turnout", pack(Turnout(0, len(self.entrants), latest))),
            *(Item(key, pack(list(counts.items()))) for key, counts in self._counts.items()),
        ]

    async def write(self, store: Store) -> None:
        while self._unwritten:
            shelf, items = self._unwritten.popitem()
            for start in range(0, len(items), _AT_ONCE):
                await store.put(shelf, *items[start : start + _AT_ONCE])


def _scoring_moves() -> list[int]:
    """The index of the move that sends up the first card, the second, and so on."""
    game, indexes = GAMES[LINE.game], list[int]()
    line = Line(game, UndoRule.UNLIMITED, deal(game, LINE.deal))
    for index, move in enumerate(LINE.moves):
        line = line.play(parse_move(move))
        indexes += itertools.repeat(index, line.board.score - len(indexes))
    return indexes
