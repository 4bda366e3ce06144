"""Where a role or a penalty begins and ends."""

from solrace_protocol.messages import to_server as ask
from solrace_server.room import club, events
from tests.support.cards import WINNABLE
from tests.support.rooms import ANN, BOB, CAT, Driven
from tests.support.tournaments import EVE, FAY, Event

EVENING = events.ClubBooking("thieves", "Thieves", "tuesday", "Tuesday", 0, 3)


def test_someone_who_races_alone_may_pause_and_has_no_other_order():
    driven = Driven(BOB, **WINNABLE)
    driven.ask(ANN, ask.Start())
    driven.ask(BOB, ask.Pause(True))
    for order in (ask.Cancel(), ask.Lock(True), ask.HandOver(BOB.player)):
        assert driven.refusal(BOB, order) == "not_host"


def test_a_removed_cohost_gives_no_more_orders():
    event = Event(BOB, CAT).order(ask.Appoint(BOB.player), ask.Remove(BOB.player))
    assert event.refusal(BOB, ask.Announce("Still here")) == "not_host"


def test_a_new_link_is_no_way_out_of_a_mute():
    event = Event().order(ask.SetRoster(["Eve", "Gus"]))
    event.claim(EVE, "Eve")
    event.order(ask.Mute(EVE.player), ask.NewLink(EVE.player))
    event.claim(FAY, "Eve")
    assert event.refusal(FAY, ask.Say("Guess who")) == "muted"


def test_in_a_clubs_room_the_club_alone_says_who_plays_and_who_organises():
    event = Event(BOB, CAT)
    event.commit([events.Rebooked(event.now, EVENING)])
    orders = [ask.SetRoster(["Eve"]), ask.NewLink("cat"), ask.Appoint("cat"), ask.HandOver("cat")]
    assert {event.refusal(ANN, order) for order in orders} == {"set_by_the_club"}
    event.commit(club.enrol(event.room, BOB, None, True, event.now))
    event.ask(BOB, ask.Announce("Welcome"))
    event.commit(club.enrol(event.room, BOB, None, False, event.now))
    assert event.refusal(BOB, ask.Announce("Still here")) == "not_host"


def test_no_organiser_can_mute_another():
    event = Event(ANN, BOB, CAT).order(ask.Appoint(BOB.player), ask.Appoint(CAT.player))
    assert {event.refusal(BOB, ask.Mute(one.player)) for one in (ANN, CAT)} == {"mute_organiser"}
