"""The front page: its form, and the way back to a race."""

import pytest
from playwright.async_api import expect

from tests.support.browser import SMALL_PHONE


async def test_the_front_page_shows_its_buttons_and_they_cover_no_field(site, visit):
    ann = await visit(site.url, **SMALL_PHONE)
    await ann.in_view(ann.page.get_by_role("button", name="Race friends"))
    await ann.page.get_by_text("More options").click()
    launch = await ann.page.locator(".launch").bounding_box()
    fields = await ann.page.locator("form:has(.launch) :is(select, input):not(.launch *)").all()
    assert len(fields) > 15
    for box in [await field.bounding_box() for field in fields]:
        assert box["y"] + box["height"] <= launch["y"] or box["y"] >= launch["y"] + launch["height"]


@pytest.mark.parametrize("locale", ["en-GB", "ru-RU"])
async def test_a_small_phone_offers_the_first_deal_without_moving_the_buttons(site, visit, locale):
    ann = await visit(site.url, **SMALL_PHONE, locale=locale)
    offer, friends = ann.page.locator(".games-heading button"), ann.page.locator(".launch .primary")
    await ann.in_view(offer)
    await ann.in_view(friends)
    place = await friends.bounding_box()
    await offer.click()
    await ann.has(".lesson .card.held")
    await ann.page.goto(site.url)
    await ann.in_view(friends)
    await expect(offer).to_be_hidden()
    assert await friends.bounding_box() == place


async def test_what_is_not_the_default_stays_in_view_for_the_next_game(site, visit):
    ann = await visit(site.url, **SMALL_PHONE)
    await expect(ann.page.locator(".unusual")).to_be_empty()
    await ann.page.get_by_text("More options").click()
    await ann.page.get_by_role("textbox", name="Deal number").fill("7")
    await ann.page.get_by_role("combobox", name="Undo").select_option(label="Off")
    await ann.click("Play alone now")
    await ann.is_dealt()
    await ann.press("Menu", "Leave the room", "Give up")
    await ann.in_view(ann.page.get_by_text("Deal number: 7 · Undo: Off"))


async def test_the_front_page_leads_back_only_to_a_race_that_is_on(site, racing):
    ann, bob = await racing()
    room = await bob.expect("room", lambda room: len(room["players"]) == 2)
    await ann.page.goto(site.url)
    await ann.shows("is still on")
    await bob.send("remove", player=room["players"][1]["player"])
    await bob.drain()
    await ann.page.reload()
    await ann.page.wait_for_function(
        "(key) => !JSON.parse(localStorage[key]).racingUntil",
        arg=f"solrace.1.room.{room['room']}.{room['players'][1]['player']}",
    )
    await expect(ann.page.get_by_text("is still on")).to_have_count(0)


async def test_the_front_page_leads_back_to_a_race(site, racing):
    ann, _ = await racing()
    await ann.page.goto(site.url)
    await ann.page.get_by_role("link", name="Go back to it").click()
    await ann.is_dealt()
