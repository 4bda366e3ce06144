"""Walks through the screens of challenges, in any language and on any device."""

import asyncio

from tests.browser.challenge import steps
from tests.browser.screens import NAMES


async def challenging(site, visit, device):
    ann = await steps.open_form(await visit(site.url, **device, reduced_motion="reduce"))
    page = ann.page
    yield "form", ann
    await page.locator("dialog summary").click()
    await page.locator("dialog select").nth(2).select_option(index=1)
    await page.locator("dialog select").nth(1).select_option(index=7)
    yield "whole form", ann
    await page.locator("dialog select").nth(2).select_option(index=0)
    await page.locator("dialog .primary").click()
    yield "made", await ann.has(".invitation input")
    link, challenge = page.url, page.url.rpartition("/")[2]
    await page.locator(".invitation .link").first.click()
    yield "extending", ann
    await page.keyboard.press("Escape")

    await play_at_once(site, challenge, NAMES[:3])
    bob = await visit(link, **device, reduced_motion="reduce")
    yield "invited", await bob.has(".own-part .primary")
    await steps.open_attempt(bob)
    yield "waiting", await bob.has(".attempt .primary")
    await bob.page.locator(".attempt .primary").click()
    yield "countdown", await bob.has(".count")
    await steps.score_an_ace(bob)
    yield "attempt", bob
    await steps.finish(bob)
    yield "played", await bob.has("tr.me")
    await ann.api("POST", f"/api/challenges/{challenge}/close")
    yield "closed", await bob.has("a[download]")


async def playing_the_daily_deal(site, visit, device):
    today = (await site.call("GET /api/daily/sixty-thieves"))["challenge"]
    await play_at_once(site, today, NAMES)
    ann = await visit(f"{site.url}/daily/sixty-thieves", **device, reduced_motion="reduce")
    yield "today", await ann.has(".calendar")
    await steps.start(ann)
    await steps.score_an_ace(ann)
    await steps.finish(ann)
    yield "today played", await ann.has(".calendar .played")


async def racing_quickly(site, visit, device):
    ann = await visit(site.url, **device, reduced_motion="reduce")
    bob = await site.player(NAMES[2])
    await steps.ask_for_quick_race(ann)
    yield "searching", await ann.has(".searching")
    yield "setting the pace", await ann.has(".count")
    await steps.score_an_ace(ann)
    await steps.finish(ann)
    yield "pace set", ann

    _, found = await asyncio.gather(
        ann.page.locator(".own-part .primary").click(),
        site.call("POST /api/quick", bob.token, game="sixty-thieves"),
    )
    yield "rival found", await ann.has(".duel")
    rival = await site.enter(found["room"], token=bob.token)
    yield "live countdown", await ann.has(".count")
    await steps.score_an_ace(ann)
    await rival.send("done")
    await steps.stop(ann)
    yield "live results", await ann.has(".duel .results a.button")


async def play_at_once(site, challenge, names):
    """Together, so that their countdowns are waited for only once."""
    players = [await site.player(name) for name in names]
    await asyncio.gather(
        *(steps.play(site, player, challenge, aces=n % 3) for n, player in enumerate(players))
    )
