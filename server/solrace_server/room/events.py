"""What a room's log holds, and how it is written.

Stored logs must open in every later release. Events are stored as arrays, so a field may only be
added at the end and with a default, and a tag may never change. Anything else needs a new `FORMAT`
and a migration.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, TypeAlias

import msgpack
import msgspec

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.record import Recording
from solrace_protocol.settings import Settings, Strength

FORMAT = 2  # from which a log may begin with a `Snapshot`

_encode = msgspec.msgpack.Encoder().encode


class Ending(StrEnum):
    ALL_DONE = "all_done"
    FIRST_WIN = "first_win"
    TIME = "time"
    ABANDONED = "abandoned"
    HOST = "host"


class RatingChange(msgspec.Struct):
    player: str
    before: int
    after: int


class Booking(msgspec.Struct):
    """Whom the server has opened a room for, and why. Nobody else may enter it."""

    players: list[str]
    challenge: str | None = None  # without one, it is a live quick race
    kind: str = ""  # of that challenge
    rated: bool = False


class ClubBooking(msgspec.Struct):
    """The event of a club that a room is. Only the club's members may enter it."""

    club: str
    name: str
    event: str
    title: str
    starts_at: int
    team_best: int
    waits_for_organiser: bool = False
    cancelled: bool = False


class Announcement(msgspec.Struct):
    settings: Settings
    starts_at: int | None = None  # unless the room is a club's, which knows


class _Event(msgspec.Struct, array_like=True):
    at: int


class Opened(_Event, tag="opened"):
    """The first event of a room."""

    host: str
    host_name: str
    settings: Settings
    secret: str  # from which the room's other keys are derived
    ghosts: list[Recording] = []
    booking: Booking | None = None
    club: ClubBooking | None = None

    def __repr__(self) -> str:
        return f"Opened(at={self.at})"


class Snapshot(_Event, tag="snapshot"):
    """It stands first in a log, for all the events that have been dropped."""

    room: dict[str, Any]  # a `saved.SavedRoom`

    def __repr__(self) -> str:
        return f"Snapshot(at={self.at})"


class Configured(_Event, tag="configured"):
    settings: Settings
    edition: int = 1  # of the rules of tournaments


class Joined(_Event, tag="joined"):
    player: str
    name: str


class Renamed(_Event, tag="renamed"):
    player: str
    name: str


class Approved(_Event, tag="approved"):
    """As a caster."""

    player: str
    name: str
    approved: bool


class BotAdded(_Event, tag="bot"):
    player: str
    name: str
    strength: Strength


class Left(_Event, tag="left"):
    player: str


class Removed(_Event, tag="removed"):
    player: str
    by: str | None = None
    barred_name: str | None = None  # no newcomer may use it


class DeclaredBot(_Event, tag="declared"):
    """The holder of this seat has said that they are a program."""

    player: str


class Relabelled(_Event, tag="relabelled"):
    """A moderator has renamed them, or with no name they are erased. A snapshot follows at once."""

    player: str
    name: str | None
    first_name: str | None = None  # by which lines from format 1 know them


class HostChanged(_Event, tag="host"):
    player: str


class Presence(_Event, tag="presence"):
    player: str
    online: bool


class Resumed(_Event, tag="resumed"):
    """The room was loaded anew, so the connections that the log knows of are gone."""


class Stalled(_Event, tag="stalled"):
    """The store was away for so long, and the clocks get that time back."""

    ms: int


class ClockJumped(_Event, tag="jumped"):
    """The wall clock did, either way. Dates stay as they are, and whatever is timed moves along."""

    ms: int


class WakeUpSet(_Event, tag="wake"):
    """The store will have the room loaded at that time, so it need not stay in memory."""

    wakes_at: int | None  # None once the time has come


class Overtaken(_Event, tag="overtaken"):
    """The archive has races that the log lacks, as after a restore. Their numbers are used up."""

    races: int


class Readied(_Event, tag="readied"):
    player: str
    ready: bool


