"""Two players at a table: 1 for a win, ½ for a dead heat, 0 for a loss or a forfeit."""

from typing import NamedTuple

from solrace_server.tournament.history import History, Round


class Duel(NamedTuple):
    """As one of the two players sees it."""

    opponent: str
    points: float


def table_points(round_: Round) -> dict[str, float]:
    points = {}
    for one, other in round_.pairing.tables:
        first, second = round_.run_of(one), round_.run_of(other)
        lead, chase = first.merit, second.merit
        if lead == chase:
            points[one] = points[other] = 0.0 if first.forfeit else 0.5
        else:
            points[one], points[other] = float(lead > chase), float(chase > lead)
    return points


def duels(history: History) -> dict[str, list[Duel]]:
    """Everyone's duels so far. A forfeited one counts like any other."""
    fought: dict[str, list[Duel]] = {player: [] for player in history.seeds}
    for round_ in history.rounds:
        points = table_points(round_)
        for one, other in round_.pairing.tables:
            fought[one].append(Duel(other, points[one]))
            fought[other].append(Duel(one, points[other]))
    return fought
