import pytest

from solrace_protocol.errors import Refusal
from solrace_protocol.messages import to_server as ask
from solrace_server.limits import Limits
from solrace_server.room import events, views
from tests.support.cards import WIN, moves_to
from tests.support.rooms import ANN, BOB, CAT, DAN, Driven, may_see, started_race

MINUTE = 60_000


def code_of(driven, person, command):
    length = len(driven.log)
    with pytest.raises(Refusal) as refused:
        driven.ask(person, command)
    assert len(driven.log) == length
    return refused.value.code


def test_undo_does_not_lower_the_best_score():
    driven = started_race(ANN)
    driven.play(ANN, "1-f", "u")
    [row] = views.progress_rows(driven.race, [ANN.player])
    assert (row.score, row.best) == (0, 1)


def test_rank_is_by_best_then_by_who_reached_it_first():
    driven = started_race(ANN, BOB, CAT, DAN)
    driven.wait(10)
    driven.play(BOB, *moves_to(3), "r")
    driven.wait(1)
    driven.play(ANN, *moves_to(3))
    driven.wait(1)
    driven.play(BOB, *moves_to(3))
    assert driven.ranks() == {"Bob": 1, "Ann": 2, "Cat": 3, "Dan": 3}


def test_equal_players_share_a_rank_and_both_win():
    driven = started_race(ANN, BOB, CAT)
    for person in (ANN, BOB):
        driven.play(person, "1-f")
    driven.ask(ANN, ask.End())
    assert driven.ranks() == {"Ann": 1, "Bob": 1, "Cat": 3}
    assert driven.room.wins == {"ann": 1, "bob": 1}


def test_nobody_wins_a_race_in_which_nobody_scored():
    driven = started_race(ANN, BOB)
    driven.ask(ANN, ask.End())
    assert not driven.room.wins


def test_a_resent_move_counts_once_even_after_the_race():
    driven = started_race(ANN)
    driven.play(ANN, *WIN)
    length = len(driven.log)
    driven.ask(ANN, ask.Play(1, len(WIN), WIN[-1] + "x1"))
    assert len(driven.log) == length


@pytest.mark.parametrize(("seq", "move"), [(0, "1-f"), (-1, "1-f"), (1, "u"), (3, "u")])
def test_any_other_number_is_out_of_order(seq, move):
    driven = started_race(ANN)
    driven.play(ANN, "1-f")
    assert code_of(driven, ANN, ask.Play(1, seq, move)) == "out_of_order"


def test_what_was_meant_for_the_last_race_does_not_touch_the_next():
    driven = started_race(ANN)
    driven.ask(ANN, ask.Done())
    driven.ask(ANN, ask.Start())
    assert code_of(driven, ANN, ask.Play(1, 1, "1-f")) == "not_racing"
    assert code_of(driven, ANN, ask.Done(1)) == "not_racing"


def test_a_race_allows_only_so_many_moves():
    driven = started_race(ANN)
    driven.room.limits = Limits(moves_a_race=2)
    driven.play(ANN, "1-f", "u")
    assert code_of(driven, ANN, ask.Play(1, 3, "1-f")) == "rate_limited"


def test_an_ack_reveals_nothing_for_an_undo():
    driven = started_race(ANN, game="sixty-thieves", deal="1")
    driven.play(ANN, "d", "d", "u", "r")
    revealed = [views.ack(driven.race, "ann", seq).revealed for seq in (1, 2, 3, 4)]
    assert revealed == [("4S",), ("KS",), (), ()]


def test_the_race_ends_when_everyone_has_won_said_done_or_left():
    driven = started_race(ANN, BOB, CAT)
    driven.play(ANN, *WIN)
    driven.ask(BOB, ask.Done())
    assert code_of(driven, BOB, ask.Play(1, 1, "1-f")) == "not_racing"
    assert driven.room.phase == "racing"
    driven.ask(CAT, ask.Leave())
    assert (driven.race.ending, len(driven.ranks())) == ("all_done", 3)


def test_with_finish_first_the_first_win_ends_it():
    driven = started_race(ANN, BOB, finish="first")
    driven.play(BOB, *WIN)
    assert driven.race.ending == "first_win"


def test_the_time_limit_ends_it():
    driven = started_race(ANN, time_limit=1.5)
    driven.wait(1499)
    assert driven.race.ending is None
    driven.wait(1)
    assert (driven.race.ending, views.results(driven.room, driven.race).duration_ms) == (
        "time",
        1500,
    )


def test_a_lost_connection_ends_nothing():
    driven = started_race(ANN, BOB)
    driven.connect(ANN, online=False)
    driven.connect(BOB, online=False)
    driven.wait(14 * MINUTE)
    assert (driven.room.phase, driven.room.closes_at) == ("racing", None)


def test_those_who_have_finished_wait_three_minutes_from_the_last_absence():
    driven = started_race(ANN, BOB)
    driven.connect(BOB, online=False)
    driven.ask(ANN, ask.Done())
    assert views.room_state(driven.room, []).closes_at == driven.now + 3 * MINUTE
    driven.wait(2 * MINUTE)
    driven.connect(BOB)
    assert driven.room.closes_at is None
    driven.connect(BOB, online=False)
    driven.wait(3 * MINUTE - 1)
    assert driven.race.ending is None
    driven.wait(1)
    assert driven.race.ending == "abandoned"


def test_the_three_minutes_start_afresh_after_the_server_was_down():
    driven = started_race(ANN, BOB)
    driven.connect(BOB, online=False)
    driven.ask(ANN, ask.Done())
    driven.now += 5 * MINUTE
    driven.commit([events.Resumed(driven.now)])
    assert driven.room.closes_at == driven.now + 3 * MINUTE


def test_a_latecomer_watches_and_plays_the_next_race():
    driven = started_race(ANN)
    driven.join(BOB)
    assert code_of(driven, BOB, ask.Play(1, 1, "1-f")) == "not_racing"
    assert may_see(driven.room, "bob", "ann")
    driven.ask(ANN, ask.Done())
    driven.ask(ANN, ask.Start())
    driven.play(BOB, "1-f")
    assert driven.ranks() == {"Bob": 1, "Ann": 2}


def test_leaving_and_coming_back_does_not_resume_the_race():
    driven = started_race(ANN, BOB)
    driven.ask(BOB, ask.Leave())
    driven.join(BOB)
    assert code_of(driven, BOB, ask.Play(1, 1, "1-f")) == "not_racing"


@pytest.mark.parametrize("countdown", [0, 5])
def test_a_cancelled_race_stays_cancelled_when_its_time_comes(countdown):
    driven = started_race(ANN, countdown=countdown)
    driven.ask(ANN, ask.Cancel())
    driven.wait(60 * MINUTE)
    assert (driven.room.phase, driven.race) == ("lobby", None)


def test_a_race_is_not_rated_if_the_only_rival_leaves_in_the_countdown():
    driven = started_race(ANN, BOB, deal="random", boards="nobody", rated=True, countdown=5)
    driven.ask(BOB, ask.Leave())
    driven.wait(5000)
    assert driven.race.unrated == "too_few"


def test_a_round_that_only_one_turned_up_for_is_not_rated():
    driven = Driven(ANN, BOB, rated=True, tournament={"format": "series"})
    driven.connect(BOB, online=False)
    driven.ask(ANN, ask.Start())
    race = driven.race
    driven.ask(ANN, ask.Done())
    driven.wait(2 * 60_000)
    assert (race.ending, race.unrated) == ("all_done", "too_few")
