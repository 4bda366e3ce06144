"""What a race's result says: who won, who did not, and whether it was rated."""

import itertools
import json
from typing import NamedTuple

import pytest
from playwright.async_api import expect

from solrace_protocol.ranking import ResultState, ranked
from tests.browser.screens import send_an_ace_up
from tests.support.browser import SMALL_PHONE
from tests.support.cards import WIN, WINNABLE, moves_to
from tests.support.relay import Relay
from tests.support.wire import http

RATED = {"rated": True, "boards": "nobody"}


class Result(NamedTuple):
    best: int
    best_ms: int
    state: ResultState | None


async def test_the_browser_ranks_as_the_server_does(site, visit):
    results = (
        list(map(Result._make, itertools.product([0, 5, 9], [70, 30], [*ResultState, None]))) * 2
    )
    page = (await visit(site.url)).page
    theirs = await page.evaluate(
        "async (rows) => (await importOwn('rules/ranking.js')).ranked(rows)",
        [result._asdict() for result in results],
    )
    assert theirs == [{"rank": rank, **result._asdict()} for rank, result in ranked(results)]


async def test_a_removed_leader_is_last_and_marked_wherever_a_place_is_shown(site, visit):
    code, bob, cat = await site.race("Bob", "Cat", listed=True, **WINNABLE)
    await cat.play(*moves_to(5))
    await bob.play(*moves_to(1))
    fan = await (await visit(site.link(code) + "?watch")).enter_as("Fan")
    overlay = await visit(f"{site.url}/watch/{bob.room['watch_key']}/overlay")
    await fan.watches("Cat", "Bob")
    await bob.send("remove", player=cat.player)
    await fan.watches("Bob", "Cat")
    await fan.shows("Cat: removed", "Bob takes the lead")
    for tab in (fan, overlay):
        await expect(tab.page.locator(".bars .bar.removed")).to_have_text("2Catremoved5")

    await bob.send("done")
    rows = ["1Bob1/52", "2Catremoved5/52"]
    await fan.shows("Bob wins")
    await expect(fan.page.locator(".results tbody tr")).to_contain_text(rows)
    await expect(fan.page.locator(".chart .line.out")).to_have_text("Cat · removed")

    file = (await http(site.url, f"/race/{(await bob.expect('filed'))['replay']}.json"))[2]
    await fan.page.goto(f"{site.url}/race/file")
    saved = {"name": "race.json", "mimeType": "application/json", "buffer": file}
    await fan.page.locator("[type=file]").set_input_files(saved)
    await fan.has(".board")
    await fan.page.keyboard.press("End")
    await fan.watches("Bob", "Cat")
    await fan.press("Menu", "Results")
    await expect(fan.page.locator("dialog tbody tr")).to_contain_text(rows)
    await fan.page.goto(f"{site.url}/player/{cat.player}")
    await fan.shows("removed", "2 of 2")


async def test_an_absent_friend_is_marked_is_not_beaten_and_holds_up_no_rematch(site, visit):
    code, bob = await site.room("Bob", **WINNABLE)
    ann = await (await visit(site.link(code))).enter_as("Ann")
    seats = (await bob.expect("room", lambda room: len(room["players"]) == 2))["players"]
    await bob.send("hand_over", player=seats[1]["player"])
    await bob.socket.close()
    await ann.shows("offline")
    await ann.click("Start now")
    await ann.is_dealt()
    await ann.tap(1)
    await ann.press("I'm done", "I'm done")
    await ann.shows("You came first")
    await expect(ann.page.locator(".results tbody tr")).to_contain_text(["1Ann", "2Bobabsent"])
    await expect(ann.page.locator(".players .badge")).to_have_text(["absent", "not ready"])
    await site.enter(code, name="Cat")
    await ann.shows("0 of 2 ready")


@pytest.mark.usefixtures("fixed_secret_deal")
async def test_a_losing_host_is_told_what_ending_a_rated_race_does(site, visit):
    code, bob = await site.room("Bob", **RATED)
    ann = await (await visit(site.link(code))).enter_as("Ann")
    seats = (await bob.expect("room", lambda room: len(room["players"]) == 2))["players"]
    await bob.send("hand_over", player=seats[1]["player"])
    await ann.click("Start now")
    await bob.take_board()
    await send_an_ace_up(bob)
    sent = []
    await ann.page.expose_function("note", lambda frame: sent.append(json.loads(frame)))
    await ann.page.evaluate(
        """() => {
            const { send } = WebSocket.prototype;
            WebSocket.prototype.send = function (frame) { note(frame); send.call(this, frame); };
        }"""
    )
    await ann.press("Menu", "The host's tools", "Cancel the race, with no results", "Yes")
    await ann.shows("you can't strike it out")
    await ann.press("Menu", "The host's tools", "End the race now, with results")
    await ann.shows("For you it counts as a loss")
    await ann.click("Yes")
    await ann.shows("Not rated: it was ended early", "Ann stopped others while racing")
    await expect(ann.page.locator(".results tr.me")).to_contain_text("(−")
    assert [frame for frame in sent if frame["type"] != "ping"] == [
        {"type": "cancel", "race": 1},
        {"type": "end", "race": 1},
    ]


async def test_a_rated_race_in_which_nobody_scored_says_that_it_was_not_rated(racing):
    ann, bob = await racing(**RATED)
    await ann.press("I'm done", "I'm done")
    await ann.shows("You are done", "Waiting for Bob")
    await bob.send("done")
    await ann.shows("Nobody scored", "Not rated: nobody scored")


async def test_offline_the_prompt_to_collect_and_the_end_of_ones_game_both_show(site, visit):
    code, bob = await site.room("Bob", **WINNABLE)
    ann = await site.enter(code, name="Ann")
    await bob.send("start")
    await ann.take_board()
    await ann.play(*WIN[:-2])
    async with Relay(site.url) as relay:
        tab = await visit(relay.url, **SMALL_PHONE)
        await tab.page.evaluate(
            "(token) => localStorage['solrace.1.tokens'] = JSON.stringify({ ':Ann': token })",
            ann.token,
        )
        await tab.page.goto(f"{relay.url}/r/{code}")
        await tab.is_dealt()
        relay.cut()
        await tab.shows("Reconnecting", "Every card can go up now")
        await tab.in_view(tab.page.locator(".notice").get_by_role("button", name="Auto-collect"))
        await tab.press("I'm done", "I'm done")
        await tab.shows("You are done. The server will hear of it")
        relay.restore()
        await bob.expect("progress", lambda bars: any(row["done"] for row in bars["players"]))
        await tab.shows("Waiting for Bob")
        await tab.close_after_outage()


async def test_moves_that_were_left_in_a_closed_tab_are_owned_up_to(site, racing):
    async with Relay(site.url) as relay:
        ann, bob = await racing(via=relay, deal="1")
        relay.cut()
        await ann.tap(12, "stock")
        await ann.shows("2 moves queued")
        await ann.page.goto("about:blank")
        await bob.send("end")
        await bob.expect("results")
        relay.restore()
        await ann.page.go_back()
        await ann.shows("Your last 2 moves did not reach the server in time.")
        await ann.close_after_outage()
