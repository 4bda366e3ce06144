"""The rules again, on packed positions, in steps that may stand for several moves.

Whatever is left out here is left out of every proof, so only these are:

- a second empty column as a target, and a whole column moving into an empty one;
- stopping the draws at a card that cannot be played, as moves between columns can come first;
- leaving a safe card on the table.
"""

from functools import cache, lru_cache
from typing import TypeAlias

from solrace_protocol.rules.cards import ACE, KING
from solrace_protocol.rules.games import Empty, Game
from solrace_protocol.rules.legality import builds_on
from solrace_server.solver.position import (
    CODE_OF,
    CODES,
    FACE_DOWN,
    FOUNDATIONS,
    STOCK,
    SUIT_SPAN,
    WASTE,
    Position,
    rank_of,
    suit_of,
)

# The index of the source, the index of the target, and how many cards move.
# From STOCK to WASTE it is how many draws are made.
Step: TypeAlias = tuple[int, int, int]

_FOUNDATIONS_CACHED = 4096
# No card has these codes.
_GAP = 0
_FITS_NOWHERE = 254
_TAKES_NOTHING = 255


@cache
def builders_in(game: Game) -> tuple[tuple[int, ...], ...]:
    """For each card, the cards that may go on it. Nothing goes on a face-down card."""
    builders: list[tuple[int, ...]] = [() for _ in CODES]
    for base, code in CODE_OF.items():
        builders[code] = tuple(CODE_OF[card] for card in CODE_OF if builds_on(game, card, base))
    return tuple(builders)


@cache
def _kinds_in(game: Game) -> tuple[bytes, bytes]:
    """For each card its kind, and the kind that it takes. Cards of a kind go on the same cards."""
    kind, taken = bytearray([_FITS_NOWHERE] * 256), bytearray([_TAKES_NOTHING] * 256)
    taken[_GAP] = _GAP
    for base, builders in enumerate(builders_in(game)):
        for card in builders:
            kind[card] = taken[base] = builders[0]
    return bytes(kind), bytes(taken)


