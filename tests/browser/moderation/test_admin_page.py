"""The page for moderators and the operator, and what the server tells everyone about itself."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.moderating import (
    ADMIN_TOKEN,
    as_operator,
    forget_refusals,
    operate,
    rated_race,
    report,
    say,
)
from tests.support.wire import api, http


async def follow(tab, *names):
    for name in names:
        await tab.page.get_by_role("link", name=name, exact=True).first.click()


async def test_the_token_is_checked_and_kept_for_one_tab_only(site, visit):
    olga = await visit(f"{site.url}/admin")
    await olga.shows("You are not signed in as a moderator.")
    box = olga.page.get_by_label("The operator's admin token")
    for wrong in ("guess", "пароль"):
        await box.fill(wrong)
        await olga.click("Sign in")
        await olga.shows("That is not this server's admin token.")
    await box.fill(f" {ADMIN_TOKEN} ")
    await olga.click("Sign in")
    await olga.shows("You are the operator.", "There are no open reports.")
    await olga.page.reload()
    await olga.shows("You are the operator.")
    assert ADMIN_TOKEN not in olga.page.url + json.dumps(await olga.context.storage_state())

    other = await olga.context.new_page()
    await other.goto(f"{site.url}/admin")
    await expect(other.get_by_label("The operator's admin token")).to_be_visible()
    await olga.click("Forget the token")
    await expect(box).to_be_visible()
    await olga.page.reload()
    await expect(box).to_be_visible()
    forget_refusals(olga)


async def test_a_moderator_goes_from_a_report_to_a_ban_and_the_log_has_it(site, visit):
    code, bob, troll = await site.room("Bob", "Troll")
    mia = await (await visit(site.link(code))).enter_as("Mia")
    await say(bob, "Hello")
    remark = await say(troll, "<b>Boo</b>")
    await report(bob, player=troll.player, line_at=remark["at"], comment="<i>Rude</i>")

    olga = await as_operator(site, visit, "?players")
    await olga.page.get_by_label("Part of a name").fill("mi")
    await olga.click("Find")
    await follow(olga, "Mia")
    await olga.press("Appoint as a moderator", "Yes")
    await olga.shows("Dismiss as a moderator")

    await mia.page.goto(f"{site.url}/admin")
    await mia.shows("You are a moderator.", "<i>Rude</i>")
    await expect(mia.page.locator(".tabs a")).to_have_count(4)
    await expect(mia.page.locator("blockquote p")).to_have_text(["Bob Hello", "Troll <b>Boo</b>"])
    await expect(mia.page.locator("mark")).to_have_text("<b>Boo</b>")
    await follow(mia, "Troll")
    await mia.click("Ban")
    await mia.page.get_by_label("Reason").fill("Insults")
    await mia.page.get_by_label("For how long").select_option("7\u00a0days")
    await mia.click("Ban")
    await mia.shows("Banned until")
    assert (await troll.expect("error"))["reason"] == "banned_until"
    await expect(mia.page.get_by_role("button", name="Sign-in code")).to_have_count(0)

    await mia.click("Change the ban")
    await mia.page.get_by_label("For how long").select_option("For good")
    await mia.click("Ban")
    await mia.shows("Banned for good: Insults")
    await mia.click("Lift the ban")
    await expect(mia.page.locator(".warning")).to_have_count(0)
    await site.enter(code, token=troll.token)

    await follow(mia, "Reports")
    await mia.press("Resolve", "Resolve")
    await mia.shows("There are no open reports.")
    await follow(mia, "Log")
    await expect(mia.page.locator(".listed strong")).to_contain_text(
        ["Report resolved", "Ban lifted", "Banned for good", "Banned until", "Appointed"]
    )
    await expect(mia.page.locator(".listed small")).to_contain_text(["Mia"] * 4 + ["the operator"])

    await olga.click("Dismiss as a moderator")
    await olga.shows("Appoint as a moderator")
    await follow(mia, "Reports")
    await mia.shows("You are not signed in as a moderator.")
    forget_refusals(mia)


async def test_a_ban_from_a_report_resolves_it_and_shows_the_ban_that_it_replaces(site, visit):
    _, bob, troll = await site.room("Bob", "Troll")
    await report(bob, player=troll.player)
    path = f"/api/admin/players/{troll.player}"
    await site.call(f"POST {path}/ban", ADMIN_TOKEN, reason="Spam", minutes=60)
    olga = await as_operator(site, visit)
    await olga.click("Ban the player")
    await olga.shows("Banned until")
    await olga.page.get_by_label("For how long").select_option("For good")
    await olga.click("Ban")
    await olga.shows("There are no open reports.")
    ban = (await site.call(f"GET {path}", ADMIN_TOKEN))["ban"]
    assert (ban["reason"], ban["until"]) == ("Spam", None)
    assert (await site.call("GET /api/admin/reports", ADMIN_TOKEN))["reports"] == []
    forget_refusals(olga)


async def test_a_rename_that_is_refused_says_why_and_one_that_is_not_reaches_the_room(site, visit):
    code, troll = await site.room("Rude Name")
    await say(troll, "Hello")
    ann = await (await visit(site.link(code))).enter_as("Ann")
    olga = await as_operator(site, visit, f"?player={troll.player}")
    await olga.click("Rename")
    await olga.page.get_by_label("New name").fill("x" * 200)
    await olga.click("Rename")
    await expect(olga.page.locator("dialog .error")).to_contain_text("at most")
    await olga.page.get_by_label("New name").fill("Polite Name")
    await olga.click("Rename")
    await expect(olga.page.locator(".admin h2")).to_have_text("Polite Name")
    await expect(ann.page.locator(".remarks p")).to_have_text(["Polite Name Hello"])
    forget_refusals(olga)


async def test_the_operators_code_signs_a_player_in(site, visit):
    _, bob = await site.room("Bob")
    olga = await as_operator(site, visit, "?players")
    await olga.page.get_by_label("Part of a name").fill(f"{site.url}/player/{bob.player}")
    await olga.press("Find", "Sign-in code", "Yes")
    transfer = await olga.page.locator("dialog .code").inner_text()
    assert (await (await site.connect()).hello(transfer=transfer)).player == bob.player


@pytest.mark.usefixtures("fixed_secret_deal")
async def test_a_reported_race_shows_its_evidence_and_leaves_the_ratings(site, visit):
    _, bob, cat, replay = await rated_race(site)
    await report(cat, replay=replay, player=bob.player)
    olga = await as_operator(site, visit)
    await follow(olga, "How it was played")
    await olga.shows("evidence, not a verdict")
    await expect(olga.page.locator(".evidence h3")).to_have_text(["Bob", "Cat"])
    figures = olga.page.locator(".evidence dd")
    await expect(figures.nth(1)).to_have_text(str(bob.seq))
    await expect(olga.page.locator(".evidence").last.locator("dd")).to_have_text([*"00––––"])

    await olga.press("Take the race out of the ratings", "Take out of the ratings")
    await olga.shows("The race is out of the ratings.")
    [action] = (await operate(site, "GET", "log"))["actions"]
    assert (action["action"], action["replay"]) == ("unrate_race", replay)

    await follow(olga, "Bob")
    await olga.press("Take out of the ratings", "Take out of the ratings")
    await olga.shows("Put back in the ratings")
    assert (await operate(site, "GET", f"players/{bob.player}"))["unrated"]
    await olga.click("Put back in the ratings")
    await olga.shows("Take out of the ratings")
    assert not (await operate(site, "GET", f"players/{bob.player}"))["unrated"]


async def test_a_room_is_closed_by_its_link_and_bad_input_is_explained(site, visit):
    code, _ = await site.room("Bob")
    ann = await (await visit(site.link(code))).enter_as("Ann")
    olga = await as_operator(site, visit, "?rooms")
    await olga.page.get_by_label("Its code or link").fill("the loud one")
    await olga.click("Close the room")
    await olga.shows("That is neither a room's code")
    await olga.page.get_by_label("Its code or link").fill(site.link(code) + "?watch")
    await olga.click("Close the room")
    await olga.page.get_by_label("Reason").fill("Spam")
    await olga.click("Close the room")
    await olga.shows(f"Room {code} is closed.")
    await ann.shows("A moderator has closed this room. Spam")

    await olga.page.get_by_label("The link to its replay").fill(f"{site.url}/race/nosuchrace")
    await olga.click("How it was played")
    await expect(olga.page.locator(".error:not(:empty)")).to_contain_text("race")
    forget_refusals(olga)


async def test_older_reports_are_not_skipped_after_one_is_resolved(site, visit):
    _, troll = await site.room("Troll")
    count = 0
    while (await operate(site, "GET", "reports"))["more"] is None:
        _, player = await api(site.url, "POST", "/api/players", body={"name": f"Fan {count}"})
        body = {"player": troll.player, "comment": f"No. {count}"}
        assert (await api(site.url, "POST", "/api/reports", player["token"], body))[0] < 300
        count += 1
    olga = await as_operator(site, visit)
    await olga.press("Resolve", "Resolve")
    await olga.shows("The report is resolved.")
    await olga.click("Show older ones")
    await expect(olga.page.locator("article")).to_have_count(count - 1)
    await expect(olga.page.locator("article").last).to_contain_text("No. 0")
    await expect(olga.page.get_by_role("button", name="Show older ones")).to_be_hidden()


async def test_a_notice_reaches_every_kind_of_page_and_is_taken_down(site, visit):
    casual, _ = await site.room("Bob")
    event, _ = await site.room("Cat", tournament={"format": "swiss"})
    _, dan = await site.race("Dan")
    watch_link = f"{site.url}/watch/{dan.room['watch_key']}"
    lasting = [
        await (await visit(site.link(casual))).enter_as("Ann"),
        await (await visit(site.link(event))).enter_as("Eve"),
        await visit(site.link(event) + "?projector"),
        await visit(watch_link + "/overlay"),
    ]
    wall = await (await visit(watch_link)).has(".board")
    olga = await as_operator(site, visit, "?server")
    await olga.page.get_by_label("Notice").fill("<b>Back</b> at ten")
    await olga.click("Save")
    for tab in (wall, *lasting):
        await tab.shows("From the server: <b>Back</b> at ten")
    await wall.page.goto(site.url)
    await wall.shows("From the server: <b>Back</b> at ten")

    await olga.page.get_by_label("Notice").fill("")
    await olga.click("Save")
    for tab in lasting:
        await expect(tab.page.get_by_text("From the server")).to_have_count(0)


@pytest.mark.parametrize("locale", ["en-GB", "ru-RU"])
async def test_the_privacy_page_words_all_that_the_server_says_it_stores(site, visit, locale):
    contact = "Write to olga@example.org, or see https://example.org/club. javascript:alert(1)"
    await operate(site, "PATCH", "server", name="<i>The Club</i>", contact=contact)
    stored = json.loads((await http(site.url, "/api/server"))[2])["stored"]
    ann = await visit(site.url, locale=locale)
    await ann.shows("<i>The Club</i>", "olga@example.org")
    await ann.page.locator(".about-server a").first.click()
    items = ann.page.locator(".narrow .listed li")
    await expect(items).to_have_count(len(stored))
    for kept, text in zip(stored, await items.all_inner_texts(), strict=True):
        description, *_, how_long = text.splitlines()
        assert description.endswith(".")
        assert any(map(str.isdigit, how_long)) == (kept["minutes"] is not None)
    links = ann.page.locator(".breakable a")
    addresses = await links.evaluate_all("links => links.map((link) => link.href)")
    assert addresses == ["mailto:olga@example.org", "https://example.org/club"]
