"""Where a player lost the game.

Every position before a winnable one is winnable, and every position after a lost one is lost. The
proof that a position is lost contains the proofs of all later ones. So the review walks back from
the end, and each search skips what the ones before it have proved: the whole walk costs no more
than its last proof, and the first win that it finds is the last that there was.

If a position on the way stays unknown, the rest of the budget bisects the earlier ones for a win.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from solrace_protocol.rules.board import Board
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.notation import Move
from solrace_server.solver.lines import boards_along
from solrace_server.solver.search import Solver, Verdict

_WALK_SHARE = 0.85  # of the budget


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
    search = _TurningPoint(game, boards_along(game, dealt, moves), positions, keep_going)
    search.learn(known_win)
    search.walk_back(round(positions * _WALK_SHARE))
    search.bisect_for_a_win()
    return search.review()


class _TurningPoint:
    def __init__(
        self,
        game: Game,
        boards: list[Board],
        budget: int,
        keep_going: Callable[[int], bool] | None,
    ) -> None:
        self._game = game
        self._solver = Solver(game)
        self._boards = boards
        self._budget = budget
        self._keep_going = keep_going
        self._spent = 0
        # The last position known to be winnable, and the first known to be lost. Both start just
        # outside the game, unless the player won it.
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

    def walk_back(self, positions: int) -> None:
        while self._lost > self._won + 1:
            if self._probe(self._lost - 1, positions - self._spent) is Verdict.UNKNOWN:
                return

    def bisect_for_a_win(self) -> None:
        unknown = self._lost - 1  # where the walk stopped
        while (between := unknown - self._won - 1) > 0 and self._spent < self._budget:
            index = (self._won + unknown) // 2
            effort = (self._budget - self._spent) // between.bit_length()
            if self._probe(index, effort) is not Verdict.WON:
                unknown = index

    def review(self) -> Review:
        return Review(
            winnable_at=self._won if self._won >= 0 else None,
            lost_at=self._lost if self._lost < len(self._boards) else None,
            line=self._line,
        )

    def _probe(self, index: int, effort: int) -> Verdict:
        outcome = self._solver.solve(self._boards[index], effort, self._may_go_on)
        self._spent += outcome.positions
        if outcome.verdict is Verdict.WON:
            self._won, self._line = index, outcome.moves
        elif outcome.verdict is Verdict.LOST:
            self._lost = index
        return outcome.verdict

    def _may_go_on(self, positions: int) -> bool:
        if self._keep_going is None or self._keep_going(self._spent + positions):
            return True
        self._budget = 0
        return False
