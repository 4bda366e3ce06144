"""Puzzles, from the front page."""

import re

from playwright.async_api import expect

from tests.browser.coach.steps import puzzle_moves, words_of
from tests.support.browser import SMALL_PHONE
from tests.support.puzzles import stock_puzzles


async def test_a_wrong_move_is_shown_failing_and_a_right_one_raises_the_rating(site, visit):
    await stock_puzzles(site)
    ann = await visit(site.url, **SMALL_PHONE, reduced_motion="reduce")
    await ann.page.get_by_role("link", name="Puzzles").first.click()
    await ann.shows("Only your first answer counts")
    assert await ann.player() is None
    await ann.page.get_by_role("link", name="Solve a puzzle").first.click()
    _, wrong = await puzzle_moves(ann, "sixty-thieves")
    await expect(ann.page.locator(".card.covered:not([data-place=f])")).to_have_count(0)
    before = await ann.pile(wrong[0])

    await ann.tap(*wrong)
    await expect(words_of(ann)).to_contain_text(re.compile(r"That loses.*\(\u2212\d+\).*0 of 1"))
    await ann.page.keyboard.press("End")
    await ann.shows("Nothing leads on from here.")
    await ann.click("What keeps the win?")
    await ann.shows("What keeps the win: ")
    assert await ann.pile(wrong[0]) == before

    await ann.click("Next puzzle")
    right, _ = await puzzle_moves(ann, "sixty-thieves")
    await ann.tap(*right)
    await expect(words_of(ann)).to_contain_text(re.compile(r"Right: .*\(\+\d+\).*1 of 2"))
    await ann.click("Show the win")
    await ann.page.keyboard.press("End")
    await ann.shows("That is the win.", "104/104")
