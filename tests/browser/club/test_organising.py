"""What an organiser does on a club's pages."""

from datetime import UTC, datetime, timedelta

from playwright.async_api import expect

from solrace_server.config import parse_webhook_allow
from tests.browser.club.steps import Club, manage, open_tab, spreadsheet, submit
from tests.server.clubs.news.network import Listener, reply
from tests.support.browser import PHONE, async_fixture
from tests.support.wire import ADMIN


async def test_a_club_is_founded_from_a_spreadsheet_behind_a_password(serve, visit):
    site = await serve(room_password="sesame")
    olga = await visit(site.url, **PHONE)
    page = olga.page
    await page.get_by_role("link", name="Clubs").first.click()
    await olga.click("Found a club")
    await page.get_by_label("The club's name").fill("Third floor")
    await page.get_by_label("Your own name").fill("Olga")
    await submit(olga)
    await page.get_by_label("password").fill("sesame")
    await submit(olga)
    olga.was_refused(403)

    await olga.click("Add from a list")
    await page.get_by_label("Upload a file").set_input_files(spreadsheet("Ann", "Борис", "+Eve"))
    await olga.shows("3 names")
    await olga.click("Add them to the club")
    await expect(page.locator("dialog .ticket strong")).to_have_text(["Ann", "Борис", "+Eve"])
    await expect(page.locator("dialog .ticket .qr")).to_have_count(3)
    links = await page.locator("dialog .ticket small").all_inner_texts()
    text = await olga.downloaded(page.get_by_role("button", name="Download as CSV"))
    assert text.splitlines()[2:] == [f'"Борис","{links[1]}"', f'"\'+Eve","{links[2]}"']
    await olga.click("Close")

    await olga.click("New event")
    await olga.has("dialog")
    await submit(olga)
    await olga.shows("Go to the room", "4 members", "Get a recovery key")


async def test_roles_teams_and_links_are_changed_in_the_list_of_members(site, visit):
    club = await Club.found(site)
    await club.member("Bob")
    old_link = await club.personal_link("Chen")
    ann = await club.tab_of(visit, "Ann", "owner")
    page = ann.page
    await open_tab(ann, "members")

    await ann.click("New team")
    await page.get_by_label("The team's name").fill("Reds")
    for name in ("Bob", "Chen"):
        await page.get_by_role("checkbox", name=name).check()
    await submit(ann)
    await manage(ann, "Chen", "Choose a team")
    await page.get_by_label("Team (leave empty").fill("Blues")
    await submit(ann)
    assert (await club.call("GET /members"))["teams"] == {"Reds": 1, "Blues": 1}

    await manage(ann, "Chen", "Replace the personal link")
    await submit(ann)
    assert await page.locator("dialog .ticket small").inner_text() != old_link
    await ann.click("Close")
    await ann.click("Replace the invitation")
    await submit(ann)
    await expect(page.locator(".invitation input")).not_to_have_value(club.invitation)

    await manage(ann, "Olga", "Remove from the club")
    await submit(ann)
    await manage(ann, "Bob", "Make an organiser")
    await ann.shows("organiser · Reds")
    await manage(ann, "Bob", "Hand the club over")
    await submit(ann)
    await manage(ann, "Ann", "Stop being an organiser")
    await submit(ann)
    await expect(page.locator(".club-members li")).to_contain_text(["Bobowner", "Chen", "Ann"])
    await expect(page.locator(".more, .inviting, [data-id=settings]")).to_have_count(0)


