"""Two opponents: 1 for a win, ½ for a dead heat, 0 for a loss or a forfeit."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from solrace_protocol.messages.tables import Match, Verdict
from solrace_protocol.ranking import order
from solrace_server.pairing.history import NOT_PLAYED, History, Order, Pairing, Round


class Meeting(NamedTuple):
    """A pair's round, as one of the two players sees it."""

    opponent: str
    points: float
    played: bool  # by both of them


def decided(round_: Round, pair: tuple[str, str]) -> Match:
    """Turning up beats a forfeit, even with no cards."""
    one, other = order(round_.result_of(pair[0])), order(round_.result_of(pair[1]))
    if one == other:
        return Match(pair, None, Verdict.NOBODY if one == NOT_PLAYED else Verdict.DEAD_HEAT)
    winner = pair[0] if one < other else pair[1]
    if NOT_PLAYED in (one, other):
        return Match(pair, winner, Verdict.FORFEIT)
    return Match(pair, winner, Verdict.TIME if one[1] == other[1] else Verdict.CARDS)


def unplayed_matches(pairing: Pairing) -> list[Match]:
    """The walkovers and the byes, which are decided before the round is played."""
    byes, out = set(pairing.byes), dict(pairing.walkovers)
    matches = []
    for loser, other in out.items():
        if other in byes:
            matches.append(Match((other, loser), other, Verdict.WALKOVER))
        elif other is None or loser < other:  # two who are both out are listed once
            matches.append(Match((loser, other), None, Verdict.NOBODY))
    alone = (player for player in pairing.byes if player not in out.values())
    return matches + [Match((player, None), player, Verdict.BYE) for player in alone]


def outcomes(
    pairing: Pairing, orders: Mapping[str, Order]
) -> Iterator[tuple[str, str, float, float, bool]]:
    """For each pair: the two players, the points of each, and whether both of them played."""
    for one, other in pairing.pairs:
        ones, others = orders.get(one, NOT_PLAYED), orders.get(other, NOT_PLAYED)
        played = not (ones[0] or others[0])
        if ones < others:
            yield one, other, 1.0, 0.0, played
        elif others < ones:
            yield one, other, 0.0, 1.0, played
        else:
            yield one, other, 0.5 * played, 0.5 * played, played


def pair_points(round_: Round) -> dict[str, float]:
    points = {}
    for one, other, ones, others, _ in outcomes(round_.pairing, round_.orders()):
        points[one], points[other] = ones, others
    return points


def meetings_of(history: History) -> dict[str, list[Meeting]]:
    """Everyone's meetings so far, forfeited ones included."""
    meetings: dict[str, list[Meeting]] = {player: [] for player in history.seeds}
    for round_ in history.rounds:
        for one, other, ones, others, played in outcomes(round_.pairing, round_.orders()):
            meetings[one].append(Meeting(other, ones, played))
            meetings[other].append(Meeting(one, others, played))
    return meetings


def total_cards(history: History, player: str) -> int:
    return sum(round_.result_of(player).cards for round_ in history.rounds)