class Said(_Event, tag="said"):
    player: str
    name: str
    text: str


class ChatTakenBack(_Event, tag="unsaid"):
    player: str


class ChatSlowed(_Event, tag="slowed"):
    seconds: int


class Locked(_Event, tag="locked"):
    admitted: list[str] | None  # those who were here then. None unlocks


class Closed(_Event, tag="closed"):
    """By a moderator, for good."""

    reason: str


class CountdownBegan(_Event, tag="countdown"):
    starts_at: int


class LookingBegan(_Event, tag="looking"):
    """The countdown ran out with no winnable deal in hand."""


class RandomOffered(_Event, tag="offered"):
    pass


class RandomTaken(_Event, tag="random"):
    pass


class DealFound(_Event, tag="found"):
    seed: str
    solution: str  # its moves, with spaces between
    is_retry: bool = False  # it is the last race's

    def __repr__(self) -> str:
        return f"DealFound(at={self.at})"


class Dealt(_Event, tag="dealt"):
    seed: str

    def __repr__(self) -> str:
        return f"Dealt(at={self.at})"  # keeps seeds out of tracebacks


class Moved(_Event, tag="m", gc=False):
    player: str
    move: str


class BotPlanned(_Event, tag="planned"):
    """More of a bot's recording. Like a ghost's, each move is played when its time comes."""

    player: str
    moves: list[tuple[int, str]]  # each with its time on the race's clock
    is_whole: bool

    def __repr__(self) -> str:
        return f"BotPlanned(at={self.at})"


class GhostsMoved(_Event, tag="ghosts"):
    """The ghosts and the bots have made every move that was due."""


class Hinted(_Event, tag="hinted"):
    player: str


class Stopped(_Event, tag="stopped"):
    """A player said "done"."""

    player: str


class CutShort(_Event, tag="cut"):
    """A host has stopped everyone. The race ends as soon as its bots' recordings are whole."""

    by: str


class Finished(_Event, tag="finished"):
    ending: Ending
    absent: list[str] | None = None  # without it, only a tournament's no-shows are


class Filed(_Event, tag="filed"):
    """A finished race is in the archive, and its ratings are counted."""

    race: int
    ratings: list[RatingChange]
    peaks: dict[str, tuple[int, int]]  # each one's best and best_ms, which outlast the moves


class Cancelled(_Event, tag="cancelled"):
    pass


# Those of a room that the server has opened.


class StartAsked(_Event, tag="asked"):
    """Only the store can say whether the challenge still takes attempts."""


class StartRefused(_Event, tag="late"):
    pass


class Admitted(_Event, tag="admitted"):
    pacers: list[Recording]  # those who went before. Each of their moves is a `playthrough.CARD_UP`


class Counted(_Event, tag="counted"):
    """The attempt's result is in its challenge's table. It has no rank if it came too late."""

    rank: int | None
    finished: int


class RivalMissed(_Event, tag="stood-up"):
    pass


# Those of an organised event.


class RosterSet(_Event, tag="roster"):
    names: list[str]


class NameCorrected(_Event, tag="corrected"):
    """By an organiser. The seat's holder cannot change it back."""

    player: str
    name: str


class TicketIssued(_Event, tag="ticket"):
    player: str


class SeatPassed(_Event, tag="passed"):
    """A ticket was used. The seat and all that it has won are now `player`'s."""

    old: str
    player: str


class Began(_Event, tag="began"):
    entrants: list[str]
    rounds: int
    edition: int = 1  # of the rules that it is scored by


class StartMissed(_Event, tag="missed"):
    """At the start time the field could not play the plan."""


class Seeded(_Event, tag="seeded"):
    ratings: dict[str, int]


class Paired(_Event, tag="paired"):
    pairs: list[tuple[str, str]]
    byes: list[str]


class RoundCalled(_Event, tag="called"):
    """The break is over."""


class RoundBegan(_Event, tag="round"):
    """Its countdown did."""

    starts_at: int


