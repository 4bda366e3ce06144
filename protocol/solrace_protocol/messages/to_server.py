"""What clients send. A frame that decodes to one of these is safe to store and to send on.

docs/messages.md is made from the docstrings and the fields' comments, by `make docs`.
"""

from typing import Annotated, Any, TypeAlias

import msgspec

from solrace_protocol import limits
from solrace_protocol.messages.accounts import Language
from solrace_protocol.messages.fields import Key, Password, ServerUrl
from solrace_protocol.messages.rosters import MOST_ROWS, FileRow, RowEdit
from solrace_protocol.settings import Strength

Number: TypeAlias = Annotated[int, msgspec.Meta(ge=-(2**53), le=2**53)]
PlayerId: TypeAlias = Annotated[str, msgspec.Meta(max_length=64)]
RoundNumber: TypeAlias = Annotated[int, msgspec.Meta(ge=1, le=2**53)]


class Request(msgspec.Struct, tag_field="type", omit_defaults=True):
    pass


class Hello(Request, tag="hello"):
    """First on every connection, but for a `peek`. The answer is `welcome`."""

    name: str | None = None  # makes a new player
    token: str | None = None  # is an old player, and wins over a name
    transfer: Key | None = None  # a `transfer_code`, which gives an old player a further token
    ticket: Key | None = None  # alone, in a room: a new player, with the name of this ticket's seat
    patches: bool = False  # the client takes a `patch` in place of a large message that has changed
    guest: bool = False  # with no `name`, makes a new player whose name the server makes up
    player: PlayerId | None = None  # a browser's old player, whose token is in its cookie
    language: Language | None = None  # of a new player, and of a made-up name
    bot: bool = False  # declares the player a bot, for good: labelled, and in nobody's rating


class Ping(Request, tag="ping"):
    """Ask for a `pong`."""


class Peek(Request, tag="peek"):
    """Room: ask for the `invitation`, without entering. It may come before `hello`.

    It is refused for a wrong code, for a ticket that has been used, and to someone removed.
    """

    ticket: Key | None = None


class Create(Request, tag="create"):
    """Lobby: make a room and become its host. The answer is `created`.

    A server that has a password refuses with the reason password_needed or wrong_password.
    """

    settings: dict[str, Any] = {}
    ghosts: Key | None = None  # a replay's id: its terms outrank `settings`, its runs take seats
    password: Password | None = None  # if the server has one


class ListRooms(Request, tag="list_rooms"):
    """Lobby: ask for `rooms`."""


class Rename(Request, tag="rename"):
    """Lobby: change one's name, and get `renamed`.

    A seat takes the name at its next `join` between races.
    """

    name: str


class AskTransfer(Request, tag="transfer"):
    """Lobby: ask for a `transfer_code`, which brings this identity to another device."""


class AskPlayer(Request, tag="player"):
    """Ask for a `player`, by default oneself."""

    player: PlayerId | None = None
    skip: Annotated[int, msgspec.Meta(ge=0, le=10**9)] = 0  # so many of the newest races


class Report(Request, tag="report"):
    """Tell the moderators of a name, a line or a race. The answer is `reported`.

    With `replay` it is about that race; with `line_at`, in a room, about that line; and otherwise
    about the player's name.
    """

    player: PlayerId | None = None  # only a race can do without
    line_at: Number | None = None  # the `at` of their remark
    replay: Key | None = None
    comment: Annotated[str, msgspec.Meta(max_length=limits.REASON_LENGTH)] = ""


class AskPlan(Request, tag="plan"):
    """Ask for the `plan` of a tournament of so many players.

    If they cannot play it, a `bad_settings` error says why.
    """

    settings: dict[str, Any]
    players: Annotated[int, msgspec.Meta(ge=0, le=limits.SEATS)]


class Join(Request, tag="join"):
    """Take a seat, or take it back from one's older connection.

    The answer is `room`; then one's `board` in a race, or `results` after one; `progress`; `filed`
    if it is; and `chat_history` if there is any.
    """

    ticket: Key | None = None  # from a personal link


class Watch(Request, tag="watch"):
    """Enter without a seat. The answer is as for `join`, with no `board`."""

    overlay: bool = False  # a stream's scoreboard: it is no spectator, and has no boards or voice


