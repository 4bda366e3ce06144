"""Getting in, racing others, and what a bad connection does."""

import re

from playwright.async_api import expect

from solrace_cli.client import Client
from tests.support.browser import PHONE, SMALL_PHONE
from tests.support.cards import WINNABLE, moves_to
from tests.support.relay import Relay

THIEVES = {"deal": "1"}


def names_in(tab, selector):
    return tab.page.locator(f"{selector} bdi").all_inner_texts()


async def test_two_browsers_and_a_python_client_race_to_a_result_and_a_rematch(site, visit):
    ann = await visit(site.url)
    await ann.page.get_by_role("radio", name=re.compile("^Baker's Dozen")).check()
    await ann.page.get_by_text("Rules and time").click()
    await ann.page.get_by_text("More options").click()
    await ann.page.get_by_role("textbox", name="Deal number").fill(WINNABLE["deal"])
    await ann.click("Race friends")
    await ann.enter_as("Ann")
    await ann.shows("Friends can't reach this link yet", "Baker's Dozen, 15 min")
    link = await ann.page.get_by_label("The room's link", exact=True).input_value()

    boris = await (await visit(link, **PHONE, locale="ru-RU")).enter_as("Борис")
    async with Client(link, name="Robot") as robot:
        robot.send("ready")
        await ann.click("I'm ready")
        await boris.click("Я готов(а)")
        await expect(ann.page.locator(".count")).to_be_visible()
        assert await ann.page.locator(".card").count() == 0
        for tab in (ann, boris):
            await tab.is_dealt()

        await ann.tap(1)
        await ann.shows("1 card ahead")
        await boris.tap(1, 12)
        for move in moves_to(5):
            await robot.play(move)
        robot.done()
        await ann.shows("Place 3 of 3", "4 cards behind")
        await expect(ann.page.locator(".bar.done")).to_have_attribute(
            "style", re.compile("--row: 0")
        )
        await expect(ann.page.locator("#announcer")).to_contain_text("Robot leads.")

        for _ in range(2):
            await ann.click("I'm done")
        for _ in range(2):
            await boris.click("Закончить")
        await ann.shows("Robot wins", "1 win")
        await boris.shows("Побеждает Robot")
        assert await names_in(ann, ".standings") == ["Robot", "Борис", "Ann"]
        await expect(ann.page.locator(".chart .line")).to_have_count(3)

        robot.send("ready")
        await ann.click("Rematch")
        await boris.click("Реванш")
        await robot.until(lambda: robot.room.phase == "countdown")


async def test_offline_moves_queue_survive_a_reload_and_count_once(site, racing):
    async with Relay(site.url) as relay:
        ann, bob = await racing(via=relay, **THIEVES)
        await bob.send("done")
        relay.deaf = True
        await ann.tap("stock")
        await ann.context.set_offline(True)
        relay.cut()
        await ann.tap(12, "stock")
        await ann.shows("Offline: 3 moves queued", "1/104")
        assert await ann.pile("w") == ["??", "??"]

        await ann.page.goto("about:blank")
        ann.errors.clear()  # the browser logs each connection that failed
        relay.restore()
        await ann.context.set_offline(False)
        await ann.page.go_back()
        await expect(ann.page.get_by_role("button", name="Waste: king of spades")).to_be_attached()
        await bob.send("end")
        winner = (await bob.expect("results"))["standings"][0]
        assert (winner["name"], winner["best"], winner["moves"]) == ("Ann", 1, 3)
        await ann.page.close()


async def test_a_phone_that_slept_on_a_dead_connection_wakes_to_the_results(site, visit):
    code, bob = await site.room("Bob")
    async with Relay(site.url) as relay:
        ann = await visit("about:blank", **PHONE)
        await ann.page.clock.install()
        await ann.page.goto(f"{relay.url}/r/{code}")
        await ann.enter_as("Ann")
        await bob.send("start")
        await ann.is_dealt()
        relay.deaf = True  # no close ever arrives
        await bob.send("end")
        await bob.expect("results")
        await relay.lost(b'"results"')
        await ann.page.clock.fast_forward("10:00")
        await ann.page.clock.run_for(5001)
        await ann.shows("Reconnecting")
        relay.restore()
        await ann.shows("Race 1 is over", "✓ The deal is verified")
        await ann.close_after_outage()


async def test_a_reload_keeps_the_seat_the_board_and_undo(racing):
    ann, _ = await racing(**THIEVES)
    await ann.tap(12)
    await ann.page.reload()
    await ann.shows("1/104")
    await ann.click("Undo")
    assert (await ann.pile(12))[-1] == "AS"


async def test_names_and_chat_made_of_html_stay_text(site, visit):
    name, line = "<img src=x onerror=f()>", "<script>alert(1)</script>{name}$&"
    _, eve = await site.room(name, listed=True, **THIEVES)
    ann = await visit(site.url)
    await ann.shows(name)
    await ann.page.get_by_role("link", name="Join").click()
    await ann.enter_as("<b>Ann")
    await eve.send("chat", text=line)
    await ann.shows(name, line, "<b>Ann")
    await eve.send("start")
    await eve.take_board()
    await eve.play("12-f")
    await ann.shows("1 card behind", name)
    await eve.send("end")
    await ann.shows(f"{name} wins")
    assert await ann.page.locator("#app script, #app b, img[src=x]").count() == 0


