"""Damage is logged, counted and skipped, and `solrace check` says where it is."""

import json
import sqlite3
from contextlib import closing

import pytest

from solrace_server import damage
from solrace_server.archive import retention
from solrace_server.maintenance.backup import back_up
from solrace_server.store import shelves
from solrace_server.store.contract import Item
from solrace_server.store.opening import opened
from solrace_server.store.stored import RaceIndex, pack
from tests.support.cards import WINNABLE
from tests.support.processes import solrace
from tests.support.stores import metric, serving
from tests.support.wire import eventually, http

DAY = 24 * 3600_000


async def three_races(site):
    """Each room's code, its player and its replay."""
    rooms = []
    for name in ("Ann", "Bob", "Cat"):
        code, peer = await site.race(name, **WINNABLE, listed=True)
        await peer.play("1-f")
        await peer.send("done")
        rooms.append((code, peer, (await peer.expect("filed"))["replay"]))
        await peer.socket.close()
    await eventually(lambda: not len(site.server.rooms))
    return rooms


async def spoil_log(data, redis, code, request):
    if redis:
        server = request.getfixturevalue("redis")
        server.call("LSET", *server.call("KEYS", f"*:log:{code}"), 1, b"\xc1 rubbish")
        return
    with closing(sqlite3.connect(data / "solrace.sqlite3")) as db, db:
        second = "SELECT entries.id FROM entries JOIN rooms ON rooms.id = room WHERE code = ?"
        db.execute(f"UPDATE entries SET entry = x'c1' WHERE id = ({second} LIMIT 1, 1)", (code,))


def flags(data, redis):
    return ("--redis", redis) if redis else ("--data", data)


async def test_one_damaged_room_or_race_stops_neither_the_others_nor_keep(
    tmp_path, any_store, clock, request, caplog
):
    async with serving(tmp_path, any_store, clock, keep_days=7) as site:
        (spoilt, ann, _), (_, _, spoilt_race), (_, _, sound_race) = await three_races(site)
        store, before = site.server.services.store, metric(site, "damaged_total")
        await spoil_log(tmp_path, any_store, spoilt, request)
        await store.put(shelves.RACES, Item(spoilt_race, b"\xc1", 0))
        await store.put(shelves.NEW_ROOMS, Item("FFFFFF", b"never", 0))
        for _ in range(2):  # the second knock is answered from memory
            peer = await (await site.connect(spoilt)).hello(token=ann.token)
            await peer.expect("error", code="unavailable", reason="damaged_room")
        assert metric(site, "damaged_total") - before == 1
        assert ("solrace check" in caplog.text, spoilt in caplog.text) == (True, False)

        clock.advance(8 * DAY)
        await site.server.cleanup.tidy()
        assert {room async for room in store.rooms()} == {spoilt}
        assert (await http(site.url, f"/race/{sound_race}.json"))[0] == 404


@pytest.mark.parametrize(
    ("index", "shelf_of", "key", "entry"),
    [
        (shelves.RACES, shelves.race, "record", lambda at: pack(RaceIndex(at, []))),
        (shelves.TOURNAMENTS, shelves.tournament, "table", lambda at: b"%d" % at),
        (shelves.CLOSED_CHALLENGES, shelves.challenge, "challenge", lambda at: b"%d" % at),
    ],
)
async def test_keep_leaves_what_is_damaged_alone_and_goes_on(tmp_path, index, shelf_of, key, entry):
    entries = {"undated": b"\xc1", "stuck": entry(1), "old": entry(2), "young": entry(9)}
    async with opened(tmp_path, None) as store:
        for place, (id_, value) in enumerate(entries.items()):
            await store.put(index, Item(id_, value, -place))
            await store.put(shelf_of(id_), Item(key, b"kept"))
        put = store.put

        async def put_with_a_damaged_page(shelf, *items):
            if shelf == shelf_of("stuck"):
                raise damage.found("store")
            return await put(shelf, *items)

        store.put = put_with_a_damaged_page
        await retention.forget(store, before=5)
        kept = [id_ for id_ in entries if all(await store.get(shelf_of(id_), key))]
        listed = [id_ for id_, _ in await store.top(index, 9)]
        assert kept == listed == ["undated", "stuck", "young"]


async def test_a_damaged_row_costs_a_page_only_that_row(site):
    [(_, ann, replay), *_] = await three_races(site)
    store = site.server.services.store
    await store.put(shelves.player(ann.player), Item("other", b"\xc1", 0))
    await store.put(shelves.ratings("klondike"), Item("someone", b"\xc1", 1000))
    await store.put(shelves.race(replay), Item("record", b"not gzip"))
    page = json.loads((await http(site.url, f"/player/{ann.player}.json"))[2])
    assert [race["replay"] for race in page["races"]] == [replay]
    assert (await http(site.url, "/ratings/klondike.json"))[2] == b"[]"
    status, _, text = await http(site.url, f"/race/{replay}.json")
    assert (status, b"damaged" in text) == (503, True)


