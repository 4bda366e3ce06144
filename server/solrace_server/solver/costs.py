"""How far a position looks from a win. Costs order the search and play no part in its proofs."""

from typing import NamedTuple
from zlib import crc32

from solrace_protocol.rules.cards import ACE, KING
from solrace_protocol.rules.games import Build, Game
from solrace_server.solver.breaks import Breaks
from solrace_server.solver.position import (
    CODES,
    FACE_DOWN,
    STOCK,
    WASTE,
    Position,
    rank_of,
    suit_of,
)
from solrace_server.solver.steps import builders_in


class CardWeights(NamedTuple):
    """What a card adds to its pile's cost. Lowness is 1 for an ace, falling to 0 for a king."""

    card: int = 0
    lowness: int = 0
    over_lower: int = 0  # if any card beneath is lower
    per_lower: int = 0  # for each such card
    over_own_suit: int = 0  # if any card beneath is lower and of its suit
    per_own_suit: int = 0  # for each such card
    burying: int = 0  # times the lowness of each card beneath


class Weights(NamedTuple):
    bottom: CardWeights  # the first card of a column
    built: CardWeights  # a card that is built on the one beneath
    loose: CardWeights  # any other card of a column
    waste: CardWeights = CardWeights()
    stock: int = 0  # for each card in it
    loose_in_waste: int = 0  # for a card that is not built on the one beneath
    leading_in_waste: int = 0  # for a card that the one beneath can follow onto a column
    over_twins_in_waste: int = 0  # for each lower card of its suit with both copies beneath
    breaks_in_waste: int = 0  # times the most breaks in the suits at any depth of the waste
    early_waste: int = 0  # times the cards in the waste, times those in the stock
    cramped: tuple[int, ...] = ()  # with no empty column, with one, and so on
    face_down: int = 0
    step: int = 0  # for each step from the start
    crowding: int = 0  # times the square root of the number of alike positions found before
    column_crowding: int = 0  # the same, for positions of which only the columns are alike
    stale: int = 0  # if each of its piles has been seen in a position that costs no more


_WEIGHTS = {
    "thieves": Weights(
        bottom=CardWeights(320, lowness=65),
        built=CardWeights(0, -20, 85, 4, 50, 17, 18),
        loose=CardWeights(130, 40, 105, 5, 25, 0, 16),
        waste=CardWeights(120, 90, 25, 7, 20, 12, 23),
        loose_in_waste=90,
        leading_in_waste=-140,
        over_twins_in_waste=90,
        early_waste=6,
        cramped=(290, 110),
        step=7,
        crowding=50,
        stale=1500,
    ),
    "bakers": Weights(
        bottom=CardWeights(155, lowness=152),
        built=CardWeights(88, 0, 281, 31, 180, 29, -8),
        loose=CardWeights(285, 0, 165, 31, 26, 29, -5),
        step=1,
        crowding=150,
        stale=1000,
    ),
    "klondike": Weights(
        bottom=CardWeights(80),
        built=CardWeights(40, over_lower=20, over_own_suit=20),
        loose=CardWeights(80, over_lower=20, over_own_suit=20),
        face_down=200,
        step=3,
        crowding=50,
    ),
}
_MOST_SALT = 32  # added to a pile's cost

_RANKS = bytes(min(rank_of(code), KING) for code in range(256))
_NOT_LOWER = [bytes(other for other in CODES if _RANKS[other] >= _RANKS[code]) for code in CODES]
_OTHER_SUITS = [
    bytes(other for other in CODES if suit_of(other) != suit_of(code)) for code in CODES
]


def weights_for(game: Game) -> Weights:
    """For a short look ahead, which wants the cheapest position nearby."""
    return _WEIGHTS[game.family]


def solving_weights(game: Game) -> Weights:
    """For a search to the end, which gains more from variety than from cheapness."""
    weights = weights_for(game)
    if game.family == "thieves":
        breaks = 200 if game.build is Build.SUIT else 0
        return weights._replace(
            breaks_in_waste=breaks, crowding=150, column_crowding=100, stale=3500
        )
    if game.family == "bakers":
        return weights._replace(crowding=250, column_crowding=50, stale=2500)
    return weights


class _PileCosts(dict[bytes, int]):
    """The cost of any column, or of any waste, worked out the first time that it is looked up."""

    def __init__(self, game: Game, weights: Weights, salt: int, *, of_waste: bool) -> None:
        super().__init__({b"": 0})
        self._builders = builders_in(game)
        self._weights = weights
        self._salt = salt
        self._of_waste = of_waste
        self._breaks = Breaks()

    def __missing__(self, pile: bytes) -> int:
        card, beneath = pile[-1], pile[:-1]
        cost = self[beneath] + self._cost_of(card, beneath)
        if self._of_waste and self._weights.breaks_in_waste:
            cost += self._weights.breaks_in_waste * self._breaks.added_by_top(pile)
        if self._salt:
            cost += crc32(pile, self._salt) % _MOST_SALT
        self[pile] = cost
        return cost

    def _cost_of(self, card: int, beneath: bytes) -> int:
        weights = self._weights
        built = bool(beneath) and card in self._builders[beneath[-1]]
        if self._of_waste:
            leading = bool(beneath) and beneath[-1] in self._builders[card]
            return (
                _weigh(weights.waste, card, beneath)
                + weights.loose_in_waste * (not built)
                + weights.leading_in_waste * leading
                + weights.over_twins_in_waste * _twins_under(card, beneath)
            )
        place = weights.built if built else weights.loose if beneath else weights.bottom
        return _weigh(place, card, beneath) + weights.face_down * (card >= FACE_DOWN)


def _weigh(weights: CardWeights, card: int, beneath: bytes) -> int:
    buried = KING * len(beneath) - sum(beneath.translate(_RANKS))
    lowness = weights.lowness * (KING - _RANKS[card]) + weights.burying * buried
    cost = weights.card + lowness // (KING - ACE)
    if lower := beneath.translate(None, _NOT_LOWER[card]):
        cost += weights.over_lower + weights.per_lower * len(lower)
        if own_suit := lower.translate(None, _OTHER_SUITS[card]):
            cost += weights.over_own_suit + weights.per_own_suit * len(own_suit)
    return cost


def _twins_under(card: int, beneath: bytes) -> int:
    lower_in_suit = beneath.translate(None, _NOT_LOWER[card] + _OTHER_SUITS[card])
    return len(lower_in_suit) - len(set(lower_in_suit))


class Costs:
    """A salt other than 0 adds noise, so that a new search does not repeat the last one."""

    def __init__(self, game: Game, weights: Weights, salt: int = 0) -> None:
        self.weights = weights
        self._of_column = _PileCosts(game, weights, salt, of_waste=False).__getitem__
        self._of_waste = _PileCosts(game, weights, salt, of_waste=True).__getitem__

    def of(self, position: Position) -> int:
        weights, columns, waste = self.weights, position[:WASTE], position[WASTE]
        cost = sum(map(self._of_column, columns)) + self._of_waste(waste)
        if (gaps := columns.count(b"")) < len(weights.cramped):
            cost += weights.cramped[gaps]
        return cost + (weights.stock + weights.early_waste * len(waste)) * len(position[STOCK])
