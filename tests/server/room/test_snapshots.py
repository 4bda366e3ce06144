"""When a room is due for a snapshot, and what one keeps of the rooms that no random evening has."""

import random

import pytest

from solrace_protocol.messages import to_server as ask
from solrace_protocol.record import Recording
from solrace_server.room import events
from solrace_server.room.jobs import Admission
from solrace_server.room.modes.duel import RIVAL_WAIT_MS
from solrace_server.room.playthrough import CARD_UP
from solrace_server.room.snapshots import is_due
from tests.support.cards import WIN, WINNABLE
from tests.support.rooms import ANN, BOB, CAT, Driven, assert_any_snapshot_will_do, started_race


def opened_for(**booking):
    driven = Driven(**WINNABLE)
    for name, value in booking.items():
        setattr(driven.log[0], name, value)
    driven.room = driven.replayed()
    driven.join(ANN)
    return driven


def an_attempt():
    driven = opened_for(booking=events.Booking([ANN.player], "a-challenge", "challenge"))
    driven.ask(ANN, ask.Start())
    pacer = Recording("bob", "Bob", 1, 1, 500, [(500, CARD_UP)])
    driven.commit(driven.room.mode.job().then(Admission("1", [pacer]), driven.now))
    driven.ask(ANN, ask.Done())
    driven.commit(driven.room.mode.job().then((2, 2), driven.now))
    return driven


def a_quick_race_whose_rival_never_came():
    driven = opened_for(booking=events.Booking([ANN.player, BOB.player]))
    driven.wait(RIVAL_WAIT_MS)
    return driven


def a_clubs_evening():
    driven = opened_for(club=events.ClubBooking("thieves", "Thieves", "tuesday", "Tuesday", 0, 3))
    driven.join(BOB)
    driven.commit([events.TeamSet(driven.now, BOB.player, "Red")])
    driven.commit([events.DeclaredBot(driven.now, BOB.player)])
    driven.commit([events.Announced(driven.now, None)])
    for order in (ask.Start(), ask.End(), ask.Start()):
        driven.ask(ANN, order)
    return driven


def a_paused_game_with_a_hint():
    driven = started_race(ANN)
    driven.commit([events.Hinted(driven.now, ANN.player)])
    driven.ask(ANN, ask.Pause(True))
    driven.commit([events.WakeUpSet(driven.now, driven.now + 3600_000)])
    return driven


def a_room_with_house_rules():
    driven = Driven(ANN, BOB, CAT)
    for order in (ask.Remove(CAT.player), ask.Lock(True), ask.SlowChat(30)):
        driven.ask(ANN, order)
    driven.ask(BOB, ask.Say("Slowly"))
    return driven


@pytest.mark.parametrize(
    "story",
    [
        an_attempt,
        a_quick_race_whose_rival_never_came,
        a_clubs_evening,
        a_paused_game_with_a_hint,
        a_room_with_house_rules,
    ],
)
def test_a_snapshot_keeps_all_of(story):
    assert_any_snapshot_will_do(story().log, random.Random(0))


def test_none_is_due_until_the_tail_has_outgrown_the_last_one():
    room = Driven(ANN).room
    sizes = [(0, 4000), (0, 5000), (50_000, 50_000), (50_000, 55_000)]
    assert [is_due(room, *size) for size in sizes] == [False, True, False, True]


def test_none_is_due_for_moves_that_it_would_have_to_keep():
    driven = started_race(ANN)
    driven.play(ANN, *WIN[:30])
    assert not is_due(driven.room, 0, 5000)
    for request in (ask.Done(), ask.Start()):
        driven.ask(ANN, request)
    assert not is_due(driven.room, 0, 5000), "the race is not filed yet"
    driven.file_all()
    assert is_due(driven.room, 0, 5000)
