"""What clients send. A frame that decodes to one of these is safe to store and to send on."""

from typing import Annotated, Any, TypeAlias

import msgspec

from solrace_protocol import limits
from solrace_protocol.settings import Strength

Number: TypeAlias = Annotated[int, msgspec.Meta(ge=-(2**53), le=2**53)]
PlayerId: TypeAlias = Annotated[str, msgspec.Meta(max_length=64)]
Key: TypeAlias = Annotated[str, msgspec.Meta(max_length=64)]


class Request(msgspec.Struct, tag_field="type", omit_defaults=True):
    pass


class Hello(Request, tag="hello"):
    """First on every connection: a name for a new identity, or the token of an old one."""

    name: str | None = None
    token: str | None = None
    transfer: Key | None = None  # a one-time code from the identity's other device
    ticket: Key | None = None  # alone: a new identity, with the name of this ticket's seat


class Ping(Request, tag="ping"):
    """Ask for a `pong`."""


class Create(Request, tag="create"):
    """Make a room and become its host."""

    settings: dict[str, Any] = {}
    ghosts: Key | None = None  # a replay's id: its deal, against its runs
    password: Annotated[str, msgspec.Meta(max_length=256)] | None = None  # if the server has one


class ListRooms(Request, tag="list_rooms"):
    """Ask for the listed rooms."""


class Rename(Request, tag="rename"):
    """Change one's name. A seat takes it at its next `join` between races."""

    name: str


class AskTransfer(Request, tag="transfer"):
    """Ask for a one-time code that brings this identity to another device."""


class AskPlayer(Request, tag="player"):
    """Ask for a player's page, by default one's own."""

    player: PlayerId | None = None
    skip: Annotated[int, msgspec.Meta(ge=0, le=10**9)] = 0


class AskOutlook(Request, tag="plan"):
    """Ask how a tournament of so many players would go."""

    settings: dict[str, Any]
    players: Annotated[int, msgspec.Meta(ge=0, le=limits.SEATS)]


class Join(Request, tag="join"):
    """Take a seat, or take it back."""

    ticket: Key | None = None  # from a personal link


class Watch(Request, tag="watch"):
    """Enter without a seat."""


class Leave(Request, tag="leave"):
    """Give up the seat, or stop watching. In a race it counts as `done`."""


class Ready(Request, tag="ready"):
    """Be ready for the next race, or stop being so."""

    ready: bool = True


class Play(Request, tag="move"):
    """One move. `seq` counts the player's accepted moves in this race from 1."""

    race: Number
    seq: Number
    move: str


class Done(Request, tag="done"):
    """Stop playing. With `race`, a late copy cannot end the next race."""

    race: Number | None = None


class Sync(Request, tag="sync"):
    """Ask for a player's board, by default one's own."""

    player: PlayerId | None = None


class Follow(Request, tag="follow"):
    """Get these players' boards now and as they change, in place of those followed before."""

    players: Annotated[list[PlayerId], msgspec.Meta(max_length=limits.FOLLOWED_BOARDS)]


class AskTimelines(Request, tag="timelines"):
    """Ask how the leaders' scores have grown so far."""


class Say(Request, tag="chat"):
    """Say something to the room."""

    text: str


class AskHint(Request, tag="hint"):
    """Ask for a move, when racing alone or against bots. It marks the result."""


class AskReview(Request, tag="review"):
    """After a race, ask where one's game was lost."""


class Withdraw(Request, tag="withdraw"):
    """Sit out a tournament's rounds, or come back."""

    withdrawn: bool = True


class AskRounds(Request, tag="rounds"):
    """Ask for the rounds of a tournament that have been played."""


class Start(Request, tag="start"):
    """Host: start the countdown without waiting for everyone to be ready."""


class Configure(Request, tag="configure"):
    """Host: replace the settings, between races."""

    settings: dict[str, Any]


class AddBot(Request, tag="add_bot"):
    """Host: seat a bot, between races. `remove` takes it away."""

    strength: Strength = Strength.MEDIUM


class DealRandom(Request, tag="deal_random"):
    """Host: stop waiting for a winnable deal, and play a random one this once."""


class Remove(Request, tag="remove"):
    """Host: put someone out of the room for good."""

    player: PlayerId


class HandOver(Request, tag="hand_over"):
    """Host: make a seated player the host."""

    player: PlayerId


class Approve(Request, tag="approve"):
    """Host: let a spectator see the boards as a caster, or no longer."""

    player: PlayerId
    approved: bool = True


class End(Request, tag="end"):
    """Host: end the race now, with results."""


class Cancel(Request, tag="cancel"):
    """Host: call off the countdown or the race, with no results."""


class ReadRoster(Request, tag="roster"):
    """Organiser: ask how a file is understood. It changes nothing."""

    file: bytes
    column: Key | None = None


class SetRoster(Request, tag="set_roster"):
    """Organiser: close sign-up to these names. After the start, add the new ones."""

    names: Annotated[list[str], msgspec.Meta(max_length=limits.SEATS)]


class AskTickets(Request, tag="tickets"):
    """Organiser: ask for the personal links that are unused; with `server`, as QR codes too."""

    server: Annotated[str, msgspec.Meta(max_length=200)] | None = None


class NewLink(Request, tag="new_link"):
    """Organiser: issue a link that gives this seat to whoever opens it."""

    player: PlayerId


class Pause(Request, tag="pause"):
    """Organiser: stop every clock and cover the boards, or go on."""

    paused: bool = True


class AddTime(Request, tag="add_time"):
    """Organiser: lengthen the round, or the break."""

    seconds: Annotated[int, msgspec.Meta(ge=1, le=limits.LONGEST_RACE)]


class Void(Request, tag="void"):
    """Organiser: strike out the round under way, or else the last one, and deal it again."""


class Conclude(Request, tag="conclude"):
    """Organiser: make the table final as it stands, between rounds."""


class Disqualify(Request, tag="disqualify"):
    """Organiser: disqualify, or reinstate."""

    player: PlayerId
    disqualified: bool = True


class Mute(Request, tag="mute"):
    """Organiser: keep someone out of the chat, or let them back."""

    player: PlayerId
    muted: bool = True


class Announce(Request, tag="announce"):
    """Organiser: say something to everyone, those racing included."""

    text: str


class Appoint(Request, tag="appoint"):
    """Host: make someone a co-host, or no longer."""

    player: PlayerId
    appointed: bool = True


HostRequest: TypeAlias = (
    Start | Configure | AddBot | DealRandom | Remove | HandOver | Approve | End | Cancel
)
OrganiserRequest: TypeAlias = (
    SetRoster | NewLink | Pause | AddTime | Void | Conclude | Disqualify | Mute | Announce | Appoint
)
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
    | HostRequest
    | OrganiserRequest
)
LobbyRequest: TypeAlias = Create | ListRooms | Rename | AskTransfer | AskPlayer | AskOutlook
AnyRequest: TypeAlias = Hello | Ping | LobbyRequest | RoomRequest | ReadRoster | AskTickets
