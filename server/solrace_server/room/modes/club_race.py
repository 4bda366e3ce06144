"""A club's evening: one race that counts, and then as many friendly ones as people like.

The room is open for days before, so those who have looked in and gone hold up nobody.
"""

from typing import Any

from solrace_protocol.settings import Settings
from solrace_server.room import orders
from solrace_server.room.events import CountdownBegan, Event
from solrace_server.room.mode import Policy
from solrace_server.room.modes.casual import Casual
from solrace_server.room.state import Room


class ClubRace(Casual):
    policy = Policy(host_stays=True, gives_hints=False, first_race_counts=True)

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._called: list[str] = []  # who was here at the countdown, and is dealt in come what may

    def next_racers(self) -> list[str]:
        room = self._room
        called = () if room.between_races else self._called
        people = self._present().union(called) & room.seats.keys()
        racers = [one for one, seat in room.seats.items() if one in people or not seat.is_person]
        return racers if people else []

    def due(self, now: int) -> list[Event]:
        starts_at = self.next_deadline()
        return [orders.countdown(self._room, now)] if starts_at and starts_at <= now else []

    def next_deadline(self) -> int | None:
        """A race starts when two or more are here and all of them are ready, but not early."""
        room, present = self._room, self._present()
        if not room.between_races or len(present) < 2 or room.club is None or room.club.cancelled:
            return None
        if not all(room.seats[player].ready for player in present):
            return None
        return room.club.starts_at if room.counted_race is None else room.last_event_at

    def observe(self, event: Event) -> Settings | None:
        if isinstance(event, CountdownBegan):
            self._called = sorted(self._present())
        return None

    def saved(self) -> object:
        return self._called

    def restore(self, saved: Any) -> None:
        self._called = list(saved)

    def outlasts(self, settings: Settings) -> bool:
        return True

    @property
    def has_begun(self) -> bool:
        return self._room.counted_race is not None or not self._room.between_races

    def _present(self) -> set[str]:
        return self._room.online.intersection(self._room.people)
