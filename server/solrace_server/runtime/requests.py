"""What each request but a move does in a running room, and who is in it by which connection.

The runner calls these inside its guard, and sees to what follows from them.
"""

from collections.abc import Iterable
from typing import Protocol

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import to_client as tell
from solrace_protocol.messages import to_server as ask
from solrace_server.room import club, moderating, seating, views
from solrace_server.room.decide import Command, check_watch, decide
from solrace_server.room.events import ClubBooking, Event, Relabelled
from solrace_server.room.roles import Person
from solrace_server.room.seating import presence
from solrace_server.room.state import Room
from solrace_server.runtime.audience import Audience, Visitor
from solrace_server.runtime.broadcast import Broadcaster
from solrace_server.runtime.solver_tasks import SolverTasks
from solrace_server.store.stored import NewLabel

_WATCH_ONLY = (ask.Watch, ask.Leave, ask.Sync, ask.Follow, ask.AskTimelines, ask.AskRounds, ask.Say)


class Committer(Protocol):
    """The room's runner."""

    room: Room

    def now(self) -> int: ...

    def commit(self, decided: Iterable[Event]) -> None: ...

    def commit_consequences(self) -> None: ...


class Requests:
    def __init__(
        self,
        runner: Committer,
        audience: Audience,
        broadcaster: Broadcaster,
        solver_tasks: SolverTasks,
    ) -> None:
        self._runner, self._room = runner, runner.room
        self._audience = audience
        self._broadcaster = broadcaster
        self._solver_tasks = solver_tasks

    def handle(self, visitor: Visitor, request: ask.RoomRequest) -> None:
        if visitor.watch_only and not isinstance(request, _WATCH_ONLY):
            raise Refusal(Code.FORBIDDEN, "watch_only")
        if visitor.overlay and not isinstance(request, ask.Watch | ask.Leave | ask.AskTimelines):
            raise Refusal(Code.FORBIDDEN, "overlay_only")
        match request:
            case ask.Done() if not self._audience.holds_seat(visitor):
                raise Refusal(Code.NOT_RACING, "not_in_race")
            case ask.Join():
                self._join(visitor, request)
            case ask.Watch(overlay):
                self._watch(visitor, overlay=overlay)
            case _ if visitor not in self._audience:
                raise Refusal(Code.FORBIDDEN, "enter_first")
            case ask.Leave():
                self._leave(visitor)
            case ask.Sync(player):
                viewer = visitor.player
                self._audience.answer(
                    visitor, views.board(self._room, viewer, player or viewer, self._runner.now())
                )
            case ask.Follow(players):
                self._broadcaster.live_boards.follow(visitor, players)
            case ask.AskTimelines():
                self._audience.answer(visitor, views.timelines(self._room))
            case ask.AskRounds():
                self._broadcaster.tell_rounds(visitor, request)
            case ask.AskHint():
                self._audience.answer(visitor, self._solver_tasks.ask_hint(visitor.player))
            case ask.AskReview():
                self._audience.answer(visitor, self._solver_tasks.ask_review(visitor.player))
            case ask.Ready():
                if not self._command(visitor.person, request):
                    self._broadcaster.tell_room_to(visitor)
            case ask.Say():
                self._broadcaster.check_chat()
                self._command(visitor.person, request)
            case ask.Done() | ask.Play() | ask.Withdraw():
                self._command(visitor.person, request)
            case _:
                self.order(visitor.person, request)

    def order(self, by: Person, order: ask.Order) -> None:
        self._command(by, order)
        match order:
            case ask.Configure():
                self._solver_tasks.prefetch_deals()
            case ask.SetRoster():
                for other in self._unseated():
                    self._audience.discard(other)
                    self._audience.add_watcher(other)
            case ask.Remove(player):
                for other in self._audience.everyone():
                    if other.player == player:
                        self._dismiss(other, "removed")

    def send_away(self, idlers: Iterable[Visitor]) -> None:
        for visitor in idlers:
            self._dismiss(visitor, "idle")
            self._note_presence(visitor)

    def close(self, reason: str, visitors: Iterable[Visitor]) -> None:
        self._runner.commit(moderating.close(self._room, reason, self._runner.now()))
        self._turn_away(visitors, seating.closed(self._room))

    def rebook(self, booking: ClubBooking, visitors: Iterable[Visitor]) -> None:
        self._runner.commit(club.rebook(self._room, booking, self._runner.now()))
        if self._room.club and self._room.club.cancelled:
            self._turn_away(visitors, seating.cancelled())

    def rename(self, visitor: Visitor, name: str) -> None:
        """Rename only this connection. A seat takes the name at the next `join`."""
        if not seating.is_barred(self._room, name):
            self._audience.rename(visitor, name)
            self._broadcaster.room_changed()

    def relabel(self, labels: Iterable[NewLabel]) -> None:
        runner = self._runner
        for player, name, first_name, is_banned in labels:
            if name is None or is_banned:
                runner.commit(moderating.silence(self._room, player, runner.now()))
            if not is_banned:
                runner.commit([Relabelled(runner.now(), player, name, first_name)])

    def _join(self, visitor: Visitor, request: ask.Join) -> None:
        self._command(visitor.person, request)
        if visitor.declared_bot:
            self._runner.commit(seating.declare_bot(self._room, visitor.player, self._runner.now()))
        for former in self._unseated() if request.ticket else ():
            self._dismiss(former, "replaced", by_link=True)
        older = self._audience.seated.get(visitor.player)
        if older is not None and older is not visitor:
            self._dismiss(older, "replaced")
        if visitor in self._audience.watchers:
            self._broadcaster.room_changed()
        self._audience.seat(visitor)
        self._runner.commit(presence(self._room, visitor.player, True, self._runner.now()))
        self._runner.commit_consequences()
        self._broadcaster.greet(visitor)

    def _watch(self, visitor: Visitor, *, overlay: bool) -> None:
        check_watch(self._room, visitor.player)
        if visitor not in self._audience:
            if not (overlay and visitor.watch_only):  # a stream must not go dark
                seating.check_newcomer(self._room, visitor.person)
            if len(self._audience.watchers) >= (most := self._room.limits.spectators):
                raise Refusal(Code.ROOM_FULL, "too_many_spectators", most=most)
            visitor.overlay = overlay
            self._audience.add_watcher(visitor)
            self._note_presence(visitor)
        self._broadcaster.greet(visitor)

    def _leave(self, visitor: Visitor) -> None:
        # Closing a spectator's view must not cost the same person a seat that they hold elsewhere.
        seated_elsewhere = visitor.player in self._room.seats and visitor in self._audience.watchers
        if not (seated_elsewhere or visitor.watch_only):
            self._command(visitor.person, ask.Leave())
        self._audience.discard(visitor)
        self._broadcaster.live_boards.forget(visitor)
        self._note_presence(visitor)

    def disconnect(self, visitor: Visitor) -> None:
        if visitor in self._audience:
            self._audience.discard(visitor)
            self._note_presence(visitor)

    def _unseated(self) -> list[Visitor]:
        """Those whose seat has just gone to a roster, or to the holder of a new link."""
        return [v for player, v in self._audience.seated.items() if player not in self._room.seats]

    def _turn_away(self, visitors: Iterable[Visitor], why: Refusal) -> None:
        for visitor in visitors:
            self._audience.answer(visitor, tell.Error.of(why))
            self._audience.hang_up(visitor)
            self._broadcaster.live_boards.forget(visitor)
            self._note_presence(visitor)

    def _dismiss(self, visitor: Visitor, reason: str, *, by_link: bool = False) -> None:
        self._audience.answer(visitor, tell.Dismissed(reason, by_link))
        self._audience.hang_up(visitor)
        self._broadcaster.live_boards.forget(visitor)

    def _note_presence(self, visitor: Visitor) -> None:
        if visitor.player in self._room.seats:
            online = visitor.player in self._audience.seated
        else:
            online = visitor.person in self._audience.spectators
        self._runner.commit(presence(self._room, visitor.player, online, self._runner.now()))
        self._broadcaster.room_changed()

    def _command(self, who: Person, command: Command) -> list[Event]:
        decided = decide(self._room, who, command, self._runner.now(), self._audience.spectators)
        self._runner.commit(decided)
        return decided
