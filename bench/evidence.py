"""What the evidence for moderators shows for several kinds of player, and what it costs.

    .venv/bin/python -m bench.evidence [DEALS] [GAME ...]

Each kind plays the same deals. The cost is that of the largest race that a server allows.
"""

import random
import sys
import time
from collections.abc import Callable, Sequence

from solrace_protocol import limits
from solrace_protocol.record import Record, Recording
from solrace_protocol.rules.advice import way_to_progress
from solrace_protocol.rules.deals import deal
from solrace_protocol.rules.games import BIG_BAKERS_DOZEN, KLONDIKE, SIXTY_THIEVES, Game, find_game
from solrace_protocol.rules.legality import legal_moves
from solrace_protocol.rules.line import Line, UndoRule
from solrace_protocol.rules.notation import Move
from solrace_protocol.settings import Overrides, Strength
from solrace_server.solver.bots import plan
from solrace_server.solver.evidence import evidence
from solrace_server.solver.knowledge import Memory, known_board
from solrace_server.solver.search import solve

_MOVES = 300  # in a game, at most
_luck = random.Random(1)


def _at_random(line: Line) -> Sequence[Move]:
    moves = list(legal_moves(line.game, line.board))
    return _luck.sample(moves, min(1, len(moves)))


def _as_a_bot(line: Line, strength: Strength) -> Sequence[Move]:
    return plan(Memory(line.game, line.undo, known_board(line)), strength, luck=0)


_KINDS: dict[str, Callable[[Line], Sequence[Move]]] = {
    "random": _at_random,
    "nearest progress": lambda line: way_to_progress(line.game, known_board(line), 300) or (),
    "winning line": lambda line: solve(line.game, line.board, 30_000).moves,
    "hard bot": lambda line: _as_a_bot(line, Strength.HARD),
    "medium bot": lambda line: _as_a_bot(line, Strength.MEDIUM),
    "beginner bot": lambda line: _as_a_bot(line, Strength.BEGINNER),
}


def played(game: Game, seed: str, kind: str) -> list[str]:
    line = Line(game, UndoRule.OFF, deal(game, seed))
    moves: list[str] = []
    while len(moves) < _MOVES and not line.board.won and (chosen := _KINDS[kind](line)):
        for move in chosen:
            line = line.play(move)
            moves.append(str(move))
    return moves


def race(game: Game, seed: str, players: dict[str, list[tuple[int, str]]]) -> Record:
    return Record(
        id="",
        game=game.id,
        rules=Overrides(),
        undo=UndoRule.UNLIMITED,
        seed=seed,
        commitment=None,
        began_at=0,
        time_limit_ms=0,
        duration_ms=0,
        ended="time",
        rated=False,
        solution=None,
        players=[Recording(name, name, 1, 0, 0, moves) for name, moves in players.items()],
    )


def _timed(moves: list[str]) -> list[tuple[int, str]]:
    times = sorted(_luck.randrange(10**7) for _ in moves)
    return list(zip(times, moves, strict=True))


def compare(game: Game, deals: int) -> None:
    rows = []
    slowest = 0.0
    for seed in map(str, range(1, deals + 1)):
        moves = {kind: played(game, seed, kind) for kind in _KINDS}
        rows += evidence(race(game, seed, {kind: _timed(moves[kind]) for kind in moves})).players
        longest = [*max(moves.values(), key=len), "r"] * limits.MOVES_IN_A_RACE
        crowd = dict.fromkeys(
            map(str, range(limits.SEATS)), _timed(longest[: limits.MOVES_IN_A_RACE])
        )
        start = time.process_time()
        evidence(race(game, seed, crowd))
        slowest = max(slowest, time.process_time() - start)
    print(f"{game.id}, deals 1-{deals}: the largest race takes up to {slowest:.1f} s")
    for kind in _KINDS:
        own = [row for row in rows if row.name == kind]
        if compared := sum(row.compared for row in own):
            matched, chance = sum(row.matched for row in own), sum(row.by_chance for row in own)
            shares = f"{matched / compared:4.0%} matched, {chance / compared:4.0%} by chance"
            print(f"  {kind:16} {shares}, of {compared}", flush=True)


def main(deals: str = "10", *games: str) -> None:
    for game in [*map(find_game, games)] or [SIXTY_THIEVES, BIG_BAKERS_DOZEN, KLONDIKE]:
        compare(game, int(deals))


if __name__ == "__main__":
    main(*sys.argv[1:])
