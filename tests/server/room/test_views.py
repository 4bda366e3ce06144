import pytest

from solrace_protocol.errors import Refusal
from solrace_protocol.messages import to_server as ask
from solrace_protocol.rules.deals import commitment
from solrace_protocol.rules.legality import legal_moves
from solrace_server.room import views
from tests.support.rooms import ANN, BOB, CAT, DAN, SEED, Driven, started_race


def who_sees_ann(driven):
    def sees(person):
        try:
            return views.board(driven.room, person.player, "ann", driven.now).player == "ann"
        except Refusal:
            return False

    return [person.name for person in (ANN, BOB, CAT, DAN) if sees(person)]


@pytest.mark.parametrize(
    ("boards", "viewers"), [("everyone", ["Ann", "Cat", "Dan"]), ("nobody", ["Ann"])]
)
def test_who_may_see_a_live_board(boards, viewers):
    driven = started_race(ANN, BOB, CAT, boards=boards)  # Dan only watches
    driven.ask(CAT, ask.Done())
    assert who_sees_ann(driven) == viewers
    driven.ask(ANN, ask.End())
    assert who_sees_ann(driven) == ["Ann", "Bob", "Cat", "Dan"]


def test_everyone_gets_the_commitment_though_they_see_no_board():
    driven = started_race(ANN, deal="random", boards="nobody")
    assert views.room_state(driven.room, []).commitment == commitment("bakers-dozen", SEED)


def test_only_ones_own_board_comes_with_its_history():
    driven = started_race(ANN)
    assert views.board(driven.room, "ann", "ann", driven.now).history is not None
    assert views.board(driven.room, "dan", "ann", driven.now).history is None


def test_racers_hear_each_other_but_hear_spectators_only_afterwards():
    driven = started_race(ANN, BOB)
    driven.ask(BOB, ask.Say("good luck"))
    driven.ask(CAT, ask.Say("move the seven"))

    def heard(person):
        return [remark.text for remark in views.chat_history(driven.room, person.player).remarks]

    assert (heard(ANN), heard(DAN)) == (["good luck"], ["good luck", "move the seven"])
    driven.ask(ANN, ask.End())
    assert heard(ANN) == heard(DAN)


def test_a_room_is_listed_only_if_asked_and_while_someone_is_in_it():
    assert views.listing(Driven(ANN).room, 0) is None
    driven = Driven(ANN, listed=True)
    assert views.listing(driven.room, 0).host_name == "Ann"
    driven.connect(ANN, online=False)
    assert views.listing(driven.room, 0) is None


def test_a_dead_end_shows_in_the_progress():
    driven = started_race(ANN, rules={"build": "suit"})
    racer = driven.race.racers["ann"]
    while not views.progress_rows(driven.race, ["ann"])[0].stuck:
        driven.play(ANN, str(next(legal_moves(racer.moves.game, racer.moves.board))))
    assert not list(legal_moves(racer.moves.game, racer.moves.board))


@pytest.mark.parametrize("solution", [None, ["1-f", "12-f"]])
def test_the_results_and_the_record_have_the_solution_if_there_is_one(solution):
    driven = started_race(ANN)
    driven.race.solution = solution or []
    driven.ask(ANN, ask.Done())
    assert views.results(driven.room, driven.race).solution == solution
    assert views.record(driven.room, driven.race).solution == solution


@pytest.mark.parametrize(("player", "reason"), [("dan", "not_in_race"), ("eve", "no_such_player")])
def test_a_board_that_is_not_there_is_refused_for_the_right_reason(player, reason):
    driven = started_race(ANN)
    with pytest.raises(Refusal) as refused:
        views.board(driven.room, "dan", player, driven.now)
    assert refused.value.reason == reason


def test_what_spectators_said_in_the_last_race_is_not_kept_from_those_in_the_next():
    driven = started_race(ANN)
    driven.ask(CAT, ask.Say("well played"))
    driven.ask(ANN, ask.Done())
    driven.wait(1)
    driven.ask(ANN, ask.Start())
    assert [remark.text for remark in views.chat_history(driven.room, "ann").remarks] == [
        "well played"
    ]