class Leave(Request, tag="leave"):
    """Give up the seat, or stop watching. Others get `room`. In a race it counts as `done`."""


class Ready(Request, tag="ready"):
    """Be ready for the next race or a rematch, or stop being so. All get `room`."""

    ready: bool = True


class Play(Request, tag="move"):
    """One move. The answer is `ack`, once the move is stored."""

    race: Number
    seq: Number  # counts the player's accepted moves in this race, from 1
    move: str  # such as `3-7`, `w-f` or `d`


class Done(Request, tag="done"):
    """Stop playing. All get `results` once nobody is still playing."""

    race: Number | None = None  # with it, a late copy cannot end the next race


class Sync(Request, tag="sync"):
    """Ask for a player's `board`, by default one's own."""

    player: PlayerId | None = None


class Follow(Request, tag="follow"):
    """Get a `live_board` for each of these players, now and as it changes.

    It lasts until the next countdown, and replaces the last `follow`.
    """

    players: Annotated[list[PlayerId], msgspec.Meta(max_length=limits.FOLLOWED_BOARDS)]


class AskTimelines(Request, tag="timelines"):
    """Ask for `timelines`."""


class Say(Request, tag="chat"):
    """Say something. All who may hear it get `chat`."""

    text: str


class AskHint(Request, tag="hint"):
    """Ask for a move, as the one person in a race: `queued`, then `hint`. It marks the result."""


class AskReview(Request, tag="review"):
    """After a race, ask where one's game was lost: `queued` if it is new, then `review`."""


class Withdraw(Request, tag="withdraw"):
    """Sit out a tournament's rounds. All get `table`."""

    withdrawn: bool = True  # false is a return, or a late entry


class AskRounds(Request, tag="rounds"):
    """Ask for `rounds`: all that have been played, or those of them in a range."""

    first: RoundNumber = 1
    last: RoundNumber | None = None  # it is included


class Start(Request, tag="start"):
    """Host: start the countdown. In a tournament's break, call the next round now.

    All get `room`, and after the countdown each player gets `board`.
    """


class Configure(Request, tag="configure"):
    """Host: replace all settings, between races. It makes everyone not ready."""

    settings: dict[str, Any]


class AddBot(Request, tag="add_bot"):
    """Host: seat a bot, between races. `remove` takes it away."""

    strength: Strength = Strength.MEDIUM


class DealRandom(Request, tag="deal_random"):
    """Host: stop waiting for a winnable deal, and play a random one this once."""


class Retry(Request, tag="retry"):
    """Host, with no other person seated: race the last deal again, as practice."""


class Remove(Request, tag="remove"):
    """Host: put a player, a bot or a spectator out of the room for good.

    No newcomer may then use their name there. If they had spoken, all get `chat_history`.
    """

    player: PlayerId
    keep_chat: bool = False  # by default their lines are taken back


class Mute(Request, tag="mute"):
    """Host: keep someone out of the chat, or let them back."""

    player: PlayerId
    muted: bool = True


class Lock(Request, tag="lock"):
    """Host: let no newcomer join or watch, or let them again.

    Those who are here now, have a role or hold a personal link can still come in.
    """

    locked: bool = True


class SlowChat(Request, tag="slow_chat"):
    """Host: make everyone but the organisers wait between their lines."""

    seconds: Annotated[int, msgspec.Meta(ge=0, le=limits.SLOWEST_CHAT)]  # 0 ends it


class HandOver(Request, tag="hand_over"):
    """Host: make a seated player the host."""

    player: PlayerId


class Approve(Request, tag="approve"):
    """Host: let someone who is here see the boards as a caster, or no longer."""

    player: PlayerId
    approved: bool = True


class End(Request, tag="end"):
    """Host: end the race now, with `results`. It is then not rated.

    In a race's first seconds, the results may wait for its bots' moves to be worked out.
    A host who is racing concedes to those still playing, and alone may lose rating by that.
    """

    race: Number | None = None  # with it, a late copy cannot end the next race


class Cancel(Request, tag="cancel"):
    """Host: call off the countdown or the race, with no results and no seed.

    A host who is racing cannot cancel a rated race once someone has scored.
    """

    race: Number | None = None  # in a countdown, the number that the race would have had


