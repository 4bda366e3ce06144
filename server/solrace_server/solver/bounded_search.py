"""A search that keeps only so many positions: a tree, and a shortcut if its proof is long."""

from dataclasses import dataclass, field

from solrace_protocol.rules.board import Board
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.notation import Move
from solrace_server.solver.costs import Costs, solving_weights
from solrace_server.solver.position import position_of
from solrace_server.solver.suitless import SuitlessSearch, can_forget_suits
from solrace_server.solver.tree import Tree

_SHORT_PROOF = 1000  # positions


@dataclass
class Proved:
    """The keys of positions that are known to be lost."""

    real: set[bytes] = field(default_factory=set)
    suitless: set[bytes] = field(default_factory=set)

    def __len__(self) -> int:
        return len(self.real) + len(self.suitless)


class BoundedSearch:
    def __init__(self, game: Game, board: Board, capacity: int, salt: int, proved: Proved) -> None:
        self._game = game
        self._board = board
        self._capacity = capacity
        self._proved = proved
        costs = Costs(game, solving_weights(game), salt)
        self._tree = Tree(game, board, costs, capacity, lost=proved.real)
        self._suitless: SuitlessSearch | None = None

    def __len__(self) -> int:
        return len(self._tree) + (len(self._suitless.keys) if self._suitless else 0)

    @property
    def won(self) -> bool:
        return self._tree.won

    @property
    def lost(self) -> bool:
        return self._tree.exhausted or bool(self._suitless and self._suitless.exhausted)

    @property
    def growing(self) -> bool:
        return self._tree.growing and not self.lost

    def grow(self) -> None:
        """A few milliseconds of work at most."""
        if self._suitless is None and self._proof_is_long() and can_forget_suits(self._game):
            start = position_of(self._board)
            self._suitless = SuitlessSearch(self._game, start, self._proved.suitless)
        # Either search may be the short one, so they take turns, and share the capacity.
        if self._suitless and self._suitless.growing:
            self._suitless.grow(capacity=self._capacity - len(self._tree))
            self._tree.capacity = self._capacity - len(self._suitless.keys)
        self._tree.grow()

    def winning_line(self) -> list[Move]:
        return self._tree.line_to_best()

    def share_proof(self) -> None:
        """Whatever can be reached from a lost board is lost too."""
        self._proved.real.update(self._tree)
        if self._suitless and self._suitless.exhausted:
            self._proved.suitless |= self._suitless.keys

    def _proof_is_long(self) -> bool:
        return self._tree.thorough and _SHORT_PROOF < len(self._tree) < self._capacity
