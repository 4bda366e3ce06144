"""Tells a room's audience what its events mean.

What starts or ends a race goes out at once. Progress, followed boards and, in a crowd, the list of
players are only marked as stale, and go out with the next pulse.
"""

from functools import partial

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.locales import catalogue
from solrace_protocol.messages import to_client as tell
from solrace_protocol.messages import to_server as ask
from solrace_server.clock import Alarm, Clock
from solrace_server.room import events, views
from solrace_server.room.events import Event
from solrace_server.room.state import Room
from solrace_server.runtime.audience import Audience, Visitor
from solrace_server.runtime.chat import ChatLines
from solrace_server.runtime.live_boards import LiveBoards
from solrace_server.runtime.message_cache import MessageCache
from solrace_server.runtime.prepared import PreparedMessage
from solrace_server.runtime.progress import ProgressUpdates
from solrace_server.runtime.rounds import RoundsAnswers
from solrace_server.runtime.team_totals import TeamTotals
from solrace_server.runtime.viewer_status import changed_statuses
from solrace_server.ticks import TICK_MS

_CROWD = 64  # above this many connections, the `room` message and the chat wait for a pulse
_FASTEST_PULSE_MS = 100
_SLOWEST_PULSE_MS = 1000
_QUIET_MS = 1000
_MS_A_SEAT = 10
_BOARD_COST = 32_768  # in bytes: encoding a board takes about as long as sending so many


