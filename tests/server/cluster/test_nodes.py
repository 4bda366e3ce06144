"""Two nodes on one Redis, in this process. tests/end_to_end kills real ones."""

import asyncio
import logging
import statistics

import pytest
from websockets.exceptions import ConnectionClosed

from solrace_server.cluster.forwarding import HEADER
from solrace_server.limits import Limits
from solrace_server.room.events import Dealt, Finished, Moved, decode_entry
from solrace_server.store.contract import Append
from tests.support.cards import WINNABLE
from tests.support.redises import Cluster, RedisProcess
from tests.support.wire import eventually, http


@pytest.fixture
def nodes(redis, serve):
    async def start(**config):
        return [await serve(redis=redis.url, **config) for _ in range(2)]

    return start


@pytest.mark.parametrize("kind", [RedisProcess, Cluster])
async def test_every_feature_works_across_nodes(start_redis, serve, kind, monkeypatch):
    monkeypatch.setattr("solrace_server.runtime.runner.fresh_seed", lambda: "2")
    url = start_redis(kind).url
    one, other = await serve(redis=url), await serve(redis=url)
    plan = {"format": "series", "rounds": 1}
    code, ann = await one.room("Ann", listed=True, rated=True, game="klondike", tournament=plan)
    bob = await other.enter(code, binary=True, name="Bob")
    fan = await other.enter(f"watch/{ann.room['watch_key']}", "watch", name="Fan")
    assert (len(one.server.rooms), len(other.server.rooms)) == (1, 0)
    await eventually(lambda: [row.players for row in other.server.rooms.listed()] == [2])

    await ann.send("approve", player=fan.player)
    await ann.send("start")
    await bob.take_board()
    await fan.send("follow", players=[bob.player])
    await bob.play(*"ddd", "w-f")
    await fan.expect("live_board", seq=4)
    for player in (ann, bob):
        await player.send("done")
    replay = (await bob.expect("filed"))["replay"]
    link = (await bob.expect("room", lambda m: "link" in m["tournament"]))["tournament"]["link"]
    for path in (f"/race/{replay}.json", f"/tournament/{link}.csv", "/ratings/klondike.json"):
        assert b"Bob" in (await http(other.url, path))[2]


async def test_a_roster_passes_through_another_node(nodes):
    one, other = await nodes()
    code, org = await one.room("Org", tournament={"format": "swiss"})
    org = await other.enter(code, token=org.token)
    await org.send("roster", file="QW5uCkJvYgoK" + "CgoK" * 200_000)
    assert [row["name"] for row in (await org.expect("roster"))["players"]] == ["Ann", "Bob"]


async def test_a_hop_carries_the_clients_address_and_cannot_be_forged(nodes):
    one, other = await nodes(limits=Limits(wrong_codes_a_minute=1))
    code, ann = await one.room("Ann")
    assert (await (await (await other.connect("CCCCCC")).hello(name="Eve")).next())[
        "code"
    ] == "no_such_room"
    for headers in ({}, {HEADER: f"192.0.2.1 0 {'0' * 64}"}):
        eve = await (await other.connect(code, additional_headers=headers)).hello(name="Eve")
        assert (await eve.next())["code"] == "rate_limited"
    await other.enter(code, token=ann.token)


async def test_a_node_that_has_lost_its_lease_writes_nothing(nodes, redis):
    one, other = await nodes()
    code, ann = await one.race("Ann")
    [owners] = redis.call("KEYS", "*:owners")
    redis.call("HSET", owners, code, "usurper:1")
    await ann.offer("d")
    assert (await ann.expect("error"))["code"] == "unavailable"
    assert "ack" not in [message["type"] for message in ann.unread]
    assert (await (await other.enter(code, token=ann.token)).take_board())["seq"] == 0


async def test_a_node_lets_go_of_a_lost_room_though_nobody_moves(serve, redis):
    site = await serve(redis=redis.url)
    code, ann = await site.race("Ann")
    [owners] = redis.call("KEYS", "*:owners")
    redis.call("HSET", owners, code, "usurper:1")
    assert (await ann.expect("error"))["code"] == "unavailable"


async def test_a_heartbeat_does_as_much_in_redis_with_many_rooms_as_with_few(serve, redis):
    leases = (await serve(redis=redis.url, pool=0)).server.rooms.leases
    store = leases._store

    async def lookups_a_heartbeat(rooms):
        await store.append([Append(room, 0, b"first", live=True) for room in rooms])
        await asyncio.gather(*map(leases.acquire, rooms))
        counts = []
        for _ in range(5):  # the server's own may add to a count, or be the one that is joined
            redis.call("CONFIG", "RESETSTAT")
            await leases.heartbeat()
            lookups = redis.call("INFO", "commandstats").get("cmdstat_hget", {"calls": 0})
            counts.append(lookups["calls"])
        return statistics.median(counts)

    few = await lookups_a_heartbeat([f"few{n}" for n in range(500)])
    assert 0 < await lookups_a_heartbeat([f"many{n}" for n in range(2500)]) <= 1.1 * few


