"""What holds for every screen: accessible, and no wider than the window."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import solrace_server
from tests.browser import screens
from tests.browser.moderating import ADMIN_TOKEN
from tests.browser.walks import WALKS, show_as
from tests.support.browser import SMALL_PHONE

AXE = Path(__file__).parent / "node_modules" / "axe-core" / "axe.min.js"
MAIN = (Path(solrace_server.__file__).parent / "web" / "main.js").read_text()
ROUTES = re.findall(r"\[\s*/(\^.+?)/,\s", MAIN)

# Russian has the longer words, so nearly every walk is taken in it.
IN_ENGLISH = [screens.competing]

VIOLATIONS = """async (options) => {
    const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""

# A phone's `innerWidth` grows with a page that is too wide for it, so it cannot be the measure.
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll(".panel")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.innerText)"""

# A name may be any string, so it may break anywhere; but no ordinary word should have to.
BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const [range, broken] = [new Range(), []];
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (text.data.includes("://") || text.parentElement.closest(".seed, #announcer")) continue;
        for (const { 0: word, index } of text.data.matchAll(/\\p{L}{4,}/gu)) {
            if (word.length > 24) continue;
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const lines = new Set([...range.getClientRects()].map(({ top }) => top));
            if (lines.size > 1) broken.push(word);
        }
    }
    return broken;
}"""


def route_of(address):
    return next((route for route in ROUTES if re.match(route, urlsplit(address).path)), None)


def test_a_walk_answers_for_every_route():
    assert len(ROUTES) > 15
    assert {route_of(address) for addresses in WALKS.values() for address in addresses} == {*ROUTES}


async def misfits(tab):
    return await tab.page.evaluate(f"[...({TOO_WIDE})(), ...({BROKEN_WORDS})()]")


async def faults(tab):
    """Every rule on a phone. Elsewhere, those that depend on colours or on what has to scroll."""
    page = tab.page
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text() + "; null")
    found = {"phone": await misfits(tab) + await page.evaluate(VIOLATIONS, {})}
    await show_as(tab, "sideways", "dark")
    found["sideways"] = await misfits(tab)
    await show_as(tab, "desktop", "dark")
    rules = {"runOnly": ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]}
    found["desktop"] = await misfits(tab) + await page.evaluate(VIOLATIONS, rules)
    await show_as(tab, "phone", "light")
    return [f"{size}: {fault}" for size, some in found.items() for fault in some]


@pytest.mark.usefixtures("fixed_secret_deal", "fixed_sealed_deal")
@pytest.mark.parametrize("walk", WALKS)
async def test_axe_finds_nothing_and_everything_fits(serve, visit, walk):
    if not AXE.exists():
        pytest.skip("axe-core is not installed")
    site = await serve(admin_token=ADMIN_TOKEN)
    device = {**SMALL_PHONE, "locale": "en-GB" if walk in IN_ENGLISH else "ru-RU"}
    found, visited = [], set()
    async for name, tab in walk(site, visit, device):
        visited.add(route_of(tab.page.url))
        found += [f"{name}, {fault}" for fault in await faults(tab)]
    assert not found, "\n".join(found)
    assert visited >= set(map(route_of, WALKS[walk]))


async def test_every_card_and_pile_has_a_name(racing):
    ann, _ = await racing(game="klondike", deal="3")
    table = ann.page.get_by_role("group", name="The table")
    assert await table.get_by_role("img", name=" of ").count() == 7
    assert await table.get_by_role("img", name="face-down card").count() == 21 + 1
    for name in (
        "Stock: 24 cards",
        "Waste: empty",
        "Foundation of hearts: empty",
        "Column b: jack of diamonds, face-down card",
    ):
        assert await table.get_by_role("button", name=name, exact=True).count() == 1
