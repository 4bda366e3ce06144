"""A challenge's page, from its link to its final table."""

import json

import pytest
from playwright.async_api import expect

from solrace_protocol import limits
from tests.browser.challenge import steps
from tests.browser.challenge.steps import begin, end, make, play
from tests.support.browser import SMALL_PHONE
from tests.support.challenges import DAY, HOUR
from tests.support.relay import Relay

pytestmark = pytest.mark.usefixtures("fixed_sealed_deal")


async def test_a_newcomer_plays_from_the_link_after_one_name_and_two_presses(site, visit):
    bob = await site.player("Bob")
    challenge = await make(site, bob)
    await play(site, bob, challenge, aces=2)
    ann = await visit(f"{site.url}/challenge/{challenge}", **SMALL_PHONE)
    await ann.shows("Bob challenges you", "You have one attempt", "Open until")
    await ann.in_view(ann.page.get_by_role("button", name="Play", exact=True))
    assert await ann.player() is None

    await ann.page.get_by_label("What should the others call you?").fill("Ann")
    await ann.press("Play", "Start my attempt")
    await steps.score_an_ace(ann)
    await steps.finish(ann)
    await ann.shows("You reached 1 of 104", "Place 2 of 2 so far", "The deal stays sealed")
    await expect(ann.page.locator("main").get_by_role("button")).to_have_text(["How to play"])
    await expect(ann.page.locator("tbody tr")).to_contain_text(["1Bob2/104", "2Ann1/104"])


async def test_the_maker_extends_it_and_closes_it_early_over_an_attempt(site, visit):
    ann = await steps.open_form(await visit(site.url))
    await ann.click("Make the challenge")
    await ann.has(".invitation input")
    challenge = ann.page.url.rpartition("/")[2]
    before = await site.call(f"GET /api/challenges/{challenge}")
    await ann.press("Extend the deadline", "Save")
    await expect(ann.page.locator("dialog")).to_have_count(0)
    after = await site.call(f"GET /api/challenges/{challenge}")
    assert after["closes_at"] == before["closes_at"] + DAY

    bob = await begin(site, await site.player("Bob"), challenge)
    await ann.press("Close early", "Close the challenge")
    await ann.shows("Closing: the last attempts", "Too late to start", "playing now: 1")
    await expect(ann.page.get_by_text("Send the link")).to_have_count(0)
    await end(bob)
    await ann.shows("Final table", "You did not play this deal", "Again, on a new deal")


async def test_only_the_extensions_that_fit_are_offered(site, visit):
    ann = await steps.open_form(await visit(site.url))
    await ann.click("Make the challenge")
    await ann.has(".invitation input")
    path = "/api/challenges/" + ann.page.url.rpartition("/")[2]
    latest = (await site.call(f"GET {path}"))["created_at"] + limits.CHALLENGE_DAYS * DAY
    await ann.page.evaluate(
        """([path, closes_at]) =>
            importOwn("client/api.js").then(({ api }) => api("PATCH", path, { closes_at }))""",
        [path, latest - 3 * HOUR],
    )
    await ann.page.reload()
    options = ann.page.locator("dialog option")

    await ann.click("Extend the deadline")
    await expect(options).to_have_text(["1 hour", "3 hours", "Until a date and time…"])
    await ann.click("Save")
    await expect(ann.page.locator("dialog")).to_have_count(0)
    assert (await site.call(f"GET {path}"))["closes_at"] == latest

    await ann.click("Extend the deadline")
    await expect(options).to_have_text(["Until a date and time…"])
    await expect(ann.page.locator("dialog [type=datetime-local]")).not_to_have_value("")


async def test_a_closed_one_has_its_rating_review_replay_file_practice_and_sequel(site, visit):
    ann = await steps.as_guest(await visit(site.url))
    bob = await site.player("Bob")
    challenge = await make(site, bob, invited=[await ann.player()], rated=True)
    link = f"{site.url}/challenge/{challenge}"
    await play(site, bob, challenge)
    await ann.page.goto(link)
    await steps.start(ann)
    await steps.score_an_ace(ann)
    async with ann.page.expect_response("**/seen"):
        await steps.finish(ann)  # as the last of the invited, she closes it
    await ann.shows("Place 1 of 2", "Your rating: ", "(+", "The deal is verified", "recovery key")
    assert (await ann.api("GET", "/api/home"))["results"] == []

    async with ann.page.expect_download() as download:
        await ann.page.get_by_role("link", name="Download the signed file").click()
    assert json.loads((await (await download.value).path()).read_text())["signature"]
    await ann.click("Where did I lose it?")
    await expect(ann.page.get_by_role("dialog", name="Where did I lose it?")).to_be_visible()
    await ann.click("Close")
    await ann.page.get_by_role("link", name="Watch the replay").click()
    await expect(ann.board_of("Bob")).to_be_visible()

    await ann.page.goto(link)
    await ann.click("Practise this deal")
    await steps.score_an_ace(ann)
    await ann.shows("open deal")

    await ann.page.goto(link)
    await ann.click("Again, on a new deal")
    await ann.shows("Send the link", "Invited: Bob")
    await ann.page.go_back()
    sequel = (await site.call(f"GET /api/challenges/{challenge}"))["again"]
    await expect(ann.page.get_by_role("link", name="Go to the next")).to_have_attribute(
        "href", f"/challenge/{sequel}"
    )


async def test_a_long_table_is_read_a_page_at_a_time(site, visit):
    bob = await site.player("Bob")
    challenge = await make(site, bob)
    for number in range(51):
        await play(site, await site.player(f"Player {number}"), challenge, aces=1)
    ann = await visit(f"{site.url}/challenge/{challenge}")
    await steps.start(ann)
    await steps.finish(ann)
    rows = ann.page.locator("tbody tr")
    await ann.shows("Place 52 of 52 so far")
    await expect(rows).to_have_count(50)
    await ann.click("My place")
    await expect(rows).to_have_count(2)
    await ann.in_view(ann.page.locator("tr.me"))
    await ann.click("Higher places")
    await expect(rows).to_have_count(50)
    await ann.click("Lower places")
    await expect(rows).to_have_count(2)


async def test_someone_who_is_not_invited_is_told_so(site, visit):
    bob, cat = await site.player("Bob"), await site.player("Cat")
    challenge = await make(site, bob, invited=[cat.player])
    ann = await visit(f"{site.url}/challenge/{challenge}")
    await ann.shows("only for those who were invited", "Sign in")
    await (await steps.as_guest(ann)).page.reload()
    await ann.shows("only for those who were invited")
    await expect(ann.page.locator(".own-part button")).to_have_count(0)


async def test_a_wrong_link_says_so(site, visit):
    ann = await visit(f"{site.url}/challenge/nothing")
    await ann.shows("There is no such challenge on this server.")
    ann.was_refused(404)


async def test_the_page_says_when_it_is_stale_and_catches_up(site, visit):
    bob = await site.player("Bob")
    challenge = await make(site, bob)
    async with Relay(site.url) as relay:
        ann = await visit(f"{relay.url}/challenge/{challenge}")
        await ann.shows("Nobody has finished yet")
        relay.cut()
        await ann.shows("This page may be out of date")
        await play(site, bob, challenge)
        relay.restore()
        await ann.shows("Finished: 1")
        await expect(ann.page.get_by_text("out of date")).to_have_count(0)
        await ann.close_after_outage()
