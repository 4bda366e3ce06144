"""Bots, winnable deals, hints and reviews in the browser."""

import json
import re

from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.cards import FRAGILE, THROWN_AWAY


async def test_one_click_starts_a_race_against_three_labelled_bots(site, visit):
    ann = await visit(site.url, **PHONE)
    await ann.page.get_by_role("radio", name="Klondike").check()
    await ann.click("Race bots now")
    await ann.is_dealt()
    await expect(ann.page.locator(".bar small", has_text="bot")).to_have_count(3)
    for _ in range(2):
        await ann.click("I'm done")
    await ann.shows("beginner bot", "easy bot", "medium bot", "a winnable deal")
    await ann.click("Add a bot")
    await ann.page.get_by_role("button", name="Hard bot").click()
    await expect(ann.page.locator(".players li")).to_have_count(5)


async def test_a_hint_then_a_review_that_names_the_move_and_steps_to_the_win(site, visit):
    ann = await visit(site.url)
    await ann.page.get_by_role("radio", name="Baker's Dozen").last.check()
    await ann.page.get_by_text("Rules and time").click()
    await ann.page.get_by_text("More options").click()
    await ann.page.get_by_label("Deal number").fill(FRAGILE["deal"])
    await ann.click("Play alone now")
    await ann.is_dealt()
    await ann.click("Hint")
    await ann.click("Show a hint")
    await ann.shows("Hint: ")
    await expect(ann.page.locator(".card.held")).to_have_count(1)
    await ann.page.wait_for_function(
        """() => {
            const { top } = document.querySelector(".notice").getBoundingClientRect();
            const cards = [...document.querySelectorAll(".card")];
            return cards.every((card) => card.getBoundingClientRect().bottom <= top);
        }"""
    )
    await expect(ann.page.locator(".notice")).to_contain_text(re.compile(r"Hint: .+\. .+\."))
    await expect(ann.page.locator(".toast:not(:empty)")).to_have_count(0)
    for move in THROWN_AWAY:
        await ann.drag(*move.split("-"))
    for _ in range(2):
        await ann.click("I'm done")
    await ann.shows("1 hint")
    await ann.click("Where did I lose it?")
    await ann.shows(f"Move {len(THROWN_AWAY)}, ", "threw it away")
    await ann.click("Winning line")
    await ann.page.keyboard.press("ArrowRight")
    await ann.shows("Winning line, move 2 of")
    await ann.page.keyboard.press("End")
    await ann.shows("That is the win.")
    assert await ann.page.locator('dialog .card[data-place="f"]').count() == 52


async def test_the_host_is_offered_a_random_deal(timed_site, clock, visit, monkeypatch):
    monkeypatch.setattr(
        "solrace_server.workers.deal_pool.fresh_seed", lambda: "1"
    )  # it is lost by suit
    settings = {"game": "bakers-dozen", "rules": {"build": "suit"}, "deal": "winnable"}
    code, bob = await timed_site.room("Bob", **settings)
    ann = await (await visit(timed_site.link(code))).enter_as("Ann")
    await bob.send("start")
    await bob.send("leave")
    await ann.shows("Looking for a deal that can be won")
    clock.advance(30_000)
    await ann.click("Play a random deal")
    await ann.is_dealt()
    await ann.shows("random deal")


async def test_a_player_is_told_that_the_bots_are_finishing(site, visit):
    ann = await visit("about:blank")

    def connect(page_side):
        """Bots finish in a moment, so the end of the race is kept from the page."""

        def forward(frame):
            message = json.loads(frame)
            if message.get("phase") == "finished":
                server_side.on_message(lambda _: None)
            else:
                page_side.send(frame)

        server_side = page_side.connect_to_server()
        server_side.on_message(forward)

    await ann.page.route_web_socket("**/ws/*", connect)
    await ann.page.goto(site.url)
    await ann.click("Race bots now")
    await ann.is_dealt()
    await ann.press("I'm done", "I'm done")
    await ann.shows("The results are coming")
