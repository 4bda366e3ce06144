"""A series of moves to step through."""

from collections.abc import Iterable
from itertools import accumulate

from solrace_protocol.rules.line import Line
from solrace_protocol.rules.notation import Move, parse_move


class Stepper:
    def __init__(self, start: Line, moves: Iterable[str]) -> None:
        """Raises `Refusal` if the moves cannot be played."""
        self.moves = list(map(parse_move, moves))
        self.lines = list(accumulate(self.moves, Line.play, initial=start))
        self.played = 0

    @property
    def line(self) -> Line:
        return self.lines[self.played]

    @property
    def next_move(self) -> Move | None:
        return self.moves[self.played] if self.played < len(self.moves) else None

    def go_to(self, played: int) -> None:
        self.played = max(0, min(played, len(self.moves)))

    def step(self, moves: int) -> None:
        self.go_to(self.played + moves)
