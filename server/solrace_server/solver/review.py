"""Where a player lost the game.

Every position before a winnable one is winnable, and every position after a lost one is lost, so
both edges can be found by bisection. The solver may also answer "unknown"; the bisection is then
repeated with more effort for each position, until the edges meet or the budget ends.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from solrace_protocol.rules.board import Board
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.notation import Move
from solrace_server.solver.lines import boards_along
from solrace_server.solver.search import Verdict, solve

_FIRST_SHARE = 64  # at first a position gets this fraction of the budget
_GROWTH = 3


class Review(NamedTuple):
    winnable_at: int | None  # moves played at the last position from which a win was found
    lost_at: int | None  # moves played at the first position that is proven lost
    line: tuple[Move, ...]  # a win from the position at `winnable_at`


def review(
    game: Game,
    dealt: Board,
    moves: Sequence[Move],
    positions: int,
    keep_going: Callable[[int], bool] | None = None,
    known_win: Sequence[Move] = (),
) -> Review:
    """`moves` has no undo or restart. `positions` and `keep_going` count over the whole review."""
    edges = _Edges(game, boards_along(game, dealt, moves), positions, keep_going)
    edges.learn(known_win)
    effort = max(1, positions // _FIRST_SHARE)
    while edges.worth_narrowing():
        edges.narrow(effort)
        effort *= _GROWTH
    return edges.review()


class _Edges:
    def __init__(
        self,
        game: Game,
        boards: list[Board],
        budget: int,
        keep_going: Callable[[int], bool] | None,
    ) -> None:
        self._game = game
        self._boards = boards
        self._budget = budget
        self._keep_going = keep_going
        self._spent = 0
        # Both edges start just outside the game, unless the player won it.
        self._won = len(boards) - 1 if boards[-1].won else -1
        self._lost = len(boards)
        self._line: tuple[Move, ...] = ()

    def learn(self, win: Sequence[Move]) -> None:
        """Start from the last board that the player's game shares with a win."""
        along = boards_along(self._game, self._boards[0], win)
        if not along[-1].won:
            return
        played = {board: index for index, board in enumerate(along)}
        for index, board in enumerate(self._boards):
            if index > self._won and board in played:
                self._won, self._line = index, tuple(win[played[board] :])

    def worth_narrowing(self) -> bool:
        return self._lost > self._won + 1 and self._spent < self._budget

    def narrow(self, effort: int) -> None:
        """Bisect before the first unknown position for a win, and after the last for a loss."""
        unknown: list[int] = []
        while self.worth_narrowing():
            unknown = [index for index in unknown if self._won < index < self._lost]
            first, last = min(unknown, default=self._lost), max(unknown, default=self._won)
            if first > self._won + 1:
                index = (self._won + first) // 2
            elif self._lost > last + 1:
                index = (last + self._lost) // 2
            else:
                return
            self._probe(index, effort)
            unknown.append(index)

    def review(self) -> Review:
        return Review(
            winnable_at=self._won if self._won >= 0 else None,
            lost_at=self._lost if self._lost < len(self._boards) else None,
            line=self._line,
        )

    def _probe(self, index: int, effort: int) -> None:
        effort = min(effort, self._budget - self._spent)
        outcome = solve(self._game, self._boards[index], effort, self._may_go_on)
        self._spent += outcome.positions
        if outcome.verdict is Verdict.WON:
            self._won, self._line = index, outcome.moves
        elif outcome.verdict is Verdict.LOST:
            self._lost = index

    def _may_go_on(self, positions: int) -> bool:
        if self._keep_going is None or self._keep_going(self._spent + positions):
            return True
        self._budget = 0
        return False
