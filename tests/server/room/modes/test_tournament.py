"""A tournament as its room runs it. Pairing and scoring have tests of their own."""

import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solrace_protocol.errors import Refusal
from solrace_protocol.messages import to_server as ask
from solrace_protocol.plan import Format
from solrace_server.room import views
from solrace_server.room.consequences import next_deadline
from solrace_server.room.roles import Person
from tests.support.cards import WINNABLE, moves_to, random_move
from tests.support.rooms import ANN, BOB, CAT, DAN, may_see
from tests.support.tournaments import EVE, FAY, FIELD, GUS, Event, started


def test_being_ready_never_starts_a_tournament():
    event = Event(*FIELD)
    for person in FIELD:
        event.ask(person, ask.Ready())
    assert (event.room.phase, event.state.status) == ("lobby", "signup")


def test_nine_swiss_rounds_for_four_are_explained_before_the_start():
    event = Event(*FIELD, rounds=9)
    assert "4 players can't have 9 rounds" in event.state.problem.message
    assert event.refusal(ANN, ask.Start()) == "swiss_length"


def test_it_ends_no_later_than_it_said_with_each_rounds_own_game():
    games = ["klondike", {"game": "josephine", "time_limit": 100}]
    event = Event(*FIELD, rounds=3, games=games, starts_at=2000, settings={"countdown": 5})
    ends_by = event.state.ends_by
    assert ends_by == 1000 * (2000 + 3 * 5 + 600 + 100 + 600 + 2 * 60)
    while event.now < ends_by - 1000:
        event.wait(1000)
        assert event.state.ends_by == ends_by
    assert event.state.status == "running"
    event.wait(1000)
    played = [sheet.game for sheet in event.rounds]
    assert (event.state.status, played) == ("over", ["klondike", "josephine", "klondike"])


def test_a_start_time_that_finds_too_few_waits_for_the_organiser():
    event = Event(BOB, starts_at=2000)
    event.wait(2_000_000)
    assert (event.state.status, event.actions()) == ("signup", ["start_missed"])
    event.join(CAT)
    assert event.order(ask.Start()).room.phase == "racing"


def test_only_those_who_checked_in_are_entered_and_the_others_may_come_late():
    event = Event(*FIELD, check_in=True, format="series", rounds=4)
    for person in (BOB, CAT):
        event.ask(person, ask.Ready())
    event.order(
        ask.Configure(
            {
                **WINNABLE,
                "countdown": 0,
                "tournament": {"format": "series", "check_in": True, "rounds": 4},
            }
        )
    )
    assert list(event.order(ask.Start()).race.racers) == ["bob", "cat"]
    event.ask(DAN, ask.Ready())
    event.play_round()
    event.wait(60_000)
    assert list(event.race.racers) == ["bob", "cat", "dan"]


def test_a_timer_and_the_host_start_one_round():
    event = started(rounds=3)
    event.play_round()
    event.wait(60_000)
    assert event.refusal(ANN, ask.Start()) == "race_under_way"
    event.play_round()
    event.order(ask.Start()).wait(60_000)
    assert (event.room.races, event.state.round) == (3, 3)
    assert sorted(sum(event.tournament.pairing.pairs, ())) == ["bob", "cat", "dan", "eve"]


def test_rounds_may_wait_for_the_organiser():
    event = started(rounds=2, manual=True)
    event.play_round()
    event.wait(10**8)
    assert (event.room.phase, event.state.next_at, event.state.ends_by) == ("finished", None, None)
    assert event.order(ask.Start()).room.phase == "racing"


def test_a_move_from_the_last_round_leaves_the_new_board_untouched():
    event = started(rounds=2, **{"break": 0})
    event.play_round()
    assert event.refusal(BOB, ask.Play(1, 1, "1-f")) == "other_race"
    assert event.race.racers["bob"].moves.texts == []


def test_a_no_show_forfeits_after_two_minutes_and_is_withdrawn_until_back():
    event = Event(*FIELD, rounds=3)
    event.connect(BOB, online=False)
    event.order(ask.Start()).play_round()
    event.wait(119_999)
    assert event.room.phase == "racing"
    event.wait(1)
    assert (event.room.phase, event.rows()["Bob"]) == ("finished", "withdrawn")
    assert views.record(event.room, event.race).players[-1].state == "absent"
    event.wait(60_000)
    assert len(event.tournament.pairing.byes) == 1
    event.join(BOB)
    event.play_round()
    event.wait(60_000)
    assert "bob" in event.race.playing


def test_someone_who_has_connected_and_dropped_is_no_no_show():
    event = started()
    event.connect(BOB, online=False)
    event.wait(600_000)
    assert "bob" in event.race.playing


def test_one_who_withdraws_stays_out_until_they_say_so_but_one_who_left_need_only_join():
    event = started(format="series", rounds=3)
    event.ask(BOB, ask.Withdraw())
    event.ask(CAT, ask.Leave())
    for person in (BOB, CAT):
        event.join(person)
    event.play_round()
    assert (event.rows()["Bob"], event.rows()["Cat"]) == ("withdrawn", 0)
    event.ask(BOB, ask.Withdraw(False))
    assert "bob" in event.room.mode.next_racers()


