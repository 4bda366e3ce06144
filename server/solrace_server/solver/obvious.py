"""The moves that a beginner sees without looking ahead.

Each sends a card up, plays one from the waste, or takes one off a card that it is not built on.
No move but undo can reverse any of those, so obvious moves never go round in circles.
"""

from collections.abc import Iterator

from solrace_protocol.rules.board import Board
from solrace_protocol.rules.cards import UNKNOWN
from solrace_protocol.rules.effects import effect_of
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.legality import (
    can_draw,
    pile_at,
    run_length,
    transfers,
)
from solrace_protocol.rules.notation import FOUNDATION, WASTE, Action, Move, Transfer


def obvious_moves(game: Game, seen: Board, luck: int) -> tuple[Move, ...]:
    """One of the most appealing, after any move or draws that it needs. Empty if there is none."""
    for preparation, board in _preparations(game, seen):
        if moves := [move for move in transfers(game, board) if _is_obvious(game, board, move)]:
            return (*preparation, _pick(board, moves, luck))
    return ()


def _preparations(game: Game, board: Board) -> Iterator[tuple[tuple[Move, ...], Board]]:
    """Nothing at all; emptying a column in one move; and drawing from a known stock."""
    yield (), board
    for move in transfers(game, board):
        after, _ = effect_of(game, board, move)
        if after.columns.count(()) > board.columns.count(()):
            yield (move,), after
    for draws, after in enumerate(_round_the_stock(game, board), 1):
        yield (Action.DRAW,) * draws, after


def _is_obvious(game: Game, board: Board, move: Transfer) -> bool:
    if move.source == WASTE or move.target == FOUNDATION:
        return True
    column = board.columns[move.source - 1]
    return move.cards == run_length(game, board, move.source) < len(column)


def _pick(board: Board, moves: list[Transfer], luck: int) -> Transfer:
    most = max(_appeal(board, move) for move in moves)
    equals = [move for move in moves if _appeal(board, move) == most]
    return equals[luck % len(equals)]


def _appeal(board: Board, move: Transfer) -> tuple[bool, ...]:
    """A move to a foundation is best, then one that turns a card over, then one onto a card, and
    last one into an empty column."""
    if move.target == FOUNDATION:
        return True, True, True
    left = len(pile_at(board, move.source)) - move.cards
    turns_over = move.source != WASTE and left == board.face_down[move.source - 1]
    return False, turns_over, bool(board.columns[move.target - 1])


def _round_the_stock(game: Game, board: Board) -> Iterator[Board]:
    """The board after each draw, until they repeat or one would show a new card."""
    sizes = set()  # draws keep the cards in order, so a size that recurs is the same board
    while can_draw(game, board) and UNKNOWN not in board.stock and len(board.stock) not in sizes:
        sizes.add(len(board.stock))
        board, _ = effect_of(game, board, Action.DRAW)
        yield board