async def test_check_passes_a_sound_store_and_names_each_fault_of_a_damaged_one(
    tmp_path, any_store, request
):
    async with serving(tmp_path, any_store) as site:
        (code, ann, _), (_, _, replay), _ = await three_races(site)
    done = solrace("check", *flags(tmp_path, any_store))
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "Nothing is wrong.")

    await spoil_log(tmp_path, any_store, code, request)
    async with opened(tmp_path, any_store) as store:
        await store.put(shelves.race(replay), Item("record", None))
        await store.put(shelves.player(ann.player), Item("tally:\x1b[2J", b"\xc1"))
    done = solrace("check", *flags(tmp_path, any_store))
    room, row, race, _, total = done.stdout.splitlines()
    assert room.startswith(f"room {code}: entry 2 of ")
    assert row.startswith(f"shelf player:{ann.player}, key tally:")
    assert race == f"shelf races, key {replay}: the race's file is missing"
    assert (done.returncode, total, done.stderr, "\x1b" in row) == (1, "Faults: 3.", "", False)


@pytest.fixture
async def torn_page(tmp_path):
    """Of three rooms, one has a log that lies on a damaged page of the file."""
    async with serving(tmp_path) as site:
        rooms = await three_races(site)
    async with opened(tmp_path, None) as store:
        await store.restore("CCCCCC", [b"TORN" * 5000], live=False)
    path = tmp_path / "solrace.sqlite3"
    data = bytearray(path.read_bytes())
    page = data.index(b"TORN" * 1000) // 4096 * 4096
    data[page : page + 4096] = b"\xff" * 4096
    path.write_bytes(data)
    return rooms


async def test_a_damaged_page_is_logged_and_closes_only_its_own_room(tmp_path, torn_page, caplog):
    async with serving(tmp_path) as site:
        peer = await (await site.connect("CCCCCC")).hello(name="Dan")
        await peer.expect("error", code="unavailable", reason="damaged_data")
        assert [record.part for record in caplog.records] == ["store"]
        code, ann, _ = torn_page[0]
        await (await site.enter(code, token=ann.token)).expect("results")


async def test_check_and_backup_get_past_a_damaged_page_and_change_nothing(tmp_path, torn_page):
    before = (tmp_path / "solrace.sqlite3").read_bytes()
    done = solrace("check", "--data", tmp_path)
    assert (done.returncode, "room CCCCCC: its log cannot be read" in done.stdout) == (1, True)
    done = solrace("backup", tmp_path / "copy", "--data", tmp_path)
    assert (done.returncode, "Rooms: 3." in done.stdout, "left out" in done.stderr) == (
        1,
        True,
        True,
    )
    assert (tmp_path / "solrace.sqlite3").read_bytes() == before


@pytest.mark.parametrize("part", ["items", "sqlite_autoindex_items_1", "live"])
async def test_one_damaged_page_of_any_table_leaves_a_backup_nearly_whole(tmp_path, part):
    async with opened(tmp_path, None) as store:
        await store.put(shelves.NAMES, *(Item(f"player {n}", b"Name") for n in range(3000)))
        await store.restore("CCCCCC", [b"entry"], live=False)
    path = tmp_path / "solrace.sqlite3"
    with closing(sqlite3.connect(path)) as db:
        [(page,)] = db.execute("SELECT rootpage FROM sqlite_schema WHERE name = ?", (part,))
    data = bytearray(path.read_bytes())
    if part != "live":  # to the first child of its root
        cell = int.from_bytes(data[(page - 1) * 4096 + 12 :][:2])
        page = int.from_bytes(data[(page - 1) * 4096 + cell :][:4])
    data[(page - 1) * 4096 : page * 4096] = b"\xff" * 4096
    path.write_bytes(data)

    async with opened(tmp_path, None, only_reading=True) as store:
        contents = await back_up(store, tmp_path / "copy")
    assert (contents.rooms, contents.items > 2800) == (1, True)
    async with serving(tmp_path) as site:
        assert (await http(site.url, "/healthz"))[0] == 200


async def test_a_log_that_is_written_over_in_redis_costs_only_its_own_room(redis, tmp_path):
    async with serving(tmp_path, redis.url) as site:
        (spoilt, ann), (_, bob) = await site.room("Ann"), await site.room("Bob")
        redis.call("SET", *redis.call("KEYS", f"*:log:{spoilt}"), "rubbish")
        for peer in (ann, bob):
            await peer.send("chat", text="In one write, most likely")
        await bob.expect("chat")
        assert (await ann.expect("error"))["code"] == "unavailable"
        await bob.send("chat", text="Still here")
        assert (await bob.expect("chat"))["remark"]["text"] == "Still here"


async def test_a_damaged_archive_closes_no_room_and_check_sees_what_redis_has_lost(redis, tmp_path):
    async with serving(tmp_path, redis.url) as site:
        code, _ = await site.race("Ann")
        redis.call("SET", "solrace:{races}:values", "rubbish")
        await site.race("Bob")
    redis.call("DEL", *redis.call("KEYS", f"*:log:{code}"))
    redis.call("ZREM", "solrace:{lobbies}:order", code)
    assert solrace("check", "--redis", redis.url).stdout.splitlines()[:3] == [
        f"the store: room {code} is listed as live, and has no log",
        f"shelf lobbies, key {code}: it has lost its place in the order",
        "shelf races: it cannot be read",
    ]
