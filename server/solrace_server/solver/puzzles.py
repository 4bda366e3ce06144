"""Positions with every card in view, in which few moves keep the win and the others lose.

Each legal move is decided: it has a winning line, or the search after it ran out of positions to
try. One move that stays unknown is enough to drop a position.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from math import log2
from typing import NamedTuple

from solrace_protocol.rules.advice import safe_move, way_to_progress
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.notation import FOUNDATION, Move, Transfer
from solrace_server.solver.costs import Costs, weights_for
from solrace_server.solver.lines import boards_along
from solrace_server.solver.lookahead import line_to_cheapest
from solrace_server.solver.review import review
from solrace_server.solver.search import Verdict, solve
from solrace_server.solver.tight_boards import boards_after, tight_boards, tight_boards_near

_FEWEST_MOVES = 3
_MOST_KEEPS = 3
_POSITIONS_A_LOSS = 100  # a move that these do not prove lost must be one of the few keeps
_POSITIONS_A_WIN = 15_000
_POSITIONS_A_TRY = 2000
_POSITIONS_A_LOST_GAME = 50_000


class Puzzle(NamedTuple):
    board: Board
    wins: list[tuple[Move, ...]]  # for each move that keeps the win: it, and the rest of a win
    failures: list[tuple[Move, ...]]  # for each other move: it, and the best try after it
    rating: int  # a first guess


def generated_puzzle(game: Game, seed: str) -> Puzzle | None:
    """It takes about a second, and often finds none."""
    return _first_puzzle(game, tight_boards(game, seed), most_share=1 / 3)


def puzzle_from_game(game: Game, dealt: Board, moves: Sequence[Move]) -> Puzzle | None:
    """Near a lost game while it could be won, or near the win that it missed.

    The position that was thrown away is seldom one itself: most often only a blunder loses it.
    """
    found = review(game, dealt, moves, _POSITIONS_A_LOST_GAME)
    if found.winnable_at is None:
        return None
    played = boards_along(game, dealt, moves[: found.winnable_at])
    starts = [*reversed(played), *boards_along(game, played[-1], found.line)]
    nearby = tight_boards_near(game, starts, partial(_is_soon_lost, game))
    return _first_puzzle(game, nearby, most_share=1 / 2)


def _is_soon_lost(game: Game, board: Board) -> bool:
    return solve(game, board, _POSITIONS_A_LOSS).verdict is Verdict.LOST


def _first_puzzle(game: Game, boards: Iterable[Board], most_share: float) -> Puzzle | None:
    return next(filter(None, (_puzzle_at(game, board, most_share) for board in boards)), None)


def _puzzle_at(game: Game, board: Board, most_share: float) -> Puzzle | None:
    """`most_share` of its moves may keep the win."""
    if board.stock or any(board.face_down) or safe_move(game, board):
        return None
    afters = boards_after(game, board)
    if len(afters) < _FEWEST_MOVES:
        return None
    most_keeps = min(_MOST_KEEPS, len(afters) * most_share)
    # Losses are quick to prove here and wins are slow to find, so the losses come first.
    undecided = []
    for move, after in afters.items():
        if not _is_soon_lost(game, after):
            undecided.append(move)
        if len(undecided) > most_keeps:
            return None
    wins = {}
    for move in undecided:
        outcome = solve(game, afters[move], _POSITIONS_A_WIN)
        if outcome.verdict is Verdict.UNKNOWN:
            return None
        if outcome.verdict is Verdict.WON:
            wins[move] = (move, *outcome.moves)
    if not wins:
        return None
    failures = [(move, *_best_try(game, afters[move])) for move in afters if move not in wins]
    return Puzzle(board, [*wins.values()], failures, _first_rating([*wins], failures))


def _best_try(game: Game, lost: Board) -> tuple[Move, ...]:
    """Play to the most promising position, and on for as long as any card can be got up."""
    line = line_to_cheapest(game, lost, Costs(game, weights_for(game)), _POSITIONS_A_TRY)
    while way := way_to_progress(game, boards_along(game, lost, line)[-1], _POSITIONS_A_TRY):
        line += way
    return line


def _first_rating(keeps: list[Move], failures: list[tuple[Move, ...]]) -> int:
    """Higher with more wrong moves, and with one that takes long to fail. People try sending a card
    up first, so it is lower if that is right."""
    odds, longest = len(failures) / len(keeps), max(map(len, failures))
    goes_up = any(isinstance(move, Transfer) and move.target == FOUNDATION for move in keeps)
    return round(1000 + 120 * log2(odds) + 90 * log2(longest) - 150 * goes_up)
