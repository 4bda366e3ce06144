"""The front page: its form, and the way back to a race."""

from playwright.async_api import expect

from tests.support.browser import SMALL_PHONE

WAYS = {
    "Race friends": "A room: send the link, start together",
    "Challenge friends": "One deal, each plays when they like",
    "Quick race": "Now, against a stranger or their recording",
}


async def test_each_button_says_what_it_leads_to_and_stands_under_its_settings(site, visit):
    ann = await visit(site.url, **SMALL_PHONE)
    for name, line in WAYS.items():
        way = ann.page.get_by_role("button", name=name, exact=True)
        await expect(way).to_contain_text(line)
        await expect(way).to_have_accessible_description(line)

    scope = ann.page.get_by_text("A quick race is always standard")
    await expect(scope).to_be_hidden()
    await ann.page.get_by_text("Rules and time: 35 min").click()
    await expect(scope).to_be_visible()
    await ann.page.get_by_text("More options").click()
    launch = await ann.page.locator(".launch").bounding_box()
    fields = await ann.page.locator("form:has(.launch) :is(select, input)").all()
    assert len(fields) > 15
    for box in [await field.bounding_box() for field in fields]:
        assert box["y"] + box["height"] <= launch["y"]


async def test_a_small_phone_offers_the_lesson_once_and_the_first_button_with_it(site, visit):
    ann = await visit(site.url, **SMALL_PHONE, locale="ru-RU")
    lesson = ann.page.locator("a[href^='/learn/']")
    await ann.in_view(lesson)
    await ann.in_view(ann.page.locator(".launch .primary"))
    await ann.page.get_by_role("radio", name="Косынка").check()
    await expect(lesson).to_have_count(0)
    await ann.page.get_by_role("radio", name="Большая дюжина пекаря").check()
    await expect(lesson).to_have_attribute("href", "/learn/big-bakers-dozen")


async def test_a_rooms_link_leads_to_the_first_move_after_one_name_and_two_presses(site, visit):
    code, bob = await site.room("Bob")
    await bob.send("ready")
    ann = await visit(site.link(code), **SMALL_PHONE)
    await ann.page.get_by_label("What should the others call you?").fill("Ann")
    await ann.page.locator(".message-page .primary").click()
    await ann.click("I'm ready")
    await ann.is_dealt()


async def test_what_is_not_the_default_stays_in_view_for_the_next_game(site, visit):
    ann = await visit(site.url, **SMALL_PHONE)
    await expect(ann.page.locator(".unusual")).to_be_empty()
    await ann.page.get_by_text("Rules and time").click()
    await ann.page.get_by_text("More options").click()
    await ann.page.get_by_role("textbox", name="Deal number").fill("7")
    await ann.page.get_by_role("combobox", name="Undo").select_option(label="Off")
    await ann.click("Play alone now")
    await ann.is_dealt()
    await ann.press("Menu", "Leave the room", "Give up")
    await ann.in_view(ann.page.get_by_text("Deal number: 7 · Undo: Off"))
    await ann.shows("A quick race is always standard")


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
