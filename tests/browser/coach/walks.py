"""A walk through the coach's screens, in any language and on any device."""

from tests.browser.coach.steps import lose_a_race, open_review, puzzle_moves
from tests.support.puzzles import stock_puzzles


async def being_coached(site, visit, device):
    await stock_puzzles(site)
    ann, _ = await lose_a_race(site, visit, **device, reduced_motion="reduce")
    page = ann.page
    yield "review", await open_review(ann)
    await ann.tool("practise")
    await ann.tool("show")
    yield "practice", await ann.has(".coach[data-prospect=winnable] b")
    await page.goto(f"{site.url}/learn/sixty-thieves")
    yield "first deal", await ann.has(".card.held")
    await page.goto(f"{site.url}/puzzles")
    yield "puzzles", await ann.has(".puzzle-choice")
    await page.locator(".puzzle-choice a").first.click()
    _, wrong = await puzzle_moves(ann, "sixty-thieves")
    yield "puzzle", ann
    await ann.tap(*wrong)
    yield "wrong answer", await ann.has("[data-id=keeps]")
