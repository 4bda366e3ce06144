"""A player's page, as they and others see it."""

import pytest
from playwright.async_api import expect

from tests.browser.screens import send_an_ace_up
from tests.support.browser import PHONE
from tests.support.wire import api


@pytest.mark.usefixtures("fixed_secret_deal")
async def test_a_rated_race_reaches_the_players_page_which_follows_its_player(site, racing, visit):
    ann, bob = await racing(rated=True, boards="nobody")
    await send_an_ace_up(bob)
    await bob.send("done")
    for _ in range(2):
        await ann.click("I'm done")
    await ann.shows("Rating ", "Watch the replay")
    room = ann.page.url

    await ann.page.goto(site.url)
    await ann.page.get_by_role("link", name="Profile").click()
    await ann.shows("This is you · 1 race")
    page = ann.page.url
    await ann.click("Change my name")
    await ann.page.get_by_role("textbox").fill("A\u202en")
    await ann.click("Continue")
    await ann.shows("invisible or control character")
    await ann.page.get_by_role("textbox").fill("Anna")
    await ann.click("Continue")
    await expect(ann.page.get_by_role("heading", level=1)).to_contain_text("Anna #")
    await ann.page.get_by_role("link", name="Your account").click()
    await ann.click("Use on another device")
    code = await ann.page.locator(".code").inner_text()

    phone = await visit(page, **PHONE)
    await phone.shows("2 of 2")  # a rated race is public
    await phone.page.get_by_role("link", name="Sixty Thieves").first.click()
    await phone.shows("Ratings", "Anna", "Bob")
    await phone.page.get_by_role("link", name="Sign in").click()
    for typed, outcome in [("CCCC", "That code is wrong"), (code.lower(), "Anna #")]:
        await phone.page.get_by_label("a code from your other device").fill(typed)
        await phone.click("Sign in")
        await phone.shows(outcome)
    await phone.page.goto(page)
    await phone.shows("This is you · 1 race")
    await phone.page.get_by_role("link", name="Sixty Thieves").last.click()
    await expect(phone.page.locator(".board")).to_have_count(2)

    await ann.page.goto(room)
    await expect(ann.page.locator(".players bdi")).to_have_text(["Bob", "Anna"])


async def test_someone_elses_page_says_that_their_races_are_private(site, visit):
    _, bob = await site.race("Bob")
    await bob.send("done")
    await bob.expect("filed")
    ann = await visit(f"{site.url}/player/{bob.player}")
    await ann.shows("1 race was in a private room")
    await expect(ann.page.get_by_text("No races to show yet")).to_have_count(0)


@pytest.mark.usefixtures("fixed_secret_deal")
async def test_a_page_has_the_ratings_chart_the_best_results_and_the_record_against_the_viewer(
    racing, site
):
    ann, bob = await racing(rated=True, boards="nobody")
    for race in (1, 2):
        await send_an_ace_up(bob)
        await bob.send("done")
        await ann.press("I'm done", "I'm done")
        filed = await bob.expect("filed")
        if race == 1:
            await bob.send("start")
            await bob.take_board()
            await ann.is_dealt()
    [rating] = (row["after"] for row in filed["ratings"] if row["player"] == bob.player)

    await ann.page.goto(f"{site.url}/player/{bob.player}")
    await ann.shows("Bob finished ahead of you in 2, behind you in 0", "Best results")
    chart = ann.page.get_by_role("img", name=f"Sixty Thieves: now {rating}")
    earlier, later = [
        await dot.bounding_box() for dot in (await chart.locator("circle").all())[-2:]
    ]
    assert (later["x"] > earlier["x"], later["y"] < earlier["y"]) == (True, True)


@pytest.mark.usefixtures("fixed_secret_deal")
async def test_two_players_of_one_name_are_told_apart_on_the_leaderboard(site, visit):
    _, ann, bob = await site.race("Ann", "Bob", rated=True, boards="nobody")
    await send_an_ace_up(bob)
    for peer in (ann, bob):
        await peer.send("done")
    await bob.expect("filed")
    await api(site.url, "PATCH", "/api/me", bob.token, {"name": "Ann"})
    tags = [(await api(site.url, "GET", "/api/me", peer.token))[1]["tag"] for peer in (bob, ann)]

    fan = await visit(f"{site.url}/ratings/sixty-thieves")
    await expect(fan.page.locator("tbody .name")).to_have_text([f"Ann #{tag}" for tag in tags])
    await fan.page.locator("tbody a").first.click()
    await expect(fan.page.get_by_role("heading", level=1)).to_have_text(f"Ann #{tags[0]}")


async def test_a_declared_bots_page_says_so(site, visit):
    robot = await (await site.connect()).hello(name="Robot", bot=True)
    fan = await visit(f"{site.url}/player/{robot.player}")
    await fan.shows("A bot, outside the ratings")
