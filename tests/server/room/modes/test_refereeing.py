"""A tournament when people do not turn up, drop out or are put out, and when plans change."""

import pytest

from solrace_protocol.messages import to_server as ask
from solrace_server.room import views
from solrace_server.room.code_masking import without_code
from solrace_server.room.modes.tournament.mode import RETURN_MS
from solrace_server.room.modes.tournament.views import estimate
from solrace_server.room.roles import Person
from tests.support.cards import WINNABLE, moves_to
from tests.support.rooms import ANN, BOB, CAT, DAN, may_see
from tests.support.tournaments import EVE, FAY, FIELD, GUS, Event, started


def plan(**changes):
    return ask.Configure({**WINNABLE, "countdown": 0, "tournament": {"format": "swiss", **changes}})


def verdicts(matches):
    return [(match.winner, match.verdict) for match in matches]


@pytest.mark.parametrize("format", ["swiss", "series", "round-robin", "knockout"])
@pytest.mark.parametrize("put_out", [ask.Disqualify("bob"), ask.Remove("bob")])
def test_someone_reinstated_plays_on_from_where_they_were(format, put_out):
    event = started(format=format, settings={"boards": "everyone"})
    event.play(BOB, *moves_to(1))
    event.order(put_out)
    assert event.refusal(BOB, ask.Play(1, 2, "u")) == "you_are_out"
    assert not may_see(event.room, "bob", "cat")
    event.order(ask.Disqualify("bob", False)).play(BOB, *moves_to(3)[1:])
    event.order(ask.End())
    assert (event.ranks()["Bob"], event.table.rows[0].name) == (1, "Bob")


def test_someone_who_was_disqualified_at_the_deal_gets_their_board_when_reinstated():
    event = started(settings={"countdown": 5}).order(ask.Disqualify("bob"))
    event.wait(5000)
    assert "bob" not in event.race.racers
    event.order(ask.Disqualify("bob", False)).play(BOB, *moves_to(1))
    assert event.order(ask.End()).rows()["Bob"] == 1


def test_someone_who_was_done_stays_done_when_reinstated():
    event = started()
    event.ask(BOB, ask.Done())
    event.order(ask.Disqualify("bob"), ask.Disqualify("bob", False))
    assert event.situation(BOB) == ("done", "racing")


def test_someone_disqualified_is_last_in_the_round_that_they_led():
    event = started()
    event.play(BOB, *moves_to(9))
    event.order(ask.Disqualify("bob"), ask.End())
    last = views.results(event.room, event.race).standings[-1]
    assert (last.name, last.rank, last.state, event.room.wins) == ("Bob", 4, "disqualified", {})
    assert event.rounds[0].scores["bob"].state == "disqualified"


def test_two_no_shows_both_go_out_and_stand_below_a_loser_who_came():
    event = Event(*FIELD, format="knockout")
    for person in (BOB, EVE):
        event.connect(person, online=False)
    event.order(ask.Start(), ask.End())
    assert verdicts(event.table.matches[0]) == [(None, "nobody"), ("cat", "seed")]
    assert [(row.name, row.rank) for row in event.table.rows] == [
        ("Cat", 1),
        ("Dan", 2),
        ("Bob", 3),
        ("Eve", 3),
    ]
    assert event.situation(CAT) == "bye"
    event.wait(60_000)
    assert (event.state.winners, event.room.races) == (["cat"], 1)


def test_a_knockout_that_nobody_turns_up_for_has_no_winner():
    event = Event(*FIELD, format="knockout")
    for person in FIELD:
        event.connect(person, online=False)
    event.order(ask.Start(), ask.End())
    assert (event.state.status, event.state.winners) == ("over", [])


@pytest.mark.parametrize("when", ["in the break", "in the countdown"])
@pytest.mark.parametrize("how", ["withdraws", "is disqualified"])
def test_a_finalist_who_is_out_gives_a_walkover(how, when):
    event = started(format="knockout", settings={"countdown": 5})
    event.wait(5000)
    event.play_round()
    event.wait(60_000 * (when == "in the countdown"))
    event.ask(BOB, ask.Withdraw()) if how == "withdraws" else event.order(ask.Disqualify("bob"))
    assert event.situation(CAT) == "walkover"
    event.wait(60_000)
    assert (event.room.races, event.state.winners) == (1, ["cat"])
    assert verdicts(event.file_all().matches[-1]) == [("cat", "walkover")]


def test_one_table_may_be_a_walkover_while_the_others_play():
    event = started(format="knockout", settings={"countdown": 5})
    event.ask(EVE, ask.Withdraw())
    event.wait(5000)
    event.ask(EVE, ask.Withdraw(False))
    assert set(event.race.racers) == {"cat", "dan"}
    assert (event.situation(BOB), event.situation(EVE)) == ("walkover", "eliminated")


