"""Can this board be won?

A *position* is the unit of effort: a board that the search reaches for the first time, whether or
not it goes on from there. Boards that differ only in the order of their columns are one position.
The boards passed inside one step (see `steps`) are not stored and not counted.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from solrace_protocol.rules.board import Board
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.notation import Move
from solrace_server.solver.bounded_search import BoundedSearch, Proved
from solrace_server.solver.lines import boards_along, shortened

# The bound on memory. A search that fills its tree drops it, and starts again with altered costs.
MOST_POSITIONS_KEPT = 500_000


class Verdict(StrEnum):
    WON = "won"
    LOST = "lost"
    UNKNOWN = "unknown"


class Outcome(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...]  # the winning line, if there is one
    positions: int


def solve(
    game: Game, board: Board, positions: int, keep_going: Callable[[int], bool] | None = None
) -> Outcome:
    """Search at most `positions` positions from a board whose cards are all known.

    `keep_going` is told the effort so far every few milliseconds, and may stop the search.
    """
    return Solver(game).solve(board, positions, keep_going or (lambda _: True))


class Solver:
    """Searches of one game, each of which skips the positions that earlier ones proved lost."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._proved = Proved()

    def solve(self, board: Board, positions: int, keep_going: Callable[[int], bool]) -> Outcome:
        spent = salt = 0
        while spent < positions:
            capacity = min(positions - spent, MOST_POSITIONS_KEPT)
            search = BoundedSearch(self._game, board, capacity, salt, self._proved)
            while search.growing:
                if not keep_going(spent + len(search)):
                    return Outcome(Verdict.UNKNOWN, (), spent + len(search))
                search.grow()
            spent += len(search)
            if search.won:
                return _checked_win(self._game, board, search.winning_line(), spent, keep_going)
            if search.lost:
                if len(self._proved) + len(search) <= MOST_POSITIONS_KEPT:
                    search.share_proof()
                return Outcome(Verdict.LOST, (), spent)
            del search  # or two trees would be in memory at once
            salt += 1
        return Outcome(Verdict.UNKNOWN, (), spent)


def _checked_win(
    game: Game, board: Board, line: list[Move], spent: int, keep_going: Callable[[int], bool]
) -> Outcome:
    moves = shortened(game, board, line, lambda: keep_going(spent))
    if not boards_along(game, board, moves)[-1].won:
        raise AssertionError("The solver's line does not win by the real rules")
    return Outcome(Verdict.WON, moves, spent)
