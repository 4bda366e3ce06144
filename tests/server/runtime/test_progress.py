"""Progress in a field too large for everyone to hear of everyone at once."""

import pytest

from tests.support.cards import WINNABLE, moves_to

FIELD = 100


def rows_in(messages):
    pulses = [message["players"] for message in messages if message["type"] == "progress"]
    return {row["player"]: row["score"] for rows in pulses for row in rows}


@pytest.fixture
async def field(timed_site, clock):
    """Everyone has moved since the last pulse, and the last to move leads."""
    code, *racers = await timed_site.race(*(f"Player {n}" for n in range(FIELD)), **WINNABLE)
    fan = await timed_site.enter(code, "watch", name="Fan")
    clock.advance(10_000)
    await racers[0].play("1-f")  # which spends the pulse that was due
    for racer in racers[1:]:
        await racer.play(*moves_to(2 if racer is racers[-1] else 1))
    for peer in (fan, *racers):
        await peer.drain()
    return fan, racers


async def test_a_pulse_is_bounded_and_has_the_leader_and_nobody_is_left_out(field, clock):
    fan, racers = field
    pulses = []
    for _ in range(4):
        clock.advance(200)
        pulses.append(rows_in(await fan.drain()))
    assert [len(rows) for rows in pulses] == [40, 40, 19, 0]
    assert pulses[0][racers[-1].player] == 2
    assert {player for rows in pulses for player in rows} == {r.player for r in racers[1:]}


async def test_a_racer_hears_at_once_of_themselves_and_their_neighbours(field, clock):
    _, racers = field
    clock.advance(200)
    assert rows_in(await racers[80].drain()).keys() >= {racer.player for racer in racers[78:83]}


async def test_a_spectator_hears_at_once_of_those_whom_they_follow(field, clock):
    fan, racers = field
    await fan.send("follow", players=[racers[80].player])
    await fan.drain()
    clock.advance(200)
    rows = rows_in(await fan.drain())
    assert (racers[80].player in rows, racers[81].player in rows) == (True, False)


async def test_the_end_of_the_race_brings_every_row_up_to_date(field):
    fan, racers = field
    await racers[0].send("end")
    await fan.expect("results")
    assert len(rows_in(await fan.drain())) == FIELD


async def test_a_quiet_rooms_score_is_told_at_once_and_a_busy_ones_within_a_pulse(
    timed_site, clock
):
    _, ann, bob = await timed_site.race("Ann", "Bob", **WINNABLE)
    clock.advance(5000)
    await bob.drain()
    await ann.play(*moves_to(1))
    assert rows_in(await bob.drain()) == {ann.player: 1}

    clock.advance(500)
    await ann.play(*moves_to(2)[ann.seq :])
    clock.advance(90)
    await ann.play(*moves_to(3)[ann.seq :])
    assert rows_in(await bob.drain()) == {}
    clock.advance(10)
    assert rows_in(await bob.drain()) == {ann.player: 3}
