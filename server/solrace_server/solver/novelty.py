"""Which positions bring something new: those that are the cheapest yet to hold one of their piles.

Ten moves that do not affect each other make a thousand positions, and most are only the best one
with a few good moves left out. Each of their piles has been seen in a cheaper position. A move that
looks bad but was never tried makes a pile that has not, so it deserves to go first.
"""

from collections import defaultdict

from solrace_server.solver.position import STOCK, Position


class Novelty:
    def __init__(self) -> None:
        # For each size of stock, the lowest cost at which each pile has been seen.
        self._records: defaultdict[int, dict[bytes, int]] = defaultdict(dict)

    def sets_a_record(self, position: Position, cost: int) -> bool:
        """Whether it does so for any pile. The records are brought up to date."""
        records = self._records[len(position[STOCK])]
        is_novel = False
        for pile in position:
            if pile not in records or cost < records[pile]:
                records[pile] = cost
                is_novel = True
        return is_novel