@pytest.mark.parametrize(("format", "open_for"), [("swiss", 2), ("series", 2), ("knockout", 0)])
def test_late_entry_closes_when_half_the_rounds_are_played(format, open_for):
    event = started(format=format, rounds=3 if open_for else 2)
    for person in (FAY, GUS)[:open_for]:
        event.join(person)
        event.play_round()
        event.wait(60_000)
        assert person.name in event.rows()
    assert event.refusal(Person("late", "Late"), ask.Join()) == "entries_closed"


def test_with_nobody_to_play_it_waits_and_can_be_concluded():
    event = started(rounds=3)
    event.play_round()
    for person in FIELD[1:]:
        event.ask(person, ask.Withdraw())
    event.wait(10**7)
    assert (event.state.round, event.state.problem.reason) == (2, "nobody_to_race")
    assert event.order(ask.Conclude()).state.status == "over"


def test_the_role_stays_with_an_organiser_who_is_gone_and_rounds_go_on():
    event = started(ANN, BOB, CAT, format="series", rounds=2)
    event.ask(ANN, ask.Leave())
    event.connect(ANN, online=False)
    event.play_round()
    event.wait(200_000)
    assert (event.room.roles.host, event.room.races) == (ANN, 2)


def test_a_pause_stops_every_clock_and_covers_the_boards():
    event = started(rounds=2, settings={"boards": "everyone"})
    ends_at = event.race.ends_at
    event.wait(1000)
    event.order(ask.Pause()).wait(10**7)
    assert event.refusal(BOB, ask.Play(1, 1, "1-f")) == "paused"
    assert not may_see(event.room, "fan", "bob")
    event.order(ask.Pause(False)).play_round()
    assert (event.race.racers["bob"].best_ms, event.race.duration_ms) == (1000, 1000)
    assert event.race.zero_at + event.race.limit_ms == ends_at + 10**7

    event.wait(59_000)
    event.order(ask.Pause()).wait(10**7)
    event.order(ask.Pause(False)).wait(999)
    assert event.room.phase == "finished"
    event.wait(1)
    assert event.room.phase == "racing"


def test_time_is_added_to_the_round_or_to_the_break():
    event = started(rounds=2)
    ends_at = event.race.ends_at
    assert event.order(ask.AddTime(90)).race.ends_at == ends_at + 90_000
    assert event.order(ask.End(), ask.AddTime(30)).state.next_at == event.now + 90_000


@pytest.mark.parametrize("finished", [False, True])
def test_a_voided_round_counts_for_nothing_and_is_dealt_again(finished):
    event = started(rounds=1)
    pairing = event.tournament.pairing
    event.play_round() if finished else event.play(BOB, "1-f")
    event.order(ask.Void())
    assert (set(event.rows().values()), event.state.status) == ({0}, "running")
    event.wait(60_000)
    assert (event.race.number, event.state.round, event.tournament.pairing) == (2, 1, pairing)


def test_the_disqualified_forfeit_and_come_last_until_reinstated():
    event = started(rounds=3)
    event.play_round()
    event.wait(60_000)
    event.play(BOB, *moves_to(20))
    event.order(ask.Disqualify("bob")).play_round()
    assert list(event.rows().items())[-1] == ("Bob", "disqualified")
    assert "bob" not in event.room.mode.next_racers()
    assert event.order(ask.Disqualify("bob", False)).rows()["Bob"] == 1


def test_a_closed_roster_seats_only_by_link_and_each_link_works_once():
    event = Event(BOB).order(ask.SetRoster(["Анна", "Bob", "Lee, Min"]))
    assert event.refusal(BOB, ask.Join()) == "roster_closed"
    ticket = event.ticket_of("Анна")
    event.claim(CAT, "Анна")
    event.ask(CAT, ask.Join(ticket))
    assert event.refusal(DAN, ask.Join(ticket)) == "bad_ticket"
    assert event.refusal(CAT, ask.Join(event.ticket_of("Bob"))) == "two_seats"
    event.ask(CAT, ask.Say("hi"))
    assert event.room.chat[-1].name == "Анна"

    kept, dropped = event.ticket_of("Bob"), event.ticket_of("Lee, Min")
    event.order(ask.SetRoster(["Zoe", "Bob", "Анна"]))
    assert (event.ticket_of("Bob"), list(event.room.seats)[2]) == (kept, "cat")
    assert event.refusal(DAN, ask.Join(dropped)) == "bad_ticket"
    assert event.refusal(ANN, ask.SetRoster(["Alice", "AIice"])) == "roster_twins"


