"""A proof that a position is lost, for games with no stock that build regardless of suit.

There, built cards of one rank can change places in countless ways. So play an easier game, in which
a built card forgets its suit: it may go up as any card of its rank that is not seen elsewhere.
Every real move is a move of that game too, so if that game is lost, so is the real one.
"""

from collections.abc import Iterator

from solrace_protocol.rules.cards import KING
from solrace_protocol.rules.games import Build, Empty, Game
from solrace_server.solver.position import (
    FACE_DOWN,
    FOUNDATIONS,
    WASTE,
    Position,
    key_of,
    rank_of,
    suit_of,
)
from solrace_server.solver.steps import Stepper, going_up

_SUITLESS = FACE_DOWN  # plus the rank. These games have no face-down cards, so the codes are free
_POSITIONS_PER_TURN = 24


def can_forget_suits(game: Game) -> bool:
    return game.build is Build.ANY and not (game.stock or game.groups or game.face_down)


class SuitlessSearch:
    """Depth-first, through the easier game. `lost` has keys that earlier such searches gave."""

    def __init__(self, game: Game, start: Position, lost: set[bytes]) -> None:
        self._failed = False  # whether it ran out of capacity, or won the easier game
        self.keys: set[bytes] = set()
        self._game = game
        self._lost = lost
        self._safe_cards = Stepper(game, len(start[:WASTE])).safe_cards
        self._stack: list[Position] = []
        self._add([*map(_with_suitless_run, start[:WASTE]), *start[WASTE:]], capacity=1)

    @property
    def growing(self) -> bool:
        return bool(self._stack) and not self._failed

    @property
    def exhausted(self) -> bool:
        """Whether the start is proven lost."""
        return not (self._stack or self._failed)

    def grow(self, capacity: int) -> None:
        """A few milliseconds of work at most, up to `capacity` positions in all."""
        for _ in range(_POSITIONS_PER_TURN):
            if self.growing:
                for child in self._children(self._stack.pop()):
                    self._add(child, capacity)

    def _add(self, position: Position, capacity: int) -> None:
        key = key_of(position)
        if key in self.keys or key in self._lost:
            return
        if len(self.keys) >= capacity or not any(position[:WASTE]):
            self._failed = True
            return
        self.keys.add(key)
        self._stack.append(position)

    def _children(self, position: Position) -> Iterator[Position]:
        tops = {index: column[-1] for index, column in enumerate(position[:WASTE]) if column}
        up, safe = going_up(position[FOUNDATIONS]), self._safe_cards(position[FOUNDATIONS])
        for source, card in tops.items():
            if card in safe:
                yield _moved(position, source, FOUNDATIONS, up[card])
                return

        bases: dict[int, list[int]] = {}  # for a rank, the columns that take it
        for index, card in tops.items():
            bases.setdefault(rank_of(card) - 1, []).append(index)
        gap = position.index(b"") if len(tops) < len(position[:WASTE]) else None
        for source, card in tops.items():
            if gap is not None and self._fills_gap(card):
                yield _moved(position, source, gap, bytes([card]))
            for target in bases.get(rank_of(card), ()):
                yield _moved(position, source, target, position[target] + _suitless(card))
        # Last, so that they are tried first.
        for source, card in tops.items():
            for needed, raised in up.items():
                if card == needed or self._may_be(card, needed, position):
                    yield _moved(position, source, FOUNDATIONS, raised)

    def _fills_gap(self, card: int) -> bool:
        empty = self._game.empty
        return empty is Empty.ANY or (empty is Empty.KINGS and rank_of(card) == KING)

    def _may_be(self, card: int, needed: int, position: Position) -> bool:
        if card != _SUITLESS + rank_of(needed):
            return False
        decks = self._game.decks
        heights = position[FOUNDATIONS][suit_of(needed) * decks :][:decks]
        not_up = sum(height < rank_of(needed) for height in heights)
        return not_up > b"".join(position[:WASTE]).count(needed)


def _suitless(card: int) -> bytes:
    return bytes([_SUITLESS + rank_of(card)])


def _with_suitless_run(column: bytes) -> bytes:
    if len(column) > 1 and rank_of(column[-1]) + 1 == rank_of(column[-2]):
        return _with_suitless_run(column[:-1]) + _suitless(column[-1])
    return column


def _moved(position: Position, source: int, target: int, result: bytes) -> Position:
    """With the last card of `source` gone, and `result` as the target's pile."""
    position = position.copy()
    position[source] = _with_suitless_run(position[source][:-1])
    position[target] = result
    return position
