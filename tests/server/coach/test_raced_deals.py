"""The marks on open deals that are being raced."""

import pytest

from solrace_protocol.errors import Refusal


@pytest.fixture
def deals(timed_site):
    return timed_site.server.services.coach.raced_deals


async def test_an_answer_is_withheld_if_a_race_began_during_its_search(deals, clock):
    with pytest.raises(Refusal) as refused:
        async with deals.unraced("a-deal", "cat"):
            deals.mark("a-deal", "ONE", ["ann", "bob"], clock.now() + 60_000)
    assert refused.value.reason == "deal_is_raced"


async def test_a_deal_that_two_rooms_race_is_barred_until_both_have_finished(deals, clock):
    rooms = {"ONE": ["ann", "bob"], "OTHER": ["cat", "dan"]}
    for room, people in rooms.items():
        deals.mark("a-deal", room, people, clock.now() + 60_000)
    for room, people in rooms.items():
        assert (await deals.refusal_for("a-deal", "eve")).reason == "deal_is_raced"
        deals.mark("a-deal", room, people, None)
    assert await deals.refusal_for("a-deal", "eve") is None
