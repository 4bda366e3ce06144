"""Who a browser and its tabs are, through renaming, sharing and lost storage."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.account.steps import (
    add_player,
    clear_storage,
    give_name,
    holds_no_token,
    make_key,
    newcomer,
    plays_as,
    sign_in,
)
from tests.browser.screens import send_an_ace_up
from tests.browser.situations import LONG_NAMES, Event
from tests.support.browser import DESKTOP
from tests.support.wire import api

MADE_UP = re.compile(r"^\w+ \d+$")


@pytest.mark.usefixtures("fixed_secret_deal")
async def test_a_player_outlives_their_names_and_all_that_the_browser_stored(site, visit):
    ann = await visit(site.url)
    await ann.click("Play alone now")
    await ann.is_dealt()
    player = await ann.player()
    await ann.press("I'm done", "I'm done")
    await ann.shows("Watch the replay")
    await ann.page.goto(site.url)
    await plays_as(ann, MADE_UP)
    await expect(ann.page.locator(".recovery-offer")).to_be_hidden()
    await ann.page.get_by_role("link", name="Profile").click()
    await ann.shows("This is you · 1 race")

    code, bob = await site.room("Bob", rated=True, boards="nobody")
    await ann.page.goto(site.link(code))
    await ann.enter_as("Ann")
    await bob.send("start")
    await bob.take_board()
    await send_an_ace_up(bob)
    await bob.send("done")
    await ann.press("I'm done", "I'm done")
    ratings = (await bob.expect("filed"))["ratings"]
    [rating] = (row["after"] for row in ratings if row["player"] == player)
    await ann.shows("Get a recovery key")

    await ann.page.goto(f"{site.url}/tournament/new")
    await ann.page.locator(".plan input").first.fill("Friday Night")
    await ann.click("Make the tournament")
    await ann.shows("The organiser's tools")
    await ann.page.goto(site.url)
    await plays_as(ann, "Ann")
    second = await ann.another_tab(site.url)
    await second.click("Change name")
    await give_name(second, "Anna")
    for tab in (second, ann):
        await plays_as(tab, "Anna")
    await second.page.close()

    await ann.page.get_by_role("link", name="Get a recovery key").click()
    key = await make_key(ann)
    await clear_storage(ann)
    await ann.context.clear_cookies()
    await ann.page.goto(site.url)
    await ann.page.get_by_role("link", name="Sign in").click()
    await sign_in(ann, key.lower().replace("-", " "))
    await ann.has("#recovery")
    await ann.page.goto(site.url)
    await plays_as(ann, "Anna")
    assert await ann.player() == player

    await ann.page.get_by_role("link", name="Profile").click()
    await ann.shows("This is you · 2 races", f"now {rating}")
    await expect(ann.page.locator(".recovery-offer")).to_be_hidden()
    await ann.page.get_by_role("link", name="Your account").click()
    await ann.page.get_by_role("link", name="Friday Night").click()
    await ann.shows("The organiser's tools")


@pytest.mark.parametrize("host", ["127.0.0.1", "lan.test"])
async def test_the_cookie_alone_keeps_a_player_and_no_script_can_read_it(site, visit, host):
    url = site.url.replace("127.0.0.1", host)
    ann = await newcomer(site, visit, "Ann", url)
    player = await ann.player()
    assert await ann.page.evaluate("document.cookie") == ""
    await clear_storage(ann)
    await ann.page.reload()
    await plays_as(ann, "Ann")
    await ann.click("Race friends")
    await ann.has(f".players .me a[href$='{player}']")


async def test_a_browser_that_refuses_cookies_keeps_the_token(site, visit):
    async def without_cookies(route):
        _, answer = await api(site.url, "POST", "/api/browser", body=route.request.post_data_json)
        await route.fulfill(json=answer)

    ann = await visit("about:blank")
    await ann.page.route("**/api/browser", without_cookies)
    await ann.page.goto(site.url)
    await ann.click("Race friends")
    await ann.enter_as("Ann")
    for _ in range(2):
        await ann.page.goto(f"{site.url}/me")
        await ann.shows("Ann", "this browser")
    assert await ann.context.cookies() == []


async def test_a_browser_that_forbids_storage_still_keeps_its_player(site, visit):
    ann = await visit("about:blank")
    await ann.page.add_init_script(
        """for (const area of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, area, { get() { throw new Error("Forbidden"); } });"""
    )
    await ann.page.goto(site.url)
    async with ann.page.expect_response(lambda r: 'tokens":["' in (r.request.post_data or "")):
        await ann.click("Race friends")
        await ann.enter_as("Ann")
    await ann.page.reload()
    await expect(ann.page.locator(".players bdi")).to_have_text(["Ann"])


async def test_two_people_share_a_browser_and_each_tab_keeps_who_it_is(site, visit):
    ann = await newcomer(site, visit, "Ann")
    bob = await ann.another_tab(site.url)
    await add_player(bob, "Bob")
    code, _ = await site.room("Cat")
    await ann.page.goto(site.link(code))
    await ann.shows("I'm ready")
    await bob.page.goto(site.link(code))
    await bob.shows("Another player of this browser is in this room")
    await bob.click("Continue as Bob")
    await bob.shows("I'm ready")
    for tab, name in [(ann, "Ann"), (bob, "Bob")]:
        await tab.page.reload()
        await expect(tab.page.locator(".players .me bdi")).to_have_text(name)

    async with ann.page.expect_popup() as popup:
        await ann.page.locator(".players .me a").click()
    await expect((await popup.value).get_by_text("This is you")).to_be_visible()

    await bob.page.goto(site.url)
    await bob.click("Switch player")
    await bob.has("dialog")
    await bob.click("Continue as Ann")
    await plays_as(bob, "Ann")


async def test_a_shared_browser_that_lost_its_storage_asks_who_is_playing(site, visit):
    tab = await newcomer(site, visit, "Ann")
    await add_player(tab, "Bob")
    await clear_storage(tab)
    await tab.page.reload()
    await tab.shows("Who is playing?", "Bob")
    await tab.click("Continue as Ann")
    await plays_as(tab, "Ann")


async def test_an_organiser_who_lends_the_browser_keeps_the_tools(site, visit):
    olga = await visit(f"{site.url}/tournament/new")
    await olga.click("Make the tournament")
    await olga.enter_as("Olga")
    code = re.search(r"/r/(\w+)", olga.page.url)[1]
    await olga.api("POST", f"/api/rooms/{code}/set_roster", {"names": ["Ann", "Bob"]})
    ticket = (await olga.api("GET", f"/api/rooms/{code}/tickets"))["tickets"][0]["ticket"]

    ann = await olga.another_tab(f"{site.link(code)}#{ticket}")
    await ann.click("I am not Olga")
    await ann.shows("You are in")
    for tab, text in [(olga, "The organiser's tools"), (ann, "You are in")]:
        await tab.page.reload()
        await tab.shows(text)
    await expect(ann.page.get_by_text("The organiser's tools")).to_be_hidden()
    await plays_as(await olga.another_tab(site.url), "Olga")


async def test_a_code_adds_a_player_of_the_same_name_and_replaces_nobody(site, visit):
    laptop, phone = [await newcomer(site, visit, "Ann") for _ in range(2)]
    first, second = await laptop.player(), await phone.player()
    await laptop.click("Switch player")
    await laptop.has("dialog")
    await laptop.click("Sign in")
    await sign_in(laptop, await phone.transfer_code())
    await expect(laptop.page.locator("dialog")).to_have_count(0)
    assert (await laptop.api("GET", "/api/me"))["player"] == second
    await laptop.click("Switch player")
    await laptop.has("dialog")
    await laptop.click("Continue as Ann")
    assert (await laptop.api("GET", "/api/me"))["player"] == first


async def test_guests_look_different_and_a_caster_who_gives_a_name_keeps_the_boards(site, visit):
    _, bob = await site.race("Bob", boards="casters")
    fan, other = [await visit(f"{site.url}/watch/{bob.room['watch_key']}") for _ in range(2)]
    room = await bob.expect("room", lambda room: len(room["spectators"]) == 2)
    assert len({guest["name"] for guest in room["spectators"]}) == 2
    await fan.has(".scores .bar")
    await bob.send("done")
    await bob.send("approve", player=await fan.player())
    await fan.click("Give a name to chat")
    await give_name(fan, "Fan")
    await fan.has(".chat input")
    await bob.send("start")
    await fan.watches("Bob")
    await other.watches()


async def test_a_guest_who_opens_a_personal_link_takes_its_name_and_stays_one_player(site, visit):
    event = await Event.open(site, visit, DESKTOP, 2, format="swiss")
    await event.host.send("set_roster", names=["Ann", LONG_NAMES[0]])
    await event.host.send("tickets")
    for seat in (await event.host.expect("tickets"))["tickets"]:
        guest = await visit(site.url)
        await guest.click("Play alone now")
        await guest.is_dealt()
        player = await guest.player()
        await guest.page.goto(f"{site.link(event.code)}#{seat['ticket']}")
        await guest.click("Take my seat")
        await guest.shows("You are in")
        await guest.page.reload()
        await expect(guest.page.locator(".players .me")).to_contain_text(seat["name"][-3:])
        me = await guest.api("GET", "/api/me")
        assert (me["player"], me["name"] == "Ann") == (player, seat["name"] == "Ann")


async def test_a_lost_cookie_is_told_and_makes_no_player_unasked(site, visit):
    ann = await newcomer(site, visit, "Ann")
    player = await ann.player()
    code, _ = await site.room("Bob")
    await ann.context.clear_cookies()
    await ann.click("Race friends")
    await ann.shows("The server no longer knows this browser as Ann")
    await ann.page.goto(site.link(code))
    await ann.shows("The server no longer knows this browser as Ann", "Your recovery key")
    assert await ann.player() == player
    await ann.click("Start again as a new player")
    await expect(ann.page.locator(".players .me bdi")).to_have_text("Ann")
    assert await ann.player() != player
    await holds_no_token(ann)
    ann.was_refused(401)  # the front page may have been loading when its cookie went


async def test_a_projector_is_none_of_the_browsers_players(site, visit):
    code, _ = await site.room("Olga", tournament={"format": "swiss", "title": "Friday Night"})
    hall = await visit(f"{site.link(code)}?projector")
    await hall.shows("Friday Night")
    await hall.page.goto(site.url)
    await hall.shows("Choose a game", "Sign in")


async def test_the_offer_of_a_key_can_be_declined(site, visit):
    code, _ = await site.room("Olga", tournament={"format": "swiss"})
    ann = await (await visit(site.link(code))).enter_as("Ann")
    await ann.page.locator(".recovery-offer").get_by_text("No, thanks").click()
    await expect(ann.page.locator(".recovery-offer")).to_be_hidden()
    await ann.page.goto(site.url)
    await plays_as(ann, "Ann")
    await expect(ann.page.locator(".recovery-offer")).to_be_hidden()
