"""Recurring events, with the clock passed in."""

import random
from collections import defaultdict
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from itertools import islice

import pytest

from solrace_protocol.settings import parse_settings
from solrace_server.clubs.recurrence import dates_to_open, first_day
from solrace_server.limits import Limits
from solrace_server.store.stored_clubs import Series
from tests.support.challenges import DAY, HOUR
from tests.support.club_life import QUICK, SEALED, Club
from tests.support.stores import serving

pytestmark = pytest.mark.usefixtures("sealed")

TUESDAYS = {"weekdays": [1], "time": "19:00", "zone": "Europe/Berlin"}


def utc(text):
    return round(1000 * datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())


@pytest.fixture
def clock(clock):
    clock.time = utc("2027-01-01 12:00")  # a Friday
    return clock


async def go_to(club, at):
    club.clock.advance(at - club.clock.now())
    await club.settled()


async def stages(club):
    events = sorted((await club.call("GET /events"))["events"], key=lambda one: one["starts_at"])
    return [(event["event"][-4:], event["stage"]) for event in events]


@pytest.mark.timeout(300)
async def test_a_year_of_tuesdays_keeps_its_hour_and_adds_up(tmp_path, any_store, clock):
    """Berlin has summer time from 28 March to 31 October 2027. Every fifth week has a restart."""
    dice, earned = random.Random(17), defaultdict(list)
    async with AsyncExitStack() as running:

        async def start():
            await running.aclose()
            limits = Limits().lifted()
            return await running.enter_async_context(
                serving(tmp_path, any_store, clock, limits=limits)
            )

        club = await Club.of(await start(), "Ann", "Bob", "Cat", "Dan")
        await club.call("PUT /seasons/1", best=30)
        await club.call("POST /series", kind="room", settings=QUICK, when=TUESDAYS)
        for week in range(52):
            day = datetime(2027, 1, 5) + timedelta(weeks=week)
            is_summer = datetime(2027, 3, 28) < day < datetime(2027, 10, 31)
            starts_at = utc(f"{day:%Y-%m-%d} {17 if is_summer else 18}:00")
            if week % 5 == 4:
                await running.aclose()
                clock.advance(3 * DAY)
                club.site = await start()
            await go_to(club, starts_at - DAY)  # a leap of a whole week would be an outage
            await go_to(club, starts_at)
            event = (await club.call("GET /events"))["events"][0]
            assert (event["starts_at"], event["stage"]) == (starts_at, "upcoming")

            field = dice.sample(club.people, dice.randint(2, 4))
            scorers = dice.randint(1, len(field))
            await club.race(event, field[:scorers], field[scorers:])
            for place, person in enumerate(field):
                shared = (len(field) - scorers + 1) / 2
                earned[person.welcome["name"]].append(
                    len(field) - place if place < scorers else shared
                )

        assert await club.points() == {name: sum(sorted(own)[-30:]) for name, own in earned.items()}
        assert min(map(len, earned.values())) > 30
        assert (await club.call("GET "))["season"]["events"] == 52


async def test_a_date_opens_once_on_two_nodes_with_nobody_there(two_nodes, clock):
    club = await Club.of(two_nodes[0], "Ann")
    made = await club.call("POST /series", kind="room", when=TUESDAYS | {"weekdays": [1, 3]})
    assert made["planned"][0]["starts_at"] == utc("2027-01-12 18:00")
    clock.advance(utc("2027-01-05 18:00") - clock.now())
    for site in two_nodes:  # both look at once, whatever the queue says
        for event in (await club.call("GET /events"))["events"]:
            await site.server.services.clubs.tasks.add(club.id, "series", event["series"])
    await club.settled()
    assert await stages(club) == [(day, "upcoming") for day in ("0105", "0107", "0112")]
    assert len({code async for code in club.site.server.services.store.rooms()}) == 3


