"""A challenge keeps its attempts over a jump of the clock, and is whole in a backup."""

import asyncio
import itertools

import pytest

from solrace_cli.client import Client, Lobby
from solrace_protocol.record import read_record
from solrace_server.maintenance import backup
from solrace_server.store.opening import opened
from tests.server.maintenance.test_backup import interrupt
from tests.support.filing import until_the_outbox_is_empty
from tests.support.stores import serving

pytestmark = pytest.mark.usefixtures("quick_filing")

TERMS = {"game": "klondike", "deal": "random", "countdown": 0}


async def play(lobby, link):
    async with Client(await lobby.attempt(link), token=lobby.token) as client:
        await client.start()
        client.done()
        await client.until(lambda: client.room.attempt.stage == "counted")


async def once_closed(site, link):
    while not (page := await Lobby(site.url).challenge(link)).closed:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    return page


async def close(site, maker, link):
    path = f"/api/challenges/{link.rpartition('/')[2]}"
    await site.call(f"POST {path}/close", maker.token)
    return await once_closed(site, link)


async def test_an_attempt_counts_though_the_clock_jumps_days_past_the_deadline(timed_site, clock):
    ann = Lobby(timed_site.url, name="Ann")
    link = await ann.create_challenge(open_for=60, **TERMS)
    async with Client(await ann.attempt(link), token=ann.token) as client:
        await client.start()
        clock.jump(2 * 24 * 3600_000)
        await timed_site.server.services.timekeeper.check()
        await timed_site.server.services.challenges.closing._reconcile(
            client.room.attempt.challenge
        )
        await client.play("d")
        client.done()
        assert (await once_closed(timed_site, link)).finished == 1


async def test_one_that_closes_at_any_point_of_a_backup_is_whole_in_it(
    tmp_path, redis, monkeypatch
):
    for reads in itertools.count():
        folder, file = tmp_path / str(reads), tmp_path / f"{reads}.backup"
        redis.call("FLUSHALL")
        async with serving(folder / "live", redis.url) as site:
            ann, bob = Lobby(site.url, name="Ann"), Lobby(site.url, name="Bob")
            await play(ann, link := await ann.create_challenge(**TERMS))
            await bob.rooms()

            async def finish(site=site, ann=ann, bob=bob, link=link):
                await play(bob, link)
                await close(site, ann, link)

            async with opened(folder / "live", redis.url, only_reading=True) as store:
                has_happened = interrupt(store, reads, finish, monkeypatch)
                await backup.back_up(store, file)
        if not has_happened:
            break
        async with opened(folder / "restored", None) as store:
            await backup.restore(store, file)
        async with serving(folder / "restored") as site:
            page, archive = await close(site, ann, link), site.server.services.archive
            await until_the_outbox_is_empty(site)
            filed = read_record(await archive.races.record_file(page.replay)).players
            players = [lobby.welcome.player for lobby in (ann, bob)]
            counted = {one for one in players if (await archive.players.page(one, one)).races}
            assert counted == {row.player for row in page.standings}, reads
            assert counted == {one.player for one in filed}, reads
    assert reads > 8
