"""The system's Chromium, and a page of solrace as a person uses it."""

import copy
import shutil
from contextlib import asynccontextmanager

import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.support.wire import PATIENCE

# The headless shell is the same engine without the browser's window, at a third of the CPU a page.
_PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, _PROGRAMS)), None)

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 640}}
SIDEWAYS = {**PHONE, "viewport": {"width": 740, "height": 360}}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}

# lan.test is loopback too, but to the browser it is a plain-HTTP network address.
_FLAGS = [
    "--disable-gpu",
    "--disable-gpu-compositing",
    "--disable-quic",
    "--in-process-gpu",
    "--host-resolver-rules=MAP lan.test 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND,"
    " EXCLUDE 127.0.0.1",
]

# A test's script gets the very module that the page runs, whose address has a fingerprint.
_IMPORT_OWN = """globalThis.importOwn = (path) =>
    import(new URL(path, document.querySelector("script[type=module]").src))"""

# The pages' tests share one Chromium, and so one event loop. Their async fixtures must run on it.
async_fixture = pytest_asyncio.fixture(loop_scope="session")

expect.set_options(timeout=PATIENCE * 1000)


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        yield browser
        await browser.close()


class Tab:
    """One person's browser. `errors` collects whatever reaches its console as an error."""

    @classmethod
    async def open(cls, browser, url, **device):
        tab = cls()
        tab.touch = device.get("has_touch", False)
        # A service worker would hide a page's requests from the tests that hold or fail them.
        usual = {"locale": "en-GB", "service_workers": "block", **DESKTOP}
        tab.context = await browser.new_context(**usual | device)
        tab.context.set_default_timeout(PATIENCE * 1000)
        await tab.context.add_init_script(_IMPORT_OWN)
        tab.errors = []
        return await tab._load(url)

    async def another_tab(self, url):
        """A second tab of the same browser."""
        return await copy.copy(self)._load(url)

    async def _load(self, url):
        self.page = await self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        await self.page.goto(url)
        return self

    def was_refused(self, status):
        """The browser logs an HTTP refusal, even one that the page expects and explains."""
        self.errors[:] = [error for error in self.errors if f"status of {status}" not in error]

    async def player(self):
        """The id of the tab's player."""
        return await self.page.evaluate(
            "importOwn('client/storage.js').then((m) => m.tabPlayer()?.player)"
        )

    async def api(self, method, path, body=None):
        """Call the API as the tab's player."""
        return await self.page.evaluate(
            """async ([method, path, body]) =>
                (await importOwn("client/api.js")).api(method, path, body ?? undefined)""",
            [method, path, body],
        )

    async def transfer_code(self):
        """A code by which a test's own socket can be the tab's player."""
        return await self.page.evaluate(
            """async () => {
                const { askServer } = await importOwn("client/connection.js");
                return (await askServer({ type: "transfer" }, "transfer_code")).code;
            }"""
        )

    async def close_after_outage(self):
        """The browser logs each connection that failed, and would go on when its relay closes."""
        await self.page.close()
        self.errors.clear()

    async def enter_as(self, name):
        await self.page.locator("input[autocomplete=nickname]").fill(name)
        await self.page.keyboard.press("Enter")
        await expect(self.page.locator(".players, .race, .tournament").first).to_be_visible()
        return self

    async def click(self, name):
        """In the topmost dialog if one is open, which may change while the button is awaited."""
        uncovered = self.page.locator("body:not(:has(dialog[open]))")
        scope = self.page.locator("dialog[open]").last.or_(uncovered)
        await scope.get_by_role("button", name=name, exact=True).first.click()

    async def shows(self, *texts):
        for text in texts:
            shown = self.page.locator("#app, dialog").get_by_text(text).filter(visible=True)
            await expect(shown.first).to_be_visible()

    async def press(self, *names):
        for name in names:
            await self.click(name)

    async def downloaded(self, control):
        """The text of the file that pressing it saves."""
        async with self.page.expect_download() as saving:
            await control.click()
        return (await (await saving.value).path()).read_text(encoding="utf-8-sig")

    async def in_view(self, locator):
        """It is wholly inside the window, and nothing lies over its top, middle or bottom."""
        await self.page.wait_for_function(
            """(element) => {
                const { left, right, top, bottom } = element.getBoundingClientRect();
                const x = (left + right) / 2;
                const isOnTop = (y) => element.contains(document.elementFromPoint(x, y));
                return left >= 0 && right <= innerWidth
                    && [top + 2, (top + bottom) / 2, bottom - 2].every(isOnTop);
            }""",
            arg=await locator.element_handle(),
        )

    async def has(self, selector):
        await self.page.locator(selector).first.wait_for(state="attached")
        return self

    async def is_dealt(self):
        await expect(self.page.locator(".table .card").first).to_be_attached()

    async def point_of(self, place, depth=1):
        """The middle of the index of a pile's card, counted from the exposed one, or of a gap."""
        return await self.page.evaluate(
            """([place, depth]) => {
                const table = [...document.querySelectorAll(".table")].at(-1);
                const pile = table.querySelector(`.pile[data-place="${place}"]`);
                const cards = [...table.querySelectorAll(`.card[data-place="${place}"]`)];
                const level = (card) => card.style.getPropertyValue("--depth");
                const card = cards.sort((a, b) => level(b) - level(a))[depth - 1];
                const [x, y = 0] = card
                    ? card.style.translate.split(" ").map(parseFloat)
                    : [pile.offsetLeft, pile.offsetTop];
                const frame = table.getBoundingClientRect();
                return [frame.left + x + 10, frame.top + y + 8];
            }""",
            [str(place), depth],
        )

    async def tap(self, *places):
        for place in places:
            point = await self.point_of(place)
            await (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*point)

    async def drag(self, source, target, depth=1):
        await self.page.mouse.move(*await self.point_of(source, depth))
        await self.page.mouse.down()
        await self.page.mouse.move(*await self.point_of(target), steps=4)
        await self.page.mouse.up()

    async def pile(self, place):
        """The cards that a pile shows, from buried to exposed. Notices may precede the table."""
        await self.is_dealt()
        return await self.page.locator(f'.card[data-place="{place}"]').evaluate_all(
            """cards => cards
                .map((card) => [card.style.getPropertyValue("--depth"), card.dataset.card])
                .sort((a, b) => a[0] - b[0])
                .map(([, card]) => card)"""
        )

    async def tool(self, name):
        """Press a button of the toolbar, in any language."""
        await self.page.locator(f".toolbar [data-id={name}]").last.click()

    def board_of(self, name):
        return self.page.get_by_role("group", name=f"{name}'s board", exact=True)

    async def watches(self, *names):
        """Exactly these boards are shown, in this order."""
        await expect(self.page.locator(".board .bar bdi")).to_have_text(list(names))

    async def sees(self, name, board):
        """A watched board, large or small, comes to show what this `board` message does."""
        piles = {str(n): cards for n, cards in enumerate(board["columns"], 1)}
        wanted = [piles, board["waste"][-1:], sorted(board["foundations"])]
        await self.page.wait_for_function(
            """([tile, [columns, waste, foundations]]) => {
                const depth = (card) => card.style.getPropertyValue("--depth");
                const cardsOf = (selector) => [...tile.querySelectorAll(selector)]
                    .filter((card) => card.dataset.card)
                    .sort((a, b) => depth(a) - depth(b))
                    .map((card) => card.dataset.card);
                const pile = (id) => cardsOf(`[data-place="${id}"], [data-pile="${id}"] *`);
                const tops = cardsOf("[data-place=f]:not(.covered), [data-pile^=f] *");
                return Object.entries(columns).every(([id, cards]) => `${pile(id)}` === `${cards}`)
                    && `${pile("w").slice(-1)}` === `${waste}`
                    && `${tops.sort()}` === `${foundations}`;
            }""",
            arg=[await self.board_of(name).element_handle(), wanted],
        )
