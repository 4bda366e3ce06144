"""A card is its name on the wire: rank then suit, such as `AS` or `TD`."""

from typing import TypeAlias

Card: TypeAlias = str
Pile: TypeAlias = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CSHD"
ACE, KING = 1, 13
DECK: Pile = tuple(rank + suit for suit in SUITS for rank in RANKS)
UNKNOWN: Card = "??"

SUIT_SIGNS = {"C": "♣", "S": "♠", "H": "♥", "D": "♦"}
_RANK_OF = {card: RANKS.index(card[0]) + 1 for card in DECK}


def rank(card: Card) -> int:
    return _RANK_OF[card]


def suit(card: Card) -> str:
    return card[1]


def card_of(rank: int, suit: str) -> Card:
    return RANKS[rank - 1] + suit


def is_red(card: Card) -> bool:
    return suit(card) in "HD"


def face(card: Card) -> str:
    """The card as a player reads it: `10♦`."""
    return card[0].replace("T", "10") + SUIT_SIGNS[suit(card)]
