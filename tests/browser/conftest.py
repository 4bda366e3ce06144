import asyncio
from pathlib import Path

import pytest
import pytest_asyncio

from solrace_server.store.stored import SealedDeal
from tests.support.browser import CHROMIUM, Tab, async_fixture, chromium
from tests.support.serving import serving


def pytest_collection_modifyitems(items):
    for item in items:
        if pytest_asyncio.is_async_test(item) and Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.asyncio(loop_scope="session"), append=False)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    if CHROMIUM is None:
        pytest.skip("Chromium is not installed")
    async with chromium() as browser:
        yield browser


@async_fixture
async def serve(tmp_path):
    """The event loop outlives the test, so whatever the test has left running is ended here."""
    earlier = asyncio.all_tasks()
    async with serving(tmp_path) as start:
        yield start
    for task in asyncio.all_tasks() - earlier - {asyncio.current_task()}:
        task.cancel()


@async_fixture
async def site(serve):
    return await serve()


@async_fixture
async def timed_site(serve, clock):
    return await serve(clock)


@async_fixture
async def visit(browser, serve):
    """Opens a page with storage and cookies of its own. An error in any console fails the test."""
    tabs = []

    async def open_tab(url, **device):
        tabs.append(await Tab.open(browser, url, **device))
        return tabs[-1]

    yield open_tab
    errors = [error for tab in tabs for error in tab.errors]
    for context in browser.contexts:
        await context.close()
    assert errors == []


@pytest.fixture
def fixed_secret_deal(monkeypatch):
    """A rated race needs a secret deal, and a test needs one in which it can score."""
    monkeypatch.setattr("solrace_server.runtime.runner.fresh_seed", lambda: "ace".zfill(32))


@pytest.fixture
def racing(site, visit):
    """A browser as Ann, in a race that Bob hosts from a plain socket."""

    async def start(device=None, via=site, **settings):
        code, bob = await site.room("Bob", **settings)
        ann = await (await visit(f"{via.url}/r/{code}", **device or {})).enter_as("Ann")
        await bob.send("start")
        await bob.take_board()
        await ann.is_dealt()
        return ann, bob

    return start


@pytest.fixture
def fixed_sealed_deal(monkeypatch):
    """Every challenge is dealt at once, on cards with which a test can score."""

    async def deal(closing, challenge):
        return SealedDeal("ace".zfill(32), "d")

    monkeypatch.setattr("solrace_server.challenges.closing.Closing._deal_for", deal)
