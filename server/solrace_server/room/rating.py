"""Ratings, by openskill's Plackett-Luce model: a race is one match among all of its people."""

from collections.abc import Sequence
from typing import NamedTuple


class Rating(NamedTuple):
    """It is stored as an array, so fields may only be added at the end, with defaults."""

    mu: float = 25.0
    sigma: float = 25.0 / 3
    races: int = 0

    @property
    def shown(self) -> int:
        """A cautious estimate, on a scale where a newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


def rate(ratings: Sequence[Rating], ranks: Sequence[int]) -> list[Rating]:
    """The work grows with the square of the field, so this runs in a worker."""
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    teams = [[model.rating(rating.mu, rating.sigma)] for rating in ratings]
    rated = model.rate(teams, ranks=list(ranks))
    return [
        Rating(new.mu, new.sigma, old.races + 1) for old, [new] in zip(ratings, rated, strict=True)
    ]
