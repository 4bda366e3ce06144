"""What a first visit costs on a slow phone."""

import pytest

from tests.support.relay import Relay

SHOWN = ".listed li", ".qr", ".tournament"


@pytest.mark.parametrize("shown", SHOWN, ids=["front page", "room", "tournament"])
async def test_the_first_load_is_under_150_kib_and_all_from_this_server(site, visit, shown):
    """Every byte from the server counts, with headers and the room's own messages."""
    plan = {"tournament": {"format": "swiss"}} if shown == ".tournament" else {}
    code, _ = await site.room("Bob", listed=True, **plan)
    async with Relay(site.url) as relay:
        if shown == ".listed li":
            tab = await visit(relay.url, locale="ru-RU")
        else:
            tab = await (await visit(f"{relay.url}/r/{code}", locale="ru-RU")).enter_as("Ann")
        await tab.has(shown)
        await tab.page.wait_for_function("() => [...document.images].every((one) => one.complete)")
        # A whole browser fetches these by itself, to offer the page for the home screen.
        await tab.page.evaluate(
            """() => Promise.all([...document.querySelectorAll("[rel=manifest], [rel*=icon]")]
                .map(async ({ href }) => (await fetch(href, { cache: "force-cache" })).blob()))"""
        )
        loads = await tab.page.evaluate(
            "performance.getEntriesByType('resource').map(({ name }) => name)"
        )
        print(f"{len(loads)} files, {relay.received / 1024:.1f} KiB")
        assert len(loads) > 30
        assert all(url.startswith(relay.url) for url in loads)
        assert relay.received < 150 * 1024
        await tab.page.close()
