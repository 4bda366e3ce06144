"""Alone or against bots: pausing, putting a game down, no time limit, and another try."""

import json

from playwright.async_api import expect

from tests.browser.account.steps import sign_in
from tests.support.browser import PHONE, SMALL_PHONE
from tests.support.cards import WINNABLE

MINUTE = 60_000
DAY = 24 * 60 * MINUTE


async def alone(site, visit, *, untimed=False, **device):
    """On a deal whose first column has an ace on top."""
    ann = await visit(site.url, **device)
    await ann.page.get_by_role("radio", name="Baker's Dozen").last.check()
    await ann.page.get_by_text("Rules and time").click()
    await ann.page.get_by_text("More options").click()
    await ann.page.get_by_label("Deal number").fill(WINNABLE["deal"])
    await ann.page.get_by_label("No time limit").set_checked(untimed)
    await ann.click("Play alone now")
    await ann.has(".race")
    return ann


async def send_up_the_ace(tab):
    await tab.is_dealt()
    await tab.tap(1)
    await expect(tab.page.locator(".score")).to_have_text("1/52")


async def finish(tab):
    await tab.press("I'm done", "I'm done")
    await tab.has(".results .standings")


async def test_a_pause_covers_the_cards_and_holds_the_clock(timed_site, clock, visit):
    ann = await alone(timed_site, visit, **PHONE)
    await send_up_the_ace(ann)
    await ann.tool("pause")
    await ann.shows("marked as practice")
    await expect(ann.page.locator(".table .card").first).to_be_hidden()
    shown = await ann.page.locator(".clock").inner_text()

    clock.advance(120 * MINUTE)
    await ann.page.reload()
    await expect(ann.page.locator(".clock")).to_have_text(shown)
    await ann.click("Resume")
    await expect(ann.page.locator(".table .card").first).to_be_visible()
    await finish(ann)
    await ann.shows("You reached 1 of 52", "Practice: paused")


async def test_one_key_pauses_and_resumes(site, visit):
    ann = await alone(site, visit)
    await ann.is_dealt()
    await ann.page.keyboard.press("z")
    await ann.has(".under-cover")
    await ann.page.keyboard.press("z")
    await expect(ann.page.locator(".under-cover")).to_have_count(0)
    await send_up_the_ace(ann)


async def test_a_game_is_put_down_and_resumed_days_later_on_another_device(
    timed_site, clock, visit
):
    ann = await alone(timed_site, visit)
    await send_up_the_ace(ann)
    await ann.press("Menu", "Put it down for later")
    await ann.shows("Your unfinished games", "Waiting for you: 1 game")
    await expect(ann.page.get_by_text("is still on")).to_have_count(0)

    clock.advance(3 * DAY)
    phone = await visit(f"{timed_site.url}/me", **SMALL_PHONE)
    await sign_in(phone, await ann.transfer_code())
    await phone.has("#recovery")
    await phone.page.goto(timed_site.url)
    await phone.page.get_by_role("link", name="Resume").click()
    await phone.has(".under-cover")
    await phone.click("Resume")
    await expect(phone.page.locator(".score")).to_have_text("1/52")
    await expect(phone.page.locator("[data-id=chat]")).to_have_count(0)
    await finish(phone)
    await phone.shows("Practice: paused")


async def test_leaving_offers_to_put_the_game_down_and_giving_up_forgets_it(site, visit):
    ann = await alone(site, visit)
    await ann.is_dealt()
    await ann.press("Menu", "Leave the room", "Put it down for later")
    await ann.page.get_by_role("link", name="Resume").click()
    await ann.has(".under-cover")
    await ann.press("Menu", "Leave the room", "Give up")
    await ann.has(".daily-deals li")
    await expect(ann.page.locator(".agenda")).to_be_hidden()


async def test_an_untimed_game_counts_up_and_outlasts_the_limit(timed_site, clock, visit):
    ann = await alone(timed_site, visit, untimed=True)
    await send_up_the_ace(ann)
    await expect(ann.page.locator(".clock")).to_contain_text("0:")
    await expect(ann.page.locator(".clock.urgent")).to_have_count(0)
    clock.advance(25 * MINUTE)
    await ann.page.reload()
    await expect(ann.page.locator(".clock")).to_contain_text("25:")

    clock.advance(DAY)
    await ann.has(".under-cover")
    await ann.click("Resume")
    await expect(ann.page.locator(".under-cover")).to_have_count(0)
    await finish(ann)
    await expect(ann.page.locator(".practice")).to_contain_text("no time limit")


async def test_a_race_with_friends_keeps_its_time_limit_and_has_no_pause(site, visit):
    ann = await visit(site.url)
    await ann.page.get_by_text("Rules and time").click()
    await ann.page.get_by_label("No time limit").check()
    await ann.click("Race friends")
    await ann.enter_as("Ann")
    bob = await site.enter(ann.page.url.rpartition("/")[2], name="Bob")
    assert not bob.room["settings"]["untimed"]
    await ann.click("Start now")
    await ann.is_dealt()
    await ann.tool("menu")
    await ann.shows("Leave the room")
    await expect(ann.page.get_by_role("button", name="Pause")).to_have_count(0)
    await expect(ann.page.get_by_role("button", name="Put it down")).to_have_count(0)


async def test_a_spectator_is_told_of_the_players_pause(site, visit):
    code, bob = await site.race("Bob")
    fan = await (await visit(site.link(code) + "?watch")).enter_as("Fan")
    await bob.send("pause", paused=True)
    await fan.shows("The game is paused")
    await expect(fan.page.get_by_role("button", name="Resume")).to_have_count(0)


async def test_a_deal_is_tried_again_and_the_result_is_marked_everywhere(site, visit, tmp_path):
    ann = await visit(site.url)
    await ann.page.get_by_role("radio", name="Klondike").check()
    await ann.click("Play alone now")
    await ann.is_dealt()
    dealt = [await ann.pile(column) for column in range(1, 8)]
    await finish(ann)
    await expect(ann.page.get_by_text("Practice")).to_have_count(0)

    await ann.click("Try this deal again")
    await ann.is_dealt()
    assert [await ann.pile(column) for column in range(1, 8)] == dealt
    await finish(ann)
    await ann.shows("Practice: a repeated deal")
    replay = await ann.page.get_by_role("link", name="Watch the replay").get_attribute("href")
    await ann.page.goto(f"{site.url}/player/me")
    await expect(ann.page.get_by_text("Practice: a repeated deal")).to_have_count(1)
    await ann.page.goto(site.url + replay)
    await ann.shows("Practice: a repeated deal")

    saved = tmp_path / "race.json"
    record = await site.document(f"{replay}.json")
    await ann.page.goto(f"{site.url}/race/file")
    for practice, shown in ((["other"], "practice"), (["paused"], "Practice: paused")):
        saved.write_text(json.dumps({**record, "practice": practice}))
        await ann.page.locator("[type=file]").set_input_files([])
        await ann.page.locator("[type=file]").set_input_files(saved)
        await ann.shows(shown)
