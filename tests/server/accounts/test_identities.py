import json
import re

import pytest
from websockets.exceptions import ConnectionClosed

from solrace_server.accounts.codes import hashed
from solrace_server.accounts.default_names import device_label
from solrace_server.limits import Limits
from solrace_server.store import shelves
from solrace_server.store.contract import Item
from tests.support.stores import all_that_is_stored
from tests.support.wire import ADMIN, http


async def greeting(site, code=None, **hello):
    peer = await site.connect(code)
    await peer.send("hello", **hello)
    return await peer.next()


async def test_a_new_name_reaches_a_seat_between_races_unless_it_is_taken(site):
    code, ann, _ = await site.race("Ann", "Bob")
    lobby = await (await site.connect()).hello(token=ann.token)

    async def seat_name_after(name):
        await lobby.send("rename", name=name)
        await lobby.expect("renamed")
        return (await site.enter(code, token=ann.token)).room["players"][0]["name"]

    assert await seat_name_after("Anna") == "Ann"
    await (again := await site.enter(code, token=ann.token)).send("end")
    await again.expect("results")
    assert [await seat_name_after(name) for name in ("BOB", " Анна ")] == ["Ann", "Анна"]
    assert (await lobby.refusal("rename", name="\x1b[2J"))["code"] == "bad_name"


async def test_a_transfer_code_works_once_as_typed_and_not_for_long(timed_site, clock):
    ann = await (await timed_site.connect()).hello(name="Ann")

    async def new_code():
        await ann.send("transfer")
        return (await ann.expect("transfer_code"))["code"]

    used, stale = await new_code(), await new_code()
    clock.advance(10 * 60_000 - 1)
    phone = await (await timed_site.connect()).hello(transfer=used.lower().replace("-", " "))
    assert (phone.player, phone.welcome["name"]) == (ann.player, "Ann")
    assert (await (await timed_site.connect()).hello(token=phone.token)).player == ann.player
    clock.advance(1)
    for code in (used, stale, "", "CCCC-CCCC-CCCC"):
        thief = await timed_site.connect()
        assert (await thief.refusal("hello", transfer=code))["code"] == "bad_token"


@pytest.mark.parametrize(("language", "pattern"), [("en", "[A-Z][a-z]+"), ("ru", "[А-ЯЁ][а-яё]+")])
async def test_a_guest_is_one_player_before_and_after_giving_a_name(site, language, pattern):
    code, host = await site.room("Ann")
    guest = await site.enter(code, "watch", guest=True, language=language)
    assert re.fullmatch(pattern + r" \d{4}", guest.welcome["name"])
    assert guest.welcome["named"] is False
    await host.send("approve", player=guest.player)
    await guest.send("rename", name="Carol")
    room = await host.expect("room", spectators=[{"player": guest.player, "name": "Carol"}])
    assert [caster["player"] for caster in room["casters"]] == [guest.player]
    me = await site.call("GET /api/me", guest.token)
    assert (me["player"], me["name"], me["named"]) == (guest.player, "Carol", True)


async def test_an_unused_link_makes_one_player_whom_only_its_last_opener_is(site):
    code, host = await site.room("Ann", tournament={"format": "swiss"})
    await site.call(f"POST /api/rooms/{code}/set_roster", host.token, names=["Eve", "Fay"])
    tickets = (await site.call(f"GET /api/rooms/{code}/tickets", host.token))["tickets"]
    eve, fay = (row["ticket"] for row in tickets)
    first = await (await site.connect(code)).hello(ticket=eve)
    second, other = [await greeting(site, code, ticket=ticket) for ticket in (eve, fay)]
    assert first.player == second["player"] != other["player"]
    assert (await first.expect("error"))["reason"] == "signed_out"
    await site.call("POST /api/me/recovery-key", second["token"])
    assert (await greeting(site, code, ticket=eve))["player"] != first.player
    assert (await site.call("GET /api/me", second["token"]))["player"] == first.player


