"""What the server sends. Times are milliseconds on the server's clock.

docs/messages.md is made from the docstrings and the fields' comments, by `make docs`.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, Self, TypeAlias

import msgspec

from solrace_protocol.errors import Refusal
from solrace_protocol.locales import catalogue
from solrace_protocol.messages.rosters import (
    CheckedRow,
    FileRow,
    RosterColumn,
    RosterEncoding,
    RosterFault,
)
from solrace_protocol.messages.tables import (
    LogEntry,
    Match,
    Part,
    PlayerState,
    RoundSheet,
    Slot,
    TableRow,
    TournamentState,
)
from solrace_protocol.ranking import Practice, ResultState
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.cards import DECK, Card, Pile
from solrace_protocol.settings import Overrides, Settings
from solrace_protocol.text import printable


class Phase(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RACING = "racing"
    FINISHED = "finished"


class Unrated(StrEnum):
    """Why a race was not rated."""

    CASUAL = "casual"  # the room is not a rated one
    TOO_FEW = "too_few"  # fewer than two people were there
    NOBODY_SCORED = "nobody_scored"
    ENDED_EARLY = "ended_early"  # by the host
    REMOVAL = "removal"  # a racer was removed or disqualified


class Message(msgspec.Struct, tag_field="type", omit_defaults=True):
    pass


class Welcome(Message, tag="welcome"):
    """The answer to `hello`. The token is good for every room and node, and after a restart."""

    player: str
    name: str
    token: str  # empty if it came from a cookie
    now: int
    invite_url: str | None = None  # the server's address for friends, if not the one just used
    named: bool = True  # false while the name is a made-up one
    recoverable: bool = False  # the player has a recovery key or a passkey
    hidden: list[str] = []  # players whose chat the client should not show

    def __repr__(self) -> str:
        return f"Welcome(player={self.player!r}, name={self.name!r})"  # keeps tokens out of logs


class ServerNotice(Message, tag="server_notice"):
    """The operator's word to everyone: after `welcome` if there is one, and when it changes."""

    text: str  # empty when it is taken down


class Reported(Message, tag="reported"):
    """The moderators have the report."""


class Pong(Message, tag="pong"):
    """The server's time."""

    now: int


class ClockSet(Message, tag="clock"):
    """The server's time has jumped. A `room` follows, with its deadlines in the new time."""

    now: int


class ClubState(Part):
    """The room is a club's event. It has no host: the club's organisers are its co-hosts."""

    club: str
    name: str
    event: str
    title: str
    starts_at: int  # until then, only an organiser can start a race
    counts: bool  # the tournament, or the race under way or to come, counts towards the season


class Invitation(Message, tag="invitation"):
    """What a room's link leads to. All but `settings` and `closed` is about the one who asks."""

    settings: Settings
    closed: bool = False  # seats are taken by personal links only
    ticket_name: str | None = None  # of the seat that the ticket is for
    seated: bool = False
    racing: bool = False
    organiser: bool = False  # of a tournament
    club: ClubState | None = None  # then only its members get in


class Created(Message, tag="created"):
    """A new room's code."""

    room: str


class Listing(Part):
    room: str
    phase: Phase
    host_name: str
    players: int
    settings: Settings
    watch_key: str
    watching: int
    ends_at: int | None = None  # in a race
    leader: str | None = None  # a name, once someone has scored
    best: int = 0  # the leader's


class RoomList(Message, tag="rooms"):
    """Up to 100 listed rooms that have someone in them, those racing first."""

    rooms: list[Listing]


class Renamed(Message, tag="renamed"):
    """One's name, as it was stored."""

    name: str


class TransferCode(Message, tag="transfer_code"):
    """It works once, in a `hello`."""

    code: str
    expires_at: int

    def __repr__(self) -> str:
        return f"TransferCode(expires_at={self.expires_at})"