class Broadcaster:
    def __init__(self, room: Room, audience: Audience, clock: Clock) -> None:
        self._room = room
        self._audience = audience
        self._clock = clock
        self._room_is_stale = False
        self._progress = ProgressUpdates(room, audience)
        self._cache = MessageCache(room, audience)
        self._rounds = RoundsAnswers(room, audience)
        self._teams = TeamTotals(room, audience)
        self._chat = ChatLines(room, audience)
        self._pulse = Alarm(clock, partial(audience.send_queue.run, self._on_pulse))
        self.live_boards = LiveBoards(room, audience, clock, on_due=self._schedule_pulse)
        self._next_pulse_at = self._next_room_at = 0
        self._mode = room.mode
        self._table = room.mode.views.table()  # as it was last told to everyone

    def report(self, event: Event) -> None:
        """Call this right after the room has applied `event`."""
        if not isinstance(event, events.Said):
            self._cache.forget_room_state()
            self._progress.forget_whole()
        match event:
            case events.Moved(_, player):
                self.progress_changed(player)
            case events.GhostsMoved() | events.BotPlanned(is_whole=True):
                assert self._room.race is not None
                self._progress.changed(self._room.race.upcoming)
                self._schedule_pulse()
            case events.CutShort():
                assert self._room.race is not None
                self._progress.changed(self._room.race.people)
                self._schedule_pulse()
            case events.Filed(_, number):
                if (race := self._room.race) and race.number == number:
                    self._audience.tell(self._audience.everyone(), views.filed(self._room, race))
            case events.Said():
                self._tell_or_queue(self._room.chat[-1])
            case events.ChatTakenBack(_, player):
                self._chat.tell_afresh(without=player)
            case events.Relabelled(_, player):
                self._tell_new_label(player)
            case events.Dealt():
                self._tell_start()
            case events.Configured():
                self._tell_new_settings()
            case events.Finished() | events.Cancelled():
                self._tell_end(event)
            case events.Concluded():
                self._tell_change_of_phase(event)
            case events.CountdownBegan() | events.RoundBegan() | events.RoundWalkedOver():
                self.live_boards.clear()
                self._cache.forget_results()
                self._tell_change_of_phase(event)
            case events.Paused() | events.TimeAdded():
                self._tell_room(self._audience.everyone())
                self._schedule_pulse()
            case events.Noted():
                self._audience.tell(self._audience.everyone(), tell.Log(self._room.actions[-1:]))
            case events.SeatPassed(_, old, new):
                self._seat_passed(old, new)
            case events.StartRefused():
                too_late = tell.Error.of(Refusal(Code.NOT_RACING, "challenge_closed"))
                self._audience.tell(self._audience.everyone(), too_late)
                self.room_changed()
            case events.RandomOffered():
                self._tell_host("no_winnable_deal")
                self.room_changed()
            case events.DealFound() | events.Hinted() | events.BotPlanned() | events.Announced():
                pass
            case events.Disqualified(_, player, False):
                self._racer_changed(player)
                if (visitor := self._audience.seated.get(player)) and self._room.is_racing(player):
                    self.tell_room_to(visitor)
                    self._audience.tell([visitor], *self._board_for(visitor))
            case (
                events.Stopped(_, player)
                | events.Presence(_, player, True)
                | events.NameCorrected(_, player)
                | events.DeclaredBot(_, player)
                | events.Left(_, player)
                | events.Removed(_, player)
                | events.Withdrew(_, player)
                | events.Disqualified(_, player)
            ):
                self._racer_changed(player)
            case _:
                self.room_changed()

    def progress_changed(self, player: str) -> None:
        """They have moved. Most moves change only a board."""
        if self._room.is_racing(player):
            self._progress.changed([player])
            self.board_changed()
        else:
            self._cache.forget_room_state()
            self._racer_changed(player)

    def board_changed(self) -> None:
        """A quiet room's move is told at once. In a busy one it waits for more, for up to a pulse,
        and then leaves just after a tick, in one batch with those of other rooms."""
        if self._pulse.at is None:
            at, now = self._next_pulse_at, self._clock.now()
            if now < at + _QUIET_MS:
                since_tick = (self._clock.steady() + _FASTEST_PULSE_MS - 1) % TICK_MS
                at = max(at, now + _FASTEST_PULSE_MS - since_tick)
            self._pulse.set(at)

    def room_changed(self) -> None:
        """Call this also when spectators have come or gone, for which there is no event.

        A large field's `room` is not made anew for each of them: its count waits for the pulse.
        """
        self._room_is_stale = True
        if len(self._room.seats) <= _CROWD:
            self._cache.forget_room_state()

    def flush(self, asker: Visitor | None = None) -> None:
        """Call this when a request or a timer has had all of its effects."""
        if not self._room_is_stale:
            return
        if len(self._audience) <= _CROWD:
            self._tell_room(self._audience.everyone())
            return
        if asker is not None:
            self.tell_room_to(asker)
        self._schedule_pulse()

    def greet(self, visitor: Visitor) -> None:
        """Bring someone who has just joined or begun to watch up to date."""
        room, race, messages = self._room, self._room.race, []
        was_stale = self._room_is_stale
        self.flush()
        if self._room_is_stale or not was_stale:  # Otherwise the flush has told them the room.
            messages.append(self._cache.room_state())
            for parts, _ in changed_statuses(room, [visitor]):
                messages += map(PreparedMessage, parts)
        if race and race.ending:
            messages.append(self._cache.results(race))
        messages += map(self._cache.of_mode, room.mode.views.on_entering())
        if race:
            if not race.ending:
                messages += self._board_for(visitor)
            messages.append(self._progress.whole(race))
            if race.ratings is not None:
                messages.append(PreparedMessage(views.filed(room, race)))
        messages += self._teams.as_told()
        self._audience.tell_whole(visitor, messages + self._chat.history(visitor))

    def tell_room_to(self, visitor: Visitor) -> None:
        self._audience.tell_update([visitor], self._cache.room_state())
        self._tell_statuses([visitor])

    def tell_rounds(self, visitor: Visitor, request: ask.AskRounds) -> None:
        self._rounds.tell(visitor, request)

    def check_chat(self) -> None:
        """Raises `Refusal` if too many lines are waiting to be told."""
        self._chat.check_space()

    def clock_jumped(self, ms: int) -> None:
        """The server's time has jumped by so much, and the room's deadlines have moved with it."""
        self._next_pulse_at += ms
        self._next_room_at += ms
        if self._pulse.at is not None:
            self._pulse.set(self._next_pulse_at)
        self.live_boards.wait_for_next_move()
        everyone = self._audience.everyone()
        self._audience.tell(everyone, tell.ClockSet(self._clock.now()))
        self._tell_room(everyone)

    def stop(self) -> None:
        self._pulse.set(None)
        self.live_boards.clear()

    def _tell_room(self, everyone: list[Visitor]) -> None:
        self._room_is_stale = False
        self._cache.forget_room_state()
        self._audience.tell_update(everyone, self._cache.room_state())
        if (table := self._room.mode.views.table()) is not self._table:
            self._table = table
            self._audience.tell_update(everyone, self._cache.of_mode(table or tell.Table([])))
        self._tell_statuses(everyone)
        self._progress.tell_replacements()
        self._teams.tell_changes()

    def _tell_statuses(self, visitors: list[Visitor]) -> None:
        for parts, group in changed_statuses(self._room, visitors):
            self._audience.tell(group, *parts)

    def _tell_change_of_phase(self, event: Event) -> None:
        everyone = self._audience.everyone()
        self._tell_room(everyone)
        self._audience.tell(everyone, *self._added_by_mode(event))

    def _added_by_mode(self, event: Event) -> list[PreparedMessage]:
        return list(map(self._cache.of_mode, self._room.mode.views.after(event)))

    def _tell_new_settings(self) -> None:
        """Whatever clients hold of the last mode's log and rounds has to go."""
        self.room_changed()
        if self._room.mode is not self._mode:
            self._mode, everyone = self._room.mode, self._audience.everyone()
            if self._table is not None:
                self._audience.tell(everyone, tell.Log([], whole=True), tell.Rounds([]))
            for visitor in everyone:
                visitor.situation = None

    def _tell_new_label(self, player: str) -> None:
        room = self._room
        self.room_changed()
        self._cache.forget_results()
        self._chat.tell_afresh(without=player)
        if race := room.race:
            racers = race.racers.values()
            self._progress.changed(
                one.player for one in racers if player in (one.player, one.ghost_of)
            )
            self._schedule_pulse()
        if any(player in (entry.by_player, entry.whom_player) for entry in room.actions):
            self._audience.tell(self._audience.everyone(), tell.Log([*room.actions], whole=True))

    def _seat_passed(self, old: str, new: str) -> None:
        self.room_changed()
        if self._room.running:
            self.live_boards.drop(old)
            self._progress.replace(old, new)

    def _board_for(self, visitor: Visitor) -> list[PreparedMessage]:
        """The visitor's own board, if they have one."""
        race, player = self._room.race, visitor.player
        if race and player in race.racers and self._audience.holds_seat(visitor):
            return [PreparedMessage(views.board(self._room, player, player, self._clock.now()))]
        return []

    def _tell_start(self) -> None:
        assert self._room.race is not None
        self._tell_room(self._audience.everyone())
        boards = {visitor: self._board_for(visitor) for visitor in self._audience.seated.values()}
        racers = [(visitor, visitor) for visitor, board in boards.items() if board]
        self._audience.tell_each(racers, boards.__getitem__, _BOARD_COST)
        self._progress.start_afresh(self._room.race)

    def _tell_end(self, event: Event) -> None:
        room, everyone = self._room, self._audience.everyone()
        if room.race:
            self._progress.changed(room.race.upcoming)
        self._tell_moves()
        self._tell_room(everyone)
        if race := room.race:
            self._audience.tell(everyone, self._cache.results(race), *self._added_by_mode(event))
        self._chat.race_ended()

    def _tell_host(self, reason: str) -> None:
        hosts = (v for v in self._audience.everyone() if self._room.roles.is_organiser(v.player))
        self._audience.tell(hosts, tell.Notice(reason, catalogue("en").say(f"notice.{reason}")))

    def _tell_or_queue(self, remark: tell.Remark) -> None:
        goes_at_once = len(self._audience) <= _CROWD and not self._chat.are_waiting
        self._chat.add(remark)
        if goes_at_once:
            self._chat.tell_waiting()
        else:
            self._schedule_pulse()

    def _racer_changed(self, player: str) -> None:
        race = self._room.running
        if race and player in race.racers:
            self._progress.changed([player])
            self._schedule_pulse()
        self.room_changed()  # the clock for offline players may have started

    def _schedule_pulse(self) -> None:
        if self._pulse.at is None:
            self._pulse.set(self._next_pulse_at)

    def _on_pulse(self) -> None:
        now = self._clock.now()
        gap = min(_FASTEST_PULSE_MS * (1 + len(self._audience) // _CROWD), _SLOWEST_PULSE_MS)
        self._next_pulse_at = now + gap
        if self._audience.send_queue.are_behind:  # More would only lengthen the queue.
            self._schedule_pulse()
            return
        if self._room_is_stale and now >= self._next_room_at:
            # The message grows with the field, and so does the wait between two of them.
            self._next_room_at = now + max(0, len(self._room.seats) - _CROWD) * _MS_A_SEAT
            self._tell_room(self._audience.everyone())
        elif self._room_is_stale:
            self._tell_statuses(self._audience.everyone())
        self._tell_moves()
        self._chat.tell_waiting()
        if self._room_is_stale or self._progress.are_behind or self._chat.are_waiting:
            self._schedule_pulse()

    def _tell_moves(self) -> None:
        self._progress.tell_changes()
        self._teams.tell_changes()
        self.live_boards.tell_changes()
