"""A room whose next deadline is far off waits in the store, and not in memory."""

import pytest

from solrace_server.maintenance import backup
from solrace_server.store.contract import Item
from solrace_server.store.opening import opened
from solrace_server.store.shelves import WAKE_UPS
from tests.support.stores import serving
from tests.support.wire import eventually

DAY = 24 * 3600_000


async def scheduled(site, clock, days=365):
    plan = {"format": "series", "starts_at": (clock.now() + days * DAY) // 1000}
    code, *peers = await site.room("Ann", "Bob", tournament=plan)
    for peer in peers:
        await peer.socket.close()
    await eventually(lambda: code not in site.server.rooms)
    return code, peers[0]


async def assert_starts_unattended(site, clock, code, in_ms):
    rooms, store = site.server.rooms, site.server.services.store
    assert not (await store.read(code)).live
    clock.advance(in_ms - 30_000)
    await site.server.wake_ups.wake_the_due()
    await eventually(lambda: code in rooms and rooms._running[code].journal.settled)
    assert (await store.read(code)).live
    clock.advance(30_000)
    await eventually(lambda: rooms._running[code].room.running)


@pytest.mark.parametrize("way", ["a restart", "a backup"])
async def test_an_event_next_year_leaves_memory_and_starts_on_time(tmp_path, any_store, clock, way):
    async with serving(tmp_path / "old", any_store, clock, keep_days=7) as site:
        code, _ = await scheduled(site, clock)
        clock.advance(300 * DAY)
        await site.server.cleanup.tidy()
        await backup.back_up(site.server.services.store, tmp_path / "copy")
    place = tmp_path / "old", any_store
    if way == "a backup":
        async with opened(*(place := (tmp_path / "new", None))) as store:
            await backup.restore(store, tmp_path / "copy")
    async with serving(*place, clock) as site:
        assert await site.server.rooms.leases.heartbeat() == set()
        await assert_starts_unattended(site, clock, code, 65 * DAY)


@pytest.mark.parametrize("days", [2, 20])
async def test_an_event_that_is_moved_starts_on_its_new_date(timed_site, clock, days):
    code, ann = await scheduled(timed_site, clock, days=10)
    ann = await timed_site.enter(code, token=ann.token)
    plan = {"format": "series", "starts_at": (clock.now() + days * DAY) // 1000}
    await ann.send("configure", settings={"deal": "random", "countdown": 0, "tournament": plan})
    await ann.drain()
    await ann.socket.close()
    await eventually(lambda: code not in timed_site.server.rooms)
    clock.advance(days * DAY // 2)  # which, for the later date, brings the first wake-up
    await timed_site.server.wake_ups.wake_the_due()
    await eventually(lambda: code not in timed_site.server.rooms)
    await assert_starts_unattended(timed_site, clock, code, days * DAY // 2)


async def test_opening_a_room_mends_its_lost_wake_up(timed_site, clock):
    code, ann = await scheduled(timed_site, clock)
    store = timed_site.server.services.store
    [(key, _)] = await store.top(WAKE_UPS, 5)
    await store.put(WAKE_UPS, Item(key, None))
    await (await timed_site.enter(code, token=ann.token)).socket.close()
    await eventually(lambda: code not in timed_site.server.rooms)
    await assert_starts_unattended(timed_site, clock, code, 365 * DAY)


async def test_a_room_has_one_wake_up_however_often_its_start_is_moved(timed_site, clock):
    code, ann = await timed_site.room("Ann", tournament={"format": "series"})
    room = timed_site.server.rooms._running[code].room
    for days in (9, 8, 7):
        plan = {"format": "series", "starts_at": (clock.now() + days * DAY) // 1000}
        await ann.send("configure", settings={"tournament": plan})
        await eventually(lambda at=plan["starts_at"]: room.wakes_at == at * 1000 - 60_000)
    assert len(await timed_site.server.services.store.top(WAKE_UPS, 5)) == 1
