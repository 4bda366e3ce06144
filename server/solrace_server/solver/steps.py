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


@cache
def builders_in(game: Game) -> tuple[tuple[int, ...], ...]:
    """For each card, the cards that may go on it. Nothing goes on a face-down card."""
    builders: list[tuple[int, ...]] = [() for _ in CODES]
    for base, code in CODE_OF.items():
        builders[code] = tuple(CODE_OF[card] for card in CODE_OF if builds_on(game, card, base))
    return tuple(builders)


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
        self._columns = range(columns)
        self._sources = (*self._columns, WASTE)
        # Taking a card out of the waste changes which cards later passes of three turn up.
        self._safe_sources = self._columns if game.draw > 1 else self._sources
        self._safe_cards = lru_cache(maxsize=_FOUNDATIONS_CACHED)(self._find_safe_cards)
        ranks = {Empty.ANY: range(ACE, KING + 1), Empty.KINGS: [KING], Empty.NONE: []}[game.empty]
        self._fills_gap = frozenset(code for code in CODE_OF.values() if rank_of(code) in ranks)

    def steps(self, position: Position, *, waste_only: bool = False) -> list[Step]:
        gaps: list[int] = []
        targets: dict[int, list[int]] = {}  # for a card, the columns that it builds on
        for index in self._columns:
            if column := position[index]:
                for card in self._builders[column[-1]]:
                    targets.setdefault(card, []).append(index)
            else:
                gaps.append(index)
        up = going_up(position[FOUNDATIONS])
        runs_move = self._game.groups or bool(gaps)

        steps: list[Step] = []
        for source in (WASTE,) if waste_only else self._sources:
            if not (pile := position[source]):
                continue
            if pile[-1] in up:
                steps.append((source, FOUNDATIONS, 1))
            may_lift = runs_move and source != WASTE and len(pile) > 1
            is_run = may_lift and pile[-1] in self._builders[pile[-2]]
            for cards in self._lifts(pile) if is_run else (1,):
                card = pile[-cards]
                if card in targets and (cards == 1 or self._can_shift(cards, len(gaps))):
                    steps += [(source, target, cards) for target in targets[card]]
                if (
                    gaps
                    and card in self._fills_gap
                    and (source == WASTE or cards < len(pile))
                    and self._can_shift(cards, len(gaps) - 1)
                ):
                    steps.append((source, gaps[0], cards))

        playable = {*up, *targets, *(self._fills_gap if gaps else ())}
        if draws := self._draws_to(playable, position[WASTE], position[STOCK]):
            steps.append((STOCK, WASTE, draws))
        return steps

    def after(self, position: Position, step: Step) -> Position:
        source, target, cards = step
        position = position.copy()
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
        """With every safe card sent up. The steps that do it are added to `log`."""
        while True:
            safe = self._safe_cards(position[FOUNDATIONS])
            for source in self._safe_sources:
                if (pile := position[source]) and pile[-1] in safe:
                    break
            else:
                return position
            position = self.after(position, (source, FOUNDATIONS, 1))
            if log is not None:
                log.append((source, FOUNDATIONS, 1))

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
        if cards == 1 or self._game.groups:
            return True
        return self._game.empty is Empty.ANY and cards <= 1 << gaps

    def _draws_to(self, playable: set[int], waste: bytes, stock: bytes) -> int:
        """How many draws bring up the next playable card; 0 if none does."""
        may_redeal = self._game.redeal
        draws = 0
        while stock or may_redeal:
            if not stock:
                may_redeal = False  # a further pass would show the same cards
            waste, stock = self._draw(waste, stock)
            draws += 1
            if waste and waste[-1] in playable:
                return draws
        return 0

    def _draw(self, waste: bytes, stock: bytes) -> tuple[bytes, bytes]:
        if not stock:
            return b"", waste
        return waste + stock[: self._game.draw], stock[self._game.draw :]
