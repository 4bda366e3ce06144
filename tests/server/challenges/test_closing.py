"""The moment at which a challenge closes: nothing crosses it, and nothing is shown before it."""

from types import SimpleNamespace

import pytest

from solrace_server.challenges.attempts import Attempts
from solrace_server.store import shelves
from solrace_server.store.contract import StoreError
from solrace_server.store.stored import SealedDeal
from solrace_server.work_queue import CLAIM_MS
from tests.support.challenges import HOUR, begin, challenge, finish, page_when
from tests.support.club_life import soon
from tests.support.wire import eventually

pytestmark = pytest.mark.usefixtures("sealed")


@pytest.fixture
async def open_one(timed_site):
    """Ann's challenge, which has its deal."""
    ann, services = await timed_site.player("Ann"), timed_site.server.services
    id_ = await challenge(timed_site, ann, time_limit=2 * HOUR // 1000)
    await page_when(timed_site, id_, lambda page: page["commitment"])
    parts = services.challenges
    return SimpleNamespace(
        id=id_, ann=ann, store=services.store, repo=parts.repo, attempts=parts.attempts
    )


def racer(player, *moves):
    """One who has put up a card with each of these timed moves."""
    return SimpleNamespace(
        player=player,
        moves=SimpleNamespace(timed=lambda: list(moves)),
        timeline=[ms for ms, _ in moves],
        declared_bot=False,
    )


def before_the_next_write(one, monkeypatch, action):
    """Another node does `action` between a read of the challenge and the write that rests on it."""
    put = one.store.put

    async def overtaken(shelf, *items, **conditions):
        if shelf == shelves.challenge(one.id):
            monkeypatch.setattr(one.store, "put", put)
            await action()
        return await put(shelf, *items, **conditions)

    monkeypatch.setattr(one.store, "put", overtaken)


def shut_unless_played(loaded):
    loaded.challenge.shut_at = None if loaded.turnout.playing else 1


async def test_past_the_deadline_the_deal_stays_sealed_while_someone_plays_it(
    timed_site, open_one, clock
):
    site, path = timed_site, f"/api/challenges/{open_one.id}"
    bob, cat = await site.player("Bob"), await site.player("Cat")
    await finish(site, await begin(site, open_one.id, open_one.ann), 1)
    seat = await begin(site, open_one.id, bob)
    clock.advance(HOUR)
    page = await site.call(f"GET {path}", open_one.ann.token)
    assert (page["closed"], page["seed"], page["replay"]) == (False, None, None)
    assert await site.refused(f"GET {path}/review", open_one.ann.token) == (409, "challenge_open")
    assert await site.refused(f"POST {path}/attempt", cat.token) == (409, "challenge_closed")
    await finish(site, seat)
    assert (await page_when(site, open_one.id))["seed"]


async def test_an_attempt_gets_no_replay_of_its_own_which_would_show_the_deal(timed_site, open_one):
    server, seat = timed_site.server, await begin(timed_site, open_one.id, open_one.ann)
    await finish(timed_site, seat, 1)
    room = (await server.rooms.loader.read(seat.room["room"])).room
    assert (room.race.ending is not None, list(room.unfiled)) == (True, [])
    assert await server.services.archive.known([room.keys.replay(1)]) == []


async def test_it_waits_for_the_last_invited_player_and_is_filed_as_a_private_race(timed_site):
    site = timed_site
    ann, bob = await site.player("Ann"), await site.player("Bob")
    id_ = await challenge(site, ann, invited=[bob.player])
    first, last = await begin(site, id_, ann), await begin(site, id_, bob)
    await finish(site, first, 1)
    assert await site.server.services.challenges.closing._reconcile(id_)
    assert (await finish(site, last, 2))["rank"] == 1
    await page_when(site, id_)
    page = await site.document(f"/player/{ann.player}.json")
    assert (page["races"], page["private"]) == ([], 1)


async def test_a_rated_one_in_which_nobody_scored_rates_nobody(timed_site):
    site = timed_site
    ann, bob = await site.player("Ann"), await site.player("Bob")
    id_ = await challenge(site, ann, invited=[bob.player], rated=True)
    for player in (ann, bob):
        await finish(site, await begin(site, id_, player))
    replay = (await page_when(site, id_))["replay"]
    assert not (await site.document(f"/race/{replay}.json"))["rated"]
    assert await site.document("/ratings/bakers-dozen.json") == []


async def test_a_node_that_comes_second_replaces_neither_a_challenge_nor_its_deal(open_one):
    first, repo = await open_one.repo.load(open_one.id), open_one.repo
    await repo.create(open_one.id, repo.draft("daily", first.challenge.settings, 2 * HOUR))
    await repo.seal(open_one.id, SealedDeal("f" * 32, ""))
    assert await repo.load(open_one.id) == first


async def test_an_attempt_that_begins_as_it_is_being_shut_keeps_it_open(open_one, monkeypatch):
    before_the_next_write(
        open_one, monkeypatch, lambda: open_one.attempts.admit(open_one.id, "bob")
    )
    await open_one.repo.change(open_one.id, shut_unless_played)
    loaded = await open_one.repo.load(open_one.id)
    assert (loaded.challenge.shut_at, loaded.turnout.playing) == (None, 1)


async def test_one_that_is_shut_as_an_attempt_begins_deals_nobody_in(open_one, monkeypatch):
    before_the_next_write(
        open_one, monkeypatch, lambda: open_one.repo.change(open_one.id, shut_unless_played)
    )
    assert await open_one.attempts.admit(open_one.id, "bob") is None


async def test_a_result_that_it_is_shut_upon_is_not_counted(open_one, monkeypatch):
    def give_up(loaded):
        loaded.challenge.shut_at = 1

    await open_one.attempts.admit(open_one.id, "bob")
    before_the_next_write(open_one, monkeypatch, lambda: open_one.repo.change(open_one.id, give_up))
    assert await open_one.attempts.hand_in(open_one.id, racer("bob", (500, "1-f"))) == (None, 0)


async def test_repeating_the_steps_of_an_attempt_gives_no_second_one(open_one):
    id_, attempts = open_one.id, open_one.attempts
    assert await attempts.admit(id_, "bob") == await attempts.admit(id_, "bob") is not None
    for moves in ([(900, "1-f")], [(100, "2-f"), (200, "3-f")]):
        assert await attempts.hand_in(id_, racer("bob", *moves)) == (1, 1)
    assert await attempts.admit(id_, "bob") is None
    assert (await open_one.repo.results(id_, 9))["bob"].timeline == [900]
    assert await open_one.repo.moves(id_, "bob") == [b'[[900,"1-f"]]']


async def test_one_whose_filing_fails_is_closed_later_with_nobody_asking(
    timed_site, open_one, clock, monkeypatch, caplog
):
    async def full(*_, **__):
        raise StoreError("The disk is full.")

    await finish(timed_site, await begin(timed_site, open_one.id, open_one.ann), 1)
    with monkeypatch.context() as patch:
        patch.setattr(timed_site.server.services.archive, "file", full)
        clock.advance(HOUR)
        await eventually(lambda: "disk is full" in caplog.text)
    clock.advance(CLAIM_MS)
    await soon(lambda: open_one.repo.load(open_one.id), lambda loaded: loaded.challenge.closed)


async def test_attempts_that_cross_on_two_nodes_are_all_counted(timed_site, open_one, monkeypatch):
    id_, services = open_one.id, timed_site.server.services
    activity, here = services.challenges.activity, open_one.attempts
    there = Attempts(open_one.store, services.clock, open_one.repo, activity, services.accounts)
    before_the_next_write(open_one, monkeypatch, lambda: there.admit(id_, "cat"))
    await here.admit(id_, "bob")
    assert (await open_one.repo.load(id_)).turnout.playing == 2
    before_the_next_write(
        open_one, monkeypatch, lambda: there.hand_in(id_, racer("cat", (1, "1-f")))
    )
    assert await here.hand_in(id_, racer("bob")) == (2, 2)
    assert (await open_one.repo.load(id_)).turnout.playing == 0


async def test_an_attempt_that_an_outage_holds_is_waited_for_past_its_time_limit(
    timed_site, open_one, clock
):
    await open_one.attempts.admit(open_one.id, "bob")
    for ms in (HOUR, 2 * HOUR + HOUR // 2):
        clock.advance(ms)
        assert not await timed_site.server.services.challenges.closing._reconcile(open_one.id)


async def test_against_a_program_it_is_not_rated_and_a_pacers_moves_are_not_counted(timed_site):
    site = timed_site
    ann, robot = await site.player("Ann"), await (await site.connect()).hello(name="R", bot=True)
    id_ = await challenge(site, ann, invited=[robot.player], rated=True)
    await finish(site, await begin(site, id_, robot), 2)
    await finish(site, seat := await begin(site, id_, ann), 1)
    assert (await seat.expect("results"))["standings"][0]["moves"] == 0
    replay = (await page_when(site, id_))["replay"]
    assert not (await site.document(f"/race/{replay}.json"))["rated"]
