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


class Ping(Request, tag="ping"):
    """Ask for a `pong`."""


class Create(Request, tag="create"):
    """Make a room and become its host."""

    settings: dict[str, Any] = {}
    ghosts: Key | None = None  # a replay's id: its deal, against its runs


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


class Join(Request, tag="join"):
    """Take a seat, or take it back."""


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


HostRequest: TypeAlias = Start | Configure | AddBot | DealRandom | Remove | HandOver | End | Cancel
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
    | Approve
    | HostRequest
)
LobbyRequest: TypeAlias = Ping | Create | ListRooms | Rename | AskTransfer | AskPlayer
AnyRequest: TypeAlias = Hello | LobbyRequest | RoomRequest
