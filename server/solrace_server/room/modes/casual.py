"""Friends race as often as they like. Anyone may sit, and everyone seated is dealt in."""

from collections.abc import Iterable
from typing import assert_never

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import to_server as ask
from solrace_server.room import alone, events, orders, seating
from solrace_server.room.events import Event
from solrace_server.room.mode import Mode, Policy, SeatRequest
from solrace_server.room.roles import Person
from solrace_server.room.state import Room


class Casual(Mode):
    policy = Policy(plays_alone=True)

    def __init__(self, room: Room) -> None:
        self._room = room

    def decide_seat(self, who: Person, request: SeatRequest, now: int) -> list[Event]:
        room = self._room
        match request:
            case ask.Join() if who.player in room.seats:
                return seating.rename(room, who, now)
            case ask.Join(ticket):
                if ticket is not None:
                    raise Refusal(Code.FORBIDDEN, "bad_ticket")
                if alone.is_set_aside(room) and who.player != room.lone_player:
                    raise Refusal(Code.ROOM_FULL, "playing_alone")
                return seating.sit_down(room, who, now)
            case ask.Leave():
                unpaused = alone.unpaused(room, now) if who.player == room.lone_player else []
                return [*unpaused, *seating.leave(room, who.player, now)]
            case ask.Ready(ready):
                return seating.ready(room, who.player, ready, now)
            case ask.Withdraw():
                raise Refusal(Code.FORBIDDEN, "tournament_not_running")
            case _:
                assert_never(request)

    def decide_order(
        self, by: Person, order: ask.Order, now: int, spectators: Iterable[Person]
    ) -> list[Event]:
        if isinstance(order, ask.Pause):
            return alone.pause(self._room, by.player, order.paused, now)
        if isinstance(order, ask.OrganiserRequest):
            raise Refusal(Code.FORBIDDEN, "no_tournament")
        decided = orders.decide(orders.Context(self._room, by, now, spectators), order)
        match decided:
            case [events.Configured(settings=settings)] if settings.tournament:
                if any(seat.bot for seat in self._room.seats.values()):
                    raise Refusal(Code.BAD_SETTINGS, "no_bots_in_tournament")
            case [events.CutShort() | events.Cancelled(), *_]:
                return [*alone.unpaused(self._room, now), *decided]
            case [events.Removed(player=player), *_] if player == self._room.lone_player:
                return [*alone.unpaused(self._room, now), *decided]
        return decided

    def next_racers(self) -> list[str]:
        return list(self._room.seats) if self._room.people else []

    def due(self, now: int) -> list[Event]:
        """A race starts when two or more people are seated and all are ready, but the absent."""
        room = self._room
        if not room.between_races or len(people := room.people) < 2:
            return []
        readiness = {room.seats[one].ready for one in people if not room.seats[one].absent}
        return [orders.countdown(room, now)] if readiness == {True} else []