async def test_opening_a_link_again_undoes_no_moderation(two_nodes):
    site, _ = two_nodes
    code, host = await site.room("Ann", tournament={"format": "swiss"})
    await site.call(f"POST /api/rooms/{code}/set_roster", host.token, names=["Rude"])
    [row] = (await site.call(f"GET /api/rooms/{code}/tickets", host.token))["tickets"]
    player = (await greeting(site, code, ticket=row["ticket"]))["player"]
    await site.call(f"POST /api/admin/players/{player}/rename", ADMIN, name="Polite")
    assert (await greeting(site, code, ticket=row["ticket"]))["name"] == "Polite"


async def test_a_recovery_key_works_as_written_down_until_a_new_one(two_nodes):
    one, other = two_nodes
    ann = await one.player("Ann")
    old, key = [(await one.call("POST /api/me/recovery-key", ann.token))["key"] for _ in range(2)]
    assert await other.refused("POST /api/recover", key=old) == (401, "bad_recovery_key")
    for typed in (key, f" {key.lower().replace('-', ' ')}\n"):
        token = (await other.call("POST /api/recover", key=typed))["token"]
        welcome = await greeting(one, token=token)
        assert (welcome["player"], welcome["recoverable"]) == (ann.player, True)
    stored = await all_that_is_stored(one.server.services.store)
    for secret in (ann.token, token, key, key.replace("-", "")):
        assert secret.encode() not in stored


async def test_wrong_keys_run_out_and_right_ones_cost_nothing(serve, clock):
    site = await serve(clock, limits=Limits(wrong_codes_a_minute=2))
    key = (await site.call("POST /api/me/recovery-key", (await site.player("Ann")).token))["key"]
    for _ in range(3):
        await site.call("POST /api/recover", key=key)
    statuses = [(await site.refused("POST /api/recover", key=one))[0] for one in ("a", "b", key)]
    assert statuses == [401, 401, 429]
    clock.advance(30_000)
    assert (await site.call("POST /api/recover", key=key))["name"] == "Ann"


async def test_signing_a_device_out_closes_its_sockets_and_ends_its_codes(two_nodes):
    one, other = two_nodes
    code, lost = await one.room("Ann")
    lobby = await (await other.connect()).hello(token=lost.token)
    codes = []
    for _ in range(2):
        await lobby.send("transfer")
        codes.append((await lobby.expect("transfer_code"))["code"])
    phone = await (await other.connect()).hello(transfer=codes[0])
    devices = await other.call("GET /api/me/devices", phone.token)
    assert [device["current"] for device in devices] == [False, True]
    await other.call(f"DELETE /api/me/devices/{devices[0]['device']}", phone.token)
    for peer in (lost, lobby):
        assert (await peer.expect("error"))["reason"] == "signed_out"
        with pytest.raises(ConnectionClosed):
            await peer.expect("pong")
    assert (await greeting(one, code, transfer=codes[1]))["code"] == "bad_token"
    assert await phone.drain() == []


async def test_one_player_cannot_sign_another_out(site):
    ann, bob = await site.player("Ann"), await site.player("Bob")
    [device] = await site.call("GET /api/me/devices", ann.token)
    refusal = await site.refused(f"DELETE /api/me/devices/{device['device']}", bob.token)
    assert refusal == (404, "no_such_device")


async def test_a_token_of_format_1_that_is_never_used_again_can_be_signed_out(site):
    store = site.server.services.store
    await store.put(shelves.NAMES, Item("ann", b"Ann"), Item("bob", b"Bob"))
    owners = {"kept": b"ann", "lost": b"ann", "other": b"bob"}
    await store.put(shelves.TOKENS, *(Item(hashed(token), one) for token, one in owners.items()))
    [lost] = [one for one in await site.call("GET /api/me/devices", "kept") if not one["current"]]
    await site.call(f"DELETE /api/me/devices/{lost['device']}", "kept")
    greetings = [(await greeting(site, token=token))["type"] for token in owners]
    assert greetings == ["welcome", "error", "welcome"]


