"""What a room asks of its mode. Nothing outside `modes/` asks which one a room has.

A mode reads its room and never changes it: it answers with events. The room never changes its
mode either. It only shows it each event, after applying the event to itself.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

from solrace_protocol.messages import to_server as ask
from solrace_protocol.settings import Settings
from solrace_server.room.events import Event
from solrace_server.room.jobs import Job
from solrace_server.room.mode_views import ModeViews
from solrace_server.room.roles import Person

# A deadline that is further off than this is a date. It follows the wall clock, and the room need
# not wait for it in memory.
FAR_OFF_MS = 3600_000

SeatRequest: TypeAlias = ask.Join | ask.Leave | ask.Ready | ask.Withdraw


class Policy(NamedTuple):
    host_stays: bool = False  # the role does not pass on when its holder leaves or is offline
    waits_for_absent: bool = False  # a race waits for them, and is not filed if nobody came
    has_roster: bool = False  # the room is also kept though it has never raced
    gives_hints: bool = True  # to the only person in a race
    plays_alone: bool = False  # that person may pause it, have it untimed, and try it again
    has_host: bool = True  # or else the server runs the room, and nobody has a host's tools
    counts_leavers: bool = False  # whoever is dealt in has a result, though they are offline
    is_sealed: bool = False  # others are yet to play the deal: it is never shown, nor filed here
    first_race_counts: bool = False  # as the result of a club's event


class Mode:
    """A new mode may start from `Casual`. One that starts here needs the first three methods."""

    policy = Policy()
    views = ModeViews()

    def decide_seat(self, who: Person, request: SeatRequest, now: int) -> list[Event]:
        """Who may sit."""
        raise NotImplementedError

    def decide_order(
        self, by: Person, order: ask.Order, now: int, spectators: Iterable[Person]
    ) -> list[Event]:
        """What an organiser's request comes to. That they are one has been checked."""
        raise NotImplementedError

    def next_racers(self) -> list[str]:
        raise NotImplementedError

    def due(self, now: int) -> list[Event]:
        """What happens with nobody asking."""
        return []

    def next_deadline(self) -> int | None:
        """When `due` will have something, if nothing else happens first."""
        return None

    def after_downtime(self, now: int) -> list[Event]:
        """What has to happen in a room that has just been loaded."""
        return []

    def job(self) -> Job | None:
        """It is asked for again until its events make it unnecessary, also after a crash."""
        return None

    def observe(self, event: Event) -> Settings | None:
        """Keep its own state up to date. It returns the next race's settings if they change."""
        return None

    def saved(self) -> object:
        """Its own state, for a snapshot: a stored type that msgspec can encode."""
        return None

    def restore(self, saved: Any) -> None:
        """Take that state back, as plain maps and lists."""

    def outlasts(self, settings: Settings) -> bool:
        """Whether it goes on under these new settings. If not, the room gets a new mode."""
        return False

    @property
    def round(self) -> int:
        """The round that the room's log of actions names."""
        return 0

    @property
    def planned_start(self) -> int | None:
        """When it begins by itself."""
        return None

    @property
    def has_begun(self) -> bool:
        """Whether its event has begun, and so can no longer be moved."""
        return False

    @property
    def has_more_to_come(self) -> bool:
        """Whether there will be more races, though nobody asks for one."""
        return False
