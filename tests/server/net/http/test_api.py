"""The API, as a script uses it."""

import asyncio
import json
import re

import pytest

from solrace_server.limits import Limits
from solrace_server.store.contract import StoreError
from tests.support.cards import WINNABLE
from tests.support.wire import api, http

SWISS = {**WINNABLE, "countdown": 0, "tournament": {"format": "swiss", "rounds": 1}}


class Script:
    def __init__(self, site, token=None, code=None):
        self.site, self.token, self.code = site, token, code

    async def call(self, method, path, body=b""):
        path = path if path.startswith("/") else f"/api/rooms/{self.code}/{path}".rstrip("/")
        return await api(self.site.url, method, path, self.token, body)

    async def ok(self, method, path, body=b""):
        status, answer = await self.call(method, path, body)
        assert status == 200, answer
        return answer

    async def refused(self, method, path, body=b""):
        status, answer = await self.call(method, path, body)
        assert answer["message"]
        return status, answer["reason"]


async def hosting(site, settings=SWISS):
    script = Script(site)
    script.token = (await script.ok("POST", "/api/players", {"name": "Org"}))["token"]
    script.code = (await script.ok("POST", "/api/rooms", {"settings": settings}))["room"]
    return script


@pytest.mark.parametrize("where", ["the room's node", "another node"])
async def test_a_script_runs_an_event_from_its_roster_to_its_table(serve, request, where):
    redis = request.getfixturevalue("redis").url if where == "another node" else None
    home = await serve(redis=redis)
    org = await hosting(home)
    await home.enter(org.code, "watch", name="Fan")
    if redis:
        org.site = await serve(redis=redis)

    file = ("Имя;Клуб\nАнна;Юг\nБорис;Юг\n" + ";\n" * 50_000).encode("cp1251")
    preview = await org.ok("POST", "roster_preview?encoding=windows-1251&column=1", file)
    assert [row["name"] for row in preview["rows"]][1:] == ["Анна", "Борис"]
    names = [row["name"] for row in (await org.ok("POST", "roster", file))["players"]]
    await org.ok("POST", "set_roster", {"names": names})
    players = []
    for ticket in (await org.ok("GET", "tickets"))["tickets"]:
        players.append(await (await home.connect(org.code)).hello(ticket=ticket["ticket"]))
        await players[-1].send("join", ticket=ticket["ticket"])
        await players[-1].expect("room")

    assert (await org.ok("POST", "start"))["tournament"]["status"] == "running"
    await players[1].take_board()
    await players[1].play("1-f")
    assert await org.refused("GET", "results") == (409, "no_results")
    assert await org.refused("POST", "end", {"race": 2}) == (409, "other_race")
    await org.ok("POST", "end", {"race": 1})
    replay = (await players[0].expect("filed"))["replay"]
    assert (await org.ok("GET", "results"))["standings"][0]["name"] == "Борис"
    assert (await org.ok("GET", "filed"))["replay"] == replay
    assert [row["points"] for row in (await org.ok("GET", "table"))["rows"]] == [1, 0]
    assert (await org.ok("GET", "rounds"))["rounds"][0]["replay"] == replay
    actions = [entry["action"] for entry in (await org.ok("GET", "log"))["entries"]]
    assert actions == ["roster", "start", "end_round"]
    assert len(org.site.server.rooms) == (0 if redis else 1)


async def test_a_room_whose_node_has_stopped_is_served_by_another(serve, redis):
    site = await serve(redis=redis.url)
    org = await hosting(site)
    store = site.server.services.store
    await store.acquire(org.code, ("dead", "ws://127.0.0.1:1"), "dead:1")
    assert (await org.ok("GET", ""))["room"] == org.code


async def test_a_room_does_not_stay_in_memory_for_a_request(site):
    org = await hosting(site, {})
    assert (await org.ok("POST", "add_bot"))["players"][0]["bot"] == "medium"
    assert len(site.server.rooms) == 0
    assert len((await org.ok("GET", ""))["players"]) == 1


async def test_each_refusal_has_its_status_and_names_its_cause(site):
    org = await hosting(site)
    ann = Script(site, (await site.enter(org.code, name="Ann")).token, org.code)
    assert await Script(site).refused("GET", "/api/me") == (401, "no_token")
    assert await Script(site, "wrong").refused("GET", "/api/me") == (401, "bad_token")
    for path in ("start", "roster", "set_roster"):
        assert await ann.refused("POST", path) == (403, "not_host")
    assert await ann.refused("GET", "tickets") == (403, "not_host")
    assert await org.refused("GET", "/api/rooms/CCCCCC") == (404, "no_such_room")
    assert await org.refused("GET", "/api/nothing") == (404, "no_such_page")
    assert await org.refused("GET", "start") == (405, "wrong_method")
    assert await org.refused("POST", "announce", b"text=hi") == (400, "undecodable")
    assert await org.refused("POST", "announce", []) == (400, "body_not_a_map")
    assert await org.refused("POST", "announce", {"text": 1}) == (400, "bad_field")
    assert await org.refused("POST", "announce", {"text": "x" * 70_000}) == (413, "body_too_big")
    assert await org.refused("POST", "roster", b"Ann\nAnn") == (400, "roster_duplicate")
    await org.ok("POST", "remove", {"player": (await ann.ok("GET", "/api/me"))["player"]})
    assert await ann.refused("GET", "") == (403, "removed")
    status, _, _ = await http(site.url, "/api/players", "POST", b"{}", Origin="https://evil.test")
    assert status == 403


