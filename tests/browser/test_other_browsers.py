"""A race and a roster upload in Firefox and in WebKit. All other pages' tests use Chromium."""

import pytest
import pytest_asyncio

from tests.support.browser import async_fixture
from tests.support.cards import WINNABLE, moves_to
from tests.support.other_browsers import firefox, webkit
from tests.support.relay import Relay

pytestmark = pytest.mark.timeout(300)


@pytest_asyncio.fixture(params=[firefox, webkit], loop_scope="session")
async def page(request, tmp_path):
    home = tmp_path / "browser"
    home.mkdir()
    async with request.param(home, 1280, 900) as page:
        yield page


@async_fixture
async def relay(site):
    async with Relay(site.url) as relay:
        yield relay


async def test_a_race_by_clicks_outlasts_a_reload_with_no_server(site, relay, page):
    code, bob = await site.room("Bob", **WINNABLE)
    await page.goto(f"{relay.url}/r/{code}")
    await page.enter_as("Ann")
    await bob.expect("room", lambda room: len(room["players"]) == 2)
    await bob.send("start")
    await bob.take_board()
    await bob.play(*moves_to(1))
    await bob.send("done")

    # On a busy machine a driver's click can last long enough to be a hold, which only picks up.
    await page.evaluate("!Object.defineProperty(Event.prototype, 'timeStamp', { value: 0 })")
    for card in ("6S", "AD", "2D", "AH"):  # the six goes on a seven, and uncovers the last ace
        await page.click(f'.table .card[data-card="{card}"]')
    await page.shows("3/52")

    await page.until("(caches.match('/').then((kept) => (window.kept = kept)), !!window.kept)")
    relay.cut()
    await page.goto(f"{relay.url}/r/{code}")
    await page.shows("Reconnecting")
    await page.shows("3/52")
    relay.restore()
    await page.until("!document.body.innerText.includes('Reconnecting')")

    await page.click("button", "I'm done")
    await page.click("dialog button", "I'm done")

    standings = (await bob.expect("results"))["standings"]
    assert [(row["name"], row["best"]) for row in standings] == [("Ann", 3), ("Bob", 1)]
    await page.shows("3/52", within=".standings")


async def test_the_cookie_alone_keeps_a_player_in_their_seat(site, page):
    code, _ = await site.room("Bob")
    await page.goto(site.link(code))
    await page.enter_as("Ann")
    await page.shows("Ann", within=".players .me")
    await page.until("!JSON.stringify(localStorage).includes('token')")
    await page.evaluate("[localStorage.clear(), sessionStorage.clear()]")
    await page.goto(site.link(code))
    await page.shows("Ann", within=".players .me")


async def test_a_large_roster_is_uploaded_and_seats_its_players(site, page, tmp_path):
    names = [f"Участница {number}" for number in range(1, 41)]
    rows = [f"{name},{'Пожеланий нет. ' * 80}" for name in names]
    file = tmp_path / "club.csv"
    file.write_text("\n".join(["Name,Comment", *rows]), encoding="utf-8")
    assert file.stat().st_size > 2**16

    await page.goto(f"{site.url}/tournament/new")
    await page.click("button", "Make the tournament")
    await page.enter_as("Olga")
    await page.click("button", "Roster")
    await page.shows("", within="input[type=file]")
    await page.choose_file(file)
    await page.click("button", "Use this roster")
    await page.shows("/r/", within="dialog")  # the players' personal links

    code = await page.evaluate("location.pathname.split('/').pop()")
    fan = await site.enter(code, "watch", name="Fan")
    assert [player["name"] for player in fan.room["players"]] == names
