import asyncio
import logging
import shutil
import signal
import sqlite3
import time
from contextlib import closing
from unittest import mock

import pytest
from redis import Redis

from solrace_server.maintenance.backup import back_up
from solrace_server.store.contract import LAYOUT, Append, Item, Node, StoreError
from solrace_server.store.opening import opened
from solrace_server.store.redis import RedisStore
from solrace_server.store.sqlite import SqliteStore
from tests.support.redises import (
    Cluster,
    GuardedRedis,
    HostedRedis,
    RedisProcess,
    Sentinelled,
    Valkey,
)


async def open_redis(url):
    store = RedisStore(url)
    try:
        await store.prepare()
    except StoreError:
        await store.close()
        raise
    return store


KINDS = {
    "redis": RedisProcess,
    "tls": GuardedRedis,
    "cluster": Cluster,
    "sentinel": Sentinelled,
    "hosted": HostedRedis,
    "valkey": Valkey,
}
ONE, OTHER = Node("one", "ws://one"), Node("other", "ws://other")


@pytest.fixture(scope="module", params=["sqlite", *KINDS])
def url(request, tmp_path_factory):
    if request.param == "sqlite":
        yield None
    elif not shutil.which(program := getattr(KINDS[request.param], "program", "redis-server")):
        pytest.skip(f"{program} is not installed")
    else:
        with KINDS[request.param](tmp_path_factory.mktemp("redis")) as redis:
            yield redis.url


@pytest.fixture
def open_store(url, tmp_path):
    return lambda: open_redis(url) if url else asyncio.to_thread(SqliteStore, tmp_path)


@pytest.fixture
async def store(open_store):
    store = await open_store()
    yield store
    if store.shared:
        await store._client.redis.flushall()
    await store.close()


async def own(store, *rooms):
    await store.append([Append(room, 0, b"first") for room in rooms])
    for room in rooms:
        assert await store.acquire(room, ONE, "one:1") is None


def entry(room, length, data, live=None):
    return Append(room, length, data, live, "one:1")


async def entries(store, room):
    return (await store.read(room)).entries


async def orphans(store, node=ONE, held=None):
    return (await store.heartbeat(node, held or {}, {}, probe=True)).orphans


async def test_logs_grow_in_order_and_apart(store):
    rooms = [f"ROOM{n}" for n in range(40)]
    await own(store, *rooms)
    for length in (1, 2):
        appends = [entry(room, length, f"{room}\0{length}".encode()) for room in rooms]
        assert await store.append([append._replace(final=True) for append in appends]) == set()
    assert await entries(store, "ROOM7") == [b"first", b"ROOM7\x001", b"ROOM7\x002"]
    assert await entries(store, "NOWHERE") == []


async def test_a_repeated_append_is_stored_once(store):
    for _ in range(2):
        assert await store.append([Append("A", 0, b"first")]) == set()
    assert await entries(store, "A") == [b"first"]


async def test_an_append_at_the_wrong_length_is_refused_and_spoils_no_other(store):
    await own(store, *"ABC")
    batch = [entry("A", 0, b"rival"), entry("B", 1, b"second"), entry("C", 2, b"gap")]
    assert await store.append(batch) == {"A", "C"}
    assert [len(await entries(store, room)) for room in "ABC"] == [1, 2, 1]


async def test_the_last_entry_at_an_older_length_is_no_repeat(store):
    await own(store, "A")
    for length in (1, 2):
        assert await store.append([entry("A", length, b"the same")]) == set()
    assert await store.append([entry("A", 1, b"the same")]) == {"A"}


async def test_an_entry_can_replace_all_before_it_and_the_length_goes_on(store):
    await own(store, "A", "B")
    await store.append([entry("A", 1, b"second", live=True)])
    for _ in range(2):
        batch = [entry("A", 2, b"snapshot")._replace(replaces=True), entry("B", 1, b"second")]
        assert await store.append(batch) == set()
    assert await store.read("A") == ([b"snapshot"], 3, True)
    assert await store.append([entry("A", 1, b"a late copy")]) == {"A"}
    assert await store.append([entry("A", 3, b"tail")]) == set()
    assert await store.read("A") == ([b"snapshot", b"tail"], 4, True)
    assert await entries(store, "B") == [b"first", b"second"]


async def test_a_replacement_is_fenced_like_any_append(store):
    await own(store, "A")
    await store.append([entry("A", 1, b"second")])
    stale = [entry("A", 1, b"snapshot")] + [Append("A", 2, b"x", lease="other:1")] * store.shared
    for append in stale:
        assert await store.append([append._replace(replaces=True)]) == {"A"}
    assert await entries(store, "A") == [b"first", b"second"]


