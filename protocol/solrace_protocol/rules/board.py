"""Where every card lies. Boards are immutable, so a history of them shares its piles."""

from collections.abc import Hashable, Sequence
from typing import Self

import msgspec

from solrace_protocol.rules.cards import DECK, SUITS, UNKNOWN, Card, Pile, card_of, rank, suit

# By the number of foundations, for each card: those of its suit, and the height that takes it.
_HOMES = {
    decks * len(SUITS): {
        card: (tuple(SUITS.index(suit(card)) * decks + n for n in range(decks)), rank(card) - 1)
        for card in DECK
    }
    for decks in range(1, 5)
}


# Boards hold no cycles, so the collector need not visit them.
class Board(msgspec.Struct, frozen=True, gc=False):
    columns: tuple[Pile, ...]  # each from the buried card to the exposed one
    face_down: tuple[int, ...]  # how many cards of each column
    stock: Pile  # the next card first
    waste: Pile  # the top card last
    foundations: tuple[int, ...]  # heights, suit by suit, the taller of a suit first

    @classmethod
    def as_seen(
        cls,
        columns: Sequence[Sequence[Card]],
        stock: int,
        waste: Sequence[Card] = (),
        foundations: Sequence[Card] = (),
        *,
        decks: int,
    ) -> Self:
        """The board of someone who is shown `??` for face-down cards and a count for the stock."""
        heights: list[int] = []
        for suit_ in SUITS:
            started = [rank(top) for top in foundations if suit(top) == suit_]
            heights += sorted(started, reverse=True) + [0] * (decks - len(started))
        return cls(
            columns=tuple(map(tuple, columns)),
            face_down=tuple(column.count(UNKNOWN) for column in columns),
            stock=(UNKNOWN,) * stock,
            waste=tuple(waste),
            foundations=tuple(heights),
        )

    @property
    def decks(self) -> int:
        return len(self.foundations) // len(SUITS)

    @property
    def score(self) -> int:
        return sum(self.foundations)

    @property
    def won(self) -> bool:
        return self.score == self.decks * len(DECK)

    def heights(self, suit: str) -> tuple[int, ...]:
        """The foundations of one suit."""
        first = SUITS.index(suit) * self.decks
        return self.foundations[first : first + self.decks]

    def foundation_for(self, card: Card) -> int | None:
        """The index of the foundation that takes `card` now."""
        foundations = self.foundations
        indices, height = _HOMES[len(foundations)][card]
        for index in indices:
            if foundations[index] == height:
                return index
        return None

    def foundation_suit(self, index: int) -> str:
        return SUITS[index // self.decks]

    def foundation_top(self, index: int) -> Card | None:
        height = self.foundations[index]
        return card_of(height, self.foundation_suit(index)) if height else None

    def foundation_tops(self) -> Pile:
        return tuple(filter(None, map(self.foundation_top, range(len(self.foundations)))))

    def ignoring_column_order(self) -> Hashable:
        """A key that two boards of one deal share if only the order of their columns differs."""
        return tuple(sorted(self.columns)), self.stock, self.waste

    def visible_columns(self) -> tuple[Pile, ...]:
        return tuple(
            (UNKNOWN,) * hidden + column[hidden:]
            for column, hidden in zip(self.columns, self.face_down, strict=True)
        )
