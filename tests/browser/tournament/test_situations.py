"""In a tournament each screen says what is true for its person, and what happens next."""

import json
import time

import pytest
from playwright.async_api import expect

from tests.browser import situations
from tests.browser.situations import LONG_NAMES, Event
from tests.support.browser import DESKTOP, SMALL_PHONE
from tests.support.cards import WINNABLE, moves_to
from tests.support.wire import http

DAY = 86_400

# What can be read of each name: its letters that lie inside every box which clips them.
LEGIBLE = """(names) => names.map((name) => {
    const texts = document.createTreeWalker(name, NodeFilter.SHOW_TEXT);
    const [range, whole] = [new Range(), name.getBoundingClientRect()];
    let legible = "";
    while (texts.nextNode()) {
        const text = texts.currentNode;
        const piece = text.parentElement;
        const ellipsis = piece.scrollWidth > piece.clientWidth ? 12 : 0;
        const right = Math.min(whole.right, piece.getBoundingClientRect().right - ellipsis);
        for (let n = 0; n < text.length; n++) {
            range.setStart(text, n);
            range.setEnd(text, n + 1);
            const letter = range.getBoundingClientRect();
            if (letter.left >= whole.left - 1 && letter.right <= right + 1) legible += text.data[n];
        }
    }
    return legible;
})"""


@pytest.mark.parametrize("walk", [situations.swiss, situations.knockout])
async def test_every_state_is_told_on_a_desktop(site, visit, walk):
    """The walks assert what is said. test_pages.py takes them on a phone, in Russian."""
    async for name, tab in walk(site, visit, DESKTOP):
        assert await tab.page.evaluate("document.documentElement.scrollWidth - innerWidth") == 0, (
            name
        )


async def test_long_names_with_one_beginning_can_be_told_apart_on_a_phone(site, visit):
    event = await Event.open(site, visit, SMALL_PHONE, 8, boards="everyone", format="swiss")
    for seed in range(1, 9):
        await event.peer(seed)
    await event.host.send("start")
    projector = await event.projector()
    fan = await (await visit(site.link(event.code) + "?watch", **SMALL_PHONE)).enter_as("Fan")
    overlay = await visit(f"{site.url}/watch/{event.host.room['watch_key']}/overlay", **SMALL_PHONE)
    await fan.page.set_viewport_size({"width": 360, "height": 900})  # for all eight boards
    for tab, place in [
        (fan, ".board"),
        (overlay, ".bar"),
        (projector, ".match"),
        (projector, ".standings"),
    ]:
        names = tab.page.locator(f"{place} bdi")
        await expect(names).to_have_count(8)
        legible = await names.evaluate_all(LEGIBLE)
        assert len(set(legible)) == 8, legible
        assert not set(legible) & set(LONG_NAMES), "they are shortened"


async def test_a_player_who_is_disqualified_and_reinstated_plays_on(site, visit):
    code, bob = await site.room("Bob", tournament={"format": "swiss"}, **WINNABLE)
    ann = await (await visit(site.link(code))).enter_as("Ann")
    player = (await bob.expect("room", lambda room: len(room["players"]) == 2))["players"][1][
        "player"
    ]
    await bob.send("start")
    await ann.is_dealt()
    await ann.tap(1)
    await bob.expect("progress", lambda bars: any(row["best"] for row in bars["players"]))
    await bob.send("disqualify", player=player)
    await ann.shows("The organiser has disqualified you")
    await bob.send("disqualify", player=player, disqualified=False)
    await ann.shows("1/52")
    await ann.click("Undo")
    await ann.press("I'm done", "I'm done")
    await ann.shows("You have finished this round", "Waiting for Bob")
    await bob.send("done", race=1)
    winner = (await bob.expect("results"))["standings"][0]
    assert (winner["name"], winner["moves"]) == ("Ann", 2)


async def organiser_of(site, visit, *names, device=None, **plan):
    code, *peers = await site.room(*names, tournament=plan, **WINNABLE)
    olga = await (await visit(site.link(code) + "?watch", **device or {})).enter_as("Olga")
    [watcher] = (await peers[0].expect("room", watching=1))["spectators"]
    await peers[0].send("appoint", player=watcher["player"])
    await olga.shows("You are now a co-host")
    return olga, *peers


async def test_an_organiser_corrects_a_name_and_is_warned_before_ending_a_round(site, visit):
    olga, bob, _ = await organiser_of(site, visit, "Bob", "Kat", format="swiss")
    await olga.press("People", "Kat", "Correct the name of Kat")
    await olga.page.get_by_role("textbox", name="Name").fill(LONG_NAMES[2])
    await olga.click("Save")
    await expect(olga.page.locator(".players bdi")).to_have_text(["Bob", LONG_NAMES[2]])
    await olga.click("Start now")
    await bob.take_board()
    await bob.send("done")
    await olga.shows("Waiting for María")
    await olga.press("People", LONG_NAMES[2], f"Disqualify {LONG_NAMES[2]}")
    await olga.shows("so this ends the round")


