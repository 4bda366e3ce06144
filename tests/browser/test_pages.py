"""What holds for every screen: accessible, light, and no wider than the window."""

from pathlib import Path

import pytest

from tests.support.browser import DESKTOP, PHONE, SIDEWAYS

AXE = Path(__file__).parent / "node_modules" / "axe-core" / "axe.min.js"


async def screens(site, visit, device):
    """Walk through the client, stopping at each screen."""
    code, bob = await site.room("Bob", listed=True, deal="1", countdown=600)
    ann = await visit(site.url, **device, reduced_motion="reduce")
    page = ann.page

    async def opened(selector):
        await page.locator(selector).first.wait_for()
        return ann

    await page.locator("summary").click()
    yield "front", await opened(".listed a")
    await page.goto(site.link(code))
    yield "name", await opened(".door input")
    await ann.enter_as("Ann")
    await bob.send("chat", text="Good luck")
    yield "lobby", await opened(".remarks p")
    await page.locator(".masthead button").last.click()
    yield "preferences", await opened("dialog")
    await bob.send("start")
    yield "countdown", await opened(".count")
    await bob.send("cancel")
    await bob.send("configure", settings={"deal": "1", "countdown": 0})
    await bob.send("start")
    await ann.is_dealt()
    await ann.tap("stock", 12, 1)
    yield "table", await opened(".toast:not(:empty)")
    for key in "?ot":
        await page.keyboard.press(key)
        yield f"table after {key}", ann
        await page.keyboard.press("Escape")
    await page.locator("[data-id=menu]").click()
    yield "menu", await opened("dialog")
    await bob.send("end")
    await bob.send("leave")
    yield "results", await opened(".chart")
    await page.locator(".quarters section:nth-child(3) button").nth(1).click()
    await page.locator("dialog summary").click()
    yield "settings", ann
    await page.goto(site.link("CCCCCC"))
    yield "no such room", await opened(".door [role=alert]")


@pytest.mark.parametrize(
    "device",
    [
        {**PHONE, "locale": "ru-RU"},
        {**SIDEWAYS, "color_scheme": "dark", "locale": "ru-RU"},
        {**DESKTOP},
        {**DESKTOP, "color_scheme": "dark"},
    ],
    ids=["phone-ru", "sideways-dark-ru", "desktop", "desktop-dark"],
)
async def test_axe_finds_nothing_serious_and_nothing_scrolls_sideways(site, visit, device):
    if not AXE.exists():
        pytest.skip("axe-core is not installed")
    check = """async () => [
        (await axe.run()).violations
            .filter(({ impact }) => impact === "serious" || impact === "critical")
            .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
        document.documentElement.scrollWidth - innerWidth,
    ]"""
    async for name, tab in screens(site, visit, device):
        if not await tab.page.evaluate("'axe' in window"):
            await tab.page.evaluate(AXE.read_text() + "; null")
        assert await tab.page.evaluate(check) == [[], 0], name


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


async def test_the_first_load_is_under_150_kib_and_all_from_this_server(site, visit):
    code, _ = await site.room("Bob")
    ann = await (await visit(site.link(code), locale="ru-RU")).enter_as("Ann")
    await ann.page.wait_for_function("() => document.querySelector('.qr').naturalWidth")
    loads = await ann.page.evaluate(
        """performance.getEntries()
            .filter((entry) => "encodedBodySize" in entry)
            .map((entry) => [entry.name, entry.encodedBodySize])"""
    )
    assert len(loads) > 30
    assert all(url.startswith(site.url) for url, _ in loads)
    assert sum(size + 600 for _, size in loads) < 150 * 1024  # a response's headers are under 600
