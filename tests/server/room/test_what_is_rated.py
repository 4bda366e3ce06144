"""Whose cards make a race count for the ratings."""

from solrace_protocol.messages import to_server as ask
from solrace_server.room import events
from solrace_server.room.seating import declare_bot
from tests.support.rooms import ANN, BOB, CAT, Driven
from tests.support.tournaments import Event

RATED = {"game": "bakers-dozen", "deal": "random", "rated": True, "boards": "nobody"}


def with_a_program(*people):
    """Cat is the program. The first move of their deal scores."""
    driven = Driven(*people, CAT, **RATED)
    driven.commit(declare_bot(driven.room, CAT.player, driven.now))
    driven.commit([events.DealFound(driven.now, "1", "")])
    driven.ask(ANN, ask.Start())
    return driven


def test_one_person_and_a_program_are_too_few():
    driven = with_a_program(ANN)
    driven.play(ANN, "1-f")
    assert driven.race.unrated == "too_few"


def test_a_programs_card_does_not_make_it_count():
    driven = with_a_program(ANN, BOB)
    driven.play(CAT, "1-f")
    assert driven.race.unrated == "nobody_scored"


def test_a_host_who_takes_back_a_disqualification_concedes_nothing():
    event = Event(ANN, BOB, settings=RATED, format="series", rounds=2)
    event.commit([events.DealFound(event.now, "1", "")])
    event.order(ask.Start()).play(ANN, "1-f")
    event.order(ask.Disqualify(BOB.player), ask.Disqualify(BOB.player, False))
    assert (event.race.unrated, event.race.concessions()) == (None, {})


def test_a_deal_that_is_tried_again_is_not_rated_against_someone_who_walks_in():
    driven = Driven(ANN, BOB, **RATED, countdown=3)
    driven.ask(ANN, ask.Start())
    driven.wait(3000)
    driven.ask(BOB, ask.Leave())
    driven.ask(ANN, ask.Done())
    driven.ask(ANN, ask.Retry())
    driven.join(CAT)
    driven.wait(3000)
    assert (driven.race.people, driven.race.unrated) == ({"ann", "cat"}, "too_few")
