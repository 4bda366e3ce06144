"""The table of formats. A new one is a module with the members of `Rules`, and a row here."""

from typing import Protocol

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages.tables import Match
from solrace_protocol.plan import Format
from solrace_server.pairing import head_to_head, knockout, round_robin, series, swiss
from solrace_server.pairing.history import History, Pairing, Round, Row
from solrace_server.pairing.standings import Score, rows


class Rules(Protocol):
    HEAD_TO_HEAD: bool
    LATE_ENTRIES: bool

    def length_for(self, players: int, wanted: int | None) -> int: ...

    def pair(self, history: History) -> Pairing: ...

    def round_points(self, history: History, index: int) -> dict[str, float]: ...

    def scores(self, history: History) -> dict[str, Score]: ...


_RULES: dict[Format, Rules] = {
    Format.SERIES: series,
    Format.SWISS: swiss,
    Format.ROUND_ROBIN: round_robin,
    Format.KNOCKOUT: knockout,
}


def length_for(format: Format, players: int, wanted: int | None) -> int:
    """The rounds to be played, or a refusal that explains why they cannot be."""
    if players < 2:
        raise Refusal(Code.BAD_SETTINGS, "field_too_small", players=players)
    if wanted is not None and not 1 <= wanted <= limits.ROUNDS:
        raise Refusal(Code.BAD_SETTINGS, "rounds_out_of_range", wanted=wanted, most=limits.ROUNDS)
    return _RULES[format].length_for(players, wanted)


def is_head_to_head(format: Format) -> bool:
    return _RULES[format].HEAD_TO_HEAD


def takes_late_entries(format: Format) -> bool:
    return _RULES[format].LATE_ENTRIES


def is_over(history: History) -> bool:
    is_deserted = history.format is Format.KNOCKOUT and not knockout.survivors(history)
    return is_deserted or history.ended_early or len(history.rounds) >= history.length


def pair(history: History) -> Pairing:
    """The next round. A Swiss one takes a search, so keep this off the event loop."""
    return _RULES[history.format].pair(history)


def round_points(history: History, index: int) -> dict[str, float]:
    """What each player who was in that round got for it, byes included."""
    return _RULES[history.format].round_points(history, index)


def standings(history: History) -> list[Row]:
    """Every entrant, best first. The disqualified come last, whatever their points."""
    return rows(history, _RULES[history.format].scores(history))


def as_played(history: History, drawn: Pairing) -> Pairing:
    """The next round, less the pairs that are decided by who is in the field now."""
    return knockout.with_walkovers(history, drawn) if history.format is Format.KNOCKOUT else drawn


def matches(history: History, round_: Round) -> list[Match]:
    """Each pair, walkover and bye of a round that has been played, with its verdict."""
    if history.format is Format.KNOCKOUT:
        return knockout.matches(history, round_)
    pairs = (head_to_head.decided(round_, one_pair) for one_pair in round_.pairing.pairs)
    return [*pairs, *head_to_head.unplayed_matches(round_.pairing)]


def eliminated(history: History) -> set[str]:
    if history.format is not Format.KNOCKOUT:
        return set()
    return set(history.seeds) - knockout.survivors(history)


def winners(history: History, ranked: list[Row]) -> list[str]:
    """Who has won a tournament that is over: those who rank first, if they have earned it."""
    if history.format is Format.KNOCKOUT and (
        history.ended_early or not knockout.survivors(history)
    ):
        return []
    firsts = (row for row in ranked if row.rank == 1 and row.points)
    return [row.player for row in firsts if row.player not in history.disqualified]
