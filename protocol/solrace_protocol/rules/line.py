"""A line is the way from the deal to the present board: what undo and restart walk back along."""

from enum import StrEnum
from typing import Protocol

import msgspec

from solrace_protocol.errors import IllegalMove
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.cards import Pile
from solrace_protocol.rules.collect import check_collect
from solrace_protocol.rules.effects import effect_of, with_revealed
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.legality import check_draw, check_transfer
from solrace_protocol.rules.notation import Action, Move, Transfer


class UndoRule(StrEnum):
    UNLIMITED = "unlimited"
    NO_PEEK = "no-peek"
    OFF = "off"


class AnyLine(Protocol):
    """What the rules ask of a line, however it is kept. `Line` says what each means."""

    @property
    def game(self) -> Game: ...
    @property
    def undo(self) -> UndoRule: ...
    @property
    def board(self) -> Board: ...
    @property
    def is_at_start(self) -> bool: ...
    @property
    def revealed(self) -> Pile: ...
    @property
    def peeked(self) -> bool: ...
    @property
    def knows_stock(self) -> bool: ...


class Line(msgspec.Struct, frozen=True, eq=False):
    game: Game
    undo: UndoRule
    board: Board
    previous: "Line | None" = None
    move: Move | None = None  # the move that led here
    revealed: Pile = ()  # by that move
    peeked: bool = False  # whether any move since the deal revealed a card

    def __repr__(self) -> str:
        return f"<Line after {self.move}>"  # its boards hold hidden cards

    def play(self, move: Move) -> "Line":
        self.check(move)
        return self.after(move)

    @property
    def is_at_start(self) -> bool:
        return self.previous is None

    @property
    def knows_stock(self) -> bool:
        """Whether the stock has been drawn to its end, so that a redeal holds no surprise."""
        line = self
        while line.board.stock and line.previous is not None:
            line = line.previous
        return not line.board.stock

    def check(self, move: Move) -> None:
        check_move(self, move)

    def allows(self, move: Move) -> bool:
        try:
            self.check(move)
        except IllegalMove:
            return False
        return True

    def after(self, move: Move, revealed: Pile = ()) -> "Line":
        """Play a move that is known to be legal. `revealed` names the `??` cards it turns up."""
        if isinstance(move, Action):
            if move is Action.UNDO:
                assert self.previous is not None
                return self.previous
            if move is Action.RESTART:
                return self.start()
        board, turned = effect_of(self.game, self.board, move)
        if revealed:
            board, turned = with_revealed(board, move, revealed), revealed
        return Line(self.game, self.undo, board, self, move, turned, self.peeked or bool(turned))

    def moves(self) -> list[Move]:
        """From the deal to here, without whatever was taken back."""
        moves, line = [], self
        while line.previous is not None and line.move is not None:
            moves.append(line.move)
            line = line.previous
        return moves[::-1]

    def start(self) -> "Line":
        line = self
        while line.previous is not None:
            line = line.previous
        return line


def check_move(line: AnyLine, move: Move) -> None:
    """Raise `IllegalMove` unless the move may be played."""
    if isinstance(move, Transfer):
        check_transfer(line.game, line.board, move)
    elif move is Action.DRAW:
        check_draw(line.game, line.board)
    elif move is Action.COLLECT:
        check_collect(line.board)
    else:
        _check_going_back(line, move)


def _check_going_back(line: AnyLine, move: Action) -> None:
    if line.undo is UndoRule.OFF:
        raise IllegalMove("undo_off")
    if move is Action.UNDO and line.is_at_start:
        raise IllegalMove("nothing_to_undo")
    crosses_a_peek = line.revealed if move is Action.UNDO else line.peeked
    if line.undo is UndoRule.NO_PEEK and crosses_a_peek:
        raise IllegalMove("no_peek")