async def test_a_long_log_is_read_whole_or_from_its_end(store):
    log = [b"%d" % number for number in range(2500)]
    await store.restore("A", log, live=False)
    assert await store.read("A") == (log, 2500, False)
    assert await store.read("A", newest=2) == (log[-2:], 2500, False)
    assert await store.read("A", newest=3000) == (log, 2500, False)


async def test_it_tells_the_time(store):
    before = time.time_ns() // 10**6
    assert before <= await store.time() <= time.time_ns() // 10**6


async def test_of_many_who_create_one_room_exactly_one_succeeds(store):
    attempts = (store.append([Append("A", 0, b"%d" % n)]) for n in range(150))
    assert (await asyncio.gather(*attempts)).count(set()) == 1


async def test_a_burst_of_new_rooms_opens_few_connections(redis):
    async with opened(None, redis.url) as store:
        with mock.patch.object(store, "_append", wraps=store._append) as writes:
            burst = asyncio.gather(*(store.append([Append(f"R{n}", 0, b"x")]) for n in range(200)))
            await asyncio.sleep(0)
            assert 0 < writes.call_count < 50
            assert await burst == [set()] * 200


async def test_all_is_there_after_reopening(open_store):
    store = await open_store()
    await store.append([Append("A", 0, b"first")])
    await store.put("names", Item("'; Анна--", b"\0\xff"))
    await store.close()
    store = await open_store()
    assert await entries(store, "A") == [b"first"]
    assert await store.get("names", "'; Анна--", "other") == [b"\0\xff", None]
    assert await store.acquire("A", ONE, "one:1") is None
    assert await store.delete("A", "one:1")
    await store.put("names", Item("'; Анна--", None))
    assert [room async for room in store.rooms()] + [s async for s in store.shelves()] == []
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
    await own(store, "A")
    redis.kill()
    redis.start()
    assert await store.append([entry("A", 1, b"second")]) == set()
    assert await entries(store, "A") == [b"first", b"second"]
    await store.close()


async def test_a_full_redis_fails_without_quoting_the_entry(redis):
    store = await open_redis(redis.url)
    with Redis.from_url(redis.url) as other:
        other.config_set("maxmemory", 1)
    with pytest.raises(StoreError, match="maxmemory") as failed:
        await store.append([Append("A", 0, b"secret")])
    assert "EVAL" not in str(failed.value)
    assert await entries(store, "A") == []
    await store.close()


async def test_a_redis_that_evicts_gets_a_warning(redis, caplog):
    with Redis.from_url(redis.url) as other:
        other.config_set("maxmemory-policy", "allkeys-lru")
    with caplog.at_level(logging.WARNING):
        await (await open_redis(redis.url)).close()
    assert ["noeviction" in message for message in caplog.messages] == [True]


async def test_a_room_is_live_from_the_append_that_says_so_to_the_one_that_says_not(store):
    await own(store, "A")
    for length, (live, expected) in enumerate([(True, {"A"}), (None, {"A"}), (False, set())], 1):
        await store.append([entry("A", length, b"entry %d" % length, live)])
        assert (await orphans(store), await orphans(store, held={"A": "one:1"})) == (
            expected,
            set(),
        )
    await store.append([entry("A", 7, b"refused", live=True)])
    assert await orphans(store) == set()


async def test_all_that_it_holds_can_be_listed_and_put_back(store):
    await store.restore("A", [b"1", b"2"], live=True)
    await store.restore("B", [b"1"], live=False)
    items = [Item(f"k{n}", b"%d" % n, n / 3 if n % 2 else None) for n in range(1500)]
    await store.put("player:a-b_c", *items)
    assert {room async for room in store.rooms()} == {"A", "B"}
    assert [await store.read(room) for room in "AB"] == [
        ([b"1", b"2"], 2, True),
        ([b"1"], 1, False),
    ]
    assert {shelf async for shelf in store.shelves()} == {"player:a-b_c"}
    assert {item async for item in store.items("player:a-b_c")} == set(items)


async def test_a_room_has_one_owner_and_a_former_one_cannot_write(store):
    await own(store, "A")
    await store.append([entry("A", 1, b"second", live=True)])
    if not store.shared:
        assert await store.acquire("A", OTHER, "other:1") is None  # there can be no other
        return
    assert await store.acquire("A", OTHER, "other:1") == ONE.address
    assert await orphans(store, OTHER) == set()
    await store.retire(ONE)
    assert await orphans(store, OTHER) == {"A"}
    assert await store.acquire("A", OTHER, "other:1") is None

    assert await store.append([entry("A", 2, b"from the past")]) == {"A"}
    assert not await store.delete("A", "one:1")
    assert (await store.heartbeat(ONE, {"A": "one:1"}, {"A": "one:1"}, probe=False)).lost == {"A"}
    assert await store.acquire("A", ONE, None) == OTHER.address
    assert await store.acquire("A", Node("reborn", OTHER.address), "reborn:1") is None