async def test_after_an_outage_the_dates_that_passed_are_left_out(tmp_path, clock):
    async with serving(tmp_path, None, clock) as site:
        club = await Club.of(site, "Ann")
        await club.call("POST /series", kind="room", when=TUESDAYS)
    clock.advance(70 * DAY)
    async with serving(tmp_path, None, clock) as club.site:
        await club.settled()
        assert await stages(club) == [("0105", "missed"), ("0316", "upcoming")]
        assert (await club.call("GET "))["series"][0]["paused"] is None


async def test_one_date_is_skipped_and_another_moved_before_they_open(timed_site, clock):
    club = await Club.of(timed_site, "Ann")
    second, third, *_ = (await club.call("POST /series", kind="room", when=TUESDAYS))["planned"]
    await club.call(f"PATCH /events/{second['event']}", cancelled=True)
    await club.call(f"PATCH /events/{third['event']}", starts_at=third["starts_at"] + DAY)
    for day in ("05", "12", "19"):
        await go_to(club, utc(f"2027-01-{day} 18:00"))
    assert await stages(club) == [
        ("0105", "missed"),
        ("0112", "cancelled"),
        ("0119", "upcoming"),
        ("0126", "upcoming"),
    ]
    assert (await club.call("GET "))["events"][0]["starts_at"] == utc("2027-01-20 18:00")


async def test_a_series_that_nobody_attends_pauses_itself_until_it_is_wanted(timed_site, clock):
    club = await Club.of(timed_site, "Ann")
    series = await club.call("POST /series", kind="room", when=TUESDAYS)
    for _ in range(45):
        await go_to(club, clock.now() + DAY)
    assert await stages(club) == [(day, "missed") for day in ("0105", "0112", "0119", "0126")]
    assert (await club.call("GET "))["series"][0]["paused"] == "unattended"
    await club.call(f"PATCH /series/{series['series']}", paused=False)
    assert (await stages(club))[4:] == [("0216", "upcoming")]
    await club.call(f"DELETE /series/{series['series']}")
    assert (await stages(club))[4:] == [("0216", "cancelled")]
    assert (await club.call("GET "))["series"] == []


async def test_a_weeks_challenge_runs_from_midnight_to_midnight_across_the_change(
    timed_site, clock
):
    clock.time = utc("2027-03-20 12:00")
    club = await Club.of(timed_site, "Ann")
    mondays = {"weekdays": [0], "time": "00:00", "zone": "Europe/Berlin"}
    await club.call("POST /series", kind="challenge", settings=SEALED, when=mondays)
    [event] = (await club.call("GET /events"))["events"]
    page = await timed_site.call(f"GET /api/challenges/{event['challenge']}", club.owner.token)
    assert page["opens_at"] == utc("2027-03-21 23:00")
    assert page["closes_at"] == page["opens_at"] + 7 * DAY - HOUR


@pytest.mark.parametrize(
    ("when", "now", "starts"),
    [
        # An hour that is skipped, and one that comes twice.
        (([6], "02:30", "Europe/Berlin", 1), "2027-03-27 00:00", ["03-28 01:30", "04-04 00:30"]),
        (([6], "02:30", "Europe/Berlin", 1), "2027-10-30 00:00", ["10-31 00:30", "11-07 01:30"]),
        # It is already Saturday there, and today's start has passed.
        (([5], "09:00", "Pacific/Auckland", 1), "2027-01-01 21:00", ["01-08 20:00", "01-15 20:00"]),
        (([0, 4], "19:00", "UTC", 2), "2027-01-01 12:00", ["01-01 19:00", "01-11 19:00"]),
    ],
)
def test_the_first_dates(when, now, starts):
    series = Series("room", "", parse_settings({}), *when, 7, "")
    series.first_day = first_day(series, utc(now))
    dates = list(islice(dates_to_open("s", series), 30))
    assert [event.starts_at for _, event in dates[:2]] == [utc(f"2027-{one}") for one in starts]
    for index, (series.opened_until, _) in enumerate(dates[:-1]):
        assert next(dates_to_open("s", series)) == dates[index + 1]
