"""Every pair meets once. The schedule depends on the seeds alone, whoever leaves or comes back."""

from collections import defaultdict
from collections.abc import Hashable, Mapping

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_server.pairing.head_to_head import Meeting, meetings_of, pair_points, total_cards
from solrace_server.pairing.history import History, Pairing
from solrace_server.pairing.standings import Score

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

    pairs, byes = [], []
    for index in range(len(chairs) // 2):
        one, other = chairs[index], chairs[-1 - index]
        if one is not None and other is not None:
            pairs.append((one, other))
        else:
            byes += [player for player in (one, other) if player is not None]
    return Pairing(tuple(pairs), tuple(byes))


def round_points(history: History, index: int) -> dict[str, float]:
    """A bye is worth nothing, since everyone has one."""
    round_ = history.rounds[index]
    return pair_points(round_) | dict.fromkeys(round_.pairing.byes, 0.0)


def scores(history: History) -> dict[str, Score]:
    meetings = meetings_of(history)
    points = {player: sum((one.points for one in own), 0.0) for player, own in meetings.items()}
    among_tied: dict[str, float] = {}
    ahead_of: dict[str, int] = {}
    standing = {player: (player in history.disqualified, points[player]) for player in points}
    for tied in _level_groups(standing):
        among_tied |= (between := _points_between(tied, meetings))
        for still_level in _level_groups(between):
            ahead_of |= _ahead_of(still_level, meetings)
    needs_second_look = any(ahead_of.values())

    def score(player: str) -> Score:
        weighted = sum(meeting.points * points[meeting.opponent] for meeting in meetings[player])
        tiebreaks = {
            "head_to_head": among_tied[player],
            "head_to_head_again": ahead_of[player],
            "sonneborn_berger": weighted,
            "cards": total_cards(history, player),
        }
        if history.edition == 1 or not needs_second_look:
            del tiebreaks["head_to_head_again"]
        if history.edition == 1:
            del tiebreaks["cards"]
        return Score(points[player], tuple(tiebreaks.items()))

    return {player: score(player) for player in history.seeds}


def _ahead_of(level: set[str], meetings: Mapping[str, list[Meeting]]) -> dict[str, int]:
    """How many of the others each one is ahead of, when the games between those who are level are
    applied again and again, until they part nobody."""
    between = _points_between(level, meetings)
    groups = _level_groups(between)
    if len(groups) == 1:
        return dict.fromkeys(level, 0)
    return {
        player: behind + sum(other < between[player] for other in between.values())
        for group in groups
        for player, behind in _ahead_of(group, meetings).items()
    }


def _points_between(group: set[str], meetings: Mapping[str, list[Meeting]]) -> dict[str, float]:
    return {
        player: sum(meeting.points for meeting in meetings[player] if meeting.opponent in group)
        for player in group
    }


def _level_groups(values: Mapping[str, Hashable]) -> list[set[str]]:
    groups = defaultdict(set)
    for player, value in values.items():
        groups[value].add(player)
    return list(groups.values())
