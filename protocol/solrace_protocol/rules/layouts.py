"""The ways of laying a shuffled pack out on the table."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from solrace_protocol.rules.cards import KING, Card, rank


class Laid(NamedTuple):
    columns: list[list[Card]]
    stock: list[Card]  # in the order of drawing


class Layout(Protocol):
    @property
    def columns(self) -> int: ...

    def lay(self, pack: list[Card]) -> Laid:
        """Deal from `pack`, using it up."""


@dataclass(frozen=True)
class Rows:
    """Equal columns off the end of the pack, row by row. The rest is the stock."""

    columns: int
    depth: int

    def lay(self, pack: list[Card]) -> Laid:
        rows = [[pack.pop() for _ in range(self.columns)] for _ in range(self.depth)]
        return Laid([list(column) for column in zip(*rows, strict=True)], pack[::-1])


@dataclass(frozen=True)
class SunkenKings:
    """The whole pack in columns, with the kings moved to the bottom of each."""

    columns: int

    def lay(self, pack: list[Card]) -> Laid:
        return Laid([_sink_kings(pack[n :: self.columns]) for n in range(self.columns)], [])


def _sink_kings(column: list[Card]) -> list[Card]:
    sunk = 0
    for index, card in enumerate(column):
        if rank(card) == KING:
            column[sunk], column[index] = card, column[sunk]
            sunk += 1
    return column


@dataclass(frozen=True)
class Staircase:
    """Columns of 1, 2, 3… cards, dealt from right to left. The rest is the stock."""

    columns: int

    def lay(self, pack: list[Card]) -> Laid:
        columns: list[list[Card]] = [[] for _ in range(self.columns)]
        for leftmost in [*range(1, self.columns), 0]:
            for column in reversed(columns[leftmost:]):
                column.append(pack.pop())
        return Laid(columns, pack[::-1])
