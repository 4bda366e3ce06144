"""Which positions are alike: those that differ only in where their built cards lie.

Built cards can be shuffled about in countless ways that all cost about the same. A search that
does not tell such positions from really new ones spends all its effort on them.
"""

from zlib import crc32

from solrace_protocol.rules.games import Game
from solrace_server.solver.position import FOUNDATIONS, STOCK, Position
from solrace_server.solver.steps import builders_in


class Likeness(dict[bytes, int]):
    """For each pile, a checksum of what lies under its built cards."""

    def __init__(self, game: Game) -> None:
        self._builders = builders_in(game)

    def of(self, position: Position) -> int:
        """The same number for alike positions. A rare collision only reorders the search."""
        piles = sum(map(self.__getitem__, position[:STOCK]))
        return piles + crc32(position[FOUNDATIONS], len(position[STOCK]))

    def __missing__(self, pile: bytes) -> int:
        height = len(pile)
        while height > 1 and pile[height - 1] in self._builders[pile[height - 2]]:
            height -= 1
        # A column that is one run is as good as built on the table itself.
        checksum = self[pile] = crc32(pile[:height]) if height > 1 else 0
        return checksum
