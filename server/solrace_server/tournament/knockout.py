"""A seeded bracket. Byes go to the top seeds, and so does a dead heat."""

from solrace_protocol.errors import Code, Refusal
from solrace_server.tournament.history import History, Pairing, Round
from solrace_server.tournament.table import Score

HEAD_TO_HEAD = True
LATE_ENTRIES = False

Slot = tuple[str | None, str | None]


def length_for(players: int, wanted: int | None) -> int:
    needed = rounds_to_find_a_winner(players)
    if wanted not in (None, needed):
        raise Refusal(
            Code.BAD_SETTINGS, "knockout_length", players=players, needed=needed, wanted=wanted
        )
    return needed


def rounds_to_find_a_winner(players: int) -> int:
    return (players - 1).bit_length()


def bracket(history: History) -> list[list[Slot]]:
    """Each round's slots from top to bottom. None is a bye, or a player who is not yet known."""
    line = _draw(history.seeds)
    rounds: list[list[Slot]] = []
    while len(line) > 1:
        slots = list(zip(line[::2], line[1::2], strict=True))
        if len(rounds) < len(history.rounds):
            points = round_points(history, len(rounds))
            line = [one if one is not None and points[one] else other for one, other in slots]
        elif not rounds:
            line = [one if other is None else None for one, other in slots]
        else:
            line = [None] * len(slots)
        rounds.append(slots)
    return rounds


def pair(history: History) -> Pairing:
    slots = bracket(history)[len(history.rounds)]
    return Pairing(
        tables=tuple((one, other) for one, other in slots if one is not None and other is not None),
        byes=tuple(one for one, other in slots if one is not None and other is None),
    )


def round_points(history: History, index: int) -> dict[str, float]:
    """A point for going on."""
    round_ = history.rounds[index]
    seed = _seed_numbers(history)
    points = dict.fromkeys(round_.pairing.byes, 1.0)
    for table in round_.pairing.tables:
        winner = max(table, key=lambda player: (round_.run_of(player).merit, -seed[player]))
        points.update({player: float(player == winner) for player in table})
    return points


def scores(history: History) -> dict[str, Score]:
    """Those who are still in stand by seed, and the others by the race that they lost."""
    survived = dict.fromkeys(history.seeds, 0.0)
    lost_in: dict[str, Round] = {}
    for index, round_ in enumerate(history.rounds):
        for player, points in round_points(history, index).items():
            survived[player] += points
            if not points:
                lost_in[player] = round_

    def score(player: str, seed: int) -> Score:
        if player not in lost_in:
            return Score(survived[player], (("seed", seed),))
        run = lost_in[player].run_of(player)
        return Score(survived[player], (("cards", run.cards), ("time", run.time)))

    return {player: score(player, seed) for player, seed in _seed_numbers(history).items()}


def _seed_numbers(history: History) -> dict[str, int]:
    return {player: seed for seed, player in enumerate(history.seeds, 1)}


def _draw(seeds: tuple[str, ...]) -> list[str | None]:
    """1 8 4 5 2 7 3 6: the better two seeds are, the later they can meet."""
    places = [0]
    while len(places) < len(seeds):
        last = 2 * len(places) - 1
        places = [place for upper in places for place in (upper, last - upper)]
    return [seeds[place] if place < len(seeds) else None for place in places]
