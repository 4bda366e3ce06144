import pytest

from tests.support.challenges import DAY, begin, finish, page_when
from tests.support.stores import serving

pytestmark = pytest.mark.usefixtures("sealed")

GAME = "big-bakers-dozen"


async def todays(site):
    return (await site.call(f"GET /api/daily/{GAME}"))["challenge"]


async def test_all_nodes_have_one_deal_and_a_restart_keeps_it(tmp_path, redis, clock):
    async with (
        serving(tmp_path, redis.url, clock) as one,
        serving(tmp_path, redis.url, clock) as other,
    ):
        seats = [
            await begin(site, await todays(site), await site.player("Ann")) for site in (one, other)
        ]
        assert seats[0].board["columns"] == seats[1].board["columns"]
    async with serving(tmp_path, redis.url, clock) as site:
        page = await site.call(f"GET /api/challenges/{await todays(site)}")
        assert (page["commitment"], page["closes_at"]) == (seats[0].board["commitment"], DAY)
        assert not page["settings"]["rated"]
        assert await site.refused("GET /api/daily/klondike") == (404, "no_daily_deal")


async def test_tomorrows_is_ready_and_hidden_and_an_unplayed_day_keeps_only_its_deal(
    timed_site, clock, monkeypatch
):
    monkeypatch.setattr("solrace_server.challenges.daily.GAMES", [GAME])
    site, services = timed_site, timed_site.server.services
    await services.challenges.daily.prepare()
    tomorrow = f"daily-{GAME}-1970-01-02"
    while not (await services.challenges.repo.load(tomorrow)).deal:
        pass
    token = (await site.player("Ann")).token
    for request in (f"GET /api/challenges/{tomorrow}", f"POST /api/challenges/{tomorrow}/attempt"):
        assert await site.refused(request, token) == (404, "no_such_challenge")
    assert len((await site.call(f"GET /api/daily/{GAME}/calendar"))["days"]) == 1
    yesterday = await todays(site)
    clock.advance(DAY)
    assert await todays(site) == tomorrow
    assert (await page_when(site, yesterday))["seed"]
    assert {item.key async for item in services.store.items(f"challenge:{yesterday}")} == {
        "challenge",
        "deal",
    }


async def test_a_look_at_the_front_page_makes_nothing(timed_site):
    home = await timed_site.call("GET /api/home")
    assert [(one["day"], one["finished"], one["own"]) for one in home["daily"]] == [
        ("1970-01-01", 0, None)
    ] * 2
    assert [shelf async for shelf in timed_site.server.services.store.shelves()] == []


async def test_a_streak_counts_an_attempt_that_ends_after_the_next_days(timed_site, clock):
    site, ann = timed_site, await timed_site.player("Ann")
    clock.advance(DAY - clock.now() - 60_000)
    late = await begin(site, await todays(site), ann)
    clock.advance(120_000)
    await finish(site, await begin(site, await todays(site), ann), 1)
    await finish(site, late, 1)
    page = await site.call(f"GET /api/challenges/{await todays(site)}", ann.token)
    assert page["own"]["streak"] == 2


async def test_a_streak_grows_by_the_day_and_ends_with_a_missed_one(timed_site, clock):
    site, ann, streaks = timed_site, await timed_site.player("Ann"), []
    for plays in (True, True, False, False, True):
        if plays:
            await finish(site, await begin(site, await todays(site), ann), 1)
        page = await site.call(f"GET /api/challenges/{await todays(site)}", ann.token)
        streaks.append(page["own"]["streak"])
        clock.advance(DAY)
    assert streaks == [1, 2, 2, 0, 1]
    days = (await site.call(f"GET /api/daily/{GAME}/calendar?month=1970-01", ann.token))["days"]
    assert [day["own"]["best"] for day in days] == [1, 1, None, None, 1, None]