class Tally(Part):
    """A player's races of one game."""

    game: str
    races: int
    wins: int  # first places against other people, with a card up
    solved: int
    best: int
    best_ms: int
    rating: int | None = None
    rated_races: int = 0


class PastRace(Part):
    replay: str
    game: str
    at: int
    rank: int
    players: int
    best: int
    best_ms: int
    listed: bool  # anyone may see it: its room was listed, or it was rated
    rating: int | None = None  # after it, if it was rated
    state: ResultState | None = None
    practice: Sequence[Practice] = ()


class Versus(Part):
    """A player's record against the viewer, in the races that both were in."""

    ahead: int
    behind: int
    level: int


class PlayerPage(Message, tag="player"):
    """A player's totals and races."""

    player: str
    name: str
    games: list[Tally]
    races: list[PastRace]  # up to 20, the newest first
    more: int | None = None  # the `skip` that brings older ones
    private: int = 0  # races among these that this viewer may not see
    tag: str = ""  # four characters that tell them from others of their name
    declared_bot: bool = False  # a program that has said so
    # These three are on the first page only, and go by the player's latest 500 races.
    ratings: dict[str, list[tuple[int, int]]] = {}  # by game: a time and the rating, oldest first
    best: list[PastRace] = []  # up to five that this viewer may see, the best first
    versus: Versus | None = None  # if they have met


class Rated(Part):
    """A row of a game's leaderboard."""

    player: str
    name: str
    rating: int
    races: int
    tag: str | None = None  # if another name on the board looks like this one


class Seated(Part):
    player: str
    name: str
    ready: bool
    online: bool
    wins: int
    bot: str | None = None  # its strength
    ghost: bool = False
    unclaimed: bool = False  # a roster's seat whose link nobody has opened
    absent: bool = False  # missed the last race and has not been back, so no rematch waits
    declared_bot: bool = False  # a program that has said so


class Spectator(Part):
    player: str
    name: str


class AttemptStage(StrEnum):
    WAITING = "waiting"  # for `start`
    STARTING = "starting"  # for the deal, which the solver may still be looking for
    PLAYING = "playing"  # from the countdown until the result is in the table
    COUNTED = "counted"
    LATE = "late"  # `start` was refused


class AttemptState(Part):
    """The room is one player's one attempt at a sealed deal."""

    challenge: str
    kind: str  # challenge, daily or quick
    stage: AttemptStage
    rated: bool
    rank: int | None = None  # when it was counted, among so many
    finished: int | None = None


class DuelState(Part):
    """The room is a live quick race. It has no host, and one race."""

    rival_missing: bool  # they have not come in time, so there will be no race


class RoomState(Message, tag="room"):
    """The room, on entering and whenever it changes."""

    room: str  # empty on a watch-only link
    phase: Phase
    host: str | None  # nobody, once everyone has left
    settings: Settings
    players: list[Seated]
    race: int  # the number of the latest race, 0 before the first
    watching: int
    spectators: list[Spectator]  # the first 50 of them
    watch_key: str  # of the watch-only link
    casters: list[Spectator] = []  # approved, whether or not they are here
    starts_at: int | None = None  # in a countdown
    zero_at: int | None = None  # in a race: times such as best_ms count from here
    ends_at: int | None = None  # in a race
    closes_at: int | None = None  # the race ends then, unless an offline player returns
    commitment: str | None = None  # in a race on a secret seed
    looking: bool = False  # the countdown waits for a winnable deal
    random_offered: bool = False  # that is taking long, and the host has been told
    unproven: bool = False  # the host took a random deal in place of a winnable one
    tournament: TournamentState | None = None
    paused_at: int | None = None  # every clock stands as it was then
    cohosts: list[Spectator] = []
    muted: list[Spectator] = []
    locked: bool = False  # to newcomers
    slow_chat: int = 0  # seconds between one person's lines
    untimed: bool = False  # the race under way is. Its clock counts up from `zero_at`
    attempt: AttemptState | None = None
    duel: DuelState | None = None
    club: ClubState | None = None


