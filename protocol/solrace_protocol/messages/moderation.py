"""The bodies and answers of the API's routes for moderators, and about the server itself."""

from enum import StrEnum
from typing import Annotated, TypeAlias

import msgspec

from solrace_protocol import limits
from solrace_protocol.messages.accounts import Ban, Named
from solrace_protocol.messages.fields import NumberInQuery

Text: TypeAlias = Annotated[str, msgspec.Meta(max_length=limits.REASON_LENGTH)]


class Role(StrEnum):
    MODERATOR = "moderator"
    OPERATOR = "operator"


class Staff(msgspec.Struct):
    role: Role


class Reason(msgspec.Struct):
    reason: Text = ""


class BanOrder(msgspec.Struct):
    reason: Text  # the player sees it
    minutes: Annotated[int, msgspec.Meta(ge=1, le=10**7)] | None = None  # without it, for good


class NewName(msgspec.Struct):
    name: str


class Transfer(msgspec.Struct):
    transfer: str  # a code for `hello`, which works once
    expires_at: int

    def __repr__(self) -> str:
        return f"Transfer(expires_at={self.expires_at})"


class NameSearch(msgspec.Struct):
    name: Annotated[str, msgspec.Meta(max_length=100)] = ""  # a part of it, in any case


class Paging(msgspec.Struct):
    skip: NumberInQuery = "0"


class Subject(StrEnum):
    """What a report is about."""

    NAME = "name"
    LINE = "line"
    RACE = "race"


class ReportedLine(msgspec.Struct):
    player: str
    name: str
    text: str
    at: int
    reported: bool  # the others are its context


class OpenReport(msgspec.Struct):
    report: str
    at: int
    subject: Subject
    by: Named
    comment: str
    player: Named | None  # a race may be reported with nobody named
    name_then: str | None  # the reported name, as the reporter saw it
    room: str | None  # its code
    replay: str | None
    lines: list[ReportedLine]


class Reports(msgspec.Struct):
    reports: list[OpenReport]  # the newest first
    more: int | None  # the `skip` that brings older ones


class Action(StrEnum):
    BAN = "ban"
    UNBAN = "unban"
    RENAME = "rename"
    SIGN_IN = "sign_in"
    UNRATE_PLAYER = "unrate_player"
    RATE_PLAYER = "rate_player"
    APPOINT = "appoint"
    DISMISS = "dismiss"
    CLOSE_ROOM = "close_room"
    UNLIST_CLUB = "unlist_club"
    UNRATE_RACE = "unrate_race"
    RESOLVE = "resolve"
    CHANGE_SERVER = "change_server"


class LoggedAction(msgspec.Struct):
    at: int
    action: Action
    by: Named | None  # null is the operator
    player: Named | None
    room: str | None
    replay: str | None
    text: str  # the reason, the name that was replaced, or what was changed
    until: int | None  # of a ban
    club: str | None = None


class Actions(msgspec.Struct):
    actions: list[LoggedAction]  # the newest first
    more: int | None  # the `skip` that brings older ones


class PlayerStanding(Named):
    """A player, as a moderator sees them."""

    tag: str
    created_at: int | None
    declared_bot: bool
    moderator: bool
    unrated: bool
    ban: Ban | None


class RacerEvidence(msgspec.Struct):
    """How one person played. None of it proves anything: a good player is fast and often right."""

    player: str
    name: str
    best: int
    moves: int
    median_gap_ms: int | None  # between two moves; null with fewer than two
    fastest_ten_ms: int | None  # the quickest run of ten moves
    compared: int  # positions with a real choice in which the solver was asked
    matched: int  # those in which they played the solver's move
    by_chance: float  # how many a player who picked at random would have matched


class Evidence(msgspec.Struct):
    replay: str
    game: str
    players: list[RacerEvidence]  # in rank order


class ChangeServer(msgspec.Struct):
    """A field that is left out stays as it is, and an empty one is cleared."""

    name: Annotated[str, msgspec.Meta(max_length=limits.TITLE_LENGTH)] | None = None
    contact: Text | None = None
    notice: Text | None = None


class Kept(msgspec.Struct):
    """One kind of thing that the server stores."""

    what: str  # the catalogues describe it, as `privacy.WHAT`
    minutes: float | None  # for how long. Null is until it is erased


class ServerInfo(msgspec.Struct):
    name: str  # these three may be empty
    contact: str
    notice: str
    stored: list[Kept]


class ServerKey(msgspec.Struct):
    """The key with which the server signs races' files and final tables."""

    key: str  # Ed25519, in base64url
    fingerprint: str
