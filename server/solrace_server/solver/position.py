"""A board packed for speed: a card is a byte, a pile is `bytes`, and a position is a list of piles.

The columns come first, then the waste, the stock, and the heights of the foundations.
"""

from typing import Final, TypeAlias

from solrace_protocol.rules.board import Board
from solrace_protocol.rules.cards import DECK, SUITS, UNKNOWN, Pile, rank, suit

Position: TypeAlias = list[bytes]

WASTE: Final = -3
STOCK: Final = -2
FOUNDATIONS: Final = -1

# A card is SUIT_SPAN * suit + rank, so the next of its suit is one more.
SUIT_SPAN: Final = 16
FACE_DOWN: Final = 4 * SUIT_SPAN  # added to a card until it is turned over
CODES: Final = range(2 * FACE_DOWN)
CODE_OF = {card: SUITS.index(suit(card)) * SUIT_SPAN + rank(card) for card in DECK}
# An unknown card has a rank that fits nowhere, so it stays put and nothing goes on it.
_UNKNOWN_CODE = SUIT_SPAN - 1
_SEPARATOR = b"\xff"


def rank_of(code: int) -> int:
    return code % SUIT_SPAN


def suit_of(code: int) -> int:
    return code % FACE_DOWN // SUIT_SPAN


def position_of(board: Board) -> Position:
    columns = map(_packed, board.columns, board.face_down)
    return [*columns, _packed(board.waste), _packed(board.stock), bytes(board.foundations)]


def _packed(pile: Pile, face_down: int = 0) -> bytes:
    codes = [_UNKNOWN_CODE if card == UNKNOWN else CODE_OF[card] for card in pile]
    return bytes([code + FACE_DOWN for code in codes[:face_down]] + codes[face_down:])


def key_of(position: Position) -> bytes:
    """The whole position but for the order of its columns. No hash, so no two can collide."""
    return _SEPARATOR.join(sorted(position[:WASTE]) + position[WASTE:])


def from_key(key: bytes) -> Position:
    return key.split(_SEPARATOR)
