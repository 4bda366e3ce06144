"""Every pair meets once. The schedule depends on the seeds alone, whoever leaves or comes back."""

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_server.tournament.duels import duels, table_points
from solrace_server.tournament.history import History, Pairing
from solrace_server.tournament.table import Score

HEAD_TO_HEAD = True
LATE_ENTRIES = False


def length_for(players: int, wanted: int | None) -> int:
    needed = rounds_to_meet_all(players)
    if needed > limits.ROUNDS:
        raise Refusal(
            Code.BAD_SETTINGS,
            "round_robin_too_large",
            players=players,
            needed=needed,
            most=limits.ROUNDS,
        )
    if wanted not in (None, needed):
        raise Refusal(
            Code.BAD_SETTINGS, "round_robin_length", players=players, needed=needed, wanted=wanted
        )
    return needed


def rounds_to_meet_all(players: int) -> int:
    """An odd field needs one round more, since each player sits one out."""
    return players if players % 2 else players - 1


def pair(history: History) -> Pairing:
    """The circle method: one chair stays put and the others turn past it.

    The circle turns so that the top two seeds meet in the last round.
    """
    chairs: list[str | None] = [*history.seeds, *[None] * (len(history.seeds) % 2)]
    pivot, *circle = chairs
    turn = len(circle) - len(history.rounds) % len(circle)
    chairs = [pivot, *circle[turn:], *circle[:turn]]

    tables, byes = [], []
    for index in range(len(chairs) // 2):
        one, other = chairs[index], chairs[-1 - index]
        if one is not None and other is not None:
            tables.append((one, other))
        else:
            byes += [player for player in (one, other) if player is not None]
    return Pairing(tuple(tables), tuple(byes))


def round_points(history: History, index: int) -> dict[str, float]:
    """A bye is worth nothing, since everyone has one."""
    round_ = history.rounds[index]
    return table_points(round_) | dict.fromkeys(round_.pairing.byes, 0.0)


def scores(history: History) -> dict[str, Score]:
    fought = duels(history)
    points = {player: sum((duel.points for duel in own), 0.0) for player, own in fought.items()}

    def are_tied(one: str, other: str) -> bool:
        same_part = (one in history.disqualified) == (other in history.disqualified)
        return same_part and points[one] == points[other]

    def score(player: str) -> Score:
        own = fought[player]
        among_tied = sum(duel.points for duel in own if are_tied(player, duel.opponent))
        weighted = sum(duel.points * points[duel.opponent] for duel in own)
        return Score(points[player], (("head_to_head", among_tied), ("sonneborn_berger", weighted)))

    return {player: score(player) for player in history.seeds}
