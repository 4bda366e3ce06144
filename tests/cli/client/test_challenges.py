"""Challenges, quick races and games alone, through the public client only."""

import asyncio
import re
import sys
from pathlib import Path

import pytest

from solrace_cli.client import Client, Lobby, Refusal
from solrace_server.room.modes.duel import RIVAL_WAIT_MS
from solrace_server.store.stored import PooledDeal

TERMS = {"game": "klondike", "deal": "random", "countdown": 0}


@pytest.fixture
def instant_deals(monkeypatch):
    """The daily deal and quick races have no setting for a random one."""

    async def take(pool, kind):
        return PooledDeal("0" * 31 + "1", "d", 1)

    monkeypatch.setattr("solrace_server.workers.deal_pool.DealPool.take", take)


async def play_attempt(lobby, link):
    async with Client(await lobby.attempt(link), token=lobby.token) as client:
        await client.start()
        await client.play("d")
        client.done()
        await client.until(lambda: client.room.attempt.stage == "counted")
        return client


async def once_closed(lobby, link):
    while not (page := await lobby.challenge(link)).closed:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    return page


async def refusal_of(call):
    with pytest.raises(Refusal) as raised:
        await call
    assert "refusal." not in str(raised.value)
    return raised.value.reason


async def test_the_script_in_the_docs_plays_its_challenge(site, tmp_path):
    page = (Path(__file__).parents[3] / "docs" / "client.md").read_text()
    (tmp_path / "script.py").write_text(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[1])
    script = await asyncio.create_subprocess_exec(
        sys.executable, tmp_path / "script.py", site.url, stdout=asyncio.subprocess.PIPE
    )
    invitation, row = (await script.communicate())[0].decode().splitlines()
    assert row.startswith("1 Robot ")
    [robot] = (await Lobby(site.url).challenge(invitation.split()[-1])).standings
    assert robot.declared_bot


async def test_a_challenge_tells_its_seed_only_once_it_has_closed(timed_site, clock):
    ann, bob = Lobby(timed_site.url, name="Ann"), Lobby(timed_site.url, name="Bob")
    link = await ann.create_challenge(open_for=60, **TERMS)
    assert (await bob.challenge(link)).own.stage == "unplayed"
    first, second = await play_attempt(ann, link), await play_attempt(bob, link)
    assert (first.results.seed, second.room.attempt.finished) == ("", 2)
    page = await bob.challenge(link)
    assert (page.seed, page.own.stage, page.closes_at) == (None, "finished", clock.now() + 60_000)
    assert len((await bob.challenge(link, skip=1)).standings) == 1

    clock.advance(60_000)
    page = await once_closed(stranger := Lobby(timed_site.url), link)
    assert page.seed
    assert {row.name for row in page.standings} == {"Ann", "Bob"}
    assert (page.own, stranger.token) == (None, None)


async def test_an_attempt_goes_on_in_another_client_and_is_had_once(site):
    ann = Lobby(site.url, name="Ann")
    link = await ann.create_challenge(**TERMS)
    async with Client(room := await ann.attempt(link), token=ann.token) as first:
        await first.start()
        await first.play("d")
        assert await refusal_of(first.pause()) == "no_host_here"
    assert await Lobby(site.url, token=ann.token).attempt(link) == room
    async with Client(room, token=ann.token) as second:
        await second.start()
        assert second.board == first.board
        second.done()
        await second.until(lambda: second.results)
        assert await refusal_of(second.start()) == "one_attempt"
    async with Client(room, token=ann.token) as third:
        assert await refusal_of(third.start()) == "one_attempt"


async def test_a_start_after_the_deadline_is_refused(timed_site, clock):
    ann = Lobby(timed_site.url, name="Ann")
    link = await ann.create_challenge(open_for=1, **TERMS)
    async with Client(await ann.attempt(link), token=ann.token) as client:
        clock.advance(1000)
        for _ in range(2):
            assert await refusal_of(client.start()) == "challenge_closed"


async def test_only_the_invited_get_a_room(site):
    ann, bob, eve = (Lobby(site.url, name=name) for name in ("Ann", "Bob", "Eve"))
    async with Client(await bob.create(), token=bob.token) as client:
        link = await ann.create_challenge(invited={client.player}, rated=True, **TERMS)
    assert (await play_attempt(bob, link)).room.attempt.rated
    assert await refusal_of(eve.attempt(link)) == "not_invited"