async def test_an_order_that_the_store_lost_is_not_acknowledged(site, monkeypatch):
    org = await hosting(site)

    async def failing(appends):
        raise StoreError("It is full.")

    monkeypatch.setattr(site.server.services.store, "append", failing)
    assert await org.refused("POST", "announce", {"text": "Tea"}) == (503, "store_away")


async def test_requests_count_against_the_same_limits_as_the_sockets(serve, clock):
    site = await serve(clock, limits=Limits(requests_in_10_seconds=10, wrong_codes_a_minute=2))
    org = await hosting(site)
    socket = await site.enter(org.code, "watch", token=org.token)
    clock.advance(60_000)
    site.server.gateway._admission.address_book.forget_idle(clock.now())
    while (await org.call("GET", "/api/me"))[0] == 200:
        pass
    assert (await socket.refusal("rounds"))["code"] == "rate_limited"
    status, headers, _ = await http(site.url, "/api/me", Authorization=f"Bearer {org.token}")
    assert (status, headers["Retry-After"]) == (429, "1")

    stranger = Script(site, (await (await site.connect()).hello(name="Eve")).token, org.code)
    statuses = [(await stranger.call("GET", "/api/rooms/CCCCCC"))[0] for _ in range(3)]
    assert (statuses, (await stranger.call("GET", ""))[0]) == ([404, 404, 429], 429)
    clock.advance(5000)
    assert (await org.call("GET", ""))[0] == 200


async def raw(site, request):
    reader, writer = await asyncio.open_connection(*site.url.removeprefix("http://").split(":"))
    writer.write(request)
    return reader, writer


async def test_a_body_without_a_length_is_limited_too(site):
    chunks = b"8000\r\n" + b" " * 0x8000 + b"\r\n"
    head = b"POST /api/players HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n"
    reader, writer = await raw(site, head + chunks * 3)
    assert b" 413 " in await reader.readline()
    writer.close()


@pytest.mark.parametrize("headers", [b"A: b\r\n" * 100, b"A: " + b"b" * 9000 + b"\r\n"])
async def test_headers_are_limited_and_never_logged(site, caplog, headers):
    reader, writer = await raw(site, b"GET / HTTP/1.1\r\nHost: a\r\n" + headers + b"\r\n")
    assert (b" 400 " in await reader.readline(), caplog.text) == (True, "")
    writer.close()


async def test_a_slow_sender_is_cut_off(serve, monkeypatch):
    monkeypatch.setattr("solrace_server.net.gateway._CHECK_SECONDS", 0.01)
    monkeypatch.setattr("solrace_server.net.http.messages.BODY_SECONDS", 0.5)
    site = await serve()
    for start in (b"", b"GET /w", b"GET / HTTP/1.1\r\nHost: a"):
        reader, writer = await raw(site, start)
        assert await reader.read() == b""
        writer.close()
    head = b"POST /api/players HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{"
    reader, writer = await raw(site, head)
    assert b" 408 " in await reader.readline()
    writer.close()


async def test_a_connection_that_was_kept_alive_can_become_a_websocket(site, caplog):
    code, _ = await site.room("Ann")
    reader, writer = await raw(site, b"")
    for _ in range(2):
        writer.write(b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n")
        await reader.readuntil(b"\r\n\r\nOK\n")
    kept = writer.get_extra_info("socket").dup()
    writer.close()
    bob = await (await site.connect(code, sock=kept)).hello(name="Bob")
    await bob.send("join")
    assert len((await bob.expect("room"))["players"]) == 2
    assert caplog.text == ""


async def test_the_readable_page_has_every_route_and_its_links_lead_somewhere(site):
    paths = json.loads((await http(site.url, "/api/openapi.json"))[2])["paths"]
    page = (await http(site.url, "/api"))[2].decode()
    assert all(f"{method.upper()} {path}<" in page for path in paths for method in paths[path])
    ids = re.findall('id="(.+?)"', page)
    assert set(re.findall('href="#(.+?)"', page)) <= set(ids)
    assert len(ids) == len(set(ids))
