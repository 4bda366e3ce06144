"""What a move does to a board. Nothing here checks that the move is legal."""

from typing import TypeAlias, TypeVar

from msgspec.structs import replace

from solrace_protocol.rules.board import Board
from solrace_protocol.rules.cards import KING, SUITS, Card, Pile, rank, suit
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.notation import FOUNDATION, WASTE, Action, Move, Transfer

_T = TypeVar("_T")


# The board after a move, and the cards that it turned face up, in order.
Effect: TypeAlias = tuple[Board, Pile]


def effect_of(game: Game, board: Board, move: Move) -> Effect:
    if isinstance(move, Transfer):
        return _transfer(board, move)
    if move is Action.DRAW:
        return _draw(game, board)
    if move is Action.COLLECT:
        columns, foundations = ((),) * len(board.columns), (KING,) * len(board.foundations)
        return Board(columns, board.face_down, board.stock, (), foundations), ()
    raise ValueError(f"{move.name} needs a line, not just a board")


def board_before(board: Board, move: Move, revealed: Pile, went_up: Card | None = None) -> Board:
    """Take back a draw, or a transfer. One to a foundation has to be told its card."""
    if not isinstance(move, Transfer):
        if not revealed:  # the waste was turned over
            return replace(board, stock=(), waste=board.stock)
        return replace(board, stock=revealed + board.stock, waste=board.waste[: -len(revealed)])

    source, target, cards = move
    columns, face_down = list(board.columns), board.face_down
    waste, foundations = board.waste, board.foundations
    lifted: Pile
    if target == FOUNDATION:
        assert went_up is not None
        lifted, first = (went_up,), SUITS.index(suit(went_up)) * board.decks
        # Of two that are equally tall it comes off the later, so the taller stays first.
        taller = sum(height >= rank(went_up) for height in board.heights(suit(went_up)))
        foundations = _replacing(foundations, first + taller - 1, rank(went_up) - 1)
    else:
        lifted = columns[target - 1][-cards:]
        columns[target - 1] = columns[target - 1][:-cards]

    if source == WASTE:
        waste += lifted
    else:
        columns[source - 1] += lifted
        face_down = _replacing(face_down, source - 1, face_down[source - 1] + len(revealed))
    return Board(tuple(columns), face_down, board.stock, waste, foundations)


def with_revealed(board: Board, move: Move, revealed: Pile) -> Board:
    """Put the real cards where `move` has just turned up unknown ones."""
    if isinstance(move, Transfer) and move.source != WASTE:
        column = board.columns[move.source - 1][:-1] + revealed
        return replace(board, columns=_replacing(board.columns, move.source - 1, column))
    return replace(board, waste=board.waste[: -len(revealed)] + revealed)


def _draw(game: Game, board: Board) -> Effect:
    drawn = board.stock[: game.draw]
    stock, waste = (board.stock[game.draw :], board.waste + drawn) if drawn else (board.waste, ())
    return Board(board.columns, board.face_down, stock, waste, board.foundations), drawn


def _transfer(board: Board, move: Transfer) -> Effect:
    source, target, cards = move
    columns, face_down = list(board.columns), board.face_down
    waste, foundations = board.waste, board.foundations
    revealed: Pile = ()

    if source == WASTE:
        waste, lifted = waste[:-1], waste[-1:]
    else:
        lifted = columns[source - 1][-cards:]
        left = columns[source - 1] = columns[source - 1][:-cards]
        if left and len(left) == face_down[source - 1]:
            face_down = _replacing(face_down, source - 1, len(left) - 1)
            revealed = left[-1:]

    if target == FOUNDATION:
        foundation = board.foundation_for(lifted[0])
        assert foundation is not None
        foundations = _replacing(foundations, foundation, foundations[foundation] + 1)
    else:
        columns[target - 1] += lifted

    return Board(tuple(columns), face_down, board.stock, waste, foundations), revealed


def _replacing(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
