"""What people do with a challenge, in a browser or from a plain socket."""

from playwright.async_api import expect

from tests.browser.screens import send_an_ace_up
from tests.support import challenges


async def make(site, maker, invited=None, **settings):
    """The id of a challenge that is open for a day."""
    settings = {"game": "sixty-thieves", "deal": "random", **settings}
    return await challenges.challenge(site, maker, challenges.DAY, invited, **settings)


async def begin(site, player, challenge):
    """A socket in the player's attempt, whose countdown has begun."""
    peer = await challenges.seat_at(site, challenge, player)
    await peer.send("start")
    await peer.expect("room", lambda room: room["attempt"]["stage"] == "playing")
    return peer


async def end(peer, aces=0):
    await peer.take_board()
    for _ in range(aces):
        await send_an_ace_up(peer)
    await peer.send("done", race=peer.race)
    await challenges.counted(peer)


async def play(site, player, challenge, aces=0):
    await end(await begin(site, player, challenge), aces)


async def as_guest(tab):
    await tab.has(".masthead")
    await tab.page.evaluate("importOwn('client/greeting.js').then((m) => m.ensurePlayer())")
    return tab


async def open_form(tab):
    """From the front page, in any language."""
    await tab.page.locator("[aria-describedby=about-challenge]").click()
    await tab.has("dialog")
    await give_name_if_asked(tab)
    return tab


async def give_name_if_asked(tab):
    for field in await tab.page.locator("input[autocomplete=nickname]").all():
        await field.fill("Ann")


async def ask_for_quick_race(tab):
    await tab.page.locator("[aria-describedby=about-quick]").click()


async def open_attempt(tab):
    """From the challenge's page, in any language."""
    await tab.has(".own-part .primary")
    await give_name_if_asked(tab)
    await tab.page.locator(".own-part .primary").click()


async def start(tab):
    await open_attempt(tab)
    await tab.page.locator(".attempt .primary").click()


async def score_an_ace(tab):
    """From the stock, so it needs no knowledge of the deal."""
    await tab.is_dealt()
    while not (await tab.pile("w") or ["?"])[-1].startswith("A"):
        await tab.page.keyboard.press("Space")
        await expect(tab.page.locator('.card[data-place=w][data-card="??"]')).to_have_count(0)
    await tab.page.keyboard.press("Shift+W")
    await expect(tab.page.locator(".score")).to_contain_text("1/")


async def stop(tab):
    await tab.is_dealt()
    await tab.tool("done")
    await tab.page.locator("dialog .primary").click()


async def finish(tab):
    """Stop, which leads to the challenge's page."""
    await stop(tab)
    await tab.has(".own-part h2")