class Operation(StrEnum):
    ADD = "add"
    REMOVE = "remove"
    REPLACE = "replace"


class Change(Part):
    """An operation of JSON Patch (RFC 6902)."""

    op: Operation
    path: str  # such as `/players/17`. No step of it is escaped
    value: Any = msgspec.UNSET  # unless it removes


class Patch(Message, tag="patch"):
    """A large `room` or `table`, told as its changes, to a client that has asked for `patches`."""

    of: str  # the changes apply to the last message of this type, whether whole or patched
    changes: list[Change]


class Access(Message, tag="access"):
    """What this viewer may do. It follows `room`, on entering and whenever it changes."""

    boards_closed: str | None = None  # why others' boards would be refused, as an error's reason
    hints: bool = False
    organises: bool = False  # is the host or a co-host
    delegates: bool = False  # and is not in the race, so may hand out links and roles in any room
    pauses: bool = False  # is the only person in the race, and may `pause` it
    retries: bool = False  # may `retry` the race that has just ended


class Snapshot(Message):
    """One player's board, as that player sees it."""

    race: int
    player: str
    seq: int  # the last move stored
    columns: Sequence[Pile]  # each from the buried card to the exposed one
    waste: Pile  # from bottom to top
    stock: int  # a count
    foundations: Pile  # the top cards of those begun
    score: int
    ends_at: int
    commitment: str | None = None  # for a secret seed
    last_move: str | None = None
    last_cards: Pile = ()  # those that it carried or drew

    def to_board(self) -> Board:
        cards = sum(map(len, self.columns)) + len(self.waste) + self.stock + self.score
        decks = cards // len(DECK)
        return Board.as_seen(self.columns, self.stock, self.waste, self.foundations, decks=decks)


class History(Part):
    """All that a client needs to rebuild its line, and so to predict undo and restart."""

    columns: Sequence[Pile]  # at the deal
    stock: int
    moves: list[tuple[str, Pile]]  # each stored move, with the cards that it revealed


class BoardState(Snapshot, tag="board"):
    """One player's board, as that player sees it. A face-down card is `??`."""

    history: History | None = None  # on one's own board


class LiveBoard(Snapshot, tag="live_board"):
    """A followed board, now and as it changes."""


class Ack(Message, tag="ack"):
    """A move is stored."""

    race: int
    seq: int
    score: int
    revealed: Pile  # the cards that it turned face up, in order


class ProgressRow(Part):
    player: str
    name: str
    score: int
    best: int
    best_ms: int  # when best was reached, from the deal
    done: bool  # has won, said done or left
    stuck: bool  # is at a dead end
    bot: str | None = None  # its strength
    ghost: bool = False
    state: ResultState | None = None  # the removed and the disqualified rank last
    declared_bot: bool = False  # a program that has said so


class Progress(Message, tag="progress"):
    """Everyone's row at first, then those that changed, at most ten times a second.

    Above 64 players, 40 rows go out at a time: the leaders', then those that have waited longest. A
    viewer's own row, their neighbours', their opponent's and those that they follow do not wait.
    """

    race: int
    players: list[ProgressRow]
    whole: bool = False  # these replace all rows that the client has
    gone: list[str] = []  # ids whose seats have passed on. Only with `patches`


class TeamRow(Part):
    team: str
    rank: int
    score: float  # of its best members together
    players: int  # how many of its members have a result


class Teams(Message, tag="teams"):
    """In a club's event with teams: their totals, on entering and at most once a pulse."""

    best: int  # so many members count for a team
    race: list[TeamRow]  # by cards, in the race under way or just ended
    event: list[TeamRow]  # by a tournament's points so far


class Timelines(Message, tag="timelines"):
    """How the 16 leaders' scores have grown so far."""

    race: int
    players: dict[str, list[int]]  # when each one's best score reached 1, 2, 3…


