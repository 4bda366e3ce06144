"""A room driven as the runner drives it, with no socket, store or real clock."""

from solrace_protocol.messages import to_server as ask
from solrace_protocol.settings import parse_settings
from solrace_server.room import events
from solrace_server.room.consequences import next_consequence, next_deadline
from solrace_server.room.decide import decide, presence
from solrace_server.room.state import Person, Room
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
        self.room = Room("CCCCCC", opened)
        for person in people:
            self.join(person)

    @property
    def race(self):
        return self.room.race

    def commit(self, decided):
        pending = list(decided)
        while event := (pending and pending.pop(0)) or self._consequence():
            self.room.apply(event)
            self.log.append(event)

    def _consequence(self):
        return next_consequence(self.room, self.now, lambda: SEED)

    def ask(self, person, command):
        self.commit(decide(self.room, person, command, self.now))

    def join(self, person):
        self.ask(person, ask.Join())
        self.connect(person)

    def connect(self, person, online=True):
        self.commit(presence(self.room, person.player, online, self.now))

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

    def ranks(self):
        return {racer.name: rank for rank, racer in self.race.standings()}


def started_race(*people, **settings):
    driven = Driven(*people, **{**WINNABLE, **settings})
    driven.ask(ANN, ask.Start())
    return driven
