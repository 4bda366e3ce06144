"""One player's one race on a challenge's sealed deal.

The room asks the store to admit its player, races, and hands in the result. Both steps are jobs,
so they are done though the server dies or the player walks away.
"""

from collections.abc import Iterable
from typing import Any

import msgspec

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import to_server as ask
from solrace_protocol.messages.challenges import Kind
from solrace_protocol.messages.to_client import AttemptStage, AttemptState
from solrace_protocol.settings import Settings
from solrace_server.room import events, jobs, orders, seating
from solrace_server.room.events import Booking, Event
from solrace_server.room.mode import Mode, Policy, SeatRequest
from solrace_server.room.mode_views import ModeViews
from solrace_server.room.roles import Person
from solrace_server.room.state import Room


class SavedAttempt(msgspec.Struct):
    """It is stored, so a field may only be added, and with a default."""

    stage: str = AttemptStage.WAITING.value
    rank: int | None = None
    finished: int | None = None


class _Views(ModeViews):
    def __init__(self, attempt: "Attempt") -> None:
        self._attempt = attempt

    def attempt(self) -> AttemptState:
        booking, state = self._attempt.booking, self._attempt.state
        stage, challenge = AttemptStage(state.stage), booking.challenge or ""
        return AttemptState(
            challenge, booking.kind, stage, booking.rated, state.rank, state.finished
        )


class Attempt(Mode):
    policy = Policy(host_stays=True, gives_hints=False, has_host=False, is_sealed=True)

    def __init__(self, room: Room, booking: Booking) -> None:
        self._room, self.booking = room, booking
        self._player, self._challenge = booking.players[0], booking.challenge or ""
        self.state = SavedAttempt()
        self.views = _Views(self)

    def decide_seat(self, who: Person, request: SeatRequest, now: int) -> list[Event]:
        """Leaving changes nothing: the clock runs on, and the seat waits."""
        if not isinstance(request, ask.Join):
            return []
        if who.player in self._room.seats:
            return seating.rename(self._room, who, now)
        starts = [events.StartAsked(now)] if self.booking.kind == Kind.QUICK else []
        return [events.Joined(now, *who), *starts]

    def decide_order(
        self, by: Person, order: ask.Order, now: int, spectators: Iterable[Person]
    ) -> list[Event]:
        if not isinstance(order, ask.Start):
            raise Refusal(Code.FORBIDDEN, "no_host_here")
        seating.check_seated(self._room, by.player)
        if self.state.stage in (AttemptStage.PLAYING, AttemptStage.COUNTED):
            raise Refusal(Code.NOT_RACING, "one_attempt")
        return [] if self.state.stage == AttemptStage.STARTING else [events.StartAsked(now)]

    def next_racers(self) -> list[str]:
        return list(self._room.seats)

    def job(self) -> jobs.Job | None:
        race = self._room.race
        if self.state.stage == AttemptStage.STARTING:
            return jobs.Admit(self._challenge, self._player, self._admitted)
        if self.state.stage == AttemptStage.PLAYING and race and race.ending:
            racer = race.racers[self._player]
            return jobs.HandIn(
                self._challenge, racer, lambda place, now: [events.Counted(now, *place)]
            )
        return None

    def observe(self, event: Event) -> Settings | None:
        match event:
            case events.StartAsked():
                self.state.stage = AttemptStage.STARTING.value
            case events.StartRefused():
                self.state.stage = AttemptStage.LATE.value
            case events.Admitted():
                self.state.stage = AttemptStage.PLAYING.value
            case events.Counted(_, rank, finished):
                self.state = SavedAttempt(AttemptStage.COUNTED.value, rank, finished)
        return None

    def saved(self) -> object:
        return self.state

    def restore(self, saved: Any) -> None:
        self.state = msgspec.convert(saved, SavedAttempt)

    def _admitted(self, admission: jobs.Admission | None, now: int) -> list[Event]:
        if admission is None:
            return [events.StartRefused(now)]
        return [
            events.Admitted(now, admission.pacers),
            events.DealFound(now, admission.seed, ""),
            orders.countdown(self._room, now),
        ]