class Standing(Part):
    player: str
    name: str
    rank: int
    best: int
    best_ms: int
    moves: int
    timeline: list[int]  # when the best score reached 1, 2, 3…
    bot: str | None = None
    ghost: bool = False
    hints: int = 0
    state: ResultState | None = None  # absent, removed or disqualified
    conceded_to: Sequence[str] = ()  # who counts as ahead of a racing host who spoilt the rating
    declared_bot: bool = False  # a program that has said so


class Results(Message, tag="results"):
    """A race has ended. This reveals its seed, except in an attempt, where that is empty."""

    race: int
    game: str
    rules: Overrides
    seed: str
    ended: str  # why: all_done, first_win, time, abandoned or host
    duration_ms: int
    standings: list[Standing]  # in rank order
    commitment: str | None = None
    solution: list[str] | None = None  # of a winnable deal
    rated: bool = False
    unrated: Unrated | None = None
    winners: list[str] = []  # those for whom it counts as a win
    practice: Sequence[Practice] = ()


class RatingChange(Part):
    player: str
    before: int
    after: int


class Filed(Message, tag="filed"):
    """A finished race is in the archive. It follows the results."""

    race: int
    replay: str  # the id in its lasting link
    ratings: list[RatingChange] = []


class Pairings(Message, tag="pairings"):
    """As a head-to-head round's countdown begins, and on entering during that round."""

    round: int
    tables: list[tuple[str, str]]
    byes: list[str]  # with those who have a walkover


class Standings(Message, tag="standings"):
    """After each round's results."""

    round: int
    final: bool
    rows: list[TableRow]


class Table(Message, tag="table"):
    """A tournament as it stands, on entering and whenever that changes."""

    rows: list[TableRow]
    round: RoundSheet | None = None  # the one under way, or the next as it would be paired now
    bracket: list[list[Slot]] | None = None  # a knockout's rounds; null is a bye, or not yet known
    matches: list[list[Match]] | None = None  # the bracket again, with winners and verdicts


class Situation(Message, tag="situation"):
    """Where this viewer stands in a tournament, on entering and whenever that changes."""

    state: PlayerState
    opponent: str | None = None  # in the round under way, or in the next as it is paired now
    opponent_state: PlayerState | None = None


class Rounds(Message, tag="rounds"):
    """Those of a tournament's played rounds that were asked for."""

    rounds: list[RoundSheet]


class Log(Message, tag="log"):
    """What a tournament's organisers have done."""

    entries: list[LogEntry]
    whole: bool = False  # these replace the log


class PlanEstimate(Message, tag="plan"):
    """How a tournament would go."""

    rounds: int
    longest_ms: int  # with the breaks
    play_ms: int = 0  # without them


class RosterRow(Part):
    name: str
    row: int


class Roster(Message, tag="roster"):
    """A file, as it was understood."""

    players: list[RosterRow]
    column: str | None  # the names' heading
    skipped: list[int]  # rows that hold something else


class RosterPreview(Message, tag="roster_preview"):
    """What a file holds, how it was read, and the other ways to read it."""

    rows: list[FileRow]  # for `roster_check`. There are none while there is a question
    columns: list[RosterColumn]
    chosen: list[int]  # the numbers of the one or two columns that the names come from
    column: str | None  # their heading
    encodings: list[RosterEncoding]  # none for a workbook
    encoding: str | None
    sheets: list[str]  # none for a text file
    sheet: str | None
    question: RosterFault | None = None  # why a column or a sheet has to be chosen


class RosterCheck(Message, tag="roster_check"):
    """A preview's rows with the organiser's changes, and all their faults."""

    rows: list[CheckedRow]  # in the file's order
    faults: list[RosterFault]  # of the whole list: it has no names, or too many
    players: list[RosterRow] | None  # in seeding order, once nothing has a fault


class Ticket(Part):
    player: str
    name: str
    ticket: str
    qr: Sequence[str] = ()  # rows of modules, each in hex with the leftmost as its highest bit

    def __repr__(self) -> str:
        return f"Ticket(name={self.name!r})"


