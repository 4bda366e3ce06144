"""The wall, casters, the watch-only link and its overlay."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.screens import LONG_GAME, board_of, field_of, spread_out
from tests.support.browser import PHONE
from tests.support.cards import WIN, WINNABLE, moves_to
from tests.support.relay import Relay


async def test_a_spectator_who_joins_in_the_middle_ends_with_the_players_boards(site, visit):
    code, *peers = await site.race("Ann", "Bob", "Cat", "Dan", "Eve", game="klondike", deal="3")
    ann, bob, *_ = peers
    await ann.play("d", "d", "u")
    async with Relay(site.url) as relay:
        fan = await (await visit(f"{relay.url}/r/{code}?watch")).enter_as("Fan")
        await fan.sees("Ann", await board_of(ann))
        await bob.play("d")
        relay.cut()
        await fan.shows("Reconnecting")
        for number, peer in enumerate(peers):
            await peer.play(*["d"] * (3 + number))
        relay.restore()
        for peer in peers:
            await fan.sees(peer.welcome["name"], await board_of(peer))
        await expect(fan.board_of("Eve")).to_contain_text("draw from the stock")

        await fan.board_of("Bob").click()
        await fan.watches("Bob")
        await bob.play("r", "d")
        await fan.sees("Bob", await board_of(bob))
        await fan.close_after_outage()


async def test_the_wall_is_by_place_and_opens_one_two_or_the_leader(site, visit):
    code, ann, bob, cat = await site.race("Ann", "Bob", "Cat", **WINNABLE)
    await bob.play(*moves_to(1))
    fan = await (await visit(site.link(code) + "?watch", **PHONE)).enter_as("Fan")
    await fan.watches("Bob", "Ann", "Cat")
    await fan.shows("Bob takes the lead")
    await cat.play(*moves_to(2))
    await fan.watches("Cat", "Bob", "Ann")

    await fan.board_of("Bob").click()
    await fan.watches("Bob")
    await expect(fan.page.locator(".card.landed")).to_have_attribute("data-place", "f")
    await fan.click("Two")
    await fan.watches("Bob", "Cat")
    await fan.page.get_by_title("Show another board in place of Cat's").click()
    await fan.click("3. Ann · 0")
    await fan.watches("Bob", "Ann")
    await fan.click("Leader")
    await fan.watches("Cat", "Ann")
    await ann.play(*WIN)
    await fan.watches("Ann", "Cat")

    await fan.click("Scores")
    await fan.shows("Ann has won the game", "Ann takes the lead", "Cat takes the lead")
    await expect(fan.page.locator(".chart .line")).to_have_count(3)
    await bob.send("chat", text="hello, Fan")
    await fan.shows("Bob: hello, Fan")
    await fan.click("Chat")
    await fan.page.keyboard.type("hi\n")
    await fan.shows("(Fan)")


async def test_of_64_boards_only_those_in_sight_are_followed(site, visit):
    deal = {key: LONG_GAME[key] for key in ("game", "deal")}
    code, *peers = await site.race(*field_of(64), **deal)
    await spread_out(peers[:-1])
    fan = await visit(site.link(code) + "?watch", viewport={"width": 2560, "height": 1440})
    sent = []
    fan.page.on("websocket", lambda s: s.on("framesent", lambda f: sent.append(json.loads(f))))
    await fan.enter_as("Fan")
    await fan.has(".miniature")
    await expect(fan.board_of("Player 64")).to_have_count(0)

    await fan.page.locator(".board-area").evaluate("area => area.scrollTo(0, area.scrollHeight)")
    await fan.sees("Player 64", await board_of(peers[-1]))
    first, *_, last = (set(frame["players"]) for frame in sent if frame["type"] == "follow")
    assert 8 < len(first) <= 32 >= len(last)
    assert not first & last


async def test_a_player_who_is_done_watches_unless_the_boards_are_closed(racing):
    ann, bob = await racing(**WINNABLE)
    await bob.play(*moves_to(3))
    for _ in range(2):
        await ann.click("I'm done")
    await ann.watches("Bob", "Ann")
    await ann.shows("You are done")

    ann, bob = await racing(boards="nobody")
    for _ in range(2):
        await ann.click("I'm done")
    await ann.shows("You are done")
    await expect(ann.page.locator(".bar.done")).to_be_visible()
    await expect(ann.page.locator(".board")).to_have_count(0)


async def test_a_guest_is_still_asked_for_a_name_to_play(site, visit):
    code, bob = await site.race("Bob")
    fan = await visit(f"{site.url}/watch/{bob.room['watch_key']}")
    await fan.watches("Bob")
    await fan.page.goto(site.link(code))
    await fan.shows("What should the others call you?")


async def test_a_caster_on_the_watch_link_sees_delayed_boards_and_never_the_code(
    timed_site, clock, visit
):
    site = timed_site
    ann = await visit(site.url)
    await ann.page.get_by_text("Rules and time").click()
    await ann.page.get_by_text("More options").click()
    await ann.page.get_by_label("Spectators' delay").select_option(label="30 s")
    await ann.page.get_by_role("combobox", name="Deal").select_option(index=3)
    await ann.page.get_by_role("combobox", name="Rating").select_option(label="Rated")
    await ann.page.get_by_role("combobox", name="Rating").select_option(label="Unrated")
    await ann.click("Race friends")
    await ann.enter_as("Ann")
    await ann.shows("boards shown only to casters, spectators' boards 30 s behind")
    code = ann.page.url.rpartition("/")[2]
    await ann.page.get_by_text("For spectators and streams").click()
    link = await ann.page.get_by_label("Watch-only link").input_value()

    bob = await site.enter(code, name="Bob")
    fan = await visit(site.url)
    await fan.page.get_by_label("Room code").fill(link)
    await fan.click("Join")
    await ann.shows(re.compile(r"Watching: \w+ \d+"))
    await fan.click("Give a name to chat")
    await fan.enter_as("Fan")
    await ann.shows("Watching: Fan")
    overlay = await visit(f"{link}/overlay")
    await bob.send("chat", text=f"Come to {code}")
    await fan.shows("Come to ••••••")
    await expect(fan.page.get_by_role("button", name="Take a seat")).to_have_count(0)
    await ann.click("Start now")
    await bob.expect("room", phase="countdown")
    clock.advance(5000)
    dealt = await bob.take_board()
    await bob.play("d")
    await fan.shows("only casters whom the host has approved")
    await expect(overlay.page.locator(".bar bdi")).to_have_text(["Ann", "Bob"])
    assert (await site.enter(code, name="Cat")).room["watching"] == 1  # the fan, and no overlay
    await expect(overlay.page.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")

    for name in ("Menu", "The host's tools", "Fan…", "Make Fan a caster"):
        await ann.click(name)
    await fan.shows("boards 30 s behind")
    await fan.sees("Bob", dealt)
    clock.advance(31_000)
    await fan.sees("Bob", await board_of(bob))
    for name in ("Menu", "The host's tools", "Fan…", "Stop Fan being a caster"):
        await ann.click(name)
    await fan.watches()

    everything = "document.documentElement.outerHTML + JSON.stringify(localStorage)"
    for tab in (fan, overlay):
        assert code not in await tab.page.evaluate(everything)


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (1920, 1080)])
async def test_two_boards_stand_side_by_side_and_fill_a_desktop(site, visit, width, height):
    code, *_ = await site.race("Ann", "Bob")
    fan = await visit(site.link(code) + "?watch", viewport={"width": width, "height": height})
    await fan.enter_as("Fan")
    await fan.has(".board + .board .card")
    left, right = [await fan.board_of(name).bounding_box() for name in ("Ann", "Bob")]
    assert left["y"] == right["y"]
    assert left["width"] + right["width"] > 0.95 * width
    assert left["height"] > 0.75 * height
    await fan.in_view(fan.page.locator(".figures .bar").last)
