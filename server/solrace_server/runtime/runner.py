"""One room, running: request → decide → events → journal → answer, then the broadcast.

Nothing here awaits, so one request is done with before the next begins, and there are no locks.
"""

import logging
from collections.abc import Callable, Iterable
from functools import partial
from time import perf_counter

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import to_client as tell
from solrace_protocol.messages import to_server as ask
from solrace_server.clock import Alarm
from solrace_server.room import events, moderating, snapshots, views
from solrace_server.room.consequences import is_asleep, next_consequences, next_deadline
from solrace_server.room.decide import decide_move
from solrace_server.room.events import Event
from solrace_server.room.fold import apply
from solrace_server.room.roles import Person
from solrace_server.room.state import Room
from solrace_server.runtime.audience import Audience, CloseCode, Visitor
from solrace_server.runtime.broadcast import Broadcaster
from solrace_server.runtime.commits import Journal
from solrace_server.runtime.durable_jobs import DurableJobs
from solrace_server.runtime.requests import Requests
from solrace_server.runtime.solver_tasks import SolverTasks
from solrace_server.services import Services
from solrace_server.store.contract import UNAVAILABLE
from solrace_server.store.stored import NewLabel
from solrace_server.workers.deal_pool import fresh_seed

log = logging.getLogger(__name__)

_FINAL = (events.Dealt, events.Finished, events.Cancelled)  # a failover must not undo these


