"""The page /me, and what a player sees when they are signed out or banned."""

import asyncio
import json

from playwright.async_api import expect

from tests.browser.account.steps import (
    clear_storage,
    make_key,
    newcomer,
    plays_as,
    sign_in,
)
from tests.support.browser import PHONE
from tests.support.wire import api

OPERATOR = "the-operators-own-secret"


async def confirm(tab):
    await tab.page.locator("dialog .primary").click()


async def on_account(site, visit, name="Ann", url=None):
    tab = await newcomer(site, visit, name, url)
    await tab.page.get_by_role("link", name="Your account").click()
    return await tab.has(".danger")


async def test_a_new_key_replaces_the_old_and_a_wrong_one_stays_typed(site, visit):
    ann = await on_account(site, visit)
    await ann.shows("Only your devices know who you are")
    old = await make_key(ann)
    await ann.shows("You have a key")
    await expect(ann.page.locator("body")).not_to_contain_text(old)
    await ann.click("Replace the key")
    await confirm(ann)
    new = await ann.page.locator(".recovery-key").text_content()
    await ann.page.emulate_media(media="print")
    await ann.shows(f"{site.url}/me")
    await expect(ann.page.locator("#app")).to_be_hidden()

    phone = await visit(f"{site.url}/me", **PHONE)
    await sign_in(phone, old)
    await phone.shows("No player has that recovery key")
    await expect(phone.page.get_by_role("textbox")).to_have_value(old)
    await sign_in(phone, new)
    await phone.shows("Ann", "Download my data")
    phone.was_refused(401)


async def test_a_passkey_brings_a_player_back_until_it_is_removed(site, visit):
    url = site.url.replace("127.0.0.1", "localhost")
    ann = await on_account(site, visit, url=url)
    player = await ann.player()
    devtools = await ann.context.new_cdp_session(ann.page)
    await devtools.send("WebAuthn.enable")
    abilities = dict.fromkeys(["hasResidentKey", "hasUserVerification", "isUserVerified"], True)
    options = {"protocol": "ctap2", "transport": "internal", **abilities}
    await devtools.send("WebAuthn.addVirtualAuthenticator", {"options": options})

    async def come_back():
        await clear_storage(ann)
        await ann.context.clear_cookies()
        await ann.page.reload()
        await ann.click("Use a passkey")

    await ann.click("Add a passkey")
    await ann.shows("you can sign in again")
    await ann.click("Add a passkey")
    await ann.shows("This device already has a passkey for you")
    await come_back()
    await ann.shows("Download my data")
    assert await ann.player() == player

    await ann.click("Remove")
    await confirm(ann)
    await ann.shows("Only your devices know who you are")
    await come_back()
    await ann.shows("That passkey was not accepted")
    ann.was_refused(401)


async def test_a_page_that_is_not_secure_offers_a_key_and_no_passkey(site, visit):
    ann = await on_account(site, visit, url=site.url.replace("127.0.0.1", "lan.test"))
    await ann.shows("Passkeys need an https address")
    await expect(ann.page.get_by_role("button", name="Add a passkey")).to_have_count(0)
    assert await make_key(ann)


async def test_a_device_that_is_signed_out_is_told_at_once_and_can_come_back(site, visit):
    ann = await on_account(site, visit)
    key = await make_key(ann)
    code, _ = await site.room("Bob")
    phone = await visit(site.link(code), **PHONE)
    await phone.click("Sign in")
    await sign_in(phone, key)
    await phone.shows("I'm ready")
    sockets = []
    phone.page.on("websocket", lambda socket: sockets.append(socket))

    await ann.page.reload()
    await ann.page.get_by_role("button", name="Sign out").nth(1).click()
    await confirm(ann)
    await expect(ann.page.get_by_role("button", name="Sign out")).to_have_count(1)
    await phone.shows("This browser has been signed out, and no longer plays as Ann")
    assert sockets == []
    await sign_in(phone, key)
    await expect(phone.page.locator(".players bdi")).to_have_text(["Bob", "Ann"])


