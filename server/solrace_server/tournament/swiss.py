"""Players with equal points meet, with no rematch and no second bye while that can be avoided."""

from collections.abc import Iterator

from solrace_protocol.errors import Code, Refusal
from solrace_server.tournament import lookahead
from solrace_server.tournament.duels import duels, table_points
from solrace_server.tournament.history import History, Pairing
from solrace_server.tournament.knockout import rounds_to_find_a_winner
from solrace_server.tournament.matching import Matching
from solrace_server.tournament.round_robin import rounds_to_meet_all
from solrace_server.tournament.swiss_field import Field
from solrace_server.tournament.table import Score

HEAD_TO_HEAD = True
LATE_ENTRIES = True

_TABLES_TO_BREAK_UP = 6  # one at a time, when the best round leads to a dead end


def length_for(players: int, wanted: int | None) -> int:
    most = rounds_to_meet_all(players)
    if wanted is not None and wanted > most:
        raise Refusal(Code.BAD_SETTINGS, "swiss_length", players=players, wanted=wanted, most=most)
    return wanted or rounds_to_find_a_winner(players)


def pair(history: History) -> Pairing:
    if not history.active:
        return Pairing()
    field = Field(history, _points(history))
    best = field.best()
    if best is None:
        return field.pairing(field.best_with_rematches())
    return field.pairing(_look_ahead(field, best, history.length - len(history.rounds)))


def round_points(history: History, index: int) -> dict[str, float]:
    round_ = history.rounds[index]
    return table_points(round_) | dict.fromkeys(round_.pairing.byes, 1.0)


def scores(history: History) -> dict[str, Score]:
    points, fought = _points(history), duels(history)

    def score(player: str) -> Score:
        buchholz = sum(points[duel.opponent] for duel in fought[player])
        cards = sum(round_.run_of(player).cards for round_ in history.rounds)
        return Score(points[player], (("buchholz", buchholz), ("cards", cards)))

    return {player: score(player) for player in history.seeds}


def _points(history: History) -> dict[str, float]:
    totals = dict.fromkeys(history.seeds, 0.0)
    for index in range(len(history.rounds)):
        for player, points in round_points(history, index).items():
            totals[player] += points
    return totals


def _look_ahead(field: Field, best: Matching, rounds: int) -> Matching:
    """The best round, unless it would force a rematch sooner than another."""
    if rounds <= 1 or lookahead.is_roomy(field.size, field.unmet, rounds):
        return best
    known = lookahead.longest_schedule(field.size, field.unmet, rounds)
    if not known:
        return best
    for choice in _choices(field, best, known):
        if lookahead.schedule(field.size, field.unmet - choice, len(known) - 1) is not None:
            return choice
    return known[0]


def _choices(field: Field, best: Matching, known: list[Matching]) -> Iterator[Matching]:
    """The best round, then near misses that spare the top tables, and the known schedule's."""
    yield best
    lowest = field.top_down(best)[-_TABLES_TO_BREAK_UP:]
    near_misses = filter(None, (field.best(avoiding=table) for table in lowest))
    yield from sorted(dict.fromkeys([*near_misses, *known]), key=field.cost)
