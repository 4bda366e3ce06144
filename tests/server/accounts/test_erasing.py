import asyncio
import json
from collections import defaultdict
from pathlib import Path

import pytest

from solrace_protocol import signatures
from solrace_protocol.audit import verify
from solrace_protocol.record import read_record
from solrace_server.accounts.codes import hashed
from solrace_server.maintenance import backup
from solrace_server.maintenance.check import Check
from solrace_server.net.http.routes import ROUTES
from solrace_server.store import shelves
from solrace_server.store.contract import Item
from solrace_server.store.opening import opened
from solrace_server.store.stored import NewLabel, pack
from tests.support.filing import last_move_of_a_rated_race, until_the_outbox_is_empty
from tests.support.stores import all_that_is_stored, serving
from tests.support.wire import ADMIN, api, eventually, http

DATA = Path(__file__).parents[2] / "data"
THEIRS = ("Zebedee", "Zeb the First", "secret handshake", "tea at five", "Zebbedy")

pytestmark = pytest.mark.usefixtures("quick_filing")


async def a_life_on_the_server(site):
    """Zebedee organises and plays an event, talks, is a ghost, reports and is reported."""
    plan = {"format": "series", "rounds": 1}
    settings = {"game": "bakers-dozen", "rated": True, "listed": True, "tournament": plan}
    code, zeb, ann = await site.room("Zeb the First", "Ann", **settings)
    await zeb.send("correct_name", player=zeb.player, name="Zebbedy")
    await zeb.send("announce", text="tea at five")
    await zeb.send("chat", text="secret handshake")
    said = await ann.expect("chat")
    await ann.send("chat", text="Good luck")
    await ann.send("report", player=zeb.player, line_at=said["remark"]["at"])
    await zeb.send("report", player=ann.player, comment="tea at five")
    await zeb.send("start")
    for peer in (zeb, ann):
        await peer.take_board()
    await zeb.play("1-f")
    for peer in (zeb, ann):
        await peer.send("done")
    replay = (await ann.expect("filed"))["replay"]
    table = (await ann.expect("room", lambda room: "link" in room["tournament"]))["tournament"][
        "link"
    ]
    await site.call("PATCH /api/me", zeb.token, name="Zebedee")
    await site.call("POST /api/me/recovery-key", zeb.token)
    await site.call(f"PUT /api/me/hidden/{zeb.player}", ann.token)
    await site.call(f"POST /api/admin/players/{zeb.player}/unrate", ADMIN, reason="Zebedee cheats")
    await site.call(f"POST /api/admin/players/{zeb.player}/rate", ADMIN)

    haunted = (
        await site.call("POST /api/rooms", ann.token, ghosts=replay, settings={"countdown": 0})
    )["room"]
    alone = await site.enter(haunted, token=ann.token)
    await alone.send("start")
    await alone.take_board()
    await alone.send("done")
    ghost_race = (await alone.expect("filed"))["replay"]
    await alone.socket.close()
    paths = [f"/race/{replay}.json", f"/race/{ghost_race}.json", f"/tournament/{table}.json"]
    return zeb, ann, (code, haunted), replay, paths


async def all_that_is_served(site, viewer, codes, paths, **ids):
    paths = [
        *paths,
        paths[-1].replace(".json", ".csv"),
        "/rooms.json",
        "/ratings/bakers-dozen.json",
    ]
    paths += [f"/player/{player}.json" for player in (viewer.player, ids["player"])]
    served = [(await http(site.url, path))[2].decode() for path in paths]
    for code in codes:
        served.append(str(await (await site.enter(code, "watch", name="Fan")).drain()))
        for route in (route for route in ROUTES if route.method == "GET"):
            path = route.path.format_map(defaultdict(str, code=code, **ids))
            served += [str(await api(site.url, "GET", path, one)) for one in (viewer.token, ADMIN)]
    return "\n".join(served)


async def test_an_erased_player_is_in_no_route_and_no_later_backup(two_nodes, tmp_path):
    one, other = two_nodes
    store = one.server.services.store
    zeb, ann, codes, replay, paths = await a_life_on_the_server(one)
    ids = {"player": zeb.player, "replay": replay}
    served = await all_that_is_served(one, ann, codes, paths, **ids)
    assert all(word in served for word in THEIRS)
    before = [await one.document(path) for path in (*paths, f"/player/{ann.player}.json")]

    await other.call("DELETE /api/me", zeb.token)
    assert (await zeb.expect("error"))["reason"] == "signed_out"
    history = await ann.expect("chat_history")
    assert [remark["text"] for remark in history["remarks"]] == ["Good luck"]
    await backup.back_up(store, tmp_path / "backup")
    async with opened(tmp_path / "restored", None) as restored:
        await backup.restore(restored, tmp_path / "backup")
        assert [fault async for fault in Check(restored).faults()] == []
        stored = await all_that_is_stored(restored)
    await eventually(lambda: "Zeb" not in str(other.server.rooms.listed()))  # it is a second old
    served = await all_that_is_served(other, ann, codes, paths, **ids)
    assert [word for word in THEIRS if word in served or word.encode() in stored] == []
    assert b"Good luck" in stored
    assert await one.refused("GET /api/me", zeb.token) == (401, "bad_token")

    assert await one.document(f"/player/{ann.player}.json") == before.pop()
    for path, then in zip(paths, before, strict=True):
        document = (await http(one.url, path))[2]
        signatures.check(document, signatures.Signature(**then["signature"]))
    record = read_record((await http(one.url, paths[0]))[2])
    verify(record)
    assert [(row.name, row.best) for row in record.players] == [("—", 1), ("Ann", 0)]