async def test_signing_out_of_the_only_way_in_warns_first(site, visit):
    ann = await on_account(site, visit)
    await ann.click("Sign out")
    await ann.shows("If you sign out, you lose this player")
    await confirm(ann)
    await ann.shows("Choose a game", "Sign in")
    assert await ann.context.cookies() == []


async def test_the_language_follows_a_player_to_their_next_device(site, visit):
    ann = await on_account(site, visit)
    async with ann.page.expect_response(lambda response: response.request.method == "PATCH"):
        await ann.page.get_by_role("combobox", name="Language").select_option(label="Русский")
    await ann.shows("Ваш аккаунт", "Устройства")
    phone = await visit(f"{site.url}/me", **PHONE)
    await sign_in(phone, await ann.transfer_code())
    await phone.shows("Ваш аккаунт")


async def test_a_hidden_person_can_be_shown_again(site, visit):
    eve = await (await site.connect()).hello(name="<b>Eve")
    ann = await on_account(site, visit)
    await ann.api("PUT", f"/api/me/hidden/{eve.player}")
    await ann.page.reload()
    await ann.shows("Hidden people", "<b>Eve")
    await ann.click("Show again")
    await expect(ann.page.get_by_text("Hidden people")).to_have_count(0)
    assert (await ann.api("GET", "/api/me"))["hidden"] == []


async def test_a_player_downloads_their_data_and_erases_it_only_when_sure(site, visit):
    ann = await on_account(site, visit)
    player = await ann.player()
    async with ann.page.expect_download() as download:
        await ann.click("Download my data")
    file = await (await download.value).path()
    assert "Ann" in str(json.loads(await asyncio.to_thread(file.read_bytes)))

    await ann.press("Erase my account", "Erase for good")
    assert (await ann.api("GET", "/api/me"))["name"] == "Ann"
    await ann.page.get_by_role("checkbox").check()
    await ann.click("Erase for good")
    await ann.shows("Your account is erased", "Choose a game", "Sign in")
    stored = await ann.page.evaluate("Object.values({ ...localStorage, ...sessionStorage }).join()")
    assert ("Ann" in stored, player in stored, await ann.context.cookies()) == (False, False, [])


async def test_a_ban_shows_its_reason_and_leaves_the_way_to_ones_data(serve, visit):
    site = await serve(admin_token=OPERATOR)
    code, _ = await site.room("Bob")
    ann = await (await visit(site.link(code))).enter_as("Ann")
    sockets = []
    ann.page.on("websocket", lambda socket: sockets.append(socket))
    ban = f"/api/admin/players/{await ann.player()}/ban"
    await api(site.url, "POST", ban, OPERATOR, {"reason": "Rude <b>words"})
    await ann.shows("You are banned from this server: Rude <b>words")
    assert sockets == []
    await ann.page.get_by_role("link", name="Your account").click()
    await ann.shows("Download my data", "Erase my account", "Rude <b>words")
    await ann.page.goto(site.url)
    await plays_as(ann, "Ann")
    reasons = ann.page.get_by_text("Rude <b>words").filter(visible=True)
    await expect(reasons).to_have_count(1)  # in place of their games and challenges
    await ann.click("Play alone now")
    await expect(reasons).to_have_count(2)
    ann.was_refused(403)


async def test_only_a_moderator_has_the_link_to_moderation(serve, visit):
    site = await serve(admin_token=OPERATOR)
    ann = await on_account(site, visit)
    await ann.has("a[href='/privacy']")
    await expect(ann.page.locator("a[href='/admin']")).to_have_count(0)
    await api(site.url, "POST", f"/api/admin/players/{await ann.player()}/appoint", OPERATOR)
    await ann.page.reload()
    await ann.has("a[href='/admin']")