def test_a_knockout_that_is_ended_early_names_no_winner():
    event = started(format="knockout")
    event.play_round()
    final = event.order(ask.Conclude()).file_all()
    assert (final.winners, [row.rank for row in final.rows]) == ([], [1, 1, 3, 4])


def test_a_late_void_strikes_out_no_other_round():
    event = started(rounds=3, **{"break": 0})
    event.play_round()
    assert event.refusal(ANN, ask.Void(1)) == "other_race"
    event = started(rounds=3)
    event.play_round()
    event.wait(60_000)
    event.play_round()
    void = ask.Void(event.state.void_race)
    assert event.order(void).refusal(ANN, void) == "other_race"
    assert (event.state.round, event.state.void_race) == (2, 1)


def test_a_final_table_never_changes_and_a_correction_gets_a_link_of_its_own():
    event = started(rounds=1)
    event.play_round()
    first = event.file_all()
    event.order(ask.Announce("Thanks!"), ask.Remove("eve"), ask.NewLink("cat")).claim(FAY, "Cat")
    assert (event.file_all(), event.state.link) == (None, first.id)
    assert event.refusal(ANN, ask.CorrectName("dan", "Daniel")) == "table_is_final"
    corrected = event.order(ask.Disqualify("bob")).file_all()
    assert event.state.link == corrected.id != first.id
    assert (first.winners, corrected.winners) == (["bob"], ["fay"])


def test_the_final_table_does_not_give_away_the_rooms_code():
    event = started(rounds=1, title="Join at ccc-ccc").order(ask.Announce("Late? CCCCCC"))
    event.play_round()
    final = event.file_all()
    assert (final.settings.tournament.title, final.log[1].text) == (
        "Join at ••••••",
        "Late? ••••••",
    )
    shown = without_code("CCCCCC", views.room_state(event.room, []))
    assert shown.settings.tournament.title == "Join at ••••••"


def test_editing_the_plan_keeps_the_start_as_players_were_shown_it():
    event = Event(*FIELD, starts_at=2000).order(ask.AddTime(300))
    assert event.order(plan(starts_at=2000, title="Cup")).state.next_at == 2_300_000
    assert event.order(plan(starts_at=5000)).state.next_at == 5_000_000


def test_a_corrected_name_keeps_its_seat_its_link_and_its_results():
    long = "Мария де лос Анхелес Гарсия-Фернандес де Кордова и Агилар"
    event = Event().order(ask.SetRoster(["Jhon", "Ana"]))
    ticket = event.ticket_of("Ana")
    event.claim(BOB, "Jhon")
    event.order(ask.CorrectName("bob", "John"), ask.CorrectName("seat.2", long))
    assert event.refusal(ANN, ask.CorrectName("seat.2", "JOHN")) == "roster_twins"
    assert event.refusal(ANN, ask.CorrectName("bob", "x" * 61)) == "name_too_long"
    event.order(ask.SetRoster([long, "John"]), ask.Start(), ask.CorrectName("bob", "Jon"))
    assert (event.ticket_of(long), event.race.racers["bob"].name) == (ticket, "Jon")


def test_another_tournament_keeps_a_closed_roster_and_its_unused_links():
    event = Event(rounds=1).order(ask.SetRoster(["Bob", "Cat", "Dan"]))
    event.claim(BOB, "Bob")
    event.claim(DAN, "Dan")
    ticket = event.ticket_of("Cat")
    event.order(ask.Start(), ask.Remove("dan"), ask.End()).file_all()
    event.order(plan())
    assert [seat.name for seat in event.room.seats.values()] == ["Bob", "Cat"]
    assert (event.refusal(GUS, ask.Join()), event.ticket_of("Cat")) == ("roster_closed", ticket)
    event.order(ask.SetRoster(["Bob", "Cat", "Eve", "Fay"]))
    assert len(event.room.seats) == 4


def test_the_old_holder_of_a_seat_is_told_that_its_link_was_replaced():
    event = started().order(ask.NewLink("bob"))
    event.claim(FAY, "Bob")
    assert event.refusal(BOB, ask.Join()) == "seat_passed"


@pytest.mark.parametrize("missed", ["a break", "the start"])
def test_what_came_due_while_the_server_was_down_leaves_time_to_return(missed):
    event = started(rounds=2) if missed == "a break" else Event(*FIELD, starts_at=2000)
    if missed == "a break":
        event.play_round()
    assert event.room.mode.after_downtime(event.now) == []
    event.now += 10**7
    event.commit(event.room.mode.after_downtime(event.now))
    event.wait(RETURN_MS - 1)
    assert event.room.between_races
    event.wait(1)
    assert event.room.phase == "racing"


