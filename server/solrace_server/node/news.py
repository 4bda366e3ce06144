"""Tells a room's audience what its events mean.

What starts or ends a race goes out at once. Progress, followed boards and, in a crowd, the list of
players are only marked as stale, and go out with the next pulse.
"""

from collections.abc import Iterable

from solrace_protocol.locales import catalogue
from solrace_protocol.messages import to_client as tell
from solrace_server.node.audience import Audience, Visitor
from solrace_server.node.clock import Alarm, Clock
from solrace_server.node.feeds import Feeds
from solrace_server.room import events, views
from solrace_server.room.events import Event
from solrace_server.room.state import Room

_CROWD = 64  # connections
_FASTEST_PULSE_MS = 100
_SLOWEST_PULSE_MS = 1000


class News:
    def __init__(self, room: Room, audience: Audience, clock: Clock) -> None:
        self._room = room
        self._audience = audience
        self._clock = clock
        self._room_is_stale = False
        self._moved: dict[str, None] = {}  # racers, since the last pulse
        self._rows_told: dict[str, tell.ProgressRow] = {}
        self._pulse = Alarm(clock, self._beat)
        self.feeds = Feeds(room, audience, clock, on_due=self._schedule_pulse)
        self._next_pulse_at = 0

    def report(self, event: Event) -> None:
        """Call this right after the room has applied `event`."""
        match event:
            case events.Moved(_, player) | events.Stopped(_, player):
                self._racer_changed(player)
            case events.GhostsMoved():
                assert self._room.race is not None
                self._moved |= dict.fromkeys(self._room.race.ghosts)
                self._schedule_pulse()
            case events.Filed(_, number):
                if (race := self._room.race) and race.number == number:
                    self._audience.tell(self._audience.everyone(), views.filed(self._room, race))
            case events.Said():
                self._tell_remark(self._room.chat[-1])
            case events.Dealt():
                self._tell_start()
            case events.Finished() | events.Cancelled():
                self._tell_end()
            case events.CountdownBegan():
                self.feeds.clear()
                self._tell_room(self._audience.everyone())
            case events.RandomOffered():
                self._tell_host("no_winnable_deal")
                self.room_changed()
            case events.DealFound() | events.Hinted():
                pass
            case events.Left(_, player) | events.Removed(_, player):
                self._racer_changed(player)
                self.room_changed()
            case _:
                self.room_changed()

    def room_changed(self) -> None:
        self._room_is_stale = True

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
        room, race = self._room, self._room.race
        if self._room_is_stale:
            self.flush(visitor)
        else:
            self.tell_room_to(visitor)
        if race:
            if race.ending:
                self._audience.tell([visitor], views.results(race))
            else:
                self._tell_board(visitor)
            rows = views.progress_rows(race, race.racers)
            self._audience.tell([visitor], tell.Progress(race.number, rows))
            if race.ratings is not None:
                self._audience.tell([visitor], views.filed(room, race))
            for player in self._moved:  # this visitor's rows differ from everyone else's
                self._rows_told.pop(player, None)
        if room.chat:
            self._audience.tell([visitor], views.chat_history(room, visitor.player))

    def tell_room_to(self, visitor: Visitor) -> None:
        self._audience.tell([visitor], views.room_state(self._room, self._audience.spectators))

    def stop(self) -> None:
        self._pulse.set(None)
        self.feeds.clear()

    def _tell_room(self, everyone: Iterable[Visitor]) -> None:
        self._room_is_stale = False
        self._audience.tell(everyone, views.room_state(self._room, self._audience.spectators))

    def _tell_board(self, visitor: Visitor) -> None:
        race, player = self._room.race, visitor.player
        if race and player in race.racers and self._audience.holds_seat(visitor):
            self._audience.tell(
                [visitor], views.board(self._room, player, player, self._clock.now())
            )

    def _tell_start(self) -> None:
        assert self._room.race is not None
        everyone = self._audience.everyone()
        self._tell_room(everyone)
        for visitor in everyone:
            self._tell_board(visitor)
        self._rows_told.clear()
        self._moved = dict.fromkeys(self._room.race.racers)
        self._tell_moves()

    def _tell_end(self) -> None:
        room, everyone = self._room, self._audience.everyone()
        if room.race:
            self._moved |= dict.fromkeys(room.race.ghosts)
        self._tell_moves()
        self._tell_room(everyone)
        if room.race:
            self._audience.tell(everyone, views.results(room.race))
        if any(remark.aside for remark in room.chat):
            for visitor in self._audience.seated.values():
                self._audience.tell([visitor], views.chat_history(room, visitor.player))

    def _tell_host(self, reason: str) -> None:
        hosts = (v for v in self._audience.everyone() if self._room.is_host(v.player))
        self._audience.tell(hosts, tell.Notice(reason, catalogue("en").say(f"notice.{reason}")))

    def _tell_remark(self, remark: tell.Remark) -> None:
        everyone = self._audience.everyone()
        listeners = (v for v in everyone if views.may_hear(self._room, v.player, remark))
        self._audience.tell(listeners, tell.Chat(remark))

    def _racer_changed(self, player: str) -> None:
        race = self._room.running
        if race and player in race.racers:
            self._moved[player] = None
            self._schedule_pulse()
            if player not in race.playing:
                self.room_changed()  # the clock for offline players may have started

    def _schedule_pulse(self) -> None:
        self._pulse.set(self._next_pulse_at)

    def _beat(self) -> None:
        gap = min(_FASTEST_PULSE_MS * (1 + len(self._audience) // _CROWD), _SLOWEST_PULSE_MS)
        self._next_pulse_at = self._clock.now() + gap
        if self._room_is_stale:
            self._tell_room(self._audience.everyone())
        self._tell_moves()

    def _tell_moves(self) -> None:
        race, moved, self._moved = self._room.race, self._moved, {}
        if race is None:
            return
        rows = [r for r in views.progress_rows(race, moved) if r != self._rows_told.get(r.player)]
        if rows:
            self._rows_told.update((row.player, row) for row in rows)
            self._audience.tell(self._audience.everyone(), tell.Progress(race.number, rows))
        self.feeds.tell_changes()
