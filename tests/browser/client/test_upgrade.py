"""A tab that stays open while the server is upgraded."""

import pytest
from playwright.async_api import expect

from solrace_server.net.http import site as files


@pytest.fixture
def upgrade(monkeypatch):
    def change_the_fingerprint():
        monkeypatch.setattr(files, "fingerprinted_root", lambda: "/static/next/")
        files._page.cache_clear()

    yield change_the_fingerprint
    files._page.cache_clear()


@pytest.mark.parametrize("pressed", ["Ratings", "По-русски"])
async def test_it_becomes_the_new_release_when_it_needs_a_file(site, visit, upgrade, pressed):
    tab = await visit(site.url)
    await tab.shows("Race friends")
    upgrade()
    await tab.page.locator("header").get_by_text(pressed).click()
    await expect(tab.page.locator("script[src='/static/next/main.js']")).to_be_attached()
    await expect(tab.page.locator("main h1")).to_be_visible()
    assert tab.page.url.endswith("/ratings") == (pressed == "Ratings")
    tab.errors.clear()  # the browser logs each file that is gone
