"""An event's results come through the outbox: twice, out of order, or when the club is gone."""

import pytest

from solrace_server.store.stored_clubs import EventResult, Placing
from tests.support.club_life import Club

pytestmark = pytest.mark.usefixtures("sealed")


@pytest.fixture
async def club(timed_site):
    club = await Club.of(timed_site, "Ann", "Bob")
    club.evening = await club.event()
    return club


async def publish(club, revision, *order):
    placings = [Placing(one.player, rank, 0, 0) for rank, one in enumerate(order, 1)]
    result = EventResult(club.id, club.evening["event"], "/", placings, revision)
    assert await club.site.server.services.outbox.publish(result), "the consumer is done with it"


async def test_the_latest_revision_stands_whichever_comes_last(club):
    ann, bob = club.people
    await publish(club, 1, bob, ann)
    await publish(club, 0, ann, bob)
    assert await club.points() == {"Bob": 2, "Ann": 1}
    await publish(club, 2)  # everyone has been disqualified
    assert await club.points() == {}


async def test_a_new_revision_keeps_the_organisers_corrections(club):
    ann, bob = club.people
    await publish(club, 0, ann, bob)
    await club.call(f"PATCH /events/{club.evening['event']}", struck=[ann.player])
    await publish(club, 1, ann, bob)
    assert await club.points() == {"Bob": 1}


async def test_a_result_for_a_club_that_is_gone_is_not_tried_for_ever(club):
    await club.call("DELETE ")
    await publish(club, 0, *club.people)


async def test_a_friendly_race_afterwards_brings_the_club_no_result(club, monkeypatch):
    outbox, results = club.site.server.services.outbox, []
    publish_it = outbox.publish

    def noted(entry):
        results.extend([entry.path] if isinstance(entry, EventResult) else [])
        return publish_it(entry)

    monkeypatch.setattr(outbox, "publish", noted)
    seats = [await club.site.enter(club.evening["room"], token=one.token) for one in club.people]
    replays = []
    for _ in range(2):
        await seats[0].send("start")
        await club.play(seats, scorers=1)
        replays.append((await seats[0].expect("filed"))["replay"])
    assert results == [f"/race/{replays[0]}"]