async def test_a_distant_start_is_a_date_and_an_edited_title_keeps_added_time(site, visit):
    start = (int(time.time()) // DAY + 3) * DAY + 15 * 3600 + 7
    plan = {"format": "series", "rounds": 2, "break": 7 * DAY, "starts_at": start}
    device = {"timezone_id": "Europe/Moscow"}
    olga, bob, _ = await organiser_of(site, visit, "Bob", "Cat", device=device, **plan)
    await olga.shows("The tournament starts on", "18:00 GMT+3")
    await expect(olga.page.locator(".next-up .clock")).to_be_empty()
    await bob.send("add_time", seconds=600)
    await olga.shows("18:10 GMT+3")
    await olga.click("Change the plan")
    await olga.shows("2 rounds · at most 30 min of play")
    assert (await olga.page.get_by_label("Start time").input_value()).endswith("T18:10")
    await olga.page.get_by_label("Title").fill("Autumn Cup")
    await olga.click("Save")
    room = await bob.expect("room", lambda room: room["settings"]["tournament"]["title"])
    assert room["tournament"]["next_at"] == (start + 600) * 1000


@pytest.mark.parametrize(
    ("locale", "come_back", "stay"),
    [
        ("en-GB", "Come back to this screen by", "Stay here"),
        ("ru-RU", "Вернитесь на этот экран", "Оставайтесь здесь"),
    ],
)
async def test_an_entrant_is_told_when_to_come_back_until_the_start_is_near(
    timed_site, clock, visit, locale, come_back, stay
):
    start = (clock.now() // 1000 // DAY + 3) * DAY + 15 * 3600
    code, _ = await timed_site.room("Bob", tournament={"format": "swiss", "starts_at": start})
    ann = await visit(timed_site.link(code), locale=locale, timezone_id="Europe/Moscow")
    await ann.enter_as("Ann")
    await expect(ann.page.locator(".own").get_by_text(come_back)).to_contain_text("18:00 GMT+3")
    jump = (start - 1800) * 1000 - clock.now()
    clock.time += jump
    timed_site.server.rooms._running[code]._broadcaster.clock_jumped(jump)
    await ann.shows(stay)


async def test_a_missed_start_says_that_it_waits_for_the_organiser(timed_site, clock, visit):
    plan = {"format": "swiss", "check_in": True, "starts_at": clock.now() / 1000 + 60}
    code, _ = await timed_site.room("Bob", tournament=plan)
    ann = await (await visit(timed_site.link(code))).enter_as("Ann")
    projector = await visit(timed_site.link(code) + "?projector")
    await ann.click("Check in")
    await ann.shows("You are checked in")
    await projector.shows("The tournament starts in")
    clock.advance(60_000)
    for tab in (ann, projector):
        await tab.shows("The tournament waits for the organiser")


async def test_a_final_table_from_before_verdicts_still_shows_who_won(site, visit):
    plan = {"format": "knockout", "break": 0}
    _, bob, cat, _ = await site.room("Bob", "Cat", "Dan", tournament=plan, **WINNABLE)
    await bob.send("start")
    for _ in range(2):
        await cat.take_board()
        await cat.play(*moves_to(1))
        await bob.send("end")
    link = (await bob.expect("room", lambda room: "link" in room["tournament"]))["tournament"][
        "link"
    ]
    table = json.loads((await http(site.url, f"/tournament/{link}.json"))[2])
    for part in (table, *table["rounds"]):
        del part["matches"]
    del table["winners"]
    fan = await visit("about:blank")
    await fan.page.route("**/tournament/*.json", lambda route: route.fulfill(json=table))
    await fan.page.goto(f"{site.url}/tournament/{link}")
    await fan.shows("Cat wins the tournament", "bye")
    await expect(fan.page.locator(".bracket .ahead bdi")).to_have_text(["Bob", "Cat", "Cat"])


async def test_another_tournament_starts_with_nothing_of_the_last(site, visit):
    olga, bob, _ = await organiser_of(site, visit, "Bob", "Cat", format="series", rounds=1)
    await bob.send("start")
    await bob.take_board()
    await bob.send("announce", text="Tea is served")
    await olga.shows("Tea is served")
    await bob.send("end")
    await olga.press("Another tournament", "Save")
    await olga.shows("Sign-up is open")
    await expect(olga.page.locator(".announcement")).to_be_empty()
    await expect(olga.page.get_by_role("button", name="Log", exact=True)).to_have_count(0)


async def test_voiding_a_round_names_its_race(site, visit):
    olga, bob, _ = await organiser_of(site, visit, "Bob", "Cat", format="series", manual=True)
    sent = []
    olga.page.on("websocket", lambda socket: socket.on("framesent", lambda raw: sent.append(raw)))
    await olga.page.reload()
    await bob.send("start")
    await bob.take_board()
    await bob.send("end")
    await olga.shows("Round 2")
    await olga.page.locator(".tools .danger").first.click()
    await situations.confirm(olga)
    await bob.expect("log", lambda log: any(entry["action"] == "void" for entry in log["entries"]))
    assert {"type": "void", "race": 1} in map(json.loads, sent)


@pytest.mark.parametrize("device", [SMALL_PHONE, DESKTOP], ids=["phone", "desktop"])
async def test_latecomers_are_told_whether_they_still_play_the_round(
    timed_site, clock, visit, device
):
    event = await Event.open(timed_site, visit, device, 4, format="swiss", rounds=3)
    first, second = [await event.peer(seed) for seed in (1, 2)]
    await event.host.send("start")
    for peer in (first, second):
        await peer.take_board()
    absent = await visit(event.link(3), **device)
    await absent.click("Take my seat")
    await absent.is_dealt()
    clock.advance(120_000)
    await event.told(await event.tab(4), "you.forfeited")

    code, bob, _ = await timed_site.room("Bob", "Cat", tournament={"format": "swiss"}, **WINNABLE)
    await bob.send("start")
    await bob.take_board()
    left_out = await visit(timed_site.link(code), **device)
    await left_out.enter_as("Ann")
    await event.told(left_out, "you.left_out")
