"""Can the rounds to come be paired with no rematch?

Pairing each round on its own merits can reach a dead end: after three rounds of six players,
those who have not met may form two triangles. So a round is chosen only if a schedule is known
for the rounds after it.

Finding one is NP-hard, so the search may give up. But it never loses a schedule: once it has
found one, it finds the rest again when the first round is played, by the very same steps.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from solrace_server.pairing.matching import Matching, Pair, cheapest

SMALL_FIELD = 10  # has at most 945 ways to pair a round, so all of them are tried
_DRAWS = 4  # the ways tried for each round of a larger field
_MOST_EFFORT = 20_000  # dead ends times players, since a larger field's steps cost more


def has_no_dead_ends(size: int, unmet: frozenset[Pair], rounds: int) -> bool:
    """Whether no choice can lead to a dead end.

    By Dirac's theorem, a round can be paired while everyone has half of the field left to meet.
    """
    return _fewest_opponents(size, unmet) - (rounds - 1) >= size // 2


def longest_schedule(size: int, unmet: frozenset[Pair], rounds: int) -> list[Matching]:
    """As many of the rounds as can be paired. After withdrawals that may not be all."""
    for length in range(min(rounds, _fewest_opponents(size, unmet)), 0, -1):
        if found := schedule(size, unmet, length):
            return found
    return []


def schedule(size: int, unmet: frozenset[Pair], rounds: int) -> list[Matching] | None:
    dead_ends_left = _MOST_EFFORT // size

    def search(unmet: frozenset[Pair], rounds: int) -> list[Matching] | None:
        nonlocal dead_ends_left
        if rounds == 0:
            return []
        for first in _ways(size, unmet, rounds):
            rest = search(unmet - first, rounds - 1)
            if rest is not None:
                return [first, *rest]
            dead_ends_left -= 1
            if dead_ends_left <= 0:
                break
        return None

    return search(unmet, rounds)


def _ways(size: int, unmet: frozenset[Pair], rounds: int) -> Iterator[Matching]:
    if size <= SMALL_FIELD:
        yield from all_ways(list(range(size)), unmet)
        return
    # Neighbours in a full listing differ in a pair or two, and so tend to fail alike.
    costs, tried = dict.fromkeys(sorted(unmet), 0), set()
    for draw in range(rounds * _DRAWS, (rounds + 1) * _DRAWS):
        way = cheapest(size, costs, draw)
        if way is None:
            return
        if way not in tried:
            tried.add(way)
            yield way


def all_ways(players: list[int], unmet: frozenset[Pair]) -> Iterator[Matching]:
    if not players:
        yield frozenset()
        return
    first, *others = players
    for opponent in others:
        if (first, opponent) in unmet:
            for rest in all_ways([other for other in others if other != opponent], unmet):
                yield rest | {(first, opponent)}


def _fewest_opponents(size: int, unmet: frozenset[Pair]) -> int:
    opponents = Counter(chain.from_iterable(unmet))
    return min(opponents[player] for player in range(size))
