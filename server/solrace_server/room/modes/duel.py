"""A live quick race: two strangers, no host, and one race, which starts when both have come."""

from collections.abc import Iterable
from typing import Any

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import to_server as ask
from solrace_protocol.messages.to_client import DuelState, Phase
from solrace_protocol.settings import Settings
from solrace_server.room import events, orders
from solrace_server.room.events import Booking, Event
from solrace_server.room.mode import Mode, Policy, SeatRequest
from solrace_server.room.mode_views import ModeViews
from solrace_server.room.roles import Person
from solrace_server.room.state import Room

RIVAL_WAIT_MS = 15_000


class _Views(ModeViews):
    def __init__(self, duel: "Duel") -> None:
        self._duel = duel

    def duel(self) -> DuelState:
        return DuelState(self._duel.rival_missing)


class Duel(Mode):
    policy = Policy(host_stays=True, gives_hints=False, has_host=False, counts_leavers=True)

    def __init__(self, room: Room, booking: Booking) -> None:
        self._room, self._players = room, booking.players
        self.rival_missing = False
        self.views = _Views(self)

    def decide_seat(self, who: Person, request: SeatRequest, now: int) -> list[Event]:
        """The two may have one name. Leaving the race is giving up."""
        if isinstance(request, ask.Join) and who.player not in self._room.seats:
            return [events.Joined(now, *who)]
        if isinstance(request, ask.Leave) and self._room.is_racing(who.player):
            return [events.Stopped(now, who.player)]
        return []

    def decide_order(
        self, by: Person, order: ask.Order, now: int, spectators: Iterable[Person]
    ) -> list[Event]:
        raise Refusal(Code.FORBIDDEN, "no_host_here")

    def next_racers(self) -> list[str]:
        return list(self._room.seats)

    def due(self, now: int) -> list[Event]:
        room = self._room
        if room.looking and room.offer_at is None:  # there is no host to take a random deal
            return [events.RandomTaken(now)]
        if (deadline := self.next_deadline()) is None:
            return []
        if all(player in room.seats and player in room.online for player in self._players):
            return [orders.countdown(room, now)]
        return [events.RivalMissed(now)] if deadline <= now else []

    def next_deadline(self) -> int | None:
        room = self._room
        if room.races or room.phase is not Phase.LOBBY or self.rival_missing:
            return None
        return min((seat.joined_at + RIVAL_WAIT_MS for seat in room.seats.values()), default=None)

    def observe(self, event: Event) -> Settings | None:
        self.rival_missing |= isinstance(event, events.RivalMissed)
        return None

    def saved(self) -> object:
        return self.rival_missing

    def restore(self, saved: Any) -> None:
        self.rival_missing = bool(saved)