async def test_a_taken_name_a_wrong_code_and_a_second_tab_are_explained(site, visit):
    code, _ = await site.room("Bob")
    ann = await visit(site.url)
    await ann.page.get_by_label("Room code").fill(f"{code[:3]} {code[3:]}".lower())
    await ann.click("Join")
    await ann.page.get_by_label("What should the others call you?").fill("bob")
    await ann.click("Join")
    await ann.shows("Someone called Bob is already here")
    await ann.enter_as("Ann")

    second = await ann.context.new_page()
    await second.goto(site.link(code))
    await ann.shows("from another window")
    await ann.click("Play here")
    await ann.shows("I'm ready")
    await ann.page.goto(site.link("CCCCCC"))
    await ann.shows("There is no room CCCCCC")


async def test_the_host_has_all_the_tools(site, visit):
    code, bob, cat = await site.room("Bob", "Cat")
    ann = await (await visit(site.link(code), **SMALL_PHONE)).enter_as("Ann")
    seats = (await bob.expect("room", lambda m: len(m["players"]) == 3))["players"]
    await bob.send("hand_over", player=seats[2]["player"])
    await ann.shows("You are now the host")

    await ann.click("Change")
    await ann.page.get_by_role("radio", name="Klondike").check()
    await ann.page.get_by_label("Variant").select_option(label="Draw three")
    await ann.page.get_by_text("More options").click()
    await ann.page.get_by_role("textbox", name="Deal number").fill("soon")
    await ann.click("Save")
    await ann.in_view(ann.page.get_by_text("“soon” is not a deal"))
    await ann.page.get_by_role("textbox", name="Deal number").fill("")
    await ann.click("Save")
    await ann.shows("Klondike, 10 min", "draw three")

    for name in ("Host's tools for Cat", "Remove Cat for good", "Yes"):
        await ann.click(name)
    await cat.expect("dismissed")
    for tool, outcome in [
        ("Cancel the race, with no results", "was cancelled"),
        ("End the race now, with results", "The host ended it"),
    ]:
        await ann.click("Start now")
        await ann.is_dealt()
        for name in ("Menu", "The host's tools", tool, "Yes"):
            await ann.click(name)
        await ann.shows(outcome)
    await ann.page.reload()
    await ann.click("See the final boards")
    await ann.watches("Ann")
    await ann.click("All boards")
    await ann.watches("Bob", "Ann")
    await ann.click("Results")
    for name in ("Host's tools for Bob", "Make Bob the host", "Yes"):
        await ann.click(name)
    await bob.expect("room", host=bob.player, phase="finished")


async def test_a_hidden_tab_shows_the_countdown_in_its_title_and_can_beep(site, visit):
    code, bob = await site.room("Bob", countdown=3)
    ann = await (await visit(site.link(code))).enter_as("Ann")
    await ann.click("Preferences")
    await ann.page.get_by_label("Sound for the countdown").check()
    await ann.page.evaluate(
        """() => {
            Object.defineProperty(document, "hidden", { value: true });
            window.tones = [];
            OscillatorNode.prototype.start = function () { tones.push(this.frequency.value); };
            OscillatorNode.prototype.stop = () => {};
        }"""
    )
    await bob.send("start")
    await expect(ann.page).to_have_title(re.compile("The race (starts in|is on)"))
    await ann.is_dealt()
    assert (await ann.page.evaluate("tones"))[-2:] == [440, 880]


async def test_a_plain_http_network_address_can_copy_the_link_and_check_the_seed(site, visit):
    code, bob = await site.room("Bob")
    ann = await (await visit(site.link(code).replace("127.0.0.1", "lan.test"))).enter_as("Ann")
    assert await ann.page.evaluate("[isSecureContext, !!crypto.subtle]") == [False, False]
    await ann.click("Copy")
    await ann.shows("Copied")
    await expect(ann.page.locator(".warning")).to_have_count(0)
    await bob.send("start")
    await ann.is_dealt()
    await bob.send("end")
    await ann.shows("✓ The deal is verified")
    await expect(ann.page.get_by_text((await bob.expect("results"))["seed"])).to_be_hidden()
    await ann.page.get_by_text("The deal is verified").click()
    await ann.shows("matches its commitment")


async def test_a_seed_that_breaks_its_commitment_is_called_out(site, racing):
    ann, bob = await racing()
    [runner] = site.server.rooms._running.values()
    runner.room.race.seed = "0" * 32
    await bob.send("end")
    await ann.shows("does NOT match")


async def test_moves_that_missed_the_end_of_the_race_are_owned_up_to(site, racing):
    async with Relay(site.url) as relay:
        ann, bob = await racing(via=relay, **THIEVES)
        relay.cut()
        await ann.tap(12)
        await bob.send("end")
        await bob.expect("results")
        relay.restore()
        await ann.shows("Your last 1 move did not reach the server in time.")
        await ann.page.reload()
        await ann.shows("Your last 1 move did not reach the server in time.")
        await ann.click("See the final boards")
        await expect(ann.board_of("Ann").locator(".card[data-place='12']")).to_have_count(5)
        await ann.close_after_outage()


async def test_a_reload_keeps_a_spectator_one_and_a_double_click_is_one_ready(site, visit):
    code, _ = await site.room("Bob")
    ann = await (await visit(site.link(code))).enter_as("Ann")
    await ann.click("Give up the seat and watch")
    await ann.shows("Watching: Ann")
    await ann.page.reload()
    await ann.click("Take a seat")
    await ann.page.get_by_role("button", name="I'm ready").dblclick(delay=50)
    await ann.page.get_by_label("Message").fill("after the clicks")
    await ann.click("Send")
    await ann.shows("after the clicks", "1 of 2 ready")


async def test_a_damaged_room_says_so_before_it_asks_for_a_name(site, visit):
    await site.server.services.store.restore("CCCCCC", [b"rubbish"], live=False)
    tab = await visit(site.link("CCCCCC"))
    await tab.shows("This room's stored data is damaged.")
    assert await tab.page.locator("input[autocomplete=nickname]").count() == 0
