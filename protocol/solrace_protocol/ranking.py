"""Who is ahead: the higher best score, then whoever reached it first."""

from collections.abc import Iterable
from typing import Protocol, TypeVar


class Peak(Protocol):
    @property
    def best(self) -> int: ...

    @property
    def best_ms(self) -> int:
        """The time from the deal to the best score. It is 0 for all who scored nothing."""


_P = TypeVar("_P", bound=Peak)


def ranked(peaks: Iterable[_P]) -> list[tuple[int, _P]]:
    """Pairs of rank and peak, best first. Equals share a rank and keep their order: 1, 2, 2, 4."""
    rows: list[tuple[int, _P]] = []
    for place, peak in enumerate(sorted(peaks, key=_order), 1):
        tied = rows and _order(rows[-1][1]) == _order(peak)
        rows.append((rows[-1][0] if tied else place, peak))
    return rows


def _order(peak: Peak) -> tuple[int, int]:
    return -peak.best, peak.best_ms