@pytest.mark.parametrize("noticed_by", ["the node", "the store"])
async def test_after_a_silence_a_node_checks_every_lease(serve, redis, monkeypatch, noticed_by):
    monkeypatch.setattr("solrace_server.cluster.leases._CHECKED_A_HEARTBEAT", 0)
    site = await serve(redis=redis.url)
    code, ann = await site.race("Ann")
    [owners] = redis.call("KEYS", "*:owners")
    redis.call("HSET", owners, code, "usurper:1")
    leases = site.server.rooms.leases
    await leases.heartbeat()
    assert code in site.server.rooms
    if noticed_by == "the node":
        leases._sure_until -= 10  # as after being frozen for so many seconds
    else:
        redis.call("HSET", owners.replace(b"owners", b"nodes"), leases.node.id, "1 ws://gone")
        await leases.heartbeat()
    await leases.make_sure()
    assert (await ann.expect("error"))["code"] == "unavailable"


async def test_a_room_that_opens_during_a_heartbeat_does_not_stop_the_beats(
    serve, redis, monkeypatch, caplog
):
    site = await serve(redis=redis.url, pool=0)
    await site.room("Ann", listed=True)
    store, gate, beats = site.server.services.store, asyncio.Event(), []
    top = store.top

    async def held_up(shelf, *arguments, **options):
        if shelf == "nodes:listings":
            beats.append(shelf)
            await gate.wait()
        return await top(shelf, *arguments, **options)

    monkeypatch.setattr(store, "top", held_up)
    await eventually(lambda: beats)
    await site.room("Bob", listed=True)
    gate.set()
    await eventually(lambda: len(beats) > 1)
    assert "failed" not in caplog.text


@pytest.mark.parametrize("fault", ["down", "full"])
async def test_the_race_gets_back_the_time_that_the_store_was_away(
    serve, redis, clock, fault, caplog
):
    caplog.set_level(logging.INFO)
    site = await serve(clock, redis=redis.url)
    code, ann, bob = await site.race("Ann", "Bob", time_limit=60, **WINNABLE)
    clock.advance(2000)
    await site.server.rooms.leases.heartbeat()
    redis.kill() if fault == "down" else redis.call("CONFIG", "SET", "maxmemory", 1)
    await ann.offer("1-f")
    for peer in (ann, bob):
        assert (await peer.expect("error"))["code"] == "unavailable"
        with pytest.raises(ConnectionClosed):
            await peer.expect("ack")
    assert (await http(site.url, "/healthz"))[0] == 503
    clock.advance(300_000)
    redis.start() if fault == "down" else redis.call("CONFIG", "SET", "maxmemory", 0)

    again = await site.enter(code, token=ann.token)
    assert (await again.take_board())["ends_at"] == ann.board["ends_at"] + 300_000
    await again.play("1-f")
    await again.send("end")
    assert (await again.expect("results"))["standings"][0]["best_ms"] == 2000
    assert ["away" in line for line in caplog.messages if "The store is" in line] == [True, False]


async def test_a_full_disk_acknowledges_nothing(site):
    code, ann = await site.race("Ann")
    store = site.server.services.store
    await store._rows("PRAGMA max_page_count = 1")
    acknowledged = 0
    with pytest.raises(AssertionError, match="unavailable"):  # noqa: PT012
        while True:
            acknowledged = (await ann.play("ud"[ann.seq % 2 == 0]))[0]["seq"]
    await store._rows("PRAGMA max_page_count = 1000000")
    assert (await (await site.enter(code, token=ann.token)).take_board())["seq"] == acknowledged


async def test_metrics_are_for_the_token_only_and_hold_no_secret(serve, tmp_path):
    assert (await http((await serve(data=tmp_path / "plain")).url, "/metrics"))[0] == 404
    site = await serve(metrics_token="look")
    code, ann = await site.race("Ann")
    await ann.refusal("move", race=1, seq=1, move="u")
    assert (await http(site.url, "/metrics", Authorization="Bearer peek"))[0] == 403
    text = (await http(site.url, "/metrics", Authorization="Bearer look"))[2].decode()
    assert {"solrace_rooms 1.0", 'solrace_refusals_total{code="illegal_move"} 1.0'} <= {
        *text.splitlines()
    }
    assert not [secret for secret in (code, ann.token, ann.player) if secret in text]


async def test_the_deal_and_the_end_of_a_race_must_outlast_a_failover(site, monkeypatch):
    store, finals = site.server.services.store, []
    append = store.append

    async def noting(appends):
        finals.extend(type(e) for one in appends if one.final for e in decode_entry(one.entry))
        return await append(appends)

    monkeypatch.setattr(store, "append", noting)
    _, ann = await site.race("Ann")
    await ann.play("d")
    await ann.send("done")
    await ann.expect("results")
    assert [kind in finals for kind in (Dealt, Moved, Finished)] == [True, False, True]


async def test_a_node_that_takes_a_room_again_cannot_write_with_its_former_lease(serve, redis):
    site = await serve(redis=redis.url)
    store, leases = site.server.services.store, site.server.rooms.leases
    await store.append([Append("A", 0, b"first")])
    former, present = await leases.acquire("A"), await leases.acquire("A")
    assert await store.append([Append("A", 1, b"late", lease=former)]) == {"A"}
    assert await store.append([Append("A", 1, b"second", lease=present)]) == set()
