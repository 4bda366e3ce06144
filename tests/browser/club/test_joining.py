"""The ways into a club, and what a stranger is told."""

from playwright.async_api import expect

from tests.browser.club.steps import Club, in_days, open_tab
from tests.support.browser import PHONE

MARKUP = "<img src=x onerror=a()>"


async def test_an_invitation_joins_only_at_a_press_and_texts_stay_text(site, visit):
    club = await Club.found(site, MARKUP, about=f"<b>Bring tea</b>{MARKUP}")
    ann = await visit(club.invitation, **PHONE)
    await ann.shows(MARKUP, "<b>Bring tea</b>", "You are invited")
    assert (await ann.player(), await club.roles()) == (None, {"Olga": "owner"})

    await ann.page.get_by_role("textbox").fill("Ann")
    await ann.click("Join the club")
    await ann.shows("2 members", "Nothing is planned yet", "<b>Bring tea</b>")
    assert ann.page.url == club.url
    await expect(ann.page.locator("main img, main b")).to_have_count(0)

    await open_tab(ann, "members")
    await ann.press("Leave the club", "Leave the club")
    await ann.shows("You are in no club yet")
    await club.call("POST /invite")
    await ann.page.goto(club.invitation)
    await ann.shows("This link does not work", "Go to the club")
    ann.was_refused(403)
    await club.call("DELETE")
    await ann.page.reload()
    await ann.shows("There is no such club")
    await expect(ann.page.get_by_text("Go to the club")).to_have_count(0)
    ann.was_refused(404)


async def test_a_personal_link_signs_in_on_each_device_and_leaves_the_address(site, visit):
    club = await Club.found(site)
    link = await club.personal_link("Ann Lee")
    phone = await visit(link, **PHONE)
    await phone.shows("This personal link is for Ann Lee")
    assert phone.page.url == club.url
    await phone.page.reload()
    await phone.shows("This personal link is for Ann Lee")
    assert len(await club.call("GET /links")) == 1

    laptop = await visit(link)
    for tab in (phone, laptop):
        await tab.click("Continue as Ann Lee")
        await tab.shows("Nothing is planned yet")
    assert await phone.player() == await laptop.player()
    await (await phone.another_tab(link)).shows("Nothing is planned yet")

    await laptop.context.clear_cookies()
    await laptop.page.goto(site.url)
    await laptop.shows("Start again")
    await laptop.page.goto(link)
    await laptop.click("Continue as Ann Lee")
    await laptop.shows("Nothing is planned yet")
    laptop.was_refused(401)


async def test_a_personal_link_leads_to_the_first_move_of_a_race_in_two_presses(site, visit):
    club = await Club.found(site)
    event = await club.event()
    olga = await site.enter(event["room"], token=club.owner.token)
    await olga.send("ready")
    ann = await visit(await club.personal_link("Ann"), **PHONE)
    await ann.press("Continue as Ann", "I'm ready")
    await ann.is_dealt()


async def test_a_player_joins_an_open_club_or_takes_a_links_place_as_themselves(site, visit):
    park = await Club.found(site, "In the park", visibility="open")
    office = await Club.found(site)
    ann = await visit(f"{site.url}/clubs")
    await ann.page.get_by_role("link", name="In the park").click()
    await ann.click("Join the club")
    await ann.page.get_by_role("textbox", name="What should").fill("Ann")
    await ann.click("Continue")
    await ann.shows("2 members")
    assert await park.roles() == {"Olga": "owner", "Ann": "member"}

    await ann.page.goto(await office.personal_link("Lee, A."))
    await ann.click("Join as Ann")
    await ann.page.get_by_role("link", name="Members", exact=True).click()
    await ann.shows("on the list as Lee, A.")

    await ann.page.goto(await office.personal_link("Bob"))
    await ann.shows("You are in this club already, as Ann")
    await ann.click("Go to the club")
    await ann.shows("3 members")
    assert len(await office.call("GET /links")) == 1


async def test_a_stranger_is_told_to_ask_for_a_link_and_can_still_watch(site, visit, sealed):
    club = await Club.found(site)
    room = await club.event(title="First night")
    challenge = await club.event("challenge", settings={}, closes_at=in_days(1))
    olga = await site.enter(room["room"], token=club.owner.token)

    eve = await visit(site.url + challenge["path"])
    await eve.shows("only its members get in")
    await eve.page.goto(site.url + room["path"])
    await eve.page.get_by_role("link", name="Go to the club").click()
    await eve.shows("This club is private. Ask one of its organisers")
    await eve.page.goto(f"{site.url}/watch/{olga.room['watch_key']}")
    await eve.shows("Tuesday Thieves · First night")
    eve.was_refused(403)


async def test_the_front_page_has_own_clubs_and_the_schedule_in_the_readers_zone(site, visit):
    club = await Club.found(site, visibility="listed")
    noon_utc = in_days(3) // 86_400_000 * 86_400_000 + 12 * 3600_000
    await club.event(title="First night", starts_at=noon_utc)
    plan = {"format": "swiss", "title": "Open cup", "starts_at": noon_utc / 1000 + 3600}
    code, _ = await site.room("Bob", listed=True, tournament=plan)
    ann = await club.tab_of(visit, "Ann", timezone_id="Asia/Tokyo")
    await ann.page.goto(site.url)
    await expect(ann.page.locator(".own-clubs li")).to_contain_text(["First night"])
    await expect(ann.page.locator(".schedule li")).to_contain_text(["21:00 GMT+9", "22:00 GMT+9"])
    assert "DTSTART" in await ann.downloaded(ann.page.locator(".schedule [download]").first)

    await ann.page.locator(".schedule").get_by_role("link", name="Open cup").click()
    calendar = ann.page.locator(".tournament").get_by_role("link", name="Add to calendar")
    await expect(calendar).to_have_attribute("href", f"/r/{code}/event.ics")
