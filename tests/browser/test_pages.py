"""What holds for every screen: accessible, and no wider than the window."""

from pathlib import Path

import pytest

from tests.browser import moderating, screens, situations
from tests.browser.challenge import walks as challenges
from tests.browser.club import walks as clubs
from tests.browser.coach import walks as coach
from tests.support.browser import DESKTOP, SIDEWAYS, SMALL_PHONE

AXE = Path(__file__).parent / "node_modules" / "axe-core" / "axe.min.js"

DEVICES = {
    "phone-ru": {**SMALL_PHONE, "locale": "ru-RU"},
    "sideways-dark-ru": {**SIDEWAYS, "color_scheme": "dark", "locale": "ru-RU"},
    "desktop": DESKTOP,
    "desktop-dark": {**DESKTOP, "color_scheme": "dark"},
}
WALKS = [
    (screens.playing, "phone-ru"),
    (screens.playing, "sideways-dark-ru"),
    (screens.playing, "desktop"),
    (screens.watching, "phone-ru"),
    (screens.watching, "desktop-dark"),
    (screens.rating, "sideways-dark-ru"),
    (screens.practising, "phone-ru"),
    (screens.practising, "desktop-dark"),
    (challenges.challenging, "phone-ru"),
    (challenges.challenging, "desktop-dark"),
    (challenges.playing_the_daily_deal, "phone-ru"),
    (challenges.playing_the_daily_deal, "desktop-dark"),
    (challenges.racing_quickly, "phone-ru"),
    (clubs.running_a_club, "phone-ru"),
    (clubs.running_a_club, "desktop-dark"),
    (coach.being_coached, "phone-ru"),
    (screens.organising, "phone-ru"),
    (screens.competing, "desktop"),
    (screens.rating, "phone-ru"),
    (screens.keeping_an_account, "phone-ru"),
    (screens.keeping_an_account, "desktop-dark"),
    (situations.swiss, "phone-ru"),
    (situations.knockout, "phone-ru"),
    (moderating.hosting, "phone-ru"),
    (moderating.hosting, "desktop"),
    (moderating.administering, "phone-ru"),
    (moderating.administering, "desktop-dark"),
]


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


@pytest.mark.usefixtures("fixed_secret_deal", "fixed_sealed_deal")
@pytest.mark.parametrize(("walk", "device"), WALKS)
async def test_axe_finds_nothing_serious_and_everything_fits(serve, visit, walk, device):
    if not AXE.exists():
        pytest.skip("axe-core is not installed")
    site = await serve(admin_token=moderating.ADMIN_TOKEN)
    check = """async () => [
        (await axe.run()).violations
            .filter(({ impact }) => impact === "serious" || impact === "critical")
            .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
        document.documentElement.scrollWidth - innerWidth,
        [...document.querySelectorAll(".panel")]
            .filter((panel) => panel.scrollWidth > panel.clientWidth + 1)
            .map((panel) => panel.innerText),
    ]"""
    async for name, tab in walk(site, visit, DEVICES[device]):
        if not await tab.page.evaluate("'axe' in window"):
            await tab.page.evaluate(AXE.read_text() + "; null")
        assert await tab.page.evaluate(check) == [[], 0, []], name
        assert await tab.page.evaluate(BROKEN_WORDS) == [], name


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
