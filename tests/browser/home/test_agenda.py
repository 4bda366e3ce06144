"""What the front page has for a visitor: today's deals, challenges, results and a quick race."""

import pytest
from playwright.async_api import expect

from tests.browser.account.steps import newcomer
from tests.support.browser import SMALL_PHONE

HOUR = 3_600_000


async def invite(site, maker, tab):
    closes_at = maker.welcome["now"] + HOUR
    wanted = {"settings": {"game": "klondike", "deal": "random", "countdown": 0}}
    invited = [await tab.player()]
    made = await site.call(
        "POST /api/challenges", maker.token, closes_at=closes_at, invited=invited, **wanted
    )
    return made["challenge"]


def section(tab, name):
    return tab.page.locator(f"[data-section={name}]")


async def come_back_to_the_tab(tab):
    await tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


async def test_a_first_visitor_to_an_empty_server_is_offered_the_days_deals(site, visit):
    ann = await visit(site.url, **SMALL_PHONE)
    deals = ann.page.locator(".daily-deals a")
    await expect(deals).to_contain_text(["Sixty Thieves", "Big Baker's Dozen"])
    await ann.shows("Be the first to play it", "Quick race", "Challenge friends")
    await expect(ann.page.locator(".panel:visible")).to_have_count(3)
    assert (await ann.player(), await ann.context.cookies()) == (None, [])
    await deals.last.click()
    await expect(ann.page).to_have_url(f"{site.url}/daily/big-bakers-dozen")


async def test_invitations_are_counted_above_the_fold_and_can_be_dismissed(site, visit):
    ann = await newcomer(site, visit, "Ann", **SMALL_PHONE)
    friends = ann.page.get_by_role("button", name="Race friends")
    place = await friends.bounding_box()
    bob = await site.player("<b>Bob</b>")
    for _ in range(4):
        await invite(site, bob, ann)
    await come_back_to_the_tab(ann)
    reminder = ann.page.get_by_role("button", name="Waiting for you: 4 challenges")
    await ann.in_view(reminder)
    assert await friends.bounding_box() == place

    await reminder.click()
    rows = section(ann, "waiting").locator("li")
    await expect(rows.first).to_be_in_viewport()
    await expect(rows).to_contain_text(["A challenge from <b>Bob</b>"] * 3)
    await ann.click("Show 1 more")
    await expect(rows).to_have_count(4)
    await rows.first.get_by_role("button", name="Dismiss").click()
    await expect(rows).to_have_count(3)
    await ann.page.reload()
    await ann.shows("Waiting for you: 3 challenges")


async def test_a_challenge_moves_from_my_turn_to_waiting_to_results(site, visit):
    ann = await newcomer(site, visit, "Ann")
    bob = await site.player("Bob")
    challenge = await invite(site, bob, ann)
    room = (await ann.api("POST", f"/api/challenges/{challenge}/attempt", {}))["room"]
    attempt = await site.enter(room, transfer=await ann.transfer_code())
    await attempt.send("start")
    await attempt.take_board()
    await ann.page.reload()
    await expect(section(ann, "waiting")).to_contain_text("Your clock is running")
    await expect(ann.page.get_by_role("button", name="Dismiss")).to_have_count(0)

    await attempt.send("done")
    await attempt.expect("room", lambda room: room["attempt"]["stage"] == "counted")
    await ann.page.reload()
    await expect(section(ann, "open")).to_contain_text("0/52 · only you so far")
    await ann.in_view(ann.page.get_by_text("No account needed"))

    await site.call(f"POST /api/challenges/{challenge}/close", bob.token)
    await ann.page.wait_for_function(
        """() => document.querySelector("[data-section=results]")
            ?? !document.dispatchEvent(new Event("visibilitychange"))""",
        polling=500,
    )
    await expect(section(ann, "results")).to_contain_text("0/52 · place 1 of 1")
    await ann.shows("Waiting for you: 1 result")
    async with ann.page.expect_response("**/seen"):
        await section(ann, "results").get_by_role("link").click()
    await ann.page.goto(site.url)
    await ann.has(".daily-deals li")
    await expect(ann.page.locator(".agenda")).to_be_hidden()


async def test_one_press_starts_a_quick_race_of_the_chosen_game(site, visit):
    ann = await visit(site.url, **SMALL_PHONE)
    await ann.page.get_by_role("radio", name="Klondike").check()
    await ann.click("Quick race")
    await ann.is_dealt()
    await ann.press("I'm done", "I'm done")
    await ann.shows("You have set the pace")
    await ann.page.goto(site.url)
    await expect(section(ann, "open").locator("li")).to_contain_text(["KlondikeQuick race"])


async def test_the_challenges_form_opens_with_the_chosen_game_and_makes_no_player(site, visit):
    ann = await visit(site.url)
    await ann.page.get_by_role("radio", name="Josephine").check()
    await ann.click("Challenge friends")
    await expect(ann.page.locator("dialog option:checked").first).to_have_text("Josephine")
    assert await ann.player() is None


async def test_a_failed_load_is_explained_and_can_be_tried_again(site, visit):
    ann = await visit("about:blank")
    await ann.page.route("**/api/home", lambda route: route.fulfill(status=503), times=1)
    await ann.page.goto(site.url)
    await ann.page.locator(".daily-deals").get_by_role("button", name="Try again").click()
    await expect(ann.page.locator(".daily-deals li")).to_have_count(2)
    await expect(ann.page.get_by_text("Try again")).to_have_count(0)
    ann.was_refused(503)


@pytest.mark.parametrize("presses", [["Play alone now"], ["Puzzles", "Solve a puzzle"]])
async def test_a_request_that_gets_no_answer_says_what_to_do(site, visit, presses):
    """One asks over a socket, and the other over HTTP."""
    ann = await visit("about:blank")
    await ann.page.route_web_socket("**/ws", lambda socket: socket.close())
    await ann.page.route("**/api/puzzles/*", lambda route: route.abort())
    await ann.page.goto(site.url)
    for text in presses:
        await ann.page.get_by_text(text, exact=True).first.click()
    await ann.shows("The server does not answer. Check your connection and try again.")
    await ann.close_after_outage()
