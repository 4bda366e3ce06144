"""A quick race: against a recording, setting the pace, and live."""

import asyncio

import pytest
from playwright.async_api import expect

from solrace_server.room.modes.duel import RIVAL_WAIT_MS
from tests.browser.challenge import steps
from tests.support.wire import PATIENCE

pytestmark = pytest.mark.usefixtures("fixed_sealed_deal")

COUNTDOWN_MS = 5000


@pytest.fixture
def search_lasts(monkeypatch):
    return lambda seconds: monkeypatch.setattr(
        "solrace_server.challenges.matchmaking.WAIT_SECONDS", seconds
    )


async def test_one_sets_the_pace_and_the_next_races_the_recording(
    timed_site, clock, visit, search_lasts
):
    search_lasts(0)
    ann, bob = await visit(timed_site.url), await visit(timed_site.url)
    await steps.ask_for_quick_race(ann)
    await ann.shows("You set the pace: the next comer will race your recording. It is rated.")
    clock.advance(COUNTDOWN_MS)
    await steps.score_an_ace(ann)
    await steps.finish(ann)
    await ann.shows("You have set the pace")

    name = (await ann.api("GET", "/api/me"))["name"]
    await steps.ask_for_quick_race(bob)
    await bob.shows(f"You race a recording of {name}. It is rated.")
    clock.advance(COUNTDOWN_MS)
    await bob.page.reload()
    await bob.shows("against a recording · rated")
    await steps.finish(bob)
    await bob.shows(f"{name} wins", "(−", "Another quick race")
    await ann.shows("You won the race!", "(+")


async def test_two_who_ask_together_race_live_with_no_host(site, visit, search_lasts):
    search_lasts(PATIENCE)
    ann, bob = await visit(site.url), await visit(site.url)
    await steps.ask_for_quick_race(ann)
    await ann.shows("Looking for a rival…")
    await steps.ask_for_quick_race(bob)
    for tab in (ann, bob):
        await tab.shows("live · rated")
    await steps.score_an_ace(ann)
    await bob.tool("menu")
    await expect(bob.page.locator(".choices")).not_to_contain_text("Invite")
    await expect(bob.page.locator(".choices")).not_to_contain_text("host")
    saved_tables = "Object.keys(localStorage).filter((key) => key.includes('.table.')).length"
    assert await bob.page.evaluate(saved_tables) == 1
    await bob.press("Leave the room", "Leave the room")
    await bob.shows("Race friends")
    assert await bob.page.evaluate(saved_tables) == 0
    await steps.stop(ann)
    await ann.shows("You won the race!", "(+", "Watch the replay")
    await expect(ann.page.locator(".launch button")).to_have_text(["Another quick race"])


async def test_a_missing_rival_leads_to_another_search(timed_site, clock, visit, search_lasts):
    search_lasts(PATIENCE)
    ann, bob = await visit(timed_site.url), await timed_site.player("Bob")
    await asyncio.gather(
        steps.ask_for_quick_race(ann),
        timed_site.call("POST /api/quick", bob.token, game="sixty-thieves"),
    )
    await ann.shows("Rival found")
    clock.advance(RIVAL_WAIT_MS)
    await ann.shows("Your rival did not come")
    search_lasts(0)
    await ann.click("Look again")
    await ann.shows("You set the pace")


async def test_a_search_that_is_closed_and_opened_again_goes_on(timed_site, visit, search_lasts):
    search_lasts(PATIENCE)
    ann, bob = await visit(timed_site.url), await timed_site.player("Bob")
    await steps.ask_for_quick_race(ann)
    await ann.click("Close")
    await steps.ask_for_quick_race(ann)
    await timed_site.call("POST /api/quick", bob.token, game="sixty-thieves")
    await ann.shows("Rival found")