class Runner:
    def __init__(
        self, room: Room, journal: Journal, services: Services, on_stop: Callable[["Runner"], None]
    ) -> None:
        self.room = room
        self.stopped = False
        self.journal, journal.on_lost = journal, self._turn_everyone_away
        self._metrics, self._stalls = services.metrics, services.stalls
        self._clock = clock = services.clock
        self._on_stop = on_stop
        self._visitors: set[Visitor] = set()
        self._holds = 0  # requests to the API that are under way
        self._audience = Audience(self.journal)
        self._broadcaster = Broadcaster(room, self._audience, clock)
        self._solver_tasks = SolverTasks(self, services.solvers, services.coach)
        self._requests = Requests(self, self._audience, self._broadcaster, self._solver_tasks)
        self._jobs = DurableJobs(self, services)
        self._alarm = Alarm(clock, self.run_due)
        self._idle_alarm = Alarm(clock, self._send_idlers_away)
        self._put_off_idling(clock.now())

    def start(self, missed: Iterable[Event]) -> None:
        """`missed` is what has happened to the room while it was not in memory."""

        def catch_up() -> None:
            self.commit(missed)
            if self.room.online or self.room.closes_at:
                self.commit([events.Resumed(self.now())])
            self.commit(self.room.mode.after_downtime(self.now()))
            self._solver_tasks.prefetch_deals()

        self._change("being loaded", catch_up)
        if self.journal.is_listed_wrongly:  # as a backup by the first release may have it
            self._change("being loaded", lambda: self.commit([events.Resumed(self.now())]))

    def listing(self) -> tell.Listing | None:
        return views.listing(self.room, len(self._audience.spectators))

    def admit(self, visitor: Visitor) -> None:
        self._visitors.add(visitor)

    def release(self, visitor: Visitor) -> None:
        """The visitor's connection has closed."""
        self._visitors.discard(visitor)
        self._broadcaster.live_boards.forget(visitor)
        self._change_unasked("a connection's end", partial(self._requests.disconnect, visitor))

    def hold(self) -> None:
        """Keep the room in memory, with no connection to it, until `let_go`."""
        self._holds += 1

    def let_go(self) -> None:
        self._holds -= 1
        self._stop_if_idle()

    def room_state(self) -> tell.RoomState:
        return views.room_state(self.room, self._audience.spectators)

    def carry_out(self, by: Person, order: ask.Order) -> None:
        """An order from someone who need not be connected. Raises `Refusal`."""
        self._check_running()
        self._change(type(order).__name__, partial(self._requests.order, by, order))

    def close(self, reason: str) -> None:
        self._check_running()
        self._change("closing", partial(self._requests.close, reason, list(self._visitors)))

    def rebook(self, booking: events.ClubBooking) -> None:
        self._check_running()
        self._change("rebooking", partial(self._requests.rebook, booking, list(self._visitors)))

    def relabel(self, labels: Iterable[NewLabel]) -> None:
        """The snapshot drops the events that have the old names."""
        self._check_running()
        self._change("new labels", partial(self._requests.relabel, labels))
        self._take_snapshot()

    def rename(self, visitor: Visitor, name: str) -> None:
        self._change_unasked("a new name", partial(self._requests.rename, visitor, name))

    def silence(self, player: str) -> None:
        self.commit_result(partial(moderating.silence, self.room, player))

    def has_entered(self, visitor: Visitor) -> bool:
        return visitor in self._audience

    async def stored(self) -> None:
        """Wait until all that has happened so far may be told. Raises `Refusal` if it is lost."""
        await self.journal.caught_up()
        self._check_running()

    def answer(self, visitor: Visitor, message: tell.Message) -> None:
        """Send a message in its turn, behind the answers that still wait for the store."""
        self._audience.answer(visitor, message)

    def peek(self, visitor: Visitor, ticket: str | None) -> None:
        if ticket is not None and visitor.watch_only:
            raise Refusal(Code.FORBIDDEN, "watch_only")
        self.answer(visitor, views.invitation(self.room, visitor.player, ticket))

    def handle(self, visitor: Visitor, request: ask.RoomRequest) -> None:
        if self.stopped or visitor.dismissed:
            return
        try:
            if isinstance(request, ask.Play):
                self._move(visitor, request)
            else:
                self._change(
                    type(request).__name__,
                    partial(self._requests.handle, visitor, request),
                    visitor,
                )
        except Refusal as refusal:
            self._metrics.refusals.labels(refusal.code).inc()
            move = (request.seq, request.race) if isinstance(request, ask.Play) else ()
            self.answer(visitor, tell.Error.of(refusal, *move))
        except Exception:
            self._fail("a move")

    def commit_result(self, decide: Callable[[int], list[Event]]) -> None:
        """Commit what a job or a solver's task has come to, given the time."""
        self._change_unasked("a job's result", lambda: self.commit(decide(self.now())))

    def run_due(self) -> None:
        """A timer has no intent of its own. It only has the room asked what is due."""
        self._change_unasked("a timer", lambda: None)

    def clock_jumped(self, ms: int) -> None:
        def follow() -> None:
            self.commit([events.ClockJumped(self._clock.now(), ms)])
            self._broadcaster.clock_jumped(ms)

        self._alarm.set(None)  # or what the jump has passed over would count as overdue
        self._change_unasked("a jump of the clock", follow)

    def tell_player(self, player: str, message: tell.Message) -> None:
        everyone = self._audience.everyone()
        self._audience.tell((visitor for visitor in everyone if visitor.player == player), message)

    def stop(self) -> None:
        if not self.stopped:
            self.stopped = True
            self._alarm.set(None)
            self._idle_alarm.set(None)
            self._jobs.stop()
            self._broadcaster.stop()
            self._solver_tasks.stop()
            self._on_stop(self)

    # For `Requests`, which runs inside `_change`.

    def now(self) -> int:
        """A log's times never go back, though the clock may be corrected by a few milliseconds."""
        now = self._clock.now()
        return now if now > self.room.last_event_at else self.room.last_event_at

    def commit(self, decided: Iterable[Event]) -> None:
        for event in decided:
            apply(self.room, event)
            self.journal.record(event)
            self.journal.must_survive_failover |= isinstance(event, _FINAL)
            self._broadcaster.report(event)

    def commit_consequences(self) -> None:
        while due := next_consequences(self.room, self.now(), fresh_seed):
            self.commit(due)

    # The way in for every change.

    def _change(self, cause: str, change: Callable[[], None], asker: Visitor | None = None) -> None:
        """Every change but a move comes through here. What is overdue happens before it, and what
        follows from it after. A refusal has changed nothing, but any other failure may have left
        the room half changed."""
        try:
            self._run_overdue(self.now())
            change()
            self._run_consequences(asker)
        except Refusal:
            raise
        except Exception:
            self._fail(cause)

    def _change_unasked(self, cause: str, change: Callable[[], None]) -> None:
        if not self.stopped:
            began = perf_counter()
            self._change(cause, change)
            self._stalls.note(cause, perf_counter() - began)
            self._stop_if_idle()

    def _fail(self, cause: str) -> None:
        log.exception("A room failed on %s, and will be loaded anew", cause)
        self.journal.lose()

    def _move(self, visitor: Visitor, play: ask.Play) -> None:
        """Nearly all requests are moves, and only a winning one has consequences."""
        room, player, now = self.room, visitor.person.player, self.now()
        self._run_overdue(now)
        if self._audience.seated.get(player) is not visitor:
            raise Refusal(Code.NOT_RACING, "not_in_race")
        decided, race = decide_move(room, player, play, now), room.race
        assert race is not None
        racer = race.racers[player]
        score, stuck = racer.moves.score, racer.stuck
        for event in decided:
            apply(room, event)
            self.journal.record(event)
        self._audience.answer(visitor, views.ack(race, player, play.seq))
        if racer.moves.score != score or racer.stuck != stuck:
            self._broadcaster.progress_changed(player)
        elif player in self._broadcaster.live_boards.followers:
            self._broadcaster.board_changed()
        if player not in race.playing:
            self._run_consequences(visitor)

    def _run_consequences(self, asker: Visitor | None = None) -> None:
        self.commit_consequences()
        self._broadcaster.flush(asker if asker is not None and asker in self._audience else None)
        self._solver_tasks.reconcile(anyone_here=bool(self._visitors))
        has_jobs = self._jobs.reconcile()
        room, journal, deadline = self.room, self.journal, next_deadline(self.room)
        self._alarm.set(min(filter(None, (deadline, room.wakes_at)), default=None))
        journal.has_work_due = has_jobs or not (deadline is None or is_asleep(room))
        if snapshots.is_due(room, journal.first_bytes, journal.tail_bytes):
            self._take_snapshot()

    def _take_snapshot(self) -> None:
        self.journal.record_snapshot(snapshots.take(self.room))
        self._metrics.snapshots.inc()

    def _check_running(self) -> None:
        if self.stopped:
            raise Refusal(Code.UNAVAILABLE, "store_away")

    def _stop_if_idle(self) -> None:
        if self.stopped or self._visitors or self._holds or self.journal.has_work_due:
            return
        if self.journal.settled:
            self.stop()
        else:
            self.journal.when_stored(self._stop_if_idle)

    def _put_off_idling(self, since: int) -> None:
        self._idle_alarm.set(since + self.room.limits.idle_minutes * 60_000)

    def _send_idlers_away(self) -> None:
        room, now = self.room, self.now()
        is_idle = room.is_at_rest and now - room.active_at >= room.limits.idle_minutes * 60_000
        self._put_off_idling(room.active_at if room.is_at_rest and not is_idle else now)
        if is_idle:
            self._change("idling", partial(self._requests.send_away, list(self._visitors)))

    def _run_overdue(self, now: int) -> None:
        """A deadline that has passed must not lose to a move, only because its timer is slow."""
        if self._alarm.at is not None and self._alarm.at <= now:
            self._run_consequences()

    def _turn_everyone_away(self) -> None:
        """Clients reconnect, which loads the room as the store has it, and resend their moves."""
        self.stop()
        for visitor in self._visitors:
            visitor.channel.send(visitor.channel.codec.encode(tell.Error.of(UNAVAILABLE)))
            visitor.channel.close(CloseCode.TRY_AGAIN)
