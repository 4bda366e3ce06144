"""Why the first move of a plan is worth playing, read from what the rest of the plan does with it.

A reason that says "can" holds on the board just after the move. One that says "towards" or "later"
holds of the plan. Each `Kind` has its sentence in the catalogues, as `reason.KIND`.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from solrace_protocol.messages.to_client import Reason
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.cards import ACE, DECK, UNKNOWN, Card, Pile, rank, suit
from solrace_protocol.rules.effects import effect_of
from solrace_protocol.rules.games import Empty, Game
from solrace_protocol.rules.legality import (
    builds_on,
    movable,
    pile_at,
    run_length,
    transfers,
)
from solrace_protocol.rules.notation import FOUNDATION, WASTE, Action, Move, Source, Transfer

# An aim that is this many moves away says more than what the very next move can be.
_NEAR = 8


class Kind(StrEnum):
    WINS = auto()
    TURNS_OVER = auto()
    EMPTIES = auto()
    EMPTIES_FOR = auto()
    FREES_UP = auto()
    FREES_ONTO = auto()
    FREES_FOR_LATER = auto()
    NEXT_UP = auto()
    SAFE = auto()
    PLACE = auto()
    UNCOVERS_PLACE = auto()
    PLACE_FOR_LATER = auto()
    TOWARDS_UP = auto()
    TOWARDS_UP_IN_WASTE = auto()
    TOWARDS_HIDDEN = auto()
    TOWARDS_EMPTY = auto()
    TOWARDS_MOVE = auto()
    TOWARDS_PLACE = auto()
    LEAVES_WASTE = auto()
    EMPTIES_WASTE = auto()
    OFF_LOWER = auto()
    UNCOVERS = auto()
    BUILDS = auto()
    SCORES = auto()
    PREPARES = auto()  # the vaguest, for when nothing else is true
    DRAW_STUCK = auto()
    DRAW_KEEPS_EMPTY = auto()
    DRAW_SHUFFLES = auto()
    DRAW_BURIES = auto()
    DRAW_NEW = auto()
    DRAW_FOR_UP = auto()
    DRAW_FOR_PLACE = auto()
    DRAW_FOR_EMPTY = auto()


class _Played(NamedTuple):
    """A card move of the plan."""

    number: int  # of moves before it
    move: Transfer
    card: Card  # of a run, the one that lands
    left: int  # how many cards stay in its source
    base: Card | None  # what it lands on, if on a card of a column
    height: int  # of the column that it goes to, before it lands


def reason_for(game: Game, seen: Board, plan: Sequence[Move]) -> Reason:
    """`seen` has `??` for every card that the player has not seen, so no reason can name one."""
    played = list(_card_moves(game, seen, plan))
    if plan[0] is Action.DRAW:
        return _for_drawing(game, seen, played)
    return _Consequences(game, seen, played).reason()


def _card_moves(game: Game, board: Board, plan: Sequence[Move]) -> Iterator[_Played]:
    has_moved_a_card = False
    for number, move in enumerate(plan):
        if isinstance(move, Transfer):
            has_moved_a_card = True
            pile = pile_at(board, move.source)
            onto = () if move.target == FOUNDATION else board.columns[move.target - 1]
            base = onto[-1] if onto else None
            yield _Played(number, move, pile[-move.cards], len(pile) - move.cards, base, len(onto))
        elif has_moved_a_card and not board.stock:
            return  # Once the waste is turned over, its cards no longer lie where they did.
        board, _ = effect_of(game, board, move)


def _for_drawing(game: Game, seen: Board, played: list[_Played]) -> Reason:
    if UNKNOWN in seen.stock:
        return _for_a_new_card(game, seen)
    if not played or (first := played[0]).move.source != WASTE:
        return Reason(Kind.PREPARES)
    if first.move.target == FOUNDATION:
        return Reason(Kind.DRAW_FOR_UP, first.card)
    if first.base:
        return Reason(Kind.DRAW_FOR_PLACE, first.card, first.base)
    return Reason(Kind.DRAW_FOR_EMPTY, first.card, column=first.move.target)


def _for_a_new_card(game: Game, seen: Board) -> Reason:
    """What is wrong with the moves on the table."""
    moves = list(transfers(game, seen))
    if not moves:
        return Reason(Kind.DRAW_STUCK)
    for move in moves:
        if move.target != FOUNDATION and not seen.columns[move.target - 1]:
            return Reason(Kind.DRAW_KEEPS_EMPTY, column=move.target)
    burials = [_burial(seen, move) for move in moves if not _only_shuffles(game, seen, move)]
    if not burials:
        return Reason(Kind.DRAW_SHUFFLES)
    first = burials[0]
    return first if first and all(burials) else Reason(Kind.DRAW_NEW)


def _only_shuffles(game: Game, board: Board, move: Transfer) -> bool:
    if move.source == WASTE or move.target == FOUNDATION:
        return False
    return move.cards < run_length(game, board, move.source)


def _burial(board: Board, move: Transfer) -> Reason | None:
    if move.target == FOUNDATION:
        return None
    card = pile_at(board, move.source)[-move.cards]
    lower = _lowest_under(card, board.columns[move.target - 1])
    return Reason(Kind.DRAW_BURIES, card, lower, move.target) if lower else None


def _lowest_under(card: Card, pile: Pile) -> Card | None:
    """The lowest known card of the pile, if it is lower than `card`."""
    lower = (one for one in reversed(pile) if one != UNKNOWN and rank(one) < rank(card))
    return min(lower, key=rank, default=None)


class _Consequences:
    """What follows from a card move: at the pile that it leaves, and where it lands."""

    def __init__(self, game: Game, seen: Board, played: list[_Played]) -> None:
        self._game = game
        self._first, *self._later = played
        self._source = source = self._first.move.source
        self._column = None if source == WASTE else source
        self._after, _ = effect_of(game, seen, self._first.move)
        self._left = pile_at(self._after, source)
        self._dug = list(self._digging())

    def reason(self) -> Reason:
        return (
            self._gain_at_once()
            or self._on_the_foundation()
            or self._aim(within=_NEAR)
            or self._next_move()
            or self._aim(within=None)
            or self._later_move()
            or self._gain_in_itself()
        )

    def _gain_at_once(self) -> Reason | None:
        if self._after.won:
            return Reason(Kind.WINS)
        if self._left[-1:] == (UNKNOWN,):
            return Reason(Kind.TURNS_OVER, column=self._column)
        if self._column and not self._left and self._game.empty is not Empty.NONE:
            if filler := self._landing_on(self._column, 0):
                return Reason(Kind.EMPTIES_FOR, filler.card, column=self._column)
            return Reason(Kind.EMPTIES, column=self._column)
        freed = self._dug[0] if self._dug else None
        if freed and freed.move.target == FOUNDATION and self._is_possible_now(freed):
            return Reason(Kind.FREES_UP, freed.card)
        return None

    def _on_the_foundation(self) -> Reason | None:
        card = self._first.card
        if self._first.move.target != FOUNDATION:
            return None
        for one in self._later:
            follows = suit(one.card) == suit(card) and rank(one.card) == rank(card) + 1
            if follows and one.move.target == FOUNDATION and self._is_possible_now(one):
                return Reason(Kind.NEXT_UP, one.card)
        return None if self._may_be_built_on(card) else Reason(Kind.SAFE, card)

    def _aim(self, within: int | None) -> Reason | None:
        """What the plan is digging for in the pile."""
        for one in self._dug:
            if within is not None and one.number > within:
                break
            if one.move.target == FOUNDATION:
                if one.left == len(self._left) - 1:
                    return Reason(Kind.FREES_FOR_LATER, one.card)
                if self._column is None:
                    return Reason(Kind.TOWARDS_UP_IN_WASTE, one.card)
                return Reason(Kind.TOWARDS_UP, one.card, column=self._column)
            if self._column and one.left and self._left[one.left - 1] == UNKNOWN:
                return Reason(Kind.TOWARDS_HIDDEN, column=self._column)
            if self._column and not one.left and self._game.empty is not Empty.NONE:
                return Reason(Kind.TOWARDS_EMPTY, column=self._column)
        return None

    def _next_move(self) -> Reason | None:
        """A move of the plan that has just become possible."""
        freed = self._dug[0] if self._dug else None
        if freed and freed.base and self._is_possible_now(freed):
            return Reason(Kind.FREES_ONTO, freed.card, freed.base)
        for kind, one in self._landings():
            if self._is_possible_now(one):
                return Reason(kind, one.card, one.base)
        return None

    def _later_move(self) -> Reason | None:
        for _, one in self._landings():
            return Reason(Kind.PLACE_FOR_LATER, one.card, one.base)
        for one in self._dug:
            landing = self._landing_on(self._column, one.left, after=one) if self._column else None
            if landing and landing.base and landing.card != one.card:
                return Reason(Kind.TOWARDS_PLACE, landing.card, landing.base)
        # The deepest, since the cards above it may only be stepping aside.
        for one in reversed(self._dug):
            if one.base:
                return Reason(Kind.TOWARDS_MOVE, one.card, one.base)
        return None

    def _gain_in_itself(self) -> Reason:
        card = self._first.card
        if self._column is None and self._after.stock:
            return Reason(Kind.LEAVES_WASTE, card)
        if self._first.move.target == FOUNDATION:
            return Reason(Kind.SCORES)
        if lower := _lowest_under(card, self._left):
            return Reason(Kind.OFF_LOWER, card, lower)
        if not self._left:
            return Reason(Kind.BUILDS if self._column else Kind.EMPTIES_WASTE)
        was_built = self._column and builds_on(self._game, card, self._left[-1])
        if was_built and self._later:
            return Reason(Kind.PREPARES)
        return Reason(Kind.UNCOVERS, self._left[-1])

    def _digging(self) -> Iterator[_Played]:
        """The later moves that take cards which lay under the first, from the top down."""
        height = len(self._left)
        for one in self._later:
            if one.move.source == self._source and one.left < height:
                height = one.left
                yield one

    def _landings(self) -> Iterator[tuple[Kind, _Played]]:
        """The moves onto the card that the first move uncovers, and onto the one that it lays."""
        first, target = self._first, self._first.move.target
        if self._column and self._left:
            one = self._landing_on(self._column, len(self._left))
            if one and one.card != first.card:  # coming back is no reason for leaving
                yield Kind.UNCOVERS_PLACE, one
        if target != FOUNDATION:
            one = self._landing_on(target, first.height + first.move.cards)
            if one:
                yield Kind.PLACE, one

    def _landing_on(self, column: int, height: int, after: _Played | None = None) -> _Played | None:
        """The first move onto a column of this height, unless its top card has gone by then."""
        for one in self._later:
            if after and one.number <= after.number:
                continue
            if one.move.source == column and one.left < height:
                break
            if one.move.target == column and one.height == height:
                return one
        return None

    def _is_possible_now(self, one: _Played) -> bool:
        """Whether a later move could be the very next, with the same card and to the same place."""
        source, target, cards = one.move
        if not self._can_lift(source, cards, one.card):
            return False
        if target == FOUNDATION:
            return self._after.foundation_for(one.card) is not None
        return self._after.columns[target - 1][-1:] == (one.base,)

    def _can_lift(self, source: Source, cards: int, card: Card) -> bool:
        is_free = cards <= movable(self._game, self._after, source)
        return is_free and pile_at(self._after, source)[-cards] == card

    def _may_be_built_on(self, card: Card) -> bool:
        """An ace never needs a card to rest on."""
        return any(
            rank(other) > max(ACE, min(self._after.heights(suit(other))))
            for other in DECK
            if builds_on(self._game, other, card)
        )
