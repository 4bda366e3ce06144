"""From the results of a season's events to its table. Nothing here reads the store or a clock."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby
from math import fsum
from typing import NamedTuple

from msgspec.structs import astuple

from solrace_protocol.messages.clubs import Points
from solrace_protocol.messages.to_client import TeamRow
from solrace_server.room.teams import DIGITS, ranked_teams
from solrace_server.store.stored import readable
from solrace_server.store.stored_clubs import EventResult, Season, SeasonRow, TeamScore

MOST_ROWS = 4000  # of a table. It can have more players than a club has members, as people leave


class Earned(NamedTuple):
    rank: int
    points: float


class Table(NamedTuple):
    rows: dict[str, SeasonRow]  # by player, the best first
    teams: list[TeamScore]


def earned_in(result: EventResult, season: Season) -> dict[str, Earned]:
    """Each player's rank and points, as if those who are struck had not played.

    Equals share the points of the places that they fill.
    """
    struck = set(result.struck)
    placings = [placing for placing in result.placings if placing.player not in struck]
    worths = season.scale if season.points == Points.SCALE else range(len(placings), 0, -1)
    earned: dict[str, Earned] = {}
    for _, group in groupby(placings, key=lambda placing: placing.rank):
        equals, ahead = list(group), len(earned)
        share = sum(worths[ahead : ahead + len(equals)]) / len(equals)
        for placing in equals:
            points = placing.cards if season.points == Points.CARDS else share
            earned[placing.player] = Earned(ahead + 1, points)
    return earned


def teams_in(result: EventResult, season: Season) -> list[TeamRow]:
    struck = set(result.struck)
    scores = ((one.team, one.score) for one in result.placings if one.player not in struck)
    return ranked_teams(scores, season.team_best)


def counts(row: SeasonRow, event: str, points: float) -> bool:
    return row.cutoff is None or (points, event) >= row.cutoff


def table_of(season: Season, stored: Iterable[bytes | None], teams: Mapping[str, str]) -> Table:
    """It takes the results as they are stored, since reading them is most of the work."""
    results: defaultdict[str, list[tuple[float, str]]] = defaultdict(list)
    for value in stored:
        if (result := readable(value, EventResult)) and not result.voided:
            for player, earned in earned_in(result, season).items():
                results[player].append((earned.points, result.event))
    counted = {player: sorted(own, reverse=True)[: season.best] for player, own in results.items()}
    totals = {
        player: round(fsum(points for points, _ in own), DIGITS) for player, own in counted.items()
    }
    ranks: dict[float, int] = {}
    rows = {
        player: SeasonRow(
            ranks.setdefault(totals[player], place),
            totals[player],
            len(results[player]),
            teams.get(player),
            counted[player][-1] if len(counted[player]) < len(results[player]) else None,
        )
        for place, player in enumerate(sorted(totals, key=lambda p: (-totals[p], p))[:MOST_ROWS], 1)
    }
    ranked = ranked_teams(((row.team, row.points) for row in rows.values()), season.team_best)
    return Table(rows, [TeamScore(*astuple(row)) for row in ranked])