async def test_events_are_planned_moved_and_skipped_in_the_readers_zone(site, visit, sealed):
    club = await Club.found(site)
    ann = await club.tab_of(visit, "Ann", "organiser", timezone_id="Asia/Tokyo")
    page = ann.page
    day = datetime.now(UTC).replace(hour=10, minute=0, second=0, microsecond=0) + timedelta(days=20)

    async def new_event(kind, title, when):
        await ann.click("New event")
        await page.get_by_role("radio", name=kind).check()
        await page.get_by_label("Title (optional)").fill(title)
        await page.get_by_role("combobox", name="When", exact=True).select_option(label=when)

    await new_event("Tournament", "The cup", "At a date and time")
    await page.get_by_label("Starts", exact=True).fill(f"{day:%Y-%m-%d}T19:00")
    await page.get_by_role("radio", name="Knockout").check()
    await submit(ann)
    await manage(ann, "The cup", "Move to another time")
    await page.get_by_label("Starts", exact=True).fill(f"{day:%Y-%m-%d}T20:00")
    await submit(ann)
    [cup] = (await club.call("GET /events"))["events"]
    assert cup["starts_at"] == (day.timestamp() + 3600) * 1000
    assert cup["settings"]["tournament"]["format"] == "knockout"

    await new_event("Challenge", "Weekly deal", "Every week, or every few")
    for box in await page.locator(".weekdays input").all():
        await box.uncheck()
    await ann.click("Create the event")
    await ann.shows("Choose at least one day")
    await page.get_by_role("checkbox", name="Mon").check()
    await page.get_by_label("Days open").fill("5")
    await submit(ann)
    await ann.shows("Mondays at 19:00 (Asia/Tokyo) · open for 5 days")

    await page.get_by_text("Later dates").click()
    await page.locator(".dates .more").last.click()
    await page.get_by_role("button", name="Skip this date").click()
    await submit(ann)
    await page.locator(".club-events .cancelled .more").click()
    await page.get_by_role("button", name="Restore").click()
    await expect(page.locator(".cancelled")).to_have_count(0)

    series = page.locator(".club-series .more").first
    for choice, notices in (("Pause", 1), ("Resume", 0)):
        await series.click()
        await page.get_by_role("button", name=choice).click()
        await expect(page.get_by_text("Paused by an organiser")).to_have_count(notices)
    await series.click()
    await page.get_by_role("button", name="Stop repeating").click()
    await submit(ann)
    await expect(page.locator(".club-series")).to_have_count(0)


@async_fixture
async def listener():
    listener = Listener()
    await listener.start()
    yield listener
    listener.close()


async def test_a_webhook_is_added_tested_and_switched_back_on(serve, visit, listener):
    site = await serve(webhook_allow=parse_webhook_allow(["127.0.0.1"]))
    club = await Club.found(site)
    ann = await club.tab_of(visit, "Ann", "organiser")
    page = ann.page
    await open_tab(ann, "settings")
    await ann.click("Add a chat or a webhook")
    await page.get_by_role("textbox", name="Address").fill(listener.url)
    await submit(ann)
    assert (await page.get_by_role("textbox", name="secret").input_value()).startswith("whsec_")
    await ann.click("Close")
    await ann.click("Send a test")
    await ann.shows("Delivered")

    listener.usual = reply(410)
    await club.event()
    await open_tab(ann, "overview")
    await page.get_by_role("link", name="See the settings").click()
    await ann.shows("Refused with status 410", "the address said that it is gone")
    await ann.click("Switch back on")
    await expect(page.locator(".club-hooks .warning")).to_have_count(0)
    await ann.click("Recent deliveries")
    await expect(page.locator(".deliveries li")).to_contain_text(["New event", "Test"])
    await ann.press("Close", "Delete")
    await submit(ann)
    await expect(page.locator(".club-hooks li")).to_have_count(0)


async def test_a_club_is_listed_then_unlisted_by_the_operator_and_dissolved(serve, visit):
    site = await serve(admin_token=ADMIN)
    club = await Club.found(site)
    ann = await club.tab_of(visit, "Ann", "owner")
    await open_tab(ann, "settings")
    await ann.click("Change")
    await ann.page.get_by_label("The club's name").fill("Cheap watches")
    await ann.page.get_by_role("radio", name="Listed").check()
    await submit(ann)
    await ann.shows("Listed · 2 members")

    operator = await visit(f"{site.url}/admin")
    await operator.page.locator("input[type=password]").fill(ADMIN)
    await operator.page.keyboard.press("Enter")
    await operator.shows("You are the operator")
    await operator.page.goto(club.url)
    await operator.click("Unlist the club")
    await operator.page.locator("dialog textarea").fill("An advert")
    await submit(operator)
    await operator.page.goto(f"{site.url}/admin?log")
    await operator.shows("Their club was unlisted", "An advert")
    operator.was_refused(401)
    operator.was_refused(403)  # the page may have refreshed itself once it was private

    await ann.click("Dissolve the club")
    await ann.page.get_by_role("checkbox").check()
    await submit(ann)
    await ann.shows("You are in no club yet")
    ann.was_refused(404)  # the page may have refreshed itself just after the club had gone
