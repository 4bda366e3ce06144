"""The browser in a large or long event: patches, pages of rounds, and clocks that jump."""

import json

from playwright.async_api import expect

from solrace_server.limits import Limits
from tests.support.browser import async_fixture
from tests.support.long_events import NAMES, LongEvent, of_type
from tests.support.wire import eventually


@async_fixture
async def site(serve):
    return await serve(limits=Limits().lifted())


async def spectator(visit, site, code):
    """Its `frames` are all that it has been sent since it entered."""
    tab = await visit(f"{site.link(code)}?watch")
    tab.frames = []

    def record(frame):
        tab.frames.append(frame)

    tab.page.on("websocket", lambda socket: socket.on("framereceived", record))
    return await tab.enter_as("Fan")


def heard(tab, type):
    return of_type(map(json.loads, tab.frames), type)


async def test_rounds_are_fetched_when_they_are_opened(site, visit):
    event, costs = await LongEvent.open(site, NAMES[:64], format="series", rounds=64), []
    await event.arrive(0)
    for rounds in (4, 36):
        await event.play(rounds)
        fan = await spectator(visit, site, event.code)
        await fan.shows("Pxaaa")
        costs.append(sum(map(len, fan.frames)))
        assert not heard(fan, "rounds")
    assert costs[1] <= 2 * costs[0]

    await fan.page.locator(".tabs [data-id=pairings]").click()
    await fan.page.locator(".sheets select").select_option(index=2)
    await expect(fan.page.locator(".sheet tbody tr").first).to_contain_text("Pxaaa3")
    assert [[one["round"] for one in page["rounds"]] for page in heard(fan, "rounds")] == [[3]]

    await fan.page.locator(".tabs [data-id=cross_table]").click()
    marks = fan.page.locator(".cross tbody tr").first.locator("td > div")
    await expect(marks).to_have_text([str(1 + n % 5) for n in range(40)])
    assert max(len(page["rounds"]) for page in heard(fan, "rounds")) <= 32

    fan.frames.clear()
    await event.play(1)
    await expect(marks).to_have_count(41)
    assert [[one["round"] for one in page["rounds"]] for page in heard(fan, "rounds")] == [[41]]
    await event.organiser.send("void")
    await expect(marks).to_have_count(40)
    await event.deal()
    await event.organiser.send("end")
    await expect(marks).to_have_count(41)
    await expect(marks.last).to_have_text("0")


async def test_a_latecomer_is_told_in_patches_and_keeps_their_seats_rounds(site, visit):
    event = await LongEvent.open(site, NAMES[:100], rounds=5)
    await event.arrive(0)
    await event.play(1)
    await event.deal()
    fan = await spectator(visit, site, event.code)
    await fan.page.locator(".tabs [data-id=cross_table]").click()
    row = fan.page.locator(".cross tbody tr", has_text=NAMES[7])
    await expect(row).to_contain_text("forfeit")
    fan.frames.clear()

    late = await event.arrive(7)
    await eventually(lambda: any("gone" in told for told in heard(fan, "progress")))
    await event.organiser.send("announce", text="Welcome")
    await fan.shows("Welcome")
    await expect(row).to_contain_text("forfeit")
    assert {patch["of"] for patch in heard(fan, "patch")} == {"room", "table"}
    assert not any(heard(fan, whole) for whole in ("room", "table", "rounds"))

    await late.take_board()
    await late.play("1-f")
    await fan.page.locator(".tabs [data-id=standings]").click()
    await expect(fan.page.locator(".sheet tr", has_text=NAMES[7]).locator(".now")).to_have_text("1")


async def test_the_clock_follows_a_jump_of_the_servers_and_not_of_the_devices(
    timed_site, clock, visit
):
    code, bob = await timed_site.room("Bob", time_limit=3000)
    ann = await (await visit(timed_site.link(code))).enter_as("Ann")
    await bob.send("start")
    await ann.is_dealt()
    await ann.page.evaluate(
        """() => {
            const wall = Date.now;
            Date.now = () => wall() + 20 * 60_000;
            WebSocket.prototype.send = () => {}; // no `pong` is to put the clock right
        }"""
    )
    face = ann.page.locator(".clock").first
    await expect(face).not_to_have_text(await face.inner_text())
    assert (await face.inner_text())[:2] in ("49", "50")
    clock.time += 600_000
    timed_site.server.rooms._running[code]._broadcaster.clock_jumped(600_000)
    await expect(face).to_contain_text("39:")