async def test_one_who_is_erased_in_a_race_is_filed_without_a_name_or_a_rating(site):
    _, ann, bob = await last_move_of_a_rated_race(site)
    await site.call("DELETE /api/me", bob.token)
    await ann.send("done")
    filed = await ann.expect("filed")
    assert [change["player"] for change in filed["ratings"]] == [ann.player]
    await until_the_outbox_is_empty(site)
    store = site.server.services.store
    assert b"Bob" not in await all_that_is_stored(store)
    assert [item async for item in store.items(shelves.player(bob.player))] == []


async def test_an_erasure_that_was_cut_short_is_finished_after_a_restart(
    tmp_path, any_store, clock
):
    async with serving(tmp_path, any_store, clock) as site:
        _, zeb = await site.room("Zebedee")
        label = pack(NewLabel(zeb.player, None))
        await site.server.services.store.post([shelves.NEW_LABELS], "key", label, clock.now() + 1)
    clock.advance(1)
    async with serving(tmp_path, any_store, clock) as site:
        await site.server.relabelling.wait_for("key")
        assert b"Zebedee" not in await all_that_is_stored(site.server.services.store)


async def test_a_room_is_told_once_though_the_sweep_and_the_poll_find_the_same_note(site):
    code, ann, bob = await site.room("Ann", "Bob")
    await bob.send("chat", text="Hello")
    await ann.expect("chat")
    await ann.drain()
    relabelling = site.server.relabelling
    await relabelling._leave_note(code, [NewLabel(bob.player, "Bob")])
    await asyncio.gather(relabelling._relabel_rooms(), relabelling._relabel_rooms())
    assert [message["type"] for message in await ann.drain()].count("chat_history") == 1


async def test_a_rosters_earlier_spellings_go_too(site):
    code, host = await site.room("Host", tournament={"format": "swiss"})
    await site.call(f"POST /api/rooms/{code}/set_roster", host.token, names=["Zeb Typo"])
    [row] = (await site.call(f"GET /api/rooms/{code}/tickets", host.token))["tickets"]
    for name in ("Zeb Second", "Zebedee"):
        await site.call(
            f"POST /api/rooms/{code}/correct_name", host.token, player=row["player"], name=name
        )
    zeb = await (await site.connect(code)).hello(ticket=row["ticket"])
    await zeb.send("join", ticket=row["ticket"])
    await zeb.expect("room")
    await site.call("DELETE /api/me", zeb.token)
    assert b"Zeb" not in await all_that_is_stored(site.server.services.store)


async def test_a_chosen_name_changes_no_final_table_and_passes_for_nobody(two_nodes, clock):
    site, _ = two_nodes
    _, ann, _, _, (race, _, table) = await a_life_on_the_server(site)
    before = await site.document(table)
    for name, shown in (("Anna", "Anna"), ("ZEBBEDY", "Ann")):
        clock.advance(1)
        await site.call("PATCH /api/me", ann.token, name=name)
        assert (await site.document(race))["players"][1]["name"] == shown
        assert await site.document(table) == before


async def test_a_namesake_of_the_first_release_keeps_their_lines(tmp_path, clock):
    async with opened(tmp_path, None) as store:
        await backup.restore(store, DATA / "format-1-evening.backup")
        await store.put(shelves.NAMES, Item("namesake", b"Ann"))
        await store.put(shelves.TOKENS, Item(hashed("token"), b"namesake"))
    saved = json.loads((DATA / "format-1-evening.json").read_text())
    clock.time = saved["now"]
    async with serving(tmp_path, clock=clock) as site:
        await site.call("DELETE /api/me", "token")
        assert "—".encode() not in await all_that_is_stored(site.server.services.store)


async def test_a_player_of_the_first_release_goes_from_lines_that_have_no_id(tmp_path, clock):
    saved = json.loads((DATA / "format-1-evening.json").read_text())
    async with opened(tmp_path, None) as store:
        await backup.restore(store, DATA / "format-1-evening.backup")
    clock.time = saved["now"]
    async with serving(tmp_path, clock=clock, admin_token=ADMIN) as site:
        [found] = await site.call("GET /api/admin/players?name=ann", ADMIN)
        code = await site.call(f"POST /api/admin/players/{found['player']}/sign-in", ADMIN)
        ann = await (await site.connect()).hello(transfer=code["transfer"])
        await site.call("PATCH /api/me", ann.token, name="Someone else")
        await site.call("DELETE /api/me", ann.token)
        stored = await all_that_is_stored(site.server.services.store)
        assert (b"Ann" in stored, "Борис".encode() in stored) == (False, True)
        assert [fault async for fault in Check(site.server.services.store).faults()] == []
