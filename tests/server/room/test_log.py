import random
from contextlib import suppress

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solrace_protocol.errors import Refusal
from solrace_protocol.messages import to_server as ask
from solrace_protocol.record import Recording
from solrace_protocol.rules.games import GAMES
from solrace_server.room import events, views
from solrace_server.room.consequences import next_deadline
from solrace_server.room.events import FORMAT, decode_entry
from tests.support.cards import WIN, WINNABLE, random_move
from tests.support.rooms import (
    ANN,
    BOB,
    CAT,
    SEED,
    Driven,
    assert_any_snapshot_will_do,
    started_race,
)


def an_evening(rng):
    """Three people doing anything at all, in any order."""
    driven = Driven(ANN, BOB)
    for _ in range(300):
        person, other = rng.choice([ANN, BOB, CAT]), rng.choice([ANN, BOB, CAT])
        settings = {"game": rng.choice(list(GAMES)), "countdown": rng.choice([0, 3])}
        settings["deal"] = rng.choice(["random", "winnable"])
        often = [ask.Join(), ask.Ready(), ask.Start(), ask.Say("hi"), ask.Configure(settings)]
        seldom = [ask.Leave(), ask.Done(), ask.End(), ask.Cancel(), ask.HandOver(other.player)]
        seldom += [ask.AddBot(), ask.DealRandom()]
        commands = often * 10 + seldom * 3 + [ask.Remove(other.player)]
        with suppress(Refusal):
            if driven.room.is_racing(person.player) and rng.random() < 0.8:
                line = driven.line_of(person)
                driven.play(person, str(random_move(line, rng)))
            else:
                driven.ask(person, rng.choice(commands))
        if driven.room.needs_deal and rng.random() < 0.1:
            driven.commit([events.DealFound(driven.now, "f" * 32, "d d")])
        if rng.random() < 0.1:
            driven.file_all()
        if rng.random() < 0.02:
            driven.now += (jump := rng.choice([-20_000, 3600_000]))
            driven.commit([events.ClockJumped(driven.now, jump)])
        driven.connect(other, online=rng.random() < 0.8)
        driven.wait(rng.choice([0, 1, 500, 2000] * 5 + [200_000]))
        yield driven


def everything_shown(room):
    race = room.race
    return (
        views.room_state(room, []),
        list(room.chat),
        room.roles.removed,
        next_deadline(room),
        race and [views.board(room, player, player, 0) for player in race.racers],
        race and views.progress_rows(race, race.racers),
        race and race.ending and views.results(room, race),
    )


@given(st.integers())
def test_a_replayed_log_equals_the_live_room(seed):
    for step, driven in enumerate(an_evening(random.Random(seed)), 1):
        if step % 100 == 0:
            replayed = driven.replayed()
            assert everything_shown(replayed) == everything_shown(driven.room)


@given(st.integers())
def test_a_room_with_seats_has_a_host_and_a_race_with_players_has_a_deadline(seed):
    for driven in an_evening(random.Random(seed)):
        room = driven.room
        assert room.roles.host or not room.people
        assert room.between_races or room.looking or next_deadline(room) > driven.now
        assert not room.running or room.running.playing <= room.seats.keys()


@given(st.integers())
def test_a_snapshot_and_the_tail_equal_the_whole_log(seed):
    *_, driven = an_evening(rng := random.Random(seed))
    assert_any_snapshot_will_do(driven.log, rng)


def test_a_snapshot_keeps_ghosts_and_bots_where_they_were():
    ghost = Recording(
        "old", "Old", 1, 3, 3000, [(1000 * n, move) for n, move in enumerate(WIN[:9])]
    )
    driven = Driven(**WINNABLE)
    driven.log[0].ghosts = [ghost]
    driven.room = driven.replayed()
    driven.join(ANN)
    driven.ask(ANN, ask.AddBot())
    driven.ask(ANN, ask.Start())
    driven.commit([events.BotPlanned(driven.now, "bot.1", ghost.moves[:6], False)])
    for wait in (2500, 2000, 60_000):
        driven.wait(wait)
        assert_any_snapshot_will_do(driven.log, random.Random(wait))
    assert [len(racer.moves) for racer in driven.race.racers.values()] == [9, 0, 6]


def test_a_room_remembers_only_so_many_of_those_it_has_removed(monkeypatch):
    monkeypatch.setattr("solrace_server.room.roles._MOST_REMOVED", 2)
    driven = Driven(ANN)
    for player in "xyz":
        driven.ask(ANN, ask.Remove(player))
    assert list(driven.room.roles.removed) == ["y", "z"]


def test_a_newer_log_is_refused_in_words():
    with pytest.raises(Refusal, match="newer solrace"):
        decode_entry(msgpack.packb([FORMAT + 1, [["unheard of"]]]))


def test_no_repr_holds_the_seed():
    driven = started_race(ANN, deal="random")
    assert driven.race.seed == SEED
    assert SEED not in repr([driven.log, driven.room, driven.race, driven.race.racers])
