"""The bodies and answers of the API's routes for challenges, daily deals and quick races."""

from enum import StrEnum
from typing import Annotated, Any

import msgspec

from solrace_protocol import limits
from solrace_protocol.messages.accounts import Named
from solrace_protocol.messages.fields import Id, Key, Password
from solrace_protocol.messages.to_client import RatingChange
from solrace_protocol.settings import Settings

_Time = Annotated[int, msgspec.Meta(ge=0, le=2**53)]


class Kind(StrEnum):
    """What a sealed deal is used for."""

    CHALLENGE = "challenge"
    DAILY = "daily"
    QUICK = "quick"


class NewChallenge(msgspec.Struct):
    closes_at: _Time
    settings: dict[str, Any] = {}
    # With this, only they and the maker can play, and it may be rated.
    invited: Annotated[list[Id], msgspec.Meta(max_length=limits.INVITED)] | None = None
    password: Password | None = None
    club: Id | None = None  # makes it that club's event, for its members only


class ChallengeId(msgspec.Struct):
    challenge: str


class NewDeadline(msgspec.Struct):
    closes_at: _Time


class AttemptRoom(msgspec.Struct):
    room: str


class ChallengeRow(msgspec.Struct):
    player: str
    name: str
    rank: int
    best: int
    best_ms: int
    declared_bot: bool


class OwnStage(StrEnum):
    UNPLAYED = "unplayed"
    PLAYING = "playing"
    FINISHED = "finished"


class Own(msgspec.Struct):
    """The viewer's part in a challenge."""

    stage: OwnStage
    refusal: str | None = None  # not_invited, members_only, challenge_not_open or challenge_closed
    best: int | None = None  # these four are there once they have finished
    best_ms: int | None = None
    rank: int | None = None
    percentile: int | None = None  # of the other finishers, the share behind them; null if none
    streak: int | None = None  # of a daily deal: days in a row, as of today
    rating: RatingChange | None = None  # once a rated one has closed


class OfClub(msgspec.Struct):
    club: str
    name: str
    event: str
    title: str


class Summary(msgspec.Struct, kw_only=True):
    challenge: str
    kind: Kind
    settings: Settings
    maker: Named | None  # of a quick race, whoever set the pace, once the viewer has begun
    day: str | None  # of a daily deal, as YYYY-MM-DD in UTC
    closes_at: int  # no attempt starts after this. Those under way get their time
    closed: bool
    playing: int
    finished: int
    own: Own | None  # null with no token
    replay: str | None  # once it is closed, if anyone played
    opens_at: int | None = None  # of a club's: no attempt starts before this
    club: OfClub | None = None


class ChallengePage(Summary, kw_only=True):
    created_at: int
    commitment: str | None  # null while the solver is looking for its deal
    seed: str | None  # null until it is closed
    unproven: bool  # no winnable deal was found in time, so it has a random one
    invited: list[Named] | None
    histogram: list[int]  # how many finished with 0 cards, 1, 2… up to all of the game's
    standings: list[ChallengeRow]  # up to 50, in rank order
    more: int | None  # the `skip` that brings the next ones
    again: str | None  # the challenge that follows it, for the same people


class Month(msgspec.Struct):
    month: Annotated[str, msgspec.Meta(pattern="^[12][0-9]{3}-(0[1-9]|1[0-2])$")] | None = None


class Calendar(msgspec.Struct):
    month: str
    today: str
    days: list[Summary]  # those that had a deal, up to today


class AskQuickRace(msgspec.Struct):
    game: Key = "sixty-thieves"


class Rival(StrEnum):
    LIVE = "live"
    RECORDED = "recorded"
    NEXT_COMER = "next_comer"  # this player sets the pace


class QuickRace(msgspec.Struct):
    room: str  # it starts by itself when its players have joined
    rival: Rival
    challenge: str | None  # unless it is live


class UnfinishedGame(msgspec.Struct):
    """One that is played alone or against bots."""

    room: str
    game: str
    began_at: int


class Home(msgspec.Struct):
    """What a player can do now. With no token it has only the daily deals."""

    daily: list[Summary]  # today's
    games: list[UnfinishedGame]
    waiting: list[Summary]  # open ones that they may play, or are in the middle of
    open: list[Summary]  # those that they have played or made, and that wait for others
    results: list[Summary]  # those that have closed, until they are marked as seen