async def test_past_the_limit_the_device_unused_the_longest_goes(timed_site, clock, monkeypatch):
    monkeypatch.setattr("solrace_server.accounts.identities._MOST_DEVICES", 2)
    site, ann = timed_site, await timed_site.call("POST /api/players", name="Ann")
    key = (await site.call("POST /api/me/recovery-key", ann["token"]))["key"]
    clock.advance(1000)
    idle = await site.call("POST /api/recover", key=key)
    clock.advance(25 * 3600_000)
    await site.call("GET /api/me", ann["token"])
    await site.call("POST /api/recover", key=key)
    assert await site.refused("GET /api/me", idle["token"]) == (401, "bad_token")
    assert len(await site.call("GET /api/me/devices", ann["token"])) == 2


@pytest.mark.parametrize(
    ("user_agent", "label"),
    [
        ("Mozilla/5.0 (Linux; Android 14) Chrome/126.0 Mobile Safari/537.36", "Chrome, Android"),
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Safari/604.1", "Safari, iPhone"),
        ("Mozilla/5.0 (Windows NT 10.0) Chrome/126.0 Safari/537.36 Edg/126.0", "Edge, Windows"),
        ("<script>", ""),
    ],
)
def test_a_device_is_named_by_its_kind_alone(user_agent, label):
    assert device_label(user_agent) == label


async def cookie_for(site, token, origin):
    body = json.dumps({"tokens": [token, "dead"]}).encode()
    _, headers, answer = await http(site.url, "/api/browser", "POST", body, Origin=origin)
    return headers["Set-Cookie"], json.loads(answer)


async def test_a_cookie_signs_in_only_the_pages_of_this_server(two_nodes):
    one, other = two_nodes
    code, ann = await one.room("Ann")
    header, answer = await cookie_for(other, ann.token, other.url)
    assert answer["kept"] == [ann.player, None]
    cookie, *attributes = header.split("; ")
    assert {"HttpOnly", "SameSite=Strict"} <= set(attributes)
    assert "Secure" not in attributes
    assert "Secure" in (await cookie_for(other, ann.token, other.url.replace("http", "https")))[0]

    async def status(**headers):
        path, jar = f"/api/rooms/{code}", f"junk={{; {cookie}"
        return (await http(other.url, path, Cookie=jar, **headers))[0]

    assert await status(Solrace_Player=ann.player) == 200
    assert await status() == 401
    assert await status(Solrace_Player="someone") == 401
    assert await status(Solrace_Player=ann.player, Origin="http://other.test") == 403
    page = await other.connect(code, additional_headers={"Cookie": cookie})
    await page.hello(player=ann.player)
    assert (page.player, page.token) == (ann.player, "")
    assert (await greeting(other, player=ann.player))["code"] == "bad_token"


async def test_ones_tournaments_and_hidden_people_come_to_any_device(site):
    code, ann, bob = await site.room("Ann", "Bob", tournament={"format": "swiss", "title": "Cup"})
    await site.room("Cat")
    await site.call(f"PUT /api/me/hidden/{bob.player}", ann.token)
    assert (await greeting(site, token=ann.token))["hidden"] == [bob.player]
    await site.call(f"DELETE /api/me/hidden/{bob.player}", ann.token)
    assert (await site.call("GET /api/me", ann.token))["hidden"] == []
    assert await site.refused("PUT /api/me/hidden/nobody", ann.token) == (404, "unknown_player")
    for player in (ann, bob):
        [event] = await site.call("GET /api/me/events", player.token)
        assert (event["room"], event["title"]) == (code, "Cup")


async def test_the_export_has_ones_own_chat_and_no_code_that_was_kept_from_one(site):
    code, ann = await site.room("Ann")
    fan = await site.enter(f"watch/{ann.room['watch_key']}", "watch", name="Fan")
    for peer, text in ((ann, "Mine"), (fan, "Theirs")):
        await peer.send("chat", text=text)
        await peer.drain()
    own, theirs = [await site.call("GET /api/me/export", peer.token) for peer in (ann, fan)]
    assert [(room["room"], room["chat"][0]["text"]) for room in own["rooms"]] == [(code, "Mine")]
    assert [line["text"] for line in theirs["rooms"][0]["chat"]] == ["Theirs"]
    assert code not in json.dumps(theirs)
    assert ann.token not in json.dumps(own)
