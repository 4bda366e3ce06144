"""An attempt's room."""

import pytest
from playwright.async_api import expect

from tests.browser.challenge import steps
from tests.browser.challenge.steps import begin, end, make

pytestmark = pytest.mark.usefixtures("fixed_sealed_deal")


async def test_nothing_is_spent_before_the_start(site, visit):
    challenge = await make(site, await site.player("Bob"))
    ann = await visit(f"{site.url}/challenge/{challenge}")
    await steps.open_attempt(ann)
    await ann.shows("cannot be paused")
    await ann.page.reload()
    await ann.click("Play it later")
    await ann.shows("Bob challenges you")
    assert (await ann.api("GET", f"/api/challenges/{challenge}"))["own"]["stage"] == "unplayed"


async def test_earlier_bars_move_and_there_is_nothing_of_an_ordinary_room(timed_site, clock, visit):
    bob = await timed_site.player("Bob")
    challenge = await make(timed_site, bob, time_limit=300)
    attempt = await begin(timed_site, bob, challenge)
    clock.advance(60_000)
    await end(attempt, aces=1)

    ann = await visit(f"{timed_site.url}/challenge/{challenge}")
    await steps.start(ann)
    await ann.is_dealt()
    ghost = ann.page.locator(".bar", has_text="Bob")
    await expect(ghost.locator("strong")).to_have_text("0")
    clock.advance(61_000)
    await expect(ghost.locator("strong")).to_have_text("1")

    tools = ann.page.locator(".toolbar button")
    await expect(tools).to_have_text(["Undo", "Redo", "I'm done", "Waste", "Menu"])
    await ann.tool("menu")
    await expect(ann.page.locator(".choices button")).to_have_text(
        [
            "Auto-collect",
            "Restart the deal",
            "All players",
            "How to play",
            "Preferences",
            "Leave the room",
        ]
    )
    clock.advance(300_000)
    await ann.shows("Time is up.", "You reached 0 of 104", "Place 2 of 2 so far")
    await expect(ann.page.locator("main :is(button, a, summary):visible")).to_have_text(
        ["See the standings"]
    )


async def test_it_survives_a_reload_leaving_and_another_device(site, visit):
    challenge = await make(site, await site.player("Bob"))
    ann = await visit(f"{site.url}/challenge/{challenge}")
    await steps.start(ann)
    await steps.score_an_ace(ann)
    await ann.page.reload()
    await expect(ann.page.locator(".score")).to_have_text("1/104")
    await ann.press("Menu", "Leave the room", "Leave for now")
    await ann.shows("Your attempt is under way")

    phone = await visit(f"{site.url}/challenge/{challenge}")
    await phone.click("Sign in")
    await phone.page.locator("dialog input").fill(await ann.transfer_code())
    await phone.page.keyboard.press("Enter")
    await phone.shows("Your attempt is under way")
    await phone.click("Resume")
    await expect(phone.page.locator(".score")).to_have_text("1/104")
    await steps.stop(phone)
    await phone.shows("Place 1 of 1 so far")
    assert phone.page.url == ann.page.url
    await ann.shows("You reached 1 of 104")


async def test_a_start_after_the_close_is_too_late(site, visit):
    bob = await site.player("Bob")
    challenge = await make(site, bob)
    ann = await visit(f"{site.url}/challenge/{challenge}")
    await steps.open_attempt(ann)
    await ann.shows("Start my attempt")
    await site.call(f"POST /api/challenges/{challenge}/close", bob.token)
    await ann.click("Start my attempt")
    await ann.shows("Too late to start")
    await ann.click("See the standings")
    await ann.shows("Nobody played this deal")
