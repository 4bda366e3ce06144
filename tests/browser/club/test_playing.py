"""A club's events as its members play them, and the table that they make."""

import pytest
from playwright.async_api import expect

from tests.browser.challenge import steps as attempts
from tests.browser.club.steps import AT_ONCE, Club, in_days, manage, open_tab, submit
from tests.browser.screens import send_an_ace_up
from tests.support.browser import PHONE

pytestmark = pytest.mark.usefixtures("quick_filing", "fixed_secret_deal", "fixed_sealed_deal")


async def test_a_member_races_from_a_phone_and_teams_move_on_the_wall(site, visit):
    club = await Club.found(site)
    ann = await club.tab_of(visit, "Ann", **PHONE)
    await club.call("POST /teams", players=[await ann.player()], team="Reds")
    event = await club.event(title="First night")
    bob = await site.enter(event["room"], token=(await club.member("Bob", "Blues")).token)
    wall = await visit(f"{site.url}/watch/{bob.room['watch_key']}")

    await ann.page.locator(".next-event").get_by_role("link", name="Play").click()
    await ann.shows("Tuesday Thieves · First night", "This race counts towards the season")
    await expect(ann.page.get_by_role("button", name="Start now")).to_have_count(0)
    await bob.send("ready")
    await ann.click("I'm ready")
    await bob.take_board()
    await send_an_ace_up(bob)
    await expect(wall.page.locator(".team-strip li")).to_have_text(["Blues 1", "Reds 0"])
    await bob.send("done")
    await attempts.stop(ann)
    await expect(ann.page.locator(".club-teams tbody tr")).to_have_text(["1Blues1", "2Reds0"])
    await ann.shows("Further races here do not count")

    await ann.page.get_by_role("link", name="Points and the season's table").click()
    await expect(ann.page.locator(".placings tbody tr")).to_have_text(["1BobBlues12", "2AnnReds01"])
    await open_tab(ann, "overview")
    await ann.shows("You are in place 2 of 2")


async def test_an_organiser_runs_a_room_and_a_tournament_with_no_host(site, visit):
    club = await Club.found(site)
    ann = await club.tab_of(visit, "Ann", "organiser")
    players = [await club.member("Bob", "Blues"), await club.member("Chen", "Reds")]
    room = await club.event(starts_at=in_days(2))
    await site.enter(room["room"], token=players[0].token)
    page = ann.page
    await page.goto(site.url + room["path"])
    await ann.shows("but not before")
    await page.get_by_role("button", name="tools for Bob").click()
    await ann.shows("Remove Bob")
    await expect(page.get_by_text("Make Bob the host")).to_have_count(0)
    await ann.press("Close", "Start now")
    await ann.is_dealt()

    plan = {"format": "swiss", "rounds": 1}
    cup = await club.event("tournament", "The cup", AT_ONCE | {"tournament": plan})
    bob, chen = [await site.enter(cup["room"], token=player.token) for player in players]
    await page.goto(f"{site.url}{cup['path']}?watch")
    await ann.click("Change the plan")
    await ann.shows("Knockout")
    await expect(page.locator("dialog [type=datetime-local]")).to_have_count(0)
    await ann.click("Close")
    await expect(page.get_by_role("button", name="Roster")).to_have_count(0)
    await ann.press("People", "Ann · organiser · spectator", "Close")
    address = await page.get_by_role("link", name="Projector").get_attribute("href")
    projector = await visit(site.url + address)
    await page.locator(".tools .primary").click()
    await chen.take_board()
    await send_an_ace_up(chen)
    teams = projector.page.get_by_role("group", name="Teams").locator("tbody tr")
    await expect(teams).to_have_text(["1Reds01", "1Blues00"])
    for peer in (bob, chen):
        await peer.send("done")
    await expect(teams).to_have_text(["1Reds11", "2Blues00"])
    await expect(page.locator(".club-teams tbody tr")).to_have_text(["1Reds11", "2Blues00"])


async def test_a_clubs_challenge_opens_at_its_time_and_is_not_repeated(site, visit):
    club = await Club.found(site)
    times = {"starts_at": in_days(1), "closes_at": in_days(2)}
    event = await club.event("challenge", "Weekly deal", {"game": "sixty-thieves"}, **times)
    ann = await club.tab_of(visit, "Ann", "organiser")
    await ann.page.get_by_role("link", name="See the challenge").click()
    await ann.shows("It has not opened yet", "Tuesday Thieves", "Weekly deal")

    await club.call(f"PATCH /events/{event['event']}", starts_at=in_days(0))
    await attempts.start(ann)
    await attempts.finish(ann)
    organising = await ann.another_tab(club.url)
    await manage(organising, "Weekly deal", "Close early")
    await submit(organising)
    await ann.shows("Final table")
    await expect(ann.page.get_by_text("Again, on a new deal")).to_have_count(0)
    await ann.page.get_by_role("link", name="Points and the season's table").click()
    await expect(ann.page.locator(".placings tbody tr")).to_contain_text(["1Ann01"])


async def test_the_seasons_table_follows_corrections_and_terms_and_is_kept(site, visit):
    club = await Club.found(site)
    bob, chen = await club.member("Bob"), await club.member("=Chen")
    await club.play("One", {bob: 1, chen: 0})
    await club.play("Two", {bob: 2, chen: 1, club.owner: 0})
    ann = await club.tab_of(visit, "Ann", "organiser")
    page = ann.page
    totals = page.locator(".season-grid tbody td:nth-child(3)")
    await open_tab(ann, "season")
    await expect(totals).to_have_text(["5", "3", "1"])
    assert page.url == f"{club.url}/season/1"
    cell = page.get_by_role("link", name="place 2, points: 2")
    assert (await cell.get_attribute("href")).startswith("/race/")

    await ann.click("Change the terms")
    await page.get_by_role("radio", name="By a scale").check()
    await page.get_by_label("Points for the first place").fill("ten, six")
    await ann.click("Save")
    await ann.shows("whole numbers")
    await page.get_by_label("Points for the first place").fill("10, 6 4")
    await page.get_by_label("Best results that count").fill("1")
    await submit(ann)
    await expect(totals).to_have_text(["10", "6", "4"])
    await expect(page.locator("td .uncounted")).to_have_count(2)

    await page.locator(".season-grid thead").get_by_role("link", name="Two").click()
    await manage(ann, "Bob", "Strike from the result")
    await expect(page.locator(".placings tbody tr").first).to_contain_text("=Chen")
    await ann.click("Void the event")
    await submit(ann)
    await open_tab(ann, "season")
    await expect(page.locator(".season-grid thead .uncounted")).to_contain_text(["Two"])
    await expect(totals).to_contain_text(["10", "6"])

    await ann.click("End the season")
    await submit(ann)
    await ann.shows("This season is over")
    assert "'=Chen" in await ann.downloaded(page.get_by_role("button", name="Download as CSV"))
    await page.get_by_role("link", name="Season 2").click()
    await ann.shows("The table fills when")
