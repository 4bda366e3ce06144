"""The bodies and answers of the API's routes for clubs, their events and their seasons."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Any, TypeAlias

import msgspec

from solrace_protocol import limits
from solrace_protocol.messages.accounts import Language, Secret
from solrace_protocol.messages.fields import Id, NumberInQuery, Password, ServerUrl
from solrace_protocol.messages.to_client import TeamRow
from solrace_protocol.settings import Settings

_Time: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=4_102_444_800_000)]  # up to the year 2100
_Text: TypeAlias = Annotated[str, msgspec.Meta(max_length=2000)]  # each has a lower limit too
_Zone: TypeAlias = Annotated[str, msgspec.Meta(max_length=64)]  # such as Europe/Berlin

# A club and its members.


class ClubRole(StrEnum):
    OWNER = "owner"
    ORGANISER = "organiser"
    MEMBER = "member"


class Visibility(StrEnum):
    PRIVATE = "private"
    LISTED = "listed"  # anyone can read its page, and its events are on the schedule
    OPEN = "open"  # and anyone can join


class NewClub(msgspec.Struct):
    name: _Text
    about: _Text = ""
    visibility: Visibility = Visibility.PRIVATE
    language: Language | None = None  # of its news and previews. By default, its founder's
    password: Password | None = None


class Invite(msgspec.Struct):
    club: str
    invite: str  # the invitation is /club/CLUB/join/INVITE

    def __repr__(self) -> str:
        return "Invite()"


class ChangeClub(msgspec.Struct):
    name: _Text | None = None
    about: _Text | None = None
    visibility: Visibility | None = None
    language: Language | None = None


class ClubKey(msgspec.Struct):
    """What a link holds. An open club needs neither."""

    invite: Secret | None = None
    ticket: Secret | None = None  # a personal link is /club/CLUB#TICKET

    def __repr__(self) -> str:
        return "ClubKey()"


class ClubCard(msgspec.Struct, kw_only=True):
    """As much of a club as its invitation shows."""

    club: str
    name: str
    about: str
    visibility: Visibility
    language: str
    members: int
    role: ClubRole | None  # the viewer's


class Door(ClubCard, kw_only=True):
    """What an invitation or a personal link leads to."""

    ticket_name: str | None  # whom the personal link is for
    ticket_is_yours: bool  # the viewer is that member already
    ticket_is_used: bool  # so it can only sign in as that member, and cannot pass to the viewer


class Member(msgspec.Struct):
    player: str
    name: str
    role: ClubRole
    team: str | None
    joined_at: int
    unclaimed: bool  # from a roster, and nobody has opened their link
    has_link: bool
    listed_as: str | None  # their name on the roster, if they play under another


class Members(msgspec.Struct):
    members: list[Member]  # up to 100: the owner, the organisers, then in the order of joining
    more: int | None  # the `skip` that brings the next ones
    teams: dict[str, int]  # each with its size


class ChangeMember(msgspec.Struct):
    role: ClubRole  # `owner` hands the club over, and its owner becomes an organiser


class SetTeam(msgspec.Struct):
    players: Annotated[list[Id], msgspec.Meta(max_length=limits.CLUB_MEMBERS)]
    team: _Text | None  # null takes them out of their teams


class NewMembers(msgspec.Struct):
    names: Annotated[list[_Text], msgspec.Meta(max_length=limits.SEATS)]


class AskLinks(msgspec.Struct):
    server: ServerUrl | None = None  # for QR codes to lead to


class PersonalLink(msgspec.Struct):
    player: str
    name: str
    ticket: str
    qr: Sequence[str] = ()  # as in `tickets`, for up to 512 links, if `server` was given

    def __repr__(self) -> str:
        return f"PersonalLink(player={self.player!r})"


# Events.


class EventKind(StrEnum):
    ROOM = "room"  # its first race counts
    TOURNAMENT = "tournament"
    CHALLENGE = "challenge"


class Stage(StrEnum):
    PLANNED = "planned"  # a series' date that is over a week off, so it has no room or deal yet
    UPCOMING = "upcoming"
    UNDER_WAY = "under_way"
    FINISHED = "finished"
    MISSED = "missed"  # nobody played
    CANCELLED = "cancelled"


class EventTerms(msgspec.Struct, kw_only=True):
    kind: EventKind
    title: _Text = ""
    settings: dict[str, Any] = {}  # a tournament's has `tournament`, with no title or start in it
    password: Password | None = None


class NewEvent(EventTerms, kw_only=True):
    starts_at: _Time | None = None  # by default now, and a tournament when an organiser says
    closes_at: _Time | None = None  # of a challenge, which needs it
    zone: _Zone = "UTC"  # in which its news tells the time


class ChangeEvent(msgspec.Struct):
    """Until it has begun: the times, and `cancelled`. Once it is finished: the other two."""

    starts_at: _Time | None = None  # a challenge stays open for as long, unless `closes_at` says
    closes_at: _Time | None = None  # this can also be changed while a challenge is under way
    cancelled: bool | None = None
    voided: bool | None = None  # it gives no points
    struck: Annotated[list[Id], msgspec.Meta(max_length=limits.SEATS)] | None = None  # players


class ClubEvent(msgspec.Struct, kw_only=True):
    event: str
    kind: EventKind
    title: str  # it may be empty
    settings: Settings
    stage: Stage
    starts_at: int
    ends_at: int  # a challenge's deadline. For the others it is an estimate
    path: str | None  # of its room, its challenge, or its result once there is one
    room: str | None  # until it is over
    challenge: str | None
    series: str | None
    season: int | None  # in which it counts
    players: int  # once it is finished
    voided: bool
    revision: int  # grows whenever it is moved or cancelled


class Events(msgspec.Struct):
    events: list[ClubEvent]  # up to 20: those to come, soonest first, then the past, latest first
    more: int | None


class Placing(msgspec.Struct):
    player: str
    name: str
    rank: int | None  # null if an organiser has struck them from the result
    cards: int
    points: float  # towards the season
    team: str | None


class EventPage(ClubEvent, kw_only=True):
    club: ClubCard
    placings: list[Placing]  # up to 100
    more: int | None
    teams: list[TeamRow]  # by cards, or a tournament's own points
    struck: list[str]
    is_final: bool  # its season is over, so it cannot be corrected
    calendar: str  # the path of its .ics file


class Recurrence(msgspec.Struct, kw_only=True):
    weekdays: Annotated[  # 0 is Monday
        list[Annotated[int, msgspec.Meta(ge=0, le=6)]], msgspec.Meta(min_length=1, max_length=7)
    ]
    time: Annotated[str, msgspec.Meta(pattern="^([01][0-9]|2[0-3]):[0-5][0-9]$")]
    zone: _Zone
    every_weeks: Annotated[int, msgspec.Meta(ge=1, le=8)] = 1
    open_days: Annotated[int, msgspec.Meta(ge=1, le=28)] = 7  # for a challenge


class NewSeries(EventTerms, kw_only=True):
    when: Recurrence


class Pause(StrEnum):
    BY_ORGANISER = "by_organiser"
    UNATTENDED = "unattended"


class Series(msgspec.Struct, kw_only=True):
    series: str
    kind: EventKind
    title: str
    settings: Settings
    when: Recurrence
    paused: Pause | None
    planned: list[ClubEvent]  # its next dates that are not yet among the club's events


class ChangeSeries(msgspec.Struct):
    paused: bool


# Seasons.


class Points(StrEnum):
    PLACES = "places"  # n…1 in an event that n played
    SCALE = "scale"
    CARDS = "cards"


class SeasonTerms(msgspec.Struct, kw_only=True):
    """Equals share the points of the places that they fill."""

    name: _Text = ""
    points: Points = Points.PLACES
    scale: Annotated[  # for the first place, the second…
        list[Annotated[int, msgspec.Meta(ge=0, le=10_000)]], msgspec.Meta(max_length=100)
    ] = []
    best: Annotated[int, msgspec.Meta(ge=1, le=limits.SEASON_EVENTS)] | None = None  # that count
    team_best: Annotated[int, msgspec.Meta(ge=1, le=100)] = 3  # members who count for a team
    ends_at: _Time | None = None  # it then waits for the events that began before this


class Season(msgspec.Struct, kw_only=True):
    season: int  # from 1. The club's current one is the highest
    terms: SeasonTerms
    began_at: int
    ended_at: int | None
    events: int
    players: int


class SeasonRow(msgspec.Struct):
    player: str
    name: str
    rank: int
    points: float
    played: int
    team: str | None


class SeasonTable(msgspec.Struct):
    season: Season
    rows: list[SeasonRow]
    teams: list[TeamRow]  # by the season's points


class Column(msgspec.Struct):
    event: str
    kind: EventKind
    title: str
    starts_at: int
    path: str  # of its race, its final table or its challenge
    voided: bool


class Cell(msgspec.Struct):
    rank: int
    points: float
    counts: bool  # is among that player's best


class GridRow(SeasonRow):
    cells: list[Cell | None]  # one for each column


class GridQuery(msgspec.Struct):
    skip: NumberInQuery = "0"  # rows
    back: NumberInQuery = "0"  # so many of the latest events are left out


class SeasonGrid(msgspec.Struct, kw_only=True):
    club: ClubCard
    season: Season
    seasons: int  # that the club has
    columns: list[Column]  # up to 12 events, the earliest first
    rows: list[GridRow]  # up to 50
    own: SeasonRow | None
    teams: list[TeamRow]
    more: int | None  # the `skip` that brings the next rows
    earlier: int | None  # the `back` that brings earlier columns


class CsvQuery(msgspec.Struct):
    language: Language = "en"


class CsvFile(msgspec.Struct):
    filename: str
    text: str  # it begins with a byte order mark. Save it as UTF-8


# Pages.


class ClubPage(ClubCard, kw_only=True):
    created_at: int
    organisers: list[Member]  # the owner first
    invite: str | None  # for organisers
    calendar: str  # the path of its feed. A private club's has the member's own key in it
    events: list[ClubEvent]  # the first page of `Events`
    more_events: int | None
    series: list[Series]
    season: Season
    leaders: list[SeasonRow]  # up to ten
    own: SeasonRow | None
    teams: list[TeamRow]
    hooks_off: int  # for organisers: how many webhooks have switched themselves off


class OwnClub(ClubCard, kw_only=True):
    next: ClubEvent | None  # under way, or the next to come


class Clubs(msgspec.Struct):
    own: list[OwnClub]
    listed: list[ClubCard]  # up to 50, the largest first


class Scheduled(msgspec.Struct, omit_defaults=True):
    """A listed event to come. It has a `room` or a `challenge`."""

    starts_at: int
    kind: EventKind
    title: str
    settings: Settings
    path: str  # of its page
    calendar: str  # the path of its .ics file
    room: str | None = None
    challenge: str | None = None
    club: str | None = None  # then only members can play
    club_name: str | None = None


class NewsType(StrEnum):
    EVENT_CREATED = "event.created"
    EVENT_STARTING = "event.starting"
    EVENT_FINISHED = "event.finished"
    SEASON_FINISHED = "season.finished"
    TEST = "test"


class News(msgspec.Struct, kw_only=True):
    """What a club tells its chat or its webhook."""

    type: NewsType
    club: ClubCard
    url: str  # of the page that it is about
    zone: str = "UTC"  # in which the event was planned
    event: ClubEvent | None = None
    placings: list[Placing] = []  # up to ten, of a finished event
    season: Season | None = None
    leaders: list[SeasonRow] = []  # up to ten, of a finished season
    teams: list[TeamRow] = []  # of either
