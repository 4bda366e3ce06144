"""Teams are ranked by the sum of their best few members: in a race, an event or a season."""

from collections import defaultdict
from collections.abc import Iterable
from math import fsum

from solrace_protocol.messages import to_client as tell
from solrace_protocol.ranking import ranks_last
from solrace_server.room.state import Room

DIGITS = 4  # to which sums are rounded, so that equal shares of points compare as equal


def ranked_teams(scores: Iterable[tuple[str | None, float]], best: int) -> list[tell.TeamRow]:
    """`scores` has each player's team and score."""
    by_team: defaultdict[str, list[float]] = defaultdict(list)
    for team, score in scores:
        if team:
            by_team[team].append(score)
    totals = {team: round(fsum(sorted(own)[-best:]), DIGITS) for team, own in by_team.items()}
    ranks: dict[float, int] = {}
    return [
        tell.TeamRow(team, ranks.setdefault(totals[team], place), totals[team], len(by_team[team]))
        for place, team in enumerate(sorted(totals, key=lambda one: (-totals[one], one)), 1)
    ]


def live_totals(room: Room) -> tell.Teams | None:
    if room.club is None or not room.teams:
        return None
    best, teams, table = room.club.team_best, room.teams, room.mode.views.table()
    racers = room.race.racers.values() if room.race else ()
    rows = (row for row in (table.rows if table else ()) if row.out != "disqualified")
    return tell.Teams(
        best,
        ranked_teams(((teams.get(r.player), r.best) for r in racers if not ranks_last(r)), best),
        ranked_teams(((teams.get(row.player), row.points) for row in rows), best),
    )
