"""What is left of a log that is compacted again and again, or deleted."""

import asyncio

import pytest

from solrace_server.damage import Damaged
from solrace_server.store.contract import Append, Node
from solrace_server.store.opening import opened
from tests.support.club_life import soon
from tests.support.wire import PATIENCE

NODE, LEASE = Node("one", "ws://one"), "one:1"


@pytest.fixture
async def store(tmp_path, any_store):
    """It has the live room A, with one entry."""
    async with opened(tmp_path, any_store) as store:
        await store.append([Append("A", 0, b"first", live=True)])
        await store.acquire("A", NODE, LEASE)
        yield store


async def compact(store, length):
    return await store.append([Append("A", length, b"%d" % length, lease=LEASE, replaces=True)])


async def test_the_length_goes_on_through_every_snapshot_and_ends_with_the_room(store):
    assert [await compact(store, length) for length in (1, 2, 3)] == [set()] * 3
    assert await store.read("A") == ([b"3"], 4, True)
    assert await store.delete("A", LEASE)
    assert await store.append([Append("A", 0, b"another room")]) == set()
    assert await store.read("A") == ([b"another room"], 1, False)


async def test_a_late_write_neither_drops_entries_nor_ends_a_rooms_work(store):
    await store.append([Append("A", 1, b"second", lease=LEASE)])
    late = Append("A", 1, b"snapshot", live=False, lease=LEASE, replaces=True)
    assert await store.append([late]) == {"A"}
    assert await store.read("A") == ([b"first", b"second"], 2, True)


@pytest.mark.parametrize("any_store", ["sqlite"], indirect=True)
async def test_sqlite_deletes_what_each_snapshot_has_dropped(store):
    async def rows_after_a_heartbeat():
        await store.heartbeat(NODE, {}, {}, probe=False)
        return await store._rows("SELECT entry FROM entries")

    await compact(store, 1)
    await soon(rows_after_a_heartbeat, lambda rows: rows == [(b"1",)])
    await store._sweeper
    await compact(store, 2)
    await soon(rows_after_a_heartbeat, lambda rows: rows == [(b"2",)])


@pytest.mark.parametrize("any_store", ["sqlite"], indirect=True)
async def test_sqlite_syncs_a_deal_though_it_shares_its_write_with_moves(store):
    await store.append([Append("B", 0, b"first")])
    store._db.set_trace_callback((statements := []).append)
    await store.append([Append("A", 1, b"moved"), Append("B", 1, b"dealt", final=True)])
    assert "PRAGMA synchronous = FULL" in statements


@pytest.mark.parametrize("any_store", ["sqlite"], indirect=True)
async def test_sqlite_takes_a_log_with_no_entries_for_damage_and_not_for_a_free_code(store):
    await store._rows("UPDATE rooms SET last = NULL")
    with pytest.raises(Damaged):
        await store.read("A")


@pytest.mark.parametrize("any_store", ["redis"], indirect=True)
async def test_a_log_that_is_deleted_between_two_pages_is_read_as_empty(store, monkeypatch):
    await store.append([Append("A", 1, b"second", lease=LEASE)])
    for_room = store._for_room

    async def overtaken(*arguments):
        monkeypatch.setattr(store, "_for_room", for_room)
        page = await for_room(*arguments)
        await store.delete("A", LEASE)
        return page

    monkeypatch.setattr("solrace_server.store.redis._BATCH", 1)
    monkeypatch.setattr(store, "_for_room", overtaken)
    async with asyncio.timeout(PATIENCE):
        assert await store.read("A") == ([], 0, False)