@lru_cache(maxsize=_FOUNDATIONS_CACHED)
def going_up(foundations: bytes) -> dict[int, bytes]:
    """The cards that the foundations take, each with the foundations that result."""
    decks = len(foundations) // 4
    results: dict[int, bytes] = {}
    for index, height in enumerate(foundations):
        if height < KING:
            raised = foundations[:index] + bytes([height + 1]) + foundations[index + 1 :]
            results.setdefault(index // decks * SUIT_SPAN + height + 1, raised)
    return results


class Stepper:
    """The steps of one game."""

    def __init__(self, game: Game, columns: int) -> None:
        self._game = game
        self._builders = builders_in(game)
        self._kind, self._kind_taken = _kinds_in(game)
        self._draws_singly = game.draw == 1 and not game.redeal
        self._columns = range(columns)
        self._sources = (*self._columns, WASTE)
        # Taking a card out of the waste changes which cards later passes of three turn up.
        self._safe_sources = self._columns if game.draw > 1 else self._sources
        self.safe_cards = lru_cache(maxsize=_FOUNDATIONS_CACHED)(self._find_safe_cards)
        ranks = {Empty.ANY: range(ACE, KING + 1), Empty.KINGS: [KING], Empty.NONE: []}[game.empty]
        self._fills_gap = frozenset(code for code in CODE_OF.values() if rank_of(code) in ranks)

    def steps(self, position: Position, *, waste_only: bool = False) -> list[Step]:
        # A byte for each column: the kind of card that it takes.
        takes = bytes([column[-1] if column else _GAP for column in position[:WASTE]])
        takes = takes.translate(self._kind_taken)
        gaps = takes.count(_GAP)
        kind, up = self._kind, going_up(position[FOUNDATIONS])
        runs_move = self._game.groups or gaps

        steps: list[Step] = []
        for source in (WASTE,) if waste_only else self._sources:
            if not (pile := position[source]):
                continue
            top = pile[-1]
            if top in up:
                steps.append((source, FOUNDATIONS, 1))
            if not (runs_move or kind[top] in takes):
                continue
            may_lift = runs_move and source != WASTE and len(pile) > 1
            is_run = may_lift and top in self._builders[pile[-2]]
            for cards in self._lifts(pile) if is_run else (1,):
                card = pile[-cards]
                if kind[card] in takes and (cards == 1 or self._can_shift(cards, gaps)):
                    target = -1
                    while (target := takes.find(kind[card], target + 1)) >= 0:
                        steps.append((source, target, cards))
                if (
                    gaps
                    and card in self._fills_gap
                    and (source == WASTE or cards < len(pile))
                    and (cards == 1 or self._can_shift(cards, gaps - 1))
                ):
                    steps.append((source, takes.index(_GAP), cards))

        if draws := self._draws_to_playable(position, takes):
            steps.append((STOCK, WASTE, draws))
        return steps

    def after(self, position: Position, step: Step) -> Position:
        source, target, cards = step
        position = position.copy()
        if source == STOCK and self._draws_singly:
            position[WASTE] += position[STOCK][:cards]
            position[STOCK] = position[STOCK][cards:]
            return position
        if source == STOCK:
            for _ in range(cards):
                position[WASTE], position[STOCK] = self._draw(position[WASTE], position[STOCK])
            return position
        left, lifted = position[source][:-cards], position[source][-cards:]
        if left and left[-1] >= FACE_DOWN:
            left = left[:-1] + bytes([left[-1] - FACE_DOWN])
        position[source] = left
        if target == FOUNDATIONS:
            position[target] = going_up(position[target])[lifted[0]]
        else:
            position[target] += lifted
        return position

    def settled(self, position: Position, log: list[Step] | None = None) -> Position:
        """The position with every safe card sent up. The steps that do it are added to `log`."""
        while True:
            safe = self.safe_cards(position[FOUNDATIONS])
            for source in self._safe_sources:
                if (pile := position[source]) and pile[-1] in safe:
                    break
            else:
                return position
            position = self.after(position, (source, FOUNDATIONS, 1))
            if log is not None:
                log.append((source, FOUNDATIONS, 1))

    def settled_after(self, moved: Position, step: Step) -> Position:
        """Like `settled`, but quicker, for the result of `step` from a settled position."""
        source, target, _ = step
        if target != FOUNDATIONS:
            safe, left, grown = self.safe_cards(moved[FOUNDATIONS]), moved[source], moved[target]
            if not (left and left[-1] in safe) and grown[-1] not in safe:
                return moved
        return self.settled(moved)

    def _find_safe_cards(self, foundations: bytes) -> frozenset[int]:
        decks = len(foundations) // 4
        lowest = foundations[decks - 1 :: decks]

        def is_safe(card: int) -> bool:
            # Unless its twin can follow at once, the twin may be the one that needs the foundation.
            # A card that could rest on this one must be up already, or safe to send up instead.
            missing = rank_of(card) - lowest[suit_of(card)]
            return missing <= 0 or (missing == 1 and all(map(is_safe, self._builders[card])))

        return frozenset(filter(is_safe, going_up(foundations)))

    def _lifts(self, column: bytes) -> range | tuple[int, int]:
        """How many cards to try lifting off a column that ends in a run."""
        run = 1
        while run < len(column) and column[-run] in self._builders[column[-run - 1]]:
            run += 1
        return range(1, run + 1) if self._game.groups else (1, run)

    def _can_shift(self, cards: int, gaps: int) -> bool:
        """Without `groups` a run still moves card by card: each gap doubles how long it may be."""
        if self._game.groups:
            return True
        return self._game.empty is Empty.ANY and cards <= 1 << gaps

    def _draws_to_playable(self, position: Position, takes: bytes) -> int:
        """How many draws bring up the next playable card; 0 if none does."""
        up = going_up(position[FOUNDATIONS])
        fills_gap = self._fills_gap if _GAP in takes else ()
        for draws, card in enumerate(self._cards_turned_up(position[WASTE], position[STOCK]), 1):
            if card in up or self._kind[card] in takes or card in fills_gap:
                return draws
        return 0

    def _cards_turned_up(self, waste: bytes, stock: bytes) -> bytes:
        """The waste's top card after each draw, until they would repeat."""
        if self._draws_singly:
            return stock
        cards = bytearray()
        may_redeal = self._game.redeal
        while stock or may_redeal:
            may_redeal = may_redeal and bool(stock)
            waste, stock = self._draw(waste, stock)
            cards.append(waste[-1] if waste else _GAP)
        return bytes(cards)

    def _draw(self, waste: bytes, stock: bytes) -> tuple[bytes, bytes]:
        if not stock:
            return b"", waste
        return waste + stock[: self._game.draw], stock[self._game.draw :]
