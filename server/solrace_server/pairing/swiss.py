"""Players with equal points meet, with no rematch and no second free point while avoidable."""

from collections.abc import Iterator

from solrace_protocol.errors import Code, Refusal
from solrace_server.pairing import lookahead
from solrace_server.pairing.head_to_head import outcomes, pair_points
from solrace_server.pairing.history import History, Pairing
from solrace_server.pairing.knockout import rounds_to_find_a_winner
from solrace_server.pairing.matching import Matching
from solrace_server.pairing.round_robin import rounds_to_meet_all
from solrace_server.pairing.standings import Score, rows
from solrace_server.pairing.swiss_field import Field

HEAD_TO_HEAD = True
LATE_ENTRIES = True

_PAIRS_TO_BREAK_UP = 6  # one at a time, when the best round leads to a dead end
_BYES_TO_TRY = 3  # in a large field, before the known schedule decides


def length_for(players: int, wanted: int | None) -> int:
    most = rounds_to_meet_all(players)
    if wanted is not None and wanted > most:
        raise Refusal(Code.BAD_SETTINGS, "swiss_length", players=players, wanted=wanted, most=most)
    return wanted or rounds_to_find_a_winner(players)


def pair(history: History) -> Pairing:
    if not history.active:
        return Pairing()
    field = Field(history, rows(history, scores(history)))
    best = next(filter(None, map(field.best, field.bye_candidates)), None)
    if best is None:
        return field.pairing(field.best_with_rematches())
    return field.pairing(_look_ahead(field, best, history.length - len(history.rounds)))


def round_points(history: History, index: int) -> dict[str, float]:
    round_ = history.rounds[index]
    return pair_points(round_) | dict.fromkeys(round_.pairing.byes, 1.0)


def scores(history: History) -> dict[str, Score]:
    """It makes one pass over the results, of which a large event has tens of thousands."""
    points, cards = dict.fromkeys(history.seeds, 0.0), dict.fromkeys(history.seeds, 0)
    last_round_in = dict.fromkeys(history.seeds, 0)
    opponents: dict[str, list[str]] = {player: [] for player in history.seeds}
    for number, round_ in enumerate(history.rounds, 1):
        orders = round_.orders()
        for player, (not_played, minus_cards, _) in orders.items():
            if not not_played:
                cards[player] -= minus_cards
                last_round_in[player] = number
        for player in round_.pairing.byes:
            points[player] += 1
            last_round_in[player] = number
        for one, other, ones, others, played in outcomes(round_.pairing, orders):
            points[one] += ones
            points[other] += others
            if played or history.edition == 1:
                opponents[one].append(other)
                opponents[other].append(one)

    # For their opponents' Buchholz, the rounds since someone left are draws, so that a withdrawal
    # costs others nothing.
    rounds = len(history.rounds)
    as_opponent = {one: points[one] + (rounds - last_round_in[one]) / 2 for one in points}

    def buchholz(player: str) -> float:
        """A round that one did not play counts as an opponent with one's own points."""
        met = opponents[player]
        if history.edition == 1:
            return sum(map(points.__getitem__, met))
        return sum(map(as_opponent.__getitem__, met)) + points[player] * (rounds - len(met))

    return {
        one: Score(points[one], (("buchholz", buchholz(one)), ("cards", cards[one])))
        for one in history.seeds
    }


def _look_ahead(field: Field, best: Matching, rounds: int) -> Matching:
    """The best round, unless it would force a rematch sooner than another."""
    if rounds <= 1 or lookahead.has_no_dead_ends(field.size, field.unmet, rounds):
        return best
    known = lookahead.longest_schedule(field.size, field.unmet, rounds)
    if not known:
        return best
    for choice in _choices(field, known):
        if lookahead.schedule(field.size, field.unmet - choice, len(known) - 1) is not None:
            return choice
    return known[0]


def _choices(field: Field, known: list[Matching]) -> Iterator[Matching]:
    """For each player who may have the bye: the best round, then near misses that spare the top
    pairs, and the known schedule's. A small field tries every way before the bye moves up."""
    for tried, bye in enumerate(field.bye_candidates):
        choices = [round_ for round_ in known if field.bye_of(round_) == bye]
        if (field.is_small or tried < _BYES_TO_TRY) and (best := field.best(bye)):
            yield best
            lowest = field.top_down(best)[-_PAIRS_TO_BREAK_UP:]
            choices[:0] = filter(None, (field.best(bye, avoiding=one_pair) for one_pair in lowest))
        yield from sorted(dict.fromkeys(choices), key=field.cost)
        if field.is_small and bye is not None:
            yield from sorted(field.all_rounds(bye), key=field.cost)
