"""The players of one Swiss round, and what it costs to seat any two of them together.

Players are numbered in seeding order, which stays the same from round to round, as `lookahead`
needs. An odd field gets one number more: whoever is paired with it has the bye.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import nsmallest
from itertools import combinations, groupby

from solrace_server.pairing import lookahead
from solrace_server.pairing.head_to_head import meetings_of
from solrace_server.pairing.history import History, Pairing, Row
from solrace_server.pairing.matching import Matching, Pair, cheapest

_SHORTLIST = 24  # opponents for each player. Weighing every pair of 512 takes seconds


class Field:
    def __init__(self, history: History, standings: Sequence[Row]) -> None:
        points = {row.player: row.points for row in standings}
        self._players = history.active
        count = len(self._players)
        self.size = count + count % 2
        self._bye = count  # in an even field, nobody's number

        # The bye stands below everyone.
        self._half_points = [round(2 * points[player]) for player in self._players] + [-1]
        order = sorted(range(self.size), key=lambda player: -self._half_points[player])
        self._place = {player: place for place, player in enumerate(order)}
        self._ideal = _ideal_opponents([self._half_points[player] for player in order[:count]])

        # Each of these outweighs all that the lesser concerns can add up to in a round.
        self._gap_cost = 2 * self.size**3
        self._rematch_cost = self._gap_cost * self.size * (max(self._half_points) + 2) ** 2

        self._meetings = self._count_meetings(history)
        # Those who may have the bye, the likeliest first. An even field has only None.
        self.bye_candidates = self._bye_candidates(history, standings) if count % 2 else [None]
        self._all_pairs = frozenset(combinations(range(count), 2))
        byes = {(one, self._bye) for one in self.bye_candidates if one is not None}
        self.unmet = self._all_pairs.difference(self._meetings) | byes
        self.is_small = self.size <= lookahead.SMALL_FIELD

    def best(self, bye: int | None, avoiding: Pair | None = None) -> Matching | None:
        """The cheapest round with this bye and no rematch, if there is one."""
        pairs = self._with_bye(self.unmet, bye) - {avoiding}
        return self._cheapest(self._shortlist(pairs)) or self._cheapest(pairs)

    def all_rounds(self, bye: int) -> Iterator[Matching]:
        return lookahead.all_ways(list(range(self.size)), self._with_bye(self.unmet, bye))

    def best_with_rematches(self) -> Matching:
        rounds = (
            self._cheapest(self._with_bye(self._all_pairs, bye)) for bye in self.bye_candidates
        )
        return min(
            filter(None, rounds), key=lambda pairs: sum(map(self._meetings.__getitem__, pairs))
        )

    def bye_of(self, matching: Matching) -> int | None:
        return next((one for one, other in matching if other == self._bye), None)

    def cost(self, matching: Matching) -> int:
        return sum(map(self._cost, matching))

    def top_down(self, matching: Matching) -> list[Pair]:
        return sorted(matching, key=lambda pair: min(self._place[player] for player in pair))

    def pairing(self, matching: Matching) -> Pairing:
        opponents, byes = [], []
        for pair in self.top_down(matching):
            higher, lower = sorted(pair, key=self._place.__getitem__)
            if lower == self._bye:
                byes.append(self._players[higher])
            else:
                opponents.append((self._players[higher], self._players[lower]))
        return Pairing(tuple(opponents), tuple(byes))

    def _cost(self, pair: Pair) -> int:
        """A rematch is worst, then a gap in points, then straying from the ideal opponent."""
        one, other = pair
        here, there = self._place[one], self._place[other]
        gap = self._half_points[one] - self._half_points[other]
        stray = (self._ideal[here] - there) ** 2 + (self._ideal[there] - here) ** 2
        return self._meetings.get(pair, 0) * self._rematch_cost + gap**2 * self._gap_cost + stray

    def _cheapest(self, pairs: frozenset[Pair]) -> Matching | None:
        return cheapest(self.size, {pair: self._cost(pair) for pair in sorted(pairs)})

    def _shortlist(self, pairs: frozenset[Pair]) -> frozenset[Pair]:
        """For each player, the opponents who stand nearest to the ideal one or to themselves."""
        order = list(self._place)
        chosen: set[Pair] = set()
        for place, player in enumerate(order):
            ideal = self._ideal[place]
            options = (
                (min(abs(there - ideal), abs(there - place)), pair)
                for there, other in enumerate(order)
                if (pair := (player, other) if player < other else (other, player)) in pairs
            )
            chosen.update(pair for _, pair in nsmallest(_SHORTLIST, options))
        return frozenset(chosen)

    def _count_meetings(self, history: History) -> Counter[Pair]:
        number = {player: index for index, player in enumerate(self._players)}
        return Counter(
            (min(number[one], number[other]), max(number[one], number[other]))
            for round_ in history.rounds
            for one, other in round_.pairing.pairs
            if one in number and other in number
        )

    def _with_bye(self, pairs: frozenset[Pair], bye: int | None) -> frozenset[Pair]:
        if bye is None:
            return pairs
        return pairs - {(player, self._bye) for player in range(self._bye)} | {(bye, self._bye)}

    def _bye_candidates(self, history: History, standings: Sequence[Row]) -> list[int | None]:
        """Nobody has another bye while someone has had fewer. Of the rest, those who have won by
        forfeit come last, and otherwise the lowest in the standings comes first."""
        byes = Counter(player for round_ in history.rounds for player in round_.pairing.byes)
        fewest, meetings = min(byes[player] for player in self._players), meetings_of(history)
        due = [row.player for row in reversed(standings) if byes[row.player] == fewest]
        due.sort(key=lambda player: sum(one.points for one in meetings[player] if not one.played))
        numbers = {player: number for number, player in enumerate(self._players)}
        return [numbers[player] for player in due if player in numbers]


def _ideal_opponents(points: list[int]) -> dict[int, int]:
    """Place against place, as if nobody had met: each score group's top half plays its bottom half.

    The last of an odd group plays the first of the next, or has the bye.
    """
    pairs: list[Pair] = []
    left_over: list[int] = []
    for _, places in groupby(range(len(points)), key=points.__getitem__):
        group = list(places)
        if left_over:
            pairs.append((left_over.pop(), group.pop(0)))
        if len(group) % 2:
            left_over.append(group.pop())
        half = len(group) // 2
        pairs += zip(group[:half], group[half:], strict=True)
    if left_over:
        pairs.append((left_over.pop(), len(points)))
    return dict(pairs) | {lower: higher for higher, lower in pairs}
