"""The sections at the top of every page, and what leaving a room by them means."""

from playwright.async_api import expect

from tests.support.browser import SMALL_PHONE


async def go(tab, section):
    await tab.page.locator(".sections").get_by_role("link", name=section).click()


async def is_in(tab, section):
    await expect(tab.page.locator(".sections [aria-current]")).to_have_text(section)


async def test_every_section_is_one_press_away_on_a_phone_and_marked_when_open(site, visit):
    ann = await visit(site.url, **SMALL_PHONE, locale="ru-RU")
    await ann.in_view(ann.page.locator(".launch .primary"))
    for section in ("Задачи", "Клубы", "Рейтинги", "Вход", "Играть"):
        await go(ann, section)
        await is_in(ann, section)
    for control in await ann.page.locator(".masthead :is(a, button)").all():
        await ann.in_view(control)
        box = await control.bounding_box()
        assert min(box["width"], box["height"]) >= 44
    await ann.click("In English")
    await is_in(ann, "Play")

    code, _ = await site.room("Bob")
    await ann.page.goto(site.link(code))
    await ann.in_view(ann.page.get_by_role("button", name="Join"))
    await ann.enter_as("Ann")
    await ann.in_view(ann.page.get_by_role("button", name="I'm ready"))


async def test_a_seated_player_chooses_what_becomes_of_the_seat(site, visit):
    code, bob = await site.room("Bob")
    ann = await (await visit(site.link(code))).enter_as("Ann")
    await bob.expect("room", lambda room: len(room["players"]) == 2)
    await go(ann, "Ratings")
    async with ann.context.expect_page() as opening:
        await ann.click("Stay, and open it in a new tab")
    await expect((await opening.value).locator("h1")).to_have_text("Ratings")
    assert ann.page.url == site.link(code)
    await go(ann, "Profile")
    await ann.click("Leave the room")
    await is_in(ann, "Profile")
    await bob.expect("room", lambda room: len(room["players"]) == 1)

    code, _ = await site.room("Bob", tournament={"format": "swiss"})
    await ann.page.goto(site.link(code))
    await ann.has(".own p")
    await go(ann, "Play")
    await ann.click("Go, and keep my seat")
    await ann.page.get_by_role("link", name="Go back to your tournament").click()
    await ann.has(".players .me")

    code, _ = await site.room("Bob")
    await ann.page.goto(site.link(code) + "?watch")
    await ann.has(".players")
    await go(ann, "Clubs")
    await is_in(ann, "Clubs")