@pytest.mark.parametrize("url", KINDS, indirect=True)
async def test_a_beat_finds_every_orphan_at_once_among_many_rooms_that_are_none(store):
    async def found_by(node, released=None):
        return (await store.heartbeat(node, {}, released or {}, probe=False)).orphans

    rooms = [f"ROOM{n}" for n in range(800)]  # many more than a beat draws by lot
    await own(store, *rooms)
    await store.append([entry(room, 1, b"second", live=True) for room in rooms])
    assert await found_by(OTHER) == set()
    new = {f"NEW{n}" for n in range(20)}
    await store.append([Append(room, 0, b"first", live=True) for room in new])
    await found_by(ONE, released=dict.fromkeys(rooms[:20], "one:1"))
    assert await found_by(OTHER) == await found_by(OTHER) == {*new, *rooms[:20]}
    for room in new:
        await store.acquire(room, ONE, "one:2")
    assert await found_by(OTHER) == set(rooms[:20])
    await store.retire(ONE)
    assert await found_by(OTHER) == await found_by(OTHER) == {*new, *rooms}


async def test_a_new_node_finds_the_live_rooms_of_a_restored_store(store):
    rooms = {f"ROOM{n}" for n in range(400)}
    for room in rooms:
        await store.restore(room, [b"first"], live=True)
    assert (await store.heartbeat(ONE, {}, {}, probe=False)).orphans == rooms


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


@pytest.mark.parametrize(
    "address",
    [
        "redis://:hunter2@127.0.0.1:{port}/0",
        "redis://127.0.0.1:{port}/0?password=hunter2",
        "redis://:{port}#hunter2@127.0.0.1",
        "redis://:hunter2/x@127.0.0.1:{port}",
        "rediss://user:hunter2@127.0.0.1:{port}?nonsense=hunter2",
        "redis+sentinel://:hunter2@127.0.0.1:{port}/cards?sentinel_password=hunter2",
        "redis+sentinel://:hunter2@127.0.0.1:{port}",
        "hunter2@127.0.0.1:{port}",
    ],
)
async def test_no_error_quotes_a_password(address, redis, caplog):
    redis.call("CONFIG", "SET", "requirepass", "another")
    with pytest.raises(StoreError) as failed:
        await open_redis(address.format(port=redis.port))
    assert "hunter2" not in str(failed.value) + caplog.text


async def test_the_end_of_a_race_waits_for_a_replica(start_redis, caplog):
    pair = start_redis(Sentinelled)
    store = await open_redis(pair.url)
    await own(store, "A")
    pair.replica.process.send_signal(signal.SIGSTOP)
    await store.append([entry("A", 1, b"a move")])
    assert not caplog.messages
    await store.append([entry("A", 2, b"the end")._replace(final=True)])
    assert "No replica confirmed" in caplog.text
    await store.close()


async def test_a_post_reaches_every_queue_and_a_repeat_changes_nothing(store):
    queues = ["queue:one", "queue:other"]
    await store.post(queues[:1], "key", b"first", 50)
    await store.post(queues, "key", b"second", 10)
    assert [await store.claim(queue, 49, 99, 5) for queue in queues] == [[], [("key", b"second")]]
    assert await store.claim(queues[0], 50, 99, 5) == [("key", b"first")]
    assert {shelf async for shelf in store.shelves()} == set(queues)


async def test_what_is_due_longest_is_claimed_first_by_one_claimant_until_the_claim_ends(store):
    for key, due_at in [("c", 30), ("a", 10), ("later", 101), ("b", 20)]:
        await store.post(["queue:jobs"], key, b"x", due_at)

    async def claimed(now, count):
        return [key for key, _ in await store.claim("queue:jobs", now, now + 100, count)]

    assert sorted(await asyncio.gather(claimed(100, 2), claimed(100, 2))) == [["a", "b"], ["c"]]
    await store.put("queue:jobs", Item("a", None), Item("b", b"x", 150))
    assert (await claimed(199, 9), await claimed(200, 9)) == (["later", "b"], ["c"])


async def test_a_caller_that_is_cancelled_stops_whatever_the_moment(store):
    async def asking():
        while True:
            await store.get("names", "key")

    for turns in range(30):
        task = asyncio.create_task(asking())
        for _ in range(turns):
            await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task], timeout=20)
        assert task.cancelled()


@pytest.mark.parametrize(
    "refusing", [("CONFIG", "SET", "maxmemory", 1), ("REPLICAOF", "127.0.0.1", 1)]
)
async def test_a_redis_that_refuses_writes_can_be_backed_up(redis, tmp_path, refusing):
    async with opened(tmp_path, redis.url) as store:
        await own(store, "ROOM")
        await store.put("names", Item("ann", b"Ann", 1))
    redis.call(*refusing)
    async with opened(tmp_path, redis.url, only_reading=True) as store:
        assert await back_up(store, tmp_path / "copy") == (1, 1, 0)
