"""What a player knows of their own board, and what a bot remembers of its deal."""

from typing import NamedTuple

from msgspec.structs import replace

from solrace_protocol.rules.board import Board
from solrace_protocol.rules.cards import UNKNOWN
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.line import AnyLine, Line, UndoRule
from solrace_protocol.rules.notation import Action, Move

_GOING_BACK = (Action.UNDO, Action.RESTART)


def known_board(line: AnyLine) -> Board:
    """What a hint has to go on: the board, with `??` for cards unseen on this line."""
    board = line.board
    stock = board.stock if line.knows_stock else (UNKNOWN,) * len(board.stock)
    return replace(board, columns=board.visible_columns(), stock=stock)


class Memory(NamedTuple):
    """All that a bot has to go on. It holds no card that the bot has not turned up."""

    game: Game
    undo: UndoRule
    dealt: Board  # with `??` for every card that it has never seen
    moves: tuple[Move, ...] = ()  # from the deal, without those taken back
    best: int = 0  # its highest score
    retries: int = 0  # how many times it has gone back

    def line(self) -> Line:
        line = Line(self.game, self.undo, self.dealt)
        for move in self.moves:
            line = line.after(move)
        return line


class Experience:
    """Follows a player's moves on the real deal, and notes which of its cards they have seen."""

    def __init__(self, start: Line) -> None:
        self.line = start
        self._dealt = start.board
        self._unseen_in_stock = len(start.board.stock)
        self._unseen_in_columns = start.board.face_down
        self._best = self._retries = 0
        self._is_going_back = False

    def play(self, move: Move) -> None:
        self.line = self.line.after(move)
        board = self.line.board
        # The first pass goes through the stock in the order of the deal, and ends at none unseen.
        self._unseen_in_stock = min(self._unseen_in_stock, len(board.stock))
        self._unseen_in_columns = tuple(map(min, self._unseen_in_columns, board.face_down))
        self._best = max(self._best, board.score)
        self._retries += move in _GOING_BACK and not self._is_going_back
        self._is_going_back = move in _GOING_BACK

    def memory(self) -> Memory:
        dealt, line = self._dealt, self.line
        columns = tuple(
            (UNKNOWN,) * unseen + column[unseen:]
            for column, unseen in zip(dealt.columns, self._unseen_in_columns, strict=True)
        )
        drawn = len(dealt.stock) - self._unseen_in_stock
        stock = dealt.stock[:drawn] + (UNKNOWN,) * self._unseen_in_stock
        known = replace(dealt, columns=columns, stock=stock)
        return Memory(line.game, line.undo, known, tuple(line.moves()), self._best, self._retries)
