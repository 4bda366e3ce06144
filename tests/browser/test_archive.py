"""What outlives a race: its replay, its ghosts, and the players' pages."""

from pathlib import Path

from playwright.async_api import expect

from solrace_protocol.audit import verify
from solrace_protocol.record import read_record
from tests.browser.screens import board_of
from tests.support.browser import PHONE
from tests.support.cards import WINNABLE, moves_to


async def test_a_replay_steps_scrubs_plays_downloads_and_is_raced_as_ghosts(site, visit):
    _, bob, cat = await site.race("Bob", "Cat", **WINNABLE)
    dealt = bob.board
    await bob.play(*moves_to(1))
    after_one = await board_of(bob)
    await cat.play(*moves_to(4), "u")
    finals = {"Cat": await board_of(cat), "Bob": after_one}
    await bob.send("end")
    link = f"{site.url}/race/{(await bob.expect('filed'))['replay']}"

    ann = await visit(link)
    await ann.sees("Bob", dealt)
    await ann.click("One move on")
    await ann.sees("Bob", after_one)
    await ann.page.keyboard.press("ArrowLeft")
    await ann.sees("Bob", dealt)
    await ann.page.get_by_label("Speed").select_option("64")
    await ann.click("Play")
    for name, board in finals.items():
        await ann.sees(name, board)
    await ann.watches("Cat", "Bob")
    await ann.shows("Cat takes the lead", "Last move: undo")

    slider = ann.page.get_by_role("slider")
    await ann.click("Solver")
    await slider.fill(await slider.get_attribute("max"))
    await expect(ann.board_of("Solver").locator(".card[data-place=f]")).to_have_count(52)
    await slider.fill("0")
    await ann.sees("Solver", dealt)

    await ann.click("Link")
    await expect(ann.page.get_by_label("The replay's link")).to_have_value(link)
    async with ann.page.expect_download() as download:
        await ann.page.get_by_role("link", name="Download").click()
    verify(read_record(Path(await (await download.value).path()).read_bytes()))  # noqa: ASYNC240
    await ann.click("Close")

    for name in ("Race this deal", "Now, on my own"):
        await ann.click(name)
    await expect(ann.page.locator(".hud .bar", has_text="Cat")).to_contain_text("ghost")
    await ann.is_dealt()
    assert await ann.pile(1) == dealt["columns"][0]
    await expect(ann.page.get_by_role("button", name="Hint")).to_be_visible()
    for _ in range(2):
        await ann.click("I'm done")
    await ann.shows("Cat (ghost) wins")

    await ann.page.goto(link)
    for name in ("Race this deal", "With friends"):
        await ann.click(name)
    await ann.enter_as("Ann")
    await ann.shows("Waiting for friends to join", "ghost", "open deal 1")


async def test_a_rated_race_reaches_the_players_page_which_follows_its_player(site, racing, visit):
    ann, bob = await racing(game="bakers-dozen", rated=True, boards="nobody")
    await bob.send("done")
    for _ in range(2):
        await ann.click("I'm done")
    await ann.shows("Rating ", "Watch the replay")
    room = ann.page.url

    await ann.page.goto(site.url)
    await ann.page.get_by_role("link", name="Your page").click()
    await ann.shows("This is you · 1 race", "private")
    page = ann.page.url
    await ann.click("Change my name")
    await ann.page.get_by_role("textbox").fill("A\u202en")
    await ann.click("Continue")
    await ann.shows("invisible or control character")
    await ann.page.get_by_role("textbox").fill("Anna")
    await ann.click("Continue")
    await expect(ann.page.get_by_role("heading", level=1)).to_have_text("Anna")
    await ann.click("Use on another device")
    code = await ann.page.locator(".code").inner_text()

    phone = await visit(page, **PHONE)
    await phone.shows("No races to show yet")
    await phone.page.get_by_role("link", name="Baker's Dozen").click()
    await phone.shows("Ratings", "Anna", "Bob")
    await phone.page.goto(site.url)
    await phone.click("I have a code")
    for typed, outcome in [("CCCC", "That code is wrong"), (code.lower(), "This is you · 1 race")]:
        await phone.page.get_by_label("The code from your other device").fill(typed)
        await phone.click("Continue")
        await phone.shows(outcome)
    await phone.page.get_by_role("link", name="Baker's Dozen").last.click()
    await phone.watches("Bob", "Ann")

    await ann.page.goto(room)
    await expect(ann.page.locator(".players bdi")).to_have_text(["Bob", "Anna"])
