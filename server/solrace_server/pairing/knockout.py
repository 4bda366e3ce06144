"""A seeded bracket. Byes go to the top seeds, and so does a dead heat."""

from collections.abc import Iterable

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages.tables import Match, Slot, Verdict
from solrace_server.pairing.head_to_head import decided, unplayed_matches
from solrace_server.pairing.history import History, Pairing, Round
from solrace_server.pairing.standings import Score

HEAD_TO_HEAD = True
LATE_ENTRIES = False


def length_for(players: int, wanted: int | None) -> int:
    needed = rounds_to_find_a_winner(players)
    if wanted not in (None, needed):
        raise Refusal(
            Code.BAD_SETTINGS, "knockout_length", players=players, needed=needed, wanted=wanted
        )
    return needed


def rounds_to_find_a_winner(players: int) -> int:
    return (players - 1).bit_length()


def bracket(history: History, coming: Pairing | None = None) -> list[list[Match]]:
    """Each round's slots from top to bottom. None is a bye, or a player who is not yet known."""
    line = _draw(history.seeds)
    rounds: list[list[Match]] = []
    while len(line) > 1:
        slots = list(zip(line[::2], line[1::2], strict=True))
        index = len(rounds)
        if index < len(history.rounds):
            known = matches(history, history.rounds[index])
        elif index == len(history.rounds):
            known = unplayed_matches(coming or _paired(slots))
        else:
            known = []
        by_player = {player: match for match in known for player in match.players if player}
        row = []
        for slot in slots:
            match = by_player.get(slot[0] or slot[1] or "")
            row.append(Match(slot, match.winner, match.verdict) if match else Match(slot))
        rounds.append(row)
        line = [match.winner for match in row]
    return rounds


def pair(history: History) -> Pairing:
    return _paired(match.players for match in bracket(history)[len(history.rounds)])


def with_walkovers(history: History, drawn: Pairing) -> Pairing:
    """Nobody is dealt a game against someone who has withdrawn or is disqualified."""
    if history.edition == 1:
        return drawn
    active = set(history.active)
    opponents: dict[str, str | None] = {**drawn.opponents(), **dict.fromkeys(drawn.byes)}
    return Pairing(
        tuple(pair for pair in drawn.pairs if active.issuperset(pair)),
        tuple(one for one, other in opponents.items() if one in active and other not in active),
        tuple((one, other) for one, other in opponents.items() if one not in active),
    )


def matches(history: History, round_: Round) -> list[Match]:
    seed = _seed_numbers(history)
    by_seed = {Verdict.DEAD_HEAT, Verdict.NOBODY} if history.edition == 1 else {Verdict.DEAD_HEAT}

    def with_one_winner(pair: tuple[str, str]) -> Match:
        match = decided(round_, pair)
        if match.verdict in by_seed:
            return Match(pair, min(pair, key=seed.__getitem__), Verdict.SEED)
        return match

    return [*map(with_one_winner, round_.pairing.pairs), *unplayed_matches(round_.pairing)]


def round_points(history: History, index: int) -> dict[str, float]:
    """A point for going on."""
    return {
        player: float(player == match.winner)
        for match in matches(history, history.rounds[index])
        for player in match.players
        if player is not None
    }


def survivors(history: History) -> set[str]:
    if not history.rounds:
        return set(history.seeds)
    return {match.winner for match in matches(history, history.rounds[-1]) if match.winner}


def scores(history: History) -> dict[str, Score]:
    """Those who are still in are equal. The others stand by the race that they lost."""
    survived = dict.fromkeys(history.seeds, 0.0)
    lost_in: dict[str, Round] = {}
    for index, round_ in enumerate(history.rounds):
        for player, points in round_points(history, index).items():
            survived[player] += points
            if not points:
                lost_in[player] = round_

    def score(player: str, seed: int) -> Score:
        if player not in lost_in:
            return Score(survived[player], (("seed", seed),) if history.edition == 1 else ())
        result = lost_in[player].result_of(player)
        forfeited = not result.played and history.edition > 1
        # A bye is worth nothing to someone who then went out without ever having played.
        points = 0.0 if forfeited and not history.has_played(player) else survived[player]
        return Score(points, (("cards", result.cards), ("time", result.time)), forfeited)

    return {player: score(player, seed) for player, seed in _seed_numbers(history).items()}


def _paired(slots: Iterable[Slot]) -> Pairing:
    pairs, byes = [], []
    for one, other in slots:
        if one and other:
            pairs.append((one, other))
        elif alone := one or other:
            byes.append(alone)
    return Pairing(tuple(pairs), tuple(byes))


def _seed_numbers(history: History) -> dict[str, int]:
    return {player: seed for seed, player in enumerate(history.seeds, 1)}


def _draw(seeds: tuple[str, ...]) -> list[str | None]:
    """1 8 4 5 2 7 3 6: the better two seeds are, the later they can meet."""
    places = [0]
    while len(places) < len(seeds):
        last = 2 * len(places) - 1
        places = [place for upper in places for place in (upper, last - upper)]
    return [seeds[place] if place < len(seeds) else None for place in places]
