"""Making a challenge."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.async_api import expect

from tests.browser.challenge.steps import open_form
from tests.support.browser import SMALL_PHONE
from tests.support.challenges import DAY

pytestmark = pytest.mark.usefixtures("fixed_sealed_deal")


async def made_by(site, tab):
    """The challenge whose link the tab shows."""
    link = await tab.page.get_by_role("textbox", name="The challenge's link").input_value()
    assert link == tab.page.url
    return await site.call(f"GET /api/challenges/{link.rpartition('/')[2]}")


async def test_a_name_and_a_press_make_it_for_a_day_by_the_servers_clock(timed_site, clock, visit):
    ann = await open_form(await visit(timed_site.url, **SMALL_PHONE))
    await ann.in_view(ann.page.get_by_role("button", name="Make the challenge"))
    await ann.click("Make the challenge")
    challenge = await made_by(timed_site, ann)
    assert (challenge["closes_at"] - clock.now()) // 60_000 == DAY // 60_000
    assert (challenge["maker"]["player"], challenge["invited"]) == (await ann.player(), None)
    await ann.shows("Play it yourself", "Nobody has finished yet")


async def test_it_has_the_chosen_name_game_rules_and_date(site, visit):
    ann = await open_form(await visit(site.url, timezone_id="Asia/Tokyo"))
    dialog = ann.page.locator("dialog")
    await dialog.get_by_label("Your name").fill("<b>Ann</b>")
    await dialog.get_by_role("combobox", name="Game").select_option(label="Klondike")
    await dialog.get_by_text("Change the rules").click()
    for name, label in [
        ("Draw", "Three cards"),
        ("Time limit", "3 min"),
        ("Undo", "Off"),
        ("Deal", "Random: it may not be winnable"),
        ("Open for", "Until a date and time…"),
    ]:
        await dialog.get_by_role("combobox", name=name).select_option(label=label)
    await dialog.locator("[type=datetime-local]").fill("2020-01-01T09:00")
    await ann.click("Make the challenge")
    await ann.shows("The deadline must be in the future, and within 31 days.")
    ann.was_refused(400)

    day = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=3)
    await dialog.locator("[type=datetime-local]").fill(f"{day:%Y-%m-%d}T09:00")
    await ann.click("Make the challenge")
    challenge = await made_by(site, ann)
    assert challenge["closes_at"] == day.timestamp() * 1000
    assert challenge["maker"]["name"] == "<b>Ann</b>"
    settings = challenge["settings"]
    chosen = [settings[name] for name in ("game", "time_limit", "undo", "deal")]
    assert (chosen, settings["rules"]["draw"]) == (["klondike", 180, "off", "random"], 3)


async def test_rivals_and_pasted_links_are_invited_to_a_rated_one(site, racing):
    ann, bob = await racing()
    await bob.send("end")
    await bob.expect("filed")
    cat, dan = await site.player("Cat"), await site.player("Dan")
    await ann.page.goto(site.url)
    await open_form(ann)
    await ann.page.get_by_role("combobox", name="Who can play").select_option(index=1)
    await ann.click("Make the challenge")
    await ann.shows("Invite at least one person")

    pasted = ann.page.get_by_label("Link to a player's page")
    for text, complaint in [
        ("Cat", "That is not a link to a player's page"),
        (f"{site.url}/player/me", "That link leads to your own page"),
        (f"{site.url}/player/nobody", "This server has no player with that link"),
    ]:
        await pasted.fill(text)
        await pasted.press("Enter")
        await ann.shows(complaint)
        await expect(pasted).to_have_value(text)
    ann.was_refused(404)

    await pasted.fill(f"{site.url}/player/{cat.player}")
    await ann.click("Add")
    await expect(ann.page.get_by_role("checkbox", name="Cat")).to_be_checked()
    await ann.page.get_by_role("checkbox", name="Bob").check()
    await ann.page.get_by_role("checkbox", name="Rated").check()
    await pasted.fill(f"{site.url}/player/{dan.player}")
    await ann.click("Make the challenge")
    assert (await made_by(site, ann))["settings"]["rated"]
    await ann.shows("Invited: Bob, Cat, Dan", "It is rated.")


async def test_a_server_with_a_password_asks_for_it(serve, visit):
    site = await serve(room_password="sesame")
    ann = await open_form(await visit(site.url))
    await ann.click("Make the challenge")
    await ann.page.locator("[type=password]").fill("sesame")
    await ann.page.keyboard.press("Enter")
    await ann.has(".invitation input")
    ann.was_refused(403)
