"""A seat against a real room, with the test carrying the messages, or losing them."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from solrace_protocol.errors import Refusal
from solrace_protocol.messages import to_server as ask
from solrace_protocol.rules.games import GAMES
from solrace_protocol.rules.notation import Action, parse_move
from solrace_protocol.seat import Seat
from solrace_server.room import views
from tests.support.cards import random_move, seeds
from tests.support.rooms import ANN, started_race

THIEVES = {"game": "sixty-thieves", "deal": "1"}  # A♠ is exposed in column 12; 4♠ is drawn first


def history(driven):
    return views.board(driven.room, ANN.player, ANN.player, driven.now).history


def seat_in(driven):
    return Seat(driven.race.number, driven.race.game, driven.room.settings.undo, history(driven))


def deliver(seat, driven):
    """Carry the seat's requests to the room, and return the acks."""
    acks = []
    for request in seat.outgoing():
        driven.ask(ANN, request)
        if isinstance(request, ask.Play):
            acks.append(views.ack(driven.race, ANN.player, request.seq))
    return acks


def exchange(seat, driven):
    while acks := deliver(seat, driven):
        for ack in acks:
            seat.acknowledge(ack)


def assert_agrees(seat, driven):
    theirs, ours = (
        views.board(driven.room, ANN.player, ANN.player, driven.now).to_board(),
        seat.board,
    )
    assert (seat.pending, len(ours.stock)) == (0, len(theirs.stock))
    assert replace(ours, stock=theirs.stock) == theirs


def test_a_drawn_card_is_a_back_until_its_ack():
    driven = started_race(ANN, **THIEVES)
    seat = seat_in(driven)
    seat.play(Action.DRAW)
    seat.play(Action.DRAW)
    assert seat.board.waste == ("??", "??")
    with pytest.raises(Refusal, match="not turned over yet"):
        seat.play(parse_move("w-f"))
    first, _ = deliver(seat, driven)
    seat.acknowledge(first)
    seat.acknowledge(first)
    assert (seat.board.waste, seat.pending) == (("4S", "??"), 1)


def test_after_a_reconnect_only_what_the_server_lacks_is_sent():
    driven = started_race(ANN, **THIEVES)
    seat = seat_in(driven)
    seat.play(Action.DRAW)
    deliver(seat, driven)
    seat.play(Action.DRAW)
    seat.stop()
    seat.outgoing()
    seat.reconcile(history(driven))
    assert seat.outgoing() == [ask.Play(1, 2, "d"), ask.Done(1)]


def test_moves_that_the_store_lost_after_their_ack_are_sent_again():
    settings = {"game": "klondike", "deal": "3"}
    before, after = started_race(ANN, **settings), started_race(ANN, **settings)
    seat = seat_in(before)
    for move in ("d", "w-f"):
        seat.play(parse_move(move))
        exchange(seat, before)
    seat.reconcile(history(after))
    assert seat.board.score == 1
    exchange(seat, after)
    assert_agrees(seat, after)


def test_moves_from_another_device_replace_the_queue():
    driven = started_race(ANN, **THIEVES)
    seat = seat_in(driven)
    for _ in range(3):
        seat.play(Action.DRAW)
    driven.play(ANN, "12-f")
    seat.reconcile(history(driven))
    assert_agrees(seat, driven)


def test_a_new_process_can_undo_what_an_old_one_played():
    driven = started_race(ANN, **THIEVES)
    driven.play(ANN, "12-f", "d")
    seat = seat_in(driven)
    seat.undo()
    seat.undo()
    assert seat.board.columns[11][-1] == "AS"


def test_a_refused_move_takes_those_behind_it_along():
    seat = seat_in(started_race(ANN, **THIEVES))
    for move in ("12-f", "d", "d"):
        seat.play(parse_move(move))
    seat.outgoing()
    seat.reject(2)
    seat.play(Action.UNDO)
    assert (seat.board.waste, seat.outgoing()) == ((), [ask.Play(1, 2, "u")])


def test_one_undo_takes_back_a_move_and_the_cards_that_followed_it_up():
    driven = started_race(ANN, game="klondike", deal="3")  # the first draw is an ace
    seat = seat_in(driven)
    seat.send_safe_cards(True)
    exchange(seat, driven)
    before = seat.board
    seat.play(Action.DRAW)
    exchange(seat, driven)
    after = seat.board
    assert after.score > before.score
    seat.undo()
    exchange(seat, driven)
    assert seat.board == before
    seat.redo()
    exchange(seat, driven)
    assert seat.board == after


def test_cards_that_undo_brought_down_do_not_fly_up_again():
    driven = started_race(ANN, **THIEVES)
    seat = seat_in(driven)
    seat.send_safe_cards(True)
    seat.play(Action.DRAW)
    seat.undo()
    seat.undo()
    exchange(seat, driven)
    assert (seat.board.score, driven.race.racers[ANN.player].best) == (0, 1)


def test_a_card_that_goes_up_by_itself_forgets_what_could_be_redone():
    seat = seat_in(started_race(ANN))
    seat.play(parse_move("1-12"))
    seat.undo()
    seat.send_safe_cards(True)
    assert (seat.board.score > 0, seat.can_redo) == (True, False)


def test_a_new_move_forgets_what_could_be_redone():
    seat = seat_in(started_race(ANN, **THIEVES))
    seat.play(Action.DRAW)
    seat.undo()
    seat.play(parse_move("12-f"))
    with pytest.raises(Refusal, match="nothing to redo"):
        seat.redo()


@given(st.sampled_from(list(GAMES)), seeds, st.sampled_from(["unlimited", "no-peek"]))
def test_over_any_bad_link_the_seat_ends_with_the_servers_board(game, seed, undo):
    rng, driven = random.Random(seed), started_race(ANN, game=game, deal=seed, undo=undo)
    seat, in_flight = seat_in(driven), []
    seat.send_safe_cards(rng.random() < 0.5)
    for _ in range(200):
        luck = rng.random()
        if luck < 0.5 and seat.playing and (move := random_move(seat.line, rng)):
            seat.undo() if move is Action.UNDO else seat.play(move)
        elif luck < 0.55 and seat.can_redo and seat.playing and not seat.pending:
            seat.redo()
        elif luck < 0.7:
            in_flight += deliver(seat, driven)
        elif luck < 0.95 and in_flight:
            seat.acknowledge(in_flight.pop(0))
        elif luck > 0.97:
            in_flight.clear()
            seat.reconcile(history(driven))
    for ack in in_flight:
        seat.acknowledge(ack)
    exchange(seat, driven)
    assert_agrees(seat, driven)


def test_moves_are_dropped_when_a_failover_deals_the_same_race_again():
    seat = seat_in(started_race(ANN, **THIEVES))
    seat.play(parse_move("12-f"))
    dealt_again = started_race(ANN, **{**THIEVES, "deal": "2"})
    seat.reconcile(history(dealt_again))
    assert not list(seat.outgoing())
    assert_agrees(seat, dealt_again)