class RoundWalkedOver(_Event, tag="walkover"):
    """A knockout's round had no table left to play, and is scored with no race."""


class Entered(_Event, tag="entered"):
    """Late, or again."""

    player: str


class Withdrew(_Event, tag="withdrew"):
    player: str
    until_back: bool  # connecting again is enough to return


class Disqualified(_Event, tag="disqualified"):
    player: str
    disqualified: bool
    by: str | None = None
    plays_on: bool = False  # someone reinstated has a place in the race under way


class Paused(_Event, tag="paused"):
    paused: bool


class TimeAdded(_Event, tag="time"):
    ms: int


class Voided(_Event, tag="voided"):
    """The last finished round."""

    by: str | None = None  # with this its rating changes are taken back, which format 1 did not do


class RoundUnrated(_Event, tag="unrated"):
    """A voided round's rating changes have been taken back."""

    replay: str


class Concluded(_Event, tag="concluded"):
    pass


class Muted(_Event, tag="muted"):
    player: str
    name: str
    muted: bool


class Appointed(_Event, tag="appointed"):
    player: str
    name: str
    appointed: bool


class Noted(_Event, tag="noted"):
    """A line of the log that all can read."""

    action: str
    by: str | None = None
    whom: str | None = None
    text: str | None = None
    seconds: int | None = None
    by_player: str | None = None
    whom_player: str | None = None


class TableFiled(_Event, tag="tabled"):
    version: int  # of the results. With -1, the revision was found to be taken
    revision: int | None = None  # without it, the table was filed over the one before


class Rebooked(_Event, tag="rebooked"):
    club: ClubBooking


class TeamSet(_Event, tag="team"):
    player: str
    team: str | None


class Announced(_Event, tag="announced"):
    """Its club or the schedule has been told. None is that there is nothing more to come."""

    announcement: Announcement | None


SeatEvent: TypeAlias = (
    Joined
    | BotAdded
    | Admitted
    | Presence
    | Readied
    | Renamed
    | DeclaredBot
    | NameCorrected
    | HostChanged
    | Left
    | Withdrew
    | Removed
    | Disqualified
    | RosterSet
    | TicketIssued
    | SeatPassed
    | Began
    | Entered
)
HouseEvent: TypeAlias = Said | ChatTakenBack | ChatSlowed | Locked | Closed | Relabelled
RaceEvent: TypeAlias = Stopped | Hinted | BotPlanned | GhostsMoved | CutShort | Finished
Event: TypeAlias = (
    Moved
    | SeatEvent
    | HouseEvent
    | RaceEvent
    | Opened
    | Snapshot
    | Configured
    | Resumed
    | Stalled
    | ClockJumped
    | WakeUpSet
    | Overtaken
    | Noted
    | Approved
    | Muted
    | Appointed
    | CountdownBegan
    | LookingBegan
    | RandomOffered
    | RandomTaken
    | DealFound
    | Dealt
    | Filed
    | Cancelled
    | Paused
    | TimeAdded
    | StartAsked
    | StartRefused
    | Counted
    | RivalMissed
    | StartMissed
    | Seeded
    | Paired
    | RoundCalled
    | RoundBegan
    | RoundWalkedOver
    | Voided
    | RoundUnrated
    | Concluded
    | TableFiled
    | Rebooked
    | TeamSet
    | Announced
)


class _Entry(msgspec.Struct, array_like=True):
    """msgspec studies a struct once, but a bare union of all events at every call."""

    events: list[Event]


def encode_entry(events: Sequence[Event]) -> bytes:
    """One entry of a log: the events that were stored together."""
    return _encode((FORMAT, events))


def format_of(entry: bytes) -> int:
    return entry[1]  # after the header of a pair, msgpack has a small number as one byte


def decode_entry(entry: bytes) -> list[Event]:
    version, events = msgpack.unpackb(entry)
    if version > FORMAT:
        raise Refusal(Code.UNAVAILABLE, "newer_room")
    return msgspec.convert([events], _Entry).events
