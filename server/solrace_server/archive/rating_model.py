"""Ratings, by openskill's Bradley-Terry model: a race is a duel between every two of its people.

Of openskill's models, only those that compare every pair give more for beating more people. But
all of a race's duels are played on one deal, and at full weight a first of 128 would gain 14,000.
So each duel of a field of n weighs 2/n, and the largest race moves a rating by at most two duels.
"""

import math
from collections.abc import Mapping, Sequence

from solrace_protocol.ranking import people_present, ranks_last
from solrace_server.store.stored import SHOWN_SCALE, FinishedRace, Rating, RatingChange, Result


def rated_results(race: FinishedRace) -> list[Result]:
    """The results that take part in the race's rating. Nobody's do, if it cannot move any."""
    conceded = {player for result in race.results for player in result.conceded_to}

    def counts(result: Result) -> bool:
        if result.declared_bot:
            return False
        return not ranks_last(result) or bool(result.conceded_to) or result.player in conceded

    return list(filter(counts, people_present(race.results))) if race.rated or conceded else []


def changed_ratings(field: Sequence[Result], before: Mapping[str, Rating]) -> dict[str, Rating]:
    """The new ratings, by player. If anyone has conceded, only they are rated, and only down."""
    players, ratings = [one.player for one in field], [before[one.player] for one in field]
    conceding = [one for one in field if one.conceded_to]
    if not conceding:
        return dict(zip(players, rate(ratings, [one.rank for one in field]), strict=True))
    changed = {}
    for loser in conceding:
        ranks = [0 if one.player in loser.conceded_to else one.rank for one in field]
        after = rate(ratings, ranks)[players.index(loser.player)]
        if after.shown < before[loser.player].shown:
            changed[loser.player] = after
    return changed


def without(rating: Rating, change: RatingChange) -> Rating:
    """The rating less one race's change. The races since keep theirs."""
    if rating.races <= 1:
        return Rating()
    mu = (change.after - change.before) / SHOWN_SCALE if change.mu is None else change.mu
    sigma = min(rating.sigma - change.sigma, Rating().sigma)
    return Rating(rating.mu - mu, sigma, rating.races - 1)


def rate(ratings: Sequence[Rating], ranks: Sequence[int]) -> list[Rating]:
    """The work grows with the square of the field, so this runs in a worker."""
    from openskill.models import BradleyTerryFull

    weight = 2 / len(ratings)

    def learning_rate(c: float, teams: int, mu: float, variance: float, *_: object) -> float:
        return weight * math.sqrt(variance) / c

    model = BradleyTerryFull(gamma=learning_rate)
    teams = [[model.rating(rating.mu, rating.sigma)] for rating in ratings]
    rated = model.rate(teams, ranks=list(ranks))
    return [
        Rating(old.mu + weight * (new.mu - old.mu), new.sigma, old.races + 1)
        for old, [new] in zip(ratings, rated, strict=True)
    ]
