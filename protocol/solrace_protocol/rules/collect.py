"""Auto-collect: is there an order of foundation moves alone that wins?

With two decks the only real choice is which of two twins goes up first; the other must wait for
the second foundation of its suit. Trying every order is exponential, so the search is lazy:

1. Sweep the table leniently, rushing a second twin up too early when nothing else can move.
   If even that gets stuck, there is no win. If it rushed nothing, the sweep is a win.
2. Otherwise take twins that it rushed, hold back one and then the other, and sweep again.

A stuck sweep yields a deadlock: the few held cards that cannot all be held. A choice that is not
in the deadlock played no part in it, so its alternative is skipped. That keeps independent choices
from multiplying. bench/collect.py hunts for the worst case.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from solrace_protocol.errors import IllegalMove
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.cards import KING, SUITS, UNKNOWN, Card, Pile, rank, suit
from solrace_protocol.rules.legality import pile_at, sources
from solrace_protocol.rules.notation import FOUNDATION, Transfer

# Here a card is a number, so that the next of its suit is one more. Each suit also has an unused
# number below its ace and one above its king.
_SUIT_SPAN = KING + 2

# A card's place: the index of its pile, and the pile's height while the card is on top.
_Place: TypeAlias = tuple[int, int]
_Deadlock: TypeAlias = frozenset[_Place]


class _Swept(NamedTuple):
    order: list[int]  # the pile that each card came from
    rushed: list[int]  # the cards that went up before their foundation was ready


def check_collect(board: Board) -> None:
    if board.stock or any(board.face_down):
        raise IllegalMove("collect_hidden")
    if collect_order(board) is None:
        raise IllegalMove("collect_blocked")


@lru_cache(maxsize=256)  # a client may ask about one board again and again
def collect_order(board: Board) -> tuple[Transfer, ...] | None:
    """The foundation moves that finish the game, if auto-collect is legal."""
    origins = sources(board)
    piles = [pile_at(board, source) for source in origins]
    if board.stock or any(board.face_down) or any(UNKNOWN in pile for pile in piles):
        return None
    outcome = _Search(board, piles).win(held=frozenset())
    if not isinstance(outcome, _Swept):
        return None
    return tuple(Transfer(origins[index], FOUNDATION) for index in outcome.order)


def _number(card: Card) -> int:
    return SUITS.index(suit(card)) * _SUIT_SPAN + rank(card)


class _Search:
    def __init__(self, board: Board, piles: list[Pile]) -> None:
        self._piles = [[_number(card) for card in pile] for pile in piles]
        self._decks = board.decks
        self._copies_up = [
            sum(height >= rank_ for height in board.heights(suit_))
            for suit_ in SUITS
            for rank_ in range(_SUIT_SPAN)
        ]
        self._places: dict[int, list[_Place]] = {}
        for index, pile in enumerate(self._piles):
            for height, card in enumerate(pile, 1):
                self._places.setdefault(card, []).append((index, height))
        self._deadlocks: list[_Deadlock] = []
        self._trouble: Counter[int] = Counter()  # how many deadlocks each card has been in

    def win(self, held: frozenset[_Place]) -> _Swept | _Deadlock:
        for deadlock in self._deadlocks:
            if deadlock <= held:
                return deadlock
        outcome = self._sweep(held)
        if not isinstance(outcome, _Swept):
            return self._learn(self._narrowed(outcome))
        if not outcome.rushed:
            return outcome

        deadlock = frozenset()
        for twin in self._places[max(outcome.rushed, key=self._trouble.__getitem__)]:
            attempt = self.win(held | {twin})
            if isinstance(attempt, _Swept) or twin not in attempt:
                return attempt
            deadlock |= attempt - {twin}
        return self._learn(deadlock)

    def _learn(self, deadlock: _Deadlock) -> _Deadlock:
        self._deadlocks.append(deadlock)
        self._trouble.update(self._piles[index][height - 1] for index, height in deadlock)
        return deadlock

    def _narrowed(self, deadlock: _Deadlock) -> _Deadlock:
        """Without the held cards that were merely stuck behind the real cause."""
        for place in sorted(deadlock):
            if place in deadlock and len(deadlock) > 1:
                outcome = self._sweep(deadlock - {place})
                if not isinstance(outcome, _Swept):
                    deadlock = outcome
        return deadlock

    def _sweep(self, held: frozenset[_Place]) -> _Swept | _Deadlock:
        """Send up all that can go. A held card waits for its twin and the second foundation."""
        piles, decks, copies_up = self._piles, self._decks, self._copies_up.copy()
        heights = [len(pile) for pile in piles]
        # For each suit, the lowest card of which a copy is still on the table.
        lowest = list(range(0, len(copies_up), _SUIT_SPAN))
        order: list[int] = []
        rushed: list[int] = []

        def send_up(index: int, card: int) -> None:
            heights[index] -= 1
            copies_up[card] += 1
            order.append(index)

        while any(heights):
            sent = len(order)
            early: list[int] = []
            waiting: list[_Place] = []
            for index, pile in enumerate(piles):
                while heights[index] and copies_up[(card := pile[heights[index] - 1]) - 1]:
                    suit_ = card // _SUIT_SPAN
                    while copies_up[lowest[suit_]] == decks:
                        lowest[suit_] += 1
                    if not (copies_up[card] and card == lowest[suit_]):
                        if (index, heights[index]) in held:
                            waiting.append((index, heights[index]))
                            break
                        if copies_up[card]:
                            early.append(index)
                            break
                    send_up(index, card)
            if len(order) == sent:
                if not early:
                    return frozenset(waiting)
                rushed.append(piles[early[0]][heights[early[0]] - 1])
                send_up(early[0], rushed[-1])
        return _Swept(order, rushed)