class Tickets(Message, tag="tickets"):
    """The personal links that are unused."""

    tickets: list[Ticket]


class Notice(Message, tag="notice"):
    """Not an error. The host gets no_winnable_deal after 30 seconds of looking."""

    reason: str
    message: str


class Queued(Message, tag="queued"):
    """The solver's answer to this request, or an error, will come later and out of turn."""

    request: str  # hint or review
    ahead: int  # in the solver's queue


class Reason(Part):
    """Why a hint is worth playing. The catalogues say it, as `reason.KIND` with these details."""

    kind: str
    card: Card | None = None
    other: Card | None = None
    column: int | None = None  # from 1


class Hint(Message, tag="hint"):
    """A move to try. None is sent if the player has moved since asking."""

    race: int
    seq: int  # it is for the board after this move
    move: str | None  # null when the solver sees nothing worth doing
    reason: Reason | None = None


class Rival(Part):
    player: str
    name: str
    bot: str | None
    timeline: list[int]  # when their best score reached 1, 2, 3…


class Review(Message, tag="review"):
    """Where a game was lost. Positions are counted by the number of `moves` played."""

    race: int
    columns: Sequence[Pile]  # the deal, with every card shown
    face_down: Sequence[int]
    stock: Pile
    moves: list[str]  # the player's, without what they took back
    winnable_at: int | None  # the last position from which a win was found
    lost_at: int | None  # the first that is proven lost
    line: list[str]  # the win from `winnable_at`
    seed: str = ""
    times: Sequence[int] = ()  # of `moves`, on the race's clock
    rivals: Sequence[Rival] = ()  # the best seven of the others
    unseen: Card | None = None  # had this unseen card lain elsewhere, the losing move would hold


class Remark(Part):
    player: str
    name: str
    text: str
    at: int
    aside: bool  # said during a race by someone out of it, and kept from those still racing


class Chat(Message, tag="chat"):
    """Someone has said something."""

    remark: Remark


class ChatHistory(Message, tag="chat_history"):
    """Replaces the remarks that the client has."""

    remarks: list[Remark]


class Dismissed(Message, tag="dismissed"):
    """The connection closes next, and the client should not come back by itself."""

    reason: str  # replaced, removed or idle
    by_link: bool = False  # replaced, by whoever opened a new personal link to the seat


class Error(Message, tag="error"):
    """A request was refused, and nothing has changed."""

    code: str
    message: str  # in English
    reason: str  # with `details`, it lets a client say it in another language
    details: dict[str, str]
    seq: int | None = None  # of a refused move
    race: int | None = None  # of a refused move

    @classmethod
    def of(cls, refusal: Refusal, seq: int | None = None, race: int | None = None) -> Self:
        return cls(refusal.code, str(refusal), refusal.reason, refusal.details, seq, race)

    def to_refusal(self) -> Refusal:
        """A newer server may give a reason that our catalogues lack. Its own words serve then."""
        refusal = Refusal(self.code, self.reason, **self.details)
        try:
            catalogue("en").say(f"refusal.{self.reason}", **refusal.details)
        except (KeyError, ValueError):
            return Refusal(self.code, "other", message=printable(self.message))
        return refusal


AnyMessage: TypeAlias = (
    Welcome
    | ServerNotice
    | Reported
    | Pong
    | ClockSet
    | Invitation
    | Created
    | RoomList
    | Renamed
    | TransferCode
    | PlayerPage
    | RoomState
    | Patch
    | Access
    | BoardState
    | LiveBoard
    | Ack
    | Progress
    | Teams
    | Timelines
    | Results
    | Filed
    | Pairings
    | Standings
    | Table
    | Situation
    | Rounds
    | Log
    | PlanEstimate
    | Roster
    | RosterPreview
    | RosterCheck
    | Tickets
    | Notice
    | Queued
    | Hint
    | Review
    | Chat
    | ChatHistory
    | Dismissed
    | Error
)
