"""The parts that tell of a tournament, and the file in which its final table lasts."""

from enum import StrEnum
from typing import Literal, TypeAlias

import msgspec

from solrace_protocol.settings import Settings

Slot: TypeAlias = tuple[str | None, str | None]  # None is a bye, or a player who is not yet known


class Part(msgspec.Struct, omit_defaults=True):
    """A piece of a message."""


class Status(StrEnum):
    SIGNUP = "signup"
    RUNNING = "running"
    OVER = "over"


class Problem(Part):
    """As in an `error`."""

    message: str
    reason: str
    details: dict[str, str]


class TournamentState(Part):
    status: Status
    round: int  # the one under way or the next; once it is over, the last
    rounds: int | None  # null while the field cannot play the plan
    entrants: int  # before the start, those who would be entered now
    closed: bool  # seats are taken by personal links only
    late_entry: bool  # is still possible
    longest_ms: int  # that the rounds which have not begun can take
    next_at: int | None = None  # the start or the next countdown, unless it waits for the organiser
    ends_by: int | None = None
    problem: Problem | None = None  # why it cannot start, or go on
    link: str | None = None  # the id of its final table


class TableRow(Part):
    """A row of a tournament's table.

    Its tiebreaks are among cards, time (in ms), buchholz, head_to_head, sonneborn_berger and seed.
    """

    player: str
    name: str
    rank: int
    points: float
    tiebreaks: dict[str, float]  # in the order in which they apply
    ahead_by: str | None = None  # the tiebreak that puts this row above the next
    out: str | None = None  # withdrawn, eliminated or disqualified


class Score(Part):
    """One player's round."""

    points: float
    best: int = 0
    best_ms: int = 0
    forfeit: bool = False


class RoundSheet(Part):
    round: int
    game: str
    tables: list[tuple[str, str]]
    byes: list[str]
    scores: dict[str, Score] = {}  # once it is played
    replay: str | None = None


class LogEntry(Part):
    """A line of the log.

    Actions: start, start_missed, next_round, pause, resume, add_time, end_round, void, conclude,
    deal_random, roster, new_link, link_used, disqualify, reinstate, remove, mute, unmute, announce,
    approve, revoke, appoint, unappoint, hand_over.
    """

    at: int
    round: int
    action: str
    by: str | None = None  # names, not ids
    whom: str | None = None
    text: str | None = None
    seconds: int | None = None


class FinalTable(msgspec.Struct, kw_only=True):
    """People keep these files, so within a version a field may only be added."""

    format: Literal["solrace-tournament"] = "solrace-tournament"
    version: int = 1
    id: str
    settings: Settings
    began_at: int
    rows: list[TableRow]
    rounds: list[RoundSheet]
    bracket: list[list[Slot]] | None
    log: list[LogEntry]
