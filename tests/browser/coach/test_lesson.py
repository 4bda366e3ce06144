"""The first deal: on its own page, and over a lobby."""

from playwright.async_api import expect

from tests.browser.coach.steps import lesson_steps, words_of
from tests.browser.screens import send_an_ace_up
from tests.support.browser import SMALL_PHONE


async def test_a_newcomer_taps_through_the_first_deal_and_goes_on_to_a_race(site, visit):
    ann = await visit(site.url, **SMALL_PHONE)
    await ann.page.get_by_role("link", name="Learn to play").click()
    async for step in lesson_steps(ann, "sixty-thieves"):
        await ann.in_view(words_of(ann))
        if step.kind == "build_in_suit":
            await expect(words_of(ann)).to_contain_text("Put 5♥ on 6♥.")
            await ann.tap("stock")
            await ann.shows("make the marked move")
            assert await ann.pile("w") == []
    await ann.click("Auto-collect")
    await ann.shows("You solved it!", "You have won your first deal!", "104/104")
    assert await ann.player() is None
    await ann.click("Race bots now")
    await expect(ann.page.locator(".bar small", has_text="bot")).to_have_count(3)


async def test_in_a_lobby_it_takes_keys_and_gives_way_to_the_race(site, visit):
    code, bob = await site.room("Bob", game="big-bakers-dozen", deal="1")
    ann = await (await visit(site.link(code))).enter_as("Ann")
    await ann.click("Show me")
    await ann.shows("Begin with A♥.")
    for key in ("Shift+E", "a", "Escape", "a", "g"):
        await ann.page.keyboard.press(key)
    await ann.shows("Step 3 of 9")
    await bob.send("ready")
    await ann.click("I'm ready")
    await expect(ann.page.locator("dialog")).to_have_count(0)
    await ann.is_dealt()
    await ann.shows("0/104", "Bob")


async def test_it_is_not_offered_for_a_game_that_was_played_on_another_device(
    site, visit, fixed_secret_deal
):
    ann = await visit(site.url)
    _, elsewhere = await site.race("Ann", game="sixty-thieves", deal="random")
    await send_an_ace_up(elsewhere)
    await elsewhere.send("done")
    await elsewhere.expect("filed")
    await ann.page.evaluate(
        "(token) => importOwn('client/api.js').then((api) => api.offerTokens([token]))",
        elsewhere.token,
    )
    code, bob = await site.room("Bob", game="big-bakers-dozen")
    await ann.page.goto(site.link(code))
    await ann.shows("New to Big Baker's Dozen?")
    await bob.send("configure", settings={"game": "sixty-thieves"})
    await expect(ann.page.locator(".lesson-offer")).to_be_hidden()
    await bob.send("configure", settings={"game": "big-bakers-dozen"})
    await ann.click("No, thanks")
    await expect(ann.page.locator(".lesson-offer")).to_be_hidden()


async def test_it_is_not_offered_once_a_tournament_is_over(site, visit):
    code, bob = await site.room("Bob", tournament={"format": "swiss", "rounds": 1})
    ann = await (await visit(site.link(code))).enter_as("Ann")
    await ann.shows("New to Sixty Thieves?")
    await bob.send("start")
    await ann.is_dealt()
    await bob.send("end")
    await ann.shows("Your tournament is over")
    await expect(ann.page.locator(".lesson-offer")).to_be_hidden()
