"""What is known of a deal's positions, so that the coach is asked about each at most once."""

from collections.abc import Iterator

from solrace_cli.tui.coach.stepper import Stepper
from solrace_protocol.messages.coach import Outlook, Prospect
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.line import Line
from solrace_protocol.rules.notation import Move


class KnownPositions:
    """Every position before a winnable one is winnable, and every one after a lost one is lost."""

    def __init__(self) -> None:
        self._winning_moves: dict[Board, Move] = {}
        self._lost: set[Board] = set()
        self._unknown: set[Board] = set()

    def prospect(self, line: Line) -> Prospect | None:
        """None if the coach has yet to be asked."""
        if line.board.won or line.board in self._winning_moves:
            return Prospect.WINNABLE
        if any(earlier.board in self._lost for earlier in _back_from(line)):
            return Prospect.LOST
        return Prospect.UNKNOWN if line.board in self._unknown else None

    def winning_move(self, line: Line) -> Move | None:
        return self._winning_moves.get(line.board)

    def learn(self, line: Line, outlook: Outlook) -> None:
        """Raises `Refusal` if the outlook's moves cannot be played."""
        if outlook.prospect is Prospect.LOST:
            self.learn_loss(line)
            return
        self.learn_win(Stepper(line, outlook.line).lines[-1])
        self._unknown.add(line.board)  # A win, now or later, comes before this.

    def learn_loss(self, line: Line) -> None:
        self._lost.add(line.board)

    def learn_win(self, line: Line) -> None:
        """A line that has not won teaches nothing.

        Each move that is kept leads to a board that was known before it, so following them never
        goes in a circle, even where the line did.
        """
        for later in _back_from(line) if line.board.won else ():
            if later.previous and later.move:
                self._winning_moves.setdefault(later.previous.board, later.move)


def _back_from(line: Line | None) -> Iterator[Line]:
    while line:
        yield line
        line = line.previous