def test_a_new_link_passes_the_seat_with_its_points_and_its_board():
    event = started(rounds=3)
    event.play_round()
    event.wait(60_000)
    event.play(BOB, *moves_to(2))
    event.order(ask.NewLink("bob")).claim(FAY, "Bob")
    assert (event.rows()["Bob"], event.race.racers["fay"].best) == (1, 2)
    assert event.refusal(BOB, ask.Done()) == "not_in_race"
    assert "bob" not in str(event.table)
    event.play(FAY, "u")


def test_a_racing_host_gives_out_nothing_and_sees_no_more_than_any_player():
    event = Event(ANN, BOB, CAT, format="series", rounds=2).order(ask.Approve("ann"), ask.Start())
    event.spectators = [FAY]
    for _ in ("racing", "done"):
        gifts = [ask.NewLink("bob"), ask.Approve("fay"), ask.Appoint("fay"), ask.HandOver("bob")]
        for command in (*gifts, ask.SetRoster(["Fay"])):
            assert event.refusal(ANN, command) == "host_is_racing"
        with pytest.raises(Refusal, match="race that you are in"):
            views.tickets(event.room, "ann")
        assert not may_see(event.room, "ann", "bob")
        event.ask(ANN, ask.Done())
    assert event.order(ask.End(), ask.Approve("fay")).room.roles.casters["fay"] == "Fay"


def test_a_cohost_has_the_tools_but_the_host_keeps_the_appointing_and_all_is_logged():
    event = started(rounds=2)
    event.spectators = [FAY]
    assert event.refusal(FAY, ask.Pause()) == "not_host"
    event.order(ask.Appoint("fay"))
    for command in (
        ask.Mute("bob"),
        ask.Announce("Tea!"),
        ask.Remove("eve"),
        ask.Pause(),
        ask.End(),
    ):
        event.ask(FAY, command)
    assert event.refusal(FAY, ask.Appoint("bob")) == "not_host"
    assert event.refusal(FAY, ask.Remove("ann")) == "remove_self"
    assert event.refusal(BOB, ask.Say("hi")) == "muted"
    assert (event.rows()["Eve"], event.refusal(EVE, ask.Join())) == ("disqualified", "removed")
    assert event.actions()[1:] == [
        "appoint",
        "mute",
        "announce",
        "remove",
        "pause",
        "resume",
        "end_round",
    ]
    assert (event.room.actions[2].by, event.room.actions[2].whom) == ("Fay", "Bob")


def an_event(rng):
    """Seven people and an organiser doing anything at all, in any order."""
    people = [ANN, *FIELD, FAY, GUS]
    plan = {"format": rng.choice(list(Format)).value, "break": rng.choice([0, 5])}
    plan["check_in"] = rng.random() < 0.2
    event = Event(*FIELD, settings={"countdown": rng.choice([0, 2]), "time_limit": 150}, **plan)
    event.spectators = people
    for _ in range(250):
        person, other, yes = rng.choice(people), rng.choice(people).player, rng.random() < 0.5
        ticket = rng.choice([None, *event.room.roster.tickets.values()])
        own = [ask.Join(ticket), ask.Join(), ask.Ready(), ask.Done(), ask.Done(), ask.Withdraw(yes)]
        orders = [ask.Start(), ask.End(), ask.Pause(False), ask.NewLink(other)] * 4
        orders += [
            ask.Pause(),
            ask.Void(),
            ask.Cancel(),
            ask.AddTime(5),
            ask.Disqualify(other, yes),
        ]
        orders += [ask.SetRoster(rng.sample("UVWXYZ", rng.randint(0, 5))), ask.Mute(other, yes)]
        orders += [ask.Configure({"tournament": plan, "deal": "1"})]
        rare = [ask.Conclude(), ask.Remove(other), ask.Appoint(other)]
        with suppress(Refusal):
            if event.room.is_racing(person.player) and rng.random() < 0.4:
                event.play(person, str(random_move(event.line_of(person), rng)))
            elif rng.random() < 0.7:
                event.ask(person, rng.choice([*own, ask.Leave()]))
            else:
                event.order(rng.choice(orders * 2 + rare))
        event.file_all()
        event.connect(rng.choice(people), online=rng.random() < 0.8)
        event.wait(rng.choice([0, 1, 2000] * 5 + [130_000]))
        yield event


def everything_shown(room):
    final = room.mode.views.final_table(0)
    return views.room_state(room, []), final, room.roster.tickets, next_deadline(room)


@given(st.integers())
def test_whatever_people_do_the_room_holds_together_and_its_log_replays(seed):
    for event in an_event(random.Random(seed)):
        room, tournament = event.room, event.tournament
        assert set(tournament.history.seeds) <= room.seats.keys()
        assert (next_deadline(room) or event.now + 1) > event.now
        assert room.between_races or room.paused_at or next_deadline(room)
        if pairing := tournament.pairing:
            placed = [*sum(pairing.pairs, ()), *pairing.byes]
            assert len(placed) == len(set(placed) & set(tournament.history.seeds))
        shown = everything_shown(room)
    assert everything_shown(event.replayed()) == shown