async def test_bad_terms_and_links_are_refused(site):
    ann = Lobby(site.url, name="Ann")
    assert await refusal_of(ann.create_challenge(open_for=-1)) == "bad_deadline"
    assert await refusal_of(ann.create_challenge(deal="1")) == "challenge_needs_secret"
    assert await refusal_of(ann.daily("../me")) in ("no_daily_deal", "no_such_page")
    assert await refusal_of(ann.challenge(f"{site.url}/challenge/none")) == "no_such_challenge"
    for link in ("", "nonsense", await ann.create()):
        assert await refusal_of(ann.attempt(link)) == "not_a_challenge_link"


async def test_a_link_to_another_server_is_looked_up_on_ones_own(serve, tmp_path):
    ours, theirs = await serve(), await serve(data=tmp_path / "other")
    link = await Lobby(theirs.url, name="Eve").create_challenge(**TERMS)
    assert await refusal_of(Lobby(ours.url, name="Ann").attempt(link)) == "no_such_challenge"


@pytest.mark.usefixtures("instant_deals")
async def test_the_daily_deal_is_a_challenge_by_either_link(timed_site, clock):
    ann = Lobby(timed_site.url, name="Ann")
    link = await ann.daily()
    async with Client(await ann.attempt(link), token=ann.token) as client:
        starting = asyncio.create_task(client.start())
        clock.advance(await client.until(lambda: client.room.starts_at) - clock.now())
        await starting
        client.done()
        await client.until(lambda: client.room.attempt.stage == "counted")
    page = await ann.challenge(f"{timed_site.url}/daily/sixty-thieves")
    assert (page.kind, page.own.rank, page.own.streak) == ("daily", 1, 1)


@pytest.mark.usefixtures("instant_deals")
async def test_two_who_ask_for_a_quick_race_together_race_live(site):
    async def race(name):
        lobby = Lobby(site.url, name=name)
        async with Client(await lobby.quick_race("klondike"), token=lobby.token) as client:
            await client.start()
            assert client.room.duel
            client.done()
            return await client.until(lambda: client.results)

    anns, bobs = await asyncio.gather(race("Ann"), race("Bob"))
    assert anns == bobs
    assert len(anns.standings) == 2


@pytest.mark.usefixtures("instant_deals")
async def test_a_live_rival_who_does_not_come_ends_the_wait(timed_site, clock):
    ann, bob = Lobby(timed_site.url, name="Ann"), Lobby(timed_site.url, name="Bob")
    room, _ = await asyncio.gather(ann.quick_race(), bob.quick_race())
    async with Client(room, token=ann.token) as client:
        starting = asyncio.create_task(client.start())
        clock.advance(RIVAL_WAIT_MS)
        assert await refusal_of(starting) == "rival_missing"


@pytest.mark.usefixtures("instant_deals")
async def test_a_quick_race_with_nobody_about_sets_the_pace(site, monkeypatch):
    monkeypatch.setattr("solrace_server.challenges.matchmaking.WAIT_SECONDS", 0)
    ann = Lobby(site.url, name="Ann")
    async with Client(await ann.quick_race("klondike"), token=ann.token) as client:
        await client.start()
        assert (client.racing, client.room.attempt.kind) == (True, "quick")


async def test_a_game_alone_is_put_down_resumed_and_tried_again(timed_site, clock):
    ann = Lobby(timed_site.url, name="Ann")
    async with Client(link := await ann.create(**TERMS), token=ann.token) as first:
        assert await refusal_of(first.retry()) == "no_results"
        await first.start()
        dealt = first.board
        await first.play("d")
        await first.pause()
        await first.pause()
    clock.advance(2 * 24 * 3600_000)
    async with Client(link, token=ann.token) as second:
        await second.start()
        assert (second.paused, second.board) == (True, first.board)
        await second.resume()
        await second.play("d")
        assert await refusal_of(second.retry()) == "race_under_way"
        second.done()
        results = await second.until(lambda: second.results)
        assert (results.standings[0].moves, list(results.practice)) == (2, ["paused"])
        await second.retry()
        assert (second.racing, second.board) == (True, dealt)


async def test_a_race_with_another_person_cannot_be_paused_or_retried(site):
    ann = Lobby(site.url, name="Ann")
    link = await ann.create(**TERMS)
    async with Client(link, token=ann.token) as host, Client(link, name="Bob") as bob:
        await host.start()
        await bob.until(lambda: bob.racing)
        assert await refusal_of(host.pause()) == "only_alone"
        for client in (host, bob):
            client.done()
        await host.until(lambda: host.results)
        assert await refusal_of(host.retry()) == "only_alone"


async def test_an_order_outlasts_its_connection(site):
    ann = Lobby(site.url, name="Ann")
    async with Client(await ann.create(**TERMS), token=ann.token) as client:
        for order in (client.start, client.pause, client.resume):
            client._connection._socket.transport.abort()
            await order()
            assert (client.racing, client.paused) == (True, order == client.pause)
