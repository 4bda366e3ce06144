"""Everyone races everyone in every round, for cards or for points by place."""

from itertools import groupby

from solrace_protocol.plan import Scoring
from solrace_server.tournament.history import History, Pairing
from solrace_server.tournament.table import Score

HEAD_TO_HEAD = False
LATE_ENTRIES = True

_USUAL_LENGTH = 3


def length_for(players: int, wanted: int | None) -> int:
    return wanted or _USUAL_LENGTH


def pair(history: History) -> Pairing:
    return Pairing()


def round_points(history: History, index: int) -> dict[str, float]:
    runs = history.rounds[index].runs
    if history.scoring == Scoring.CARDS:
        return {player: float(run.cards) for player, run in runs.items()}

    points = dict.fromkeys(runs, 0.0)
    merits = {player: run.merit for player, run in runs.items() if not run.forfeit}
    beaten = 0
    for _, group in groupby(sorted(merits, key=merits.__getitem__), key=merits.__getitem__):
        equals = list(group)
        average_of_their_places = beaten + (len(equals) + 1) / 2
        points.update(dict.fromkeys(equals, average_of_their_places))
        beaten += len(equals)
    return points


def scores(history: History) -> dict[str, Score]:
    points = [round_points(history, index) for index in range(len(history.rounds))]
    return {player: _score(history, player, points) for player in history.seeds}


def _score(history: History, player: str, points: list[dict[str, float]]) -> Score:
    counted = [
        (awarded.get(player, 0.0), round_.run_of(player))
        for awarded, round_ in zip(points, history.rounds, strict=True)
    ]
    if history.drop_worst and len(counted) > 1:
        counted.remove(min(counted, key=lambda result: (result[0], result[1].merit)))

    total = sum((earned for earned, _ in counted), 0.0)
    time = ("time", sum(run.time for _, run in counted))
    if history.scoring == Scoring.CARDS:
        return Score(total, (time,))
    return Score(total, (("cards", sum(run.cards for _, run in counted)), time))
