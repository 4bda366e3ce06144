"""Everyone races everyone in every round, for cards or for points by place."""

from collections.abc import Mapping

from solrace_protocol.plan import Scoring
from solrace_server.pairing.history import NOT_PLAYED, History, Order, Pairing
from solrace_server.pairing.standings import Score

HEAD_TO_HEAD = False
LATE_ENTRIES = True

_USUAL_LENGTH = 3


def length_for(players: int, wanted: int | None) -> int:
    return wanted or _USUAL_LENGTH


def pair(history: History) -> Pairing:
    return Pairing()


def round_points(history: History, index: int) -> dict[str, float]:
    return _points(history.scoring, history.rounds[index].orders())


def scores(history: History) -> dict[str, Score]:
    orders = [round_.orders() for round_ in history.rounds]
    points = [_points(history.scoring, of_round) for of_round in orders]
    return {
        player: _score(
            history,
            [of_round.get(player, 0.0) for of_round in points],
            [of_round.get(player, NOT_PLAYED) for of_round in orders],
        )
        for player in history.seeds
    }


def _points(scoring: Scoring, orders: Mapping[str, Order]) -> dict[str, float]:
    if scoring == Scoring.CARDS:
        return {player: float(-minus_cards) for player, (_, minus_cards, _) in orders.items()}

    # The last place is worth 1. Equals get the average of the places that they fill.
    worst_first = sorted((one for one in orders.values() if one != NOT_PLAYED), reverse=True)
    worths = range(1, len(worst_first) + 1)
    most = dict(zip(worst_first, worths, strict=True))
    least = dict(zip(reversed(worst_first), reversed(worths), strict=True))
    return {player: (least.get(one, 0) + most.get(one, 0)) / 2 for player, one in orders.items()}


def _score(history: History, points: list[float], orders: list[Order]) -> Score:
    """One player's score, from their rounds."""
    if history.drop_worst and len(points) > 1:
        fewest = min(points)
        poorest = (index for index, earned in enumerate(points) if earned == fewest)
        worst = max(poorest, key=orders.__getitem__)
        del points[worst], orders[worst]

    time = ("time", sum(ms for _, _, ms in orders))
    if history.scoring == Scoring.CARDS:
        return Score(sum(points, 0.0), (time,))
    cards = ("cards", -sum(minus_cards for _, minus_cards, _ in orders))
    return Score(sum(points, 0.0), (cards, time))