class ReadRoster(Request, tag="roster"):
    """Organiser: ask for a file's players. The answer is `roster`, or the first fault as an error.

    Nothing changes. `roster_preview` and `roster_check` give every fault, and can mend them.
    """

    file: bytes  # base64 in JSON
    column: Key | None = None  # a heading or a number, to settle an ambiguity


class PreviewRoster(Request, tag="roster_preview"):
    """Organiser: ask what a file holds. The answer is `roster_preview`, and nothing changes."""

    file: bytes  # base64 in JSON
    column: Key | None = None  # a heading or a number, or two with a plus between
    encoding: Key | None = None  # of a text file. By default it is detected
    sheet: Key | None = None  # of a workbook, by name or number


class CheckRoster(Request, tag="roster_check"):
    """Organiser: ask for the faults of a preview, as mended. The answer is `roster_check`."""

    rows: Annotated[list[FileRow], msgspec.Meta(max_length=MOST_ROWS)]  # as the preview gave them
    edits: Annotated[list[RowEdit], msgspec.Meta(max_length=MOST_ROWS)] = []


class SetRoster(Request, tag="set_roster"):
    """Organiser: close sign-up to these names, in seeding order. With none, open it again.

    Names that stay keep their links. After the start, the new ones are late entries.
    """

    names: Annotated[list[str], msgspec.Meta(max_length=limits.SEATS)]


class CorrectName(Request, tag="correct_name"):
    """Organiser: rename a seat. It keeps its holder, its link and its results."""

    player: PlayerId
    name: str


class AskTickets(Request, tag="tickets"):
    """Organiser: ask for `tickets`."""

    server: ServerUrl | None = None  # for QR codes to lead to


class NewLink(Request, tag="new_link"):
    """Organiser: give this seat a new ticket, which `tickets` then has."""

    player: PlayerId


class Pause(Request, tag="pause"):
    """Organiser: stop every clock and cover the boards, or go on."""

    paused: bool = True


class AddTime(Request, tag="add_time"):
    """Organiser: lengthen the round, the break, or the wait for the start time."""

    seconds: Annotated[int, msgspec.Meta(ge=1, le=limits.LONGEST_RACE)]


class Void(Request, tag="void"):
    """Organiser: strike out the round under way, or else the last one, and deal it again."""

    race: Number | None = None  # the tournament's `void_race`


class Conclude(Request, tag="conclude"):
    """Organiser: make the table final as it stands, between rounds. All get `standings`."""


class Disqualify(Request, tag="disqualify"):
    """Organiser: disqualify, or reinstate."""

    player: PlayerId
    disqualified: bool = True


class Announce(Request, tag="announce"):
    """Organiser: say something in the `log` to everyone, those racing included."""

    text: str


class Appoint(Request, tag="appoint"):
    """Host: make someone who is here a co-host, or no longer."""

    player: PlayerId
    appointed: bool = True


HostRequest: TypeAlias = (
    Start
    | Configure
    | AddBot
    | DealRandom
    | Retry
    | Remove
    | HandOver
    | Approve
    | End
    | Cancel
    | Mute
    | Lock
    | SlowChat
)
OrganiserRequest: TypeAlias = (
    SetRoster
    | CorrectName
    | NewLink
    | Pause
    | AddTime
    | Void
    | Conclude
    | Disqualify
    | Announce
    | Appoint
)
Order: TypeAlias = HostRequest | OrganiserRequest
RoomRequest: TypeAlias = (
    Join
    | Watch
    | Leave
    | Ready
    | Play
    | Done
    | Sync
    | Follow
    | AskTimelines
    | Say
    | AskHint
    | AskReview
    | Withdraw
    | AskRounds
    | Order
)
LobbyRequest: TypeAlias = Create | ListRooms | Rename | AskTransfer | AskPlayer | AskPlan
RosterRequest: TypeAlias = ReadRoster | PreviewRoster | CheckRoster
AnyRequest: TypeAlias = (
    Hello | Ping | Peek | LobbyRequest | RoomRequest | RosterRequest | AskTickets | Report
)
