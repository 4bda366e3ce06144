"""A room driven as the runner drives it, with no socket, store or real clock."""

from collections import deque
from enum import Enum

import msgpack
import msgspec
import pytest

from solrace_protocol.errors import Refusal
from solrace_protocol.messages import to_server as ask
from solrace_protocol.rules.line import Line
from solrace_protocol.rules.notation import parse_move
from solrace_protocol.settings import parse_settings
from solrace_server.limits import Limits
from solrace_server.room import events, jobs, snapshots, views
from solrace_server.room.consequences import next_consequences, next_deadline
from solrace_server.room.decide import decide
from solrace_server.room.fold import apply, open_room
from solrace_server.room.recovery import rebuilt
from solrace_server.room.roles import Person
from solrace_server.room.seating import presence
from tests.support.cards import WINNABLE

ANN, BOB, CAT, DAN = (Person(name.lower(), name) for name in ("Ann", "Bob", "Cat", "Dan"))
SEED = "0123456789abcdef" * 2


class Driven:
    def __init__(self, *people, **settings):
        self.now = 1_000_000
        opened = events.Opened(
            self.now, *ANN, parse_settings({"countdown": 0, "deal": "random", **settings}), "secret"
        )
        self.log = [opened]
        self.spectators = []
        self.room = open_room("CCCCCC", opened, Limits())
        for person in people:
            self.join(person)

    @property
    def race(self):
        return self.room.race

    def commit(self, decided):
        pending = list(decided)
        while (
            pending := pending
            or next_consequences(self.room, self.now, lambda: SEED)
            or self._quick_job()
        ):
            self.log.append(pending.pop(0))
            apply(self.room, self.log[-1])

    def _quick_job(self):
        job = self.room.mode.job()
        if type(job) is jobs.Unrate:
            return job.then(None, self.now)
        return job.then(job.function(job.argument), self.now) if type(job) is jobs.Compute else []

    def ask(self, person, command):
        self.commit(decide(self.room, person, command, self.now, self.spectators))

    def refusal(self, person, command):
        with pytest.raises(Refusal) as refused:
            self.ask(person, command)
        return refused.value.reason

    def join(self, person):
        self.ask(person, ask.Join())
        self.connect(person)

    def connect(self, person, online=True):
        self.commit(presence(self.room, person.player, online, self.now))

    def line_of(self, person):
        return line_of(self.race, person.player)

    def play(self, person, *moves):
        for move in moves:
            seq = len(self.race.racers[person.player].moves) + 1
            self.ask(person, ask.Play(self.race.number, seq, move))

    def wait(self, milliseconds):
        until = self.now + milliseconds
        while (deadline := next_deadline(self.room)) is not None and deadline <= until:
            self.now = deadline
            self.commit([])
        self.now = until

    def file_all(self):
        while self.room.unfiled:
            race = self.room.unfiled[0]
            self.commit([events.Filed(self.now, race.number, [], race.best_scores())])

    def replayed(self):
        """As a log of format 1 would be, without the moves of its bygone races."""
        return rebuilt("CCCCCC", [msgpack.packb((1, msgspec.to_builtins(self.log)))], Limits())

    def ranks(self):
        return {racer.name: rank for rank, racer in self.race.standings()}


def started_race(*people, **settings):
    driven = Driven(*people, **{**WINNABLE, **settings})
    driven.ask(ANN, ask.Start())
    return driven


def line_of(race, player):
    line = Line(race.game, race.settings.undo, race.dealt)
    for text in race.racers[player].moves.texts:
        line = line.after(parse_move(text))
    return line


def plain(thing, within=()):
    """All that an object holds, as lists and maps that can be compared. Caches are left out."""
    if any(thing is outer for outer in within):
        return "a way back"
    within = (*within, thing)
    if isinstance(thing, set | frozenset):
        return type(thing), thing
    if isinstance(thing, dict):
        return type(thing), [(key, plain(value, within)) for key, value in thing.items()]
    if isinstance(thing, list | tuple | deque):
        return type(thing), [plain(item, within) for item in thing]
    if type(thing).__module__.startswith("solrace_server") and not isinstance(thing, Enum):
        names = getattr(thing, "__struct_fields__", None) or getattr(thing, "__slots__", None)
        kept = (name for name in names or vars(thing) if name not in ("views", "_standings"))
        return {name: plain(getattr(thing, name), within) for name in kept}
    return type(thing), thing


def assert_any_snapshot_will_do(log, rng):
    """A snapshot at any point, and the events after it, give the room that the whole log does."""
    whole = rebuilt("CCCCCC", [events.encode_entry(log)], Limits())
    first_format = [msgpack.packb((1, msgspec.to_builtins(log)))]
    assert plain(rebuilt("CCCCCC", first_format, Limits())) == plain(whole)
    for cut in (len(log), *rng.sample(range(1, len(log)), 2)):
        room = open_room("CCCCCC", log[0], Limits())
        for event in log[1:cut]:
            apply(room, event)
        entries = [events.encode_entry([snapshots.take(room)]), events.encode_entry(log[cut:])]
        assert plain(rebuilt("CCCCCC", entries[:1], Limits())) == plain(room)
        assert plain(rebuilt("CCCCCC", entries, Limits())) == plain(whole)


def may_see(room, viewer, player):
    try:
        views.board(room, viewer, player, room.last_event_at)
    except Refusal:
        return False
    return True
