"""The page as an app: on a phone's home screen, and reloaded without a network."""

import json
import struct

import pytest
from playwright.async_api import Error, expect

from tests.browser.challenge import steps
from tests.support.browser import PHONE
from tests.support.relay import Relay
from tests.support.wire import http

APP = {**PHONE, "service_workers": "allow"}
THIEVES = {"deal": "1"}  # A♠ is exposed in column 12, and the stock's second card is K♠


async def is_kept(tab, wanted=True):
    """The front page's way back to the race is the last thing to be kept, and to be forgotten."""
    await tab.page.evaluate(
        """async (wanted) => {
            while (Boolean(await caches.match("/")) !== wanted)
                await new Promise((resolve) => setTimeout(resolve, 50));
        }""",
        wanted,
    )


async def seconds_left(tab):
    minutes, seconds = (await tab.page.locator(".clock").first.inner_text()).split(":")
    return 60 * int(minutes) + int(seconds)


async def test_the_manifest_has_what_a_home_screen_needs(site, visit):
    tab = await visit(site.url, **APP)
    devtools = await tab.context.new_cdp_session(tab.page)
    found = await devtools.send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert (found["errors"], manifest["display"], manifest["start_url"]) == ([], "standalone", "/")
    sizes = []
    for icon in manifest["icons"]:
        picture = (await http(site.url, icon["src"]))[2]
        sizes.append(struct.unpack(">2I", picture[16:24]))
        assert icon["sizes"] == "{}x{}".format(*sizes[-1])
    assert sizes == [(192, 192), (512, 512)]


async def test_a_reload_without_a_network_brings_the_table_back_and_play_goes_on(
    timed_site, clock, visit
):
    code, bob = await timed_site.room("Bob", time_limit=600, **THIEVES)
    async with Relay(timed_site.url) as relay:
        ann = await (await visit(f"{relay.url}/r/{code}", **APP)).enter_as("Ann")
        await bob.send("start")
        await bob.take_board()
        await ann.is_dealt()
        await ann.tap("stock")
        await expect(ann.page.locator('.card[data-place="w"]:not([data-card="??"])')).to_have_count(
            1
        )
        drawn = await ann.pile("w")
        await bob.play("12-f")
        clock.advance(1000)
        await ann.shows("1 card behind")
        await is_kept(ann)

        await ann.context.set_offline(True)
        relay.cut()
        await ann.tap(12)
        await ann.page.reload()
        await ann.shows("Offline: 1 move queued", "1/104", "Bob")
        assert await ann.pile("w") == drawn
        assert 480 < await seconds_left(ann) <= 600
        await ann.tap("stock")
        await ann.page.goto(relay.url)  # as the home screen's icon does
        await ann.shows("Offline: 2 moves queued")

        relay.restore()
        await ann.context.set_offline(False)
        await expect(ann.page.get_by_role("button", name="Waste: king of spades")).to_be_attached()
        await bob.send("end")
        standings = (await bob.expect("results"))["standings"]
        assert [(row["best"], row["moves"]) for row in standings if row["name"] == "Ann"] == [
            (1, 3)
        ]

        await is_kept(ann, False)
        assert not [
            key for key in await ann.page.evaluate("Object.keys(localStorage)") if "table" in key
        ]
        relay.cut()
        with pytest.raises(Error, match="ERR_"):
            await ann.page.reload()
        await ann.close_after_outage()


@pytest.mark.usefixtures("fixed_sealed_deal")
async def test_an_attempt_comes_back_on_a_network_that_never_answers(site, visit):
    challenge = await steps.make(site, await site.player("Bob"))
    async with Relay(site.url) as relay:
        ann = await visit(f"{relay.url}/challenge/{challenge}", **APP)
        await steps.start(ann)
        await ann.is_dealt()
        await is_kept(ann)
        column = await ann.pile(1)
        relay.deaf = True
        await ann.page.reload()
        await ann.shows("Reconnecting")
        assert await ann.pile(1) == column
        await ann.close_after_outage()


async def test_a_tournaments_round_comes_back_while_the_server_is_away(site, visit):
    code, bob = await site.room("Bob", tournament={"format": "swiss"}, **THIEVES)
    async with Relay(site.url) as relay:
        ann = await (await visit(f"{relay.url}/r/{code}", **APP)).enter_as("Ann")
        await bob.send("start")
        await ann.is_dealt()
        await ann.tap(12)
        await is_kept(ann)
        relay.cut()
        await ann.page.reload()
        await ann.shows("1/104", "Reconnecting")
        relay.restore()
        await ann.page.get_by_text("Reconnecting").first.wait_for(state="detached")
        await ann.click("Undo")
        await ann.shows("0/104")
        await ann.close_after_outage()


async def test_an_outage_in_a_pause_does_not_say_to_play_on(site, visit):
    code, bob = await site.room("Bob", tournament={"format": "swiss"})
    async with Relay(site.url) as relay:
        ann = await (await visit(f"{relay.url}/r/{code}")).enter_as("Ann")
        await bob.send("start")
        await ann.is_dealt()
        await bob.send("pause")
        await ann.shows("The boards are covered")
        relay.cut()
        await ann.shows("The connection is lost. Reconnecting")
        await ann.close_after_outage()
