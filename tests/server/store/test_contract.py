import asyncio
import logging
import sqlite3
from contextlib import closing

import pytest
from redis import Redis

from solrace_server.store.contract import LAYOUT, Append, Item, StoreError
from solrace_server.store.redis import RedisStore
from solrace_server.store.sqlite import SqliteStore


async def open_redis(url):
    store = RedisStore(url)
    try:
        await store.prepare()
    except StoreError:
        await store.close()
        raise
    return store


@pytest.fixture(params=["sqlite", "redis"])
def open_store(request, tmp_path):
    if request.param == "sqlite":
        return lambda: asyncio.to_thread(SqliteStore, tmp_path)
    url = request.getfixturevalue("redis").url
    return lambda: open_redis(url)


@pytest.fixture
async def store(open_store):
    store = await open_store()
    yield store
    await store.close()


async def test_logs_grow_in_order_and_apart(store):
    rooms = [f"ROOM{n}" for n in range(40)]
    for length in range(3):
        assert (
            await store.append([Append(r, length, f"{r}\0{length}".encode()) for r in rooms])
            == set()
        )
    assert await store.read("ROOM7") == [b"ROOM7\x000", b"ROOM7\x001", b"ROOM7\x002"]
    assert await store.read("NOWHERE") == []


async def test_a_repeated_append_is_stored_once(store):
    for _ in range(2):
        assert await store.append([Append("A", 0, b"first")]) == set()
    assert await store.read("A") == [b"first"]


async def test_an_append_at_the_wrong_length_is_refused_and_spoils_no_other(store):
    await store.append([Append(room, 0, b"first") for room in "ABC"])
    batch = [Append("A", 0, b"rival"), Append("B", 1, b"second"), Append("C", 2, b"gap")]
    assert await store.append(batch) == {"A", "C"}
    assert [len(await store.read(room)) for room in "ABC"] == [1, 2, 1]


async def test_of_many_who_create_one_room_exactly_one_succeeds(store):
    attempts = (store.append([Append("A", 0, b"%d" % n)]) for n in range(150))
    assert (await asyncio.gather(*attempts)).count(set()) == 1


async def test_all_is_there_after_reopening(open_store):
    store = await open_store()
    await store.append([Append("A", 0, b"first")])
    await store.put("names", Item("'; Анна--", b"\0\xff"))
    await store.close()
    store = await open_store()
    assert await store.read("A") == [b"first"]
    assert await store.get("names", "'; Анна--", "other") == [b"\0\xff", None]
    await store.close()


def test_sqlite_refuses_newer_data_and_leaves_it_alone(tmp_path):
    path = tmp_path / "solrace.sqlite3"
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {LAYOUT + 1}")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="newer solrace"):
        SqliteStore(tmp_path)
    assert path.read_bytes() == before


async def test_redis_refuses_newer_data(redis):
    with Redis.from_url(redis.url) as other:
        other.set("solrace:layout", LAYOUT + 1)
    with pytest.raises(StoreError, match="newer solrace"):
        await open_redis(redis.url)


async def test_a_restart_of_redis_between_writes_goes_unnoticed(redis):
    store = await open_redis(redis.url)
    await store.append([Append("A", 0, b"first")])
    redis.kill()
    redis.start()
    assert await store.append([Append("A", 1, b"second")]) == set()
    assert await store.read("A") == [b"first", b"second"]
    await store.close()


async def test_a_full_redis_fails_without_quoting_the_entry(redis):
    store = await open_redis(redis.url)
    with Redis.from_url(redis.url) as other:
        other.config_set("maxmemory", 1)
    with pytest.raises(StoreError, match="maxmemory") as failed:
        await store.append([Append("A", 0, b"secret")])
    assert "EVAL" not in str(failed.value)
    assert await store.read("A") == []
    await store.close()


async def test_a_redis_that_evicts_gets_a_warning(redis, caplog):
    with Redis.from_url(redis.url) as other:
        other.config_set("maxmemory-policy", "allkeys-lru")
    with caplog.at_level(logging.WARNING):
        await (await open_redis(redis.url)).close()
    assert ["noeviction" in message for message in caplog.messages] == [True]


async def test_a_room_is_live_from_the_append_that_says_so_to_the_one_that_says_not(store):
    for length, (live, expected) in enumerate([(True, {"A"}), (None, {"A"}), (False, set())]):
        await store.append([Append("A", length, b"entry %d" % length, live)])
        assert await store.live_rooms() == expected
    await store.append([Append("A", 7, b"refused", live=True)])
    assert await store.live_rooms() == set()


async def test_a_shelf_gives_its_ordered_items_from_the_top(store):
    now = 1_800_000_000_000
    await store.put("shelf", *(Item(f"k{n}", b"%d" % n, now + n) for n in range(300)))
    await store.put("shelf", Item("plain", b"x"), Item("k299", None), Item("k298", b"no order"))
    await store.put("shelf", Item("zero", b"0", 0), Item("less", b"-", -0.5))
    assert await store.top("shelf", 2, skip=1) == [("k296", b"296"), ("k295", b"295")]
    assert await store.top("shelf", 5, skip=298) == [("zero", b"0"), ("less", b"-")]
    assert await store.top("other", 5) == await store.get("shelf") == []


async def test_a_put_that_finds_something_unexpected_writes_nothing(store):
    await store.put("shelf", Item("a", b"1"))
    for expecting in ({"a": None}, {"a": b"2"}, {"a": b"1", "b": b"1"}):
        assert not await store.put("shelf", Item("a", b"3"), Item("b", b"3"), expecting=expecting)
    assert await store.get("shelf", "a", "b") == [b"1", None]
    takers = (store.put("shelf", Item("a", None), expecting={"a": b"1"}) for _ in range(50))
    assert sum(await asyncio.gather(*takers)) == 1
