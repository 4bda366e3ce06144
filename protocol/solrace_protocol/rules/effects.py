"""What a move does to a board. Nothing here checks that the move is legal."""

from typing import NamedTuple, TypeVar

from solrace_protocol.rules.board import Board
from solrace_protocol.rules.cards import KING, Pile
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.notation import FOUNDATION, WASTE, Action, Move, Transfer

_T = TypeVar("_T")


class Effect(NamedTuple):
    board: Board
    revealed: Pile = ()  # the cards turned face up, in order


def effect_of(game: Game, board: Board, move: Move) -> Effect:
    if isinstance(move, Transfer):
        return _transfer(board, move)
    if move is Action.DRAW:
        return _draw(game, board)
    if move is Action.COLLECT:
        return Effect(
            board._replace(
                columns=((),) * len(board.columns),
                waste=(),
                foundations=(KING,) * len(board.foundations),
            )
        )
    raise ValueError(f"{move.name} needs a line, not just a board")


def with_revealed(board: Board, move: Move, revealed: Pile) -> Board:
    """Put the real cards where `move` has just turned up unknown ones."""
    if isinstance(move, Transfer) and move.source != WASTE:
        column = board.columns[move.source - 1][:-1] + revealed
        return board._replace(columns=_replacing(board.columns, move.source - 1, column))
    return board._replace(waste=board.waste[: -len(revealed)] + revealed)


def _draw(game: Game, board: Board) -> Effect:
    if not board.stock:
        return Effect(board._replace(stock=board.waste, waste=()))
    drawn = board.stock[: game.draw]
    return Effect(board._replace(stock=board.stock[game.draw :], waste=board.waste + drawn), drawn)


def _transfer(board: Board, move: Transfer) -> Effect:
    columns, face_down, stock, waste, foundations = board
    revealed: Pile = ()

    if move.source == WASTE:
        waste, lifted = waste[:-1], waste[-1:]
    else:
        index = move.source - 1
        left, lifted = columns[index][: -move.cards], columns[index][-move.cards :]
        columns = _replacing(columns, index, left)
        if left and len(left) == face_down[index]:
            face_down = _replacing(face_down, index, len(left) - 1)
            revealed = left[-1:]

    if move.target == FOUNDATION:
        foundation = board.foundation_for(lifted[0])
        assert foundation is not None
        foundations = _replacing(foundations, foundation, foundations[foundation] + 1)
    else:
        columns = _replacing(columns, move.target - 1, columns[move.target - 1] + lifted)

    return Effect(Board(columns, face_down, stock, waste, foundations), revealed)


def _replacing(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    return (*items[:index], item, *items[index + 1 :])