def test_everyone_is_told_what_is_true_for_them_and_whom_the_round_waits_for():
    hal, ivy = Person("hal", "Hal"), Person("ivy", "Ivy")
    event = Event(*FIELD, FAY, GUS, hal, rounds=3, manual=True)
    assert (event.situation(BOB), event.state.waits_for) == ("signed_up", "organiser")
    event.connect(EVE, online=False)
    event.order(ask.Start(), ask.Disqualify("fay")).ask(DAN, ask.Done())
    event.join(ivy)
    assert [event.situation(person) for person in (ANN, BOB, CAT, DAN, FAY, hal, ivy)] == [
        "watching",
        ("racing", "absent"),
        ("racing", "disqualified"),
        ("done", "racing"),
        "disqualified",
        "bye",
        "left_out",
    ]
    event.wait(120_000)
    event.join(EVE)
    assert event.situation(EVE) == ("forfeited", "racing")
    assert (event.state.waits_for, event.state.waiting_for) == ("players", ["bob", "cat", "gus"])
    event.order(ask.End()).ask(CAT, ask.Withdraw())
    assert (event.situation(CAT), event.situation(ivy)) == ("withdrawn", ("paired", "paired"))
    assert event.order(ask.Pause()).state.waits_for == "pause"
    assert event.order(ask.Conclude()).situation(BOB) == "finished"


def test_a_missed_start_is_said_to_wait_for_the_organiser_and_breaks_are_not_play():
    event = Event(BOB, CAT, format="series", starts_at=2000, check_in=True, **{"break": 604_800})
    assert (event.situation(BOB), event.state.waits_for) == ("must_check_in", "start_time")
    event.wait(10**7)
    assert event.state.waits_for == "missed_start"
    ahead = estimate(event.room.settings, 2)
    assert (ahead.play_ms, ahead.longest_ms) == (3 * 900_000, 3 * 900_000 + 2 * 604_800_000)


@pytest.mark.parametrize("format", ["series", "round-robin"])
def test_someone_who_could_watch_the_boards_cannot_be_reinstated_into_the_race(format):
    event = started(ANN, *FIELD[:3], format=format, settings={"countdown": 5})
    event.ask(ANN, ask.Withdraw())
    event.wait(5000)
    assert may_see(event.order(ask.Approve("ann")).room, "ann", "bob")
    event.ask(ANN, ask.Withdraw(False))
    event.order(ask.Disqualify("ann"), ask.Disqualify("ann", False))
    assert "ann" not in event.race.racers


@pytest.mark.parametrize("stepping_out", [ask.Disqualify("ann"), ask.Withdraw()])
def test_an_organiser_who_can_still_come_back_into_a_race_gives_out_nothing(stepping_out):
    event = started(ANN, *FIELD, format="series", settings={"countdown": 5}).order(stepping_out)
    assert event.refusal(ANN, ask.NewLink("bob")) == "host_is_racing"
    event.order(ask.Disqualify("ann")).wait(5000)
    assert event.refusal(ANN, ask.NewLink("bob")) == "host_is_racing"


def test_a_bye_gains_no_place_for_someone_who_never_turns_up():
    event = Event(BOB, CAT, DAN, format="knockout")
    event.connect(BOB, online=False)
    event.order(ask.Start()).play_round()
    event.wait(60_000)
    assert [row.name for row in event.order(ask.End()).table.rows] == ["Cat", "Dan", "Bob"]


def test_walkovers_alone_make_no_champion_of_someone_who_is_not_there():
    event = Event(BOB, CAT, DAN, format="knockout")
    for person in (BOB, CAT, DAN):
        event.connect(person, online=False)
    event.order(ask.Start(), ask.End()).wait(10**7)
    assert (event.state.waits_for, event.state.winners) == ("returns", [])
    event.connect(BOB)
    event.join(BOB)
    assert event.state.winners == ["bob"]


def test_a_knockout_that_is_ended_with_its_finalists_disqualified_names_no_winner():
    event = started(format="knockout")
    event.play_round()
    event.order(ask.Disqualify("bob"), ask.Disqualify("cat"), ask.Conclude())
    assert event.state.winners == []


def test_voiding_after_an_early_end_brings_back_the_whole_plan_and_a_new_replay():
    event = started(rounds=3)
    event.play_round()
    voided = event.rounds[0].replay
    assert event.order(ask.Conclude()).state.rounds == 1
    assert event.order(ask.Void(), ask.Start()).state.rounds == 3
    event.play_round()
    assert event.rounds[0].replay != voided


def test_a_voided_walkover_waits_so_that_the_round_before_it_can_be_voided_too():
    event = Event(*FIELD, format="knockout", **{"break": 0})
    for person in (BOB, EVE):
        event.connect(person, online=False)
    assert event.order(ask.Start(), ask.End()).state.status == "over"
    assert event.order(ask.Void(), ask.Void()).state.round == 1


def test_a_pause_that_fills_the_log_can_be_ended(monkeypatch):
    monkeypatch.setattr("solrace_protocol.limits.LOG_ENTRIES", 2)
    event = started(rounds=1).order(ask.Pause())
    assert event.refusal(ANN, ask.Announce("Tea")) == "log_full"
    event.order(ask.Pause(False), ask.Void(), ask.Start()).play_round()
    assert event.state.status == "over"
