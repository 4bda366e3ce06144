import asyncio
from datetime import UTC, datetime, timedelta

import pytest
from icalendar import Calendar

from solrace_server.limits import Limits
from solrace_server.workers.worker import Worker
from tests.support.challenges import DAY, HOUR
from tests.support.wire import ADMIN, PATIENCE, http

START = datetime(1970, 1, 3, 19, tzinfo=UTC)  # the tests' clock starts two days before
START_MS = 1000 * int(START.timestamp())
PLAN = {"format": "swiss", "rounds": 3, "starts_at": START.timestamp()}


@pytest.fixture
def no_worker(monkeypatch):
    async def in_this_process(worker, function, *arguments):
        return function(*arguments)

    monkeypatch.setattr(Worker, "run", in_this_process)


async def calendar_at(site, path, **headers):
    status, headers, body = await http(site.url, path, **headers)
    assert (status, headers["Content-Type"]) == (200, "text/calendar; charset=utf-8"), body
    lines = body.split(b"\r\n")
    assert all(len(line) <= 75 and min(line, default=32) >= 32 for line in lines)
    calendar = Calendar.from_ical(body)
    assert (calendar["VERSION"], "PRODID" in calendar) == ("2.0", True)
    for event in calendar.events:
        assert event.start.utcoffset() == timedelta(0)
        assert event.stamp
        assert event.start < event.end
    return calendar


async def event_at(site, path, **headers):
    [event] = (await calendar_at(site, path, **headers)).events
    return event


# A tournament that is no club's.


async def test_a_tournament_is_an_event_whose_title_stays_text(timed_site):
    site, title = timed_site, "Кубок; весна, \\n 1970: " + "я" * 50
    settings = {"game": "klondike", "time_limit": 600, "tournament": {**PLAN, "title": title}}
    ann = await site.player("Ann")
    code = (await site.call("POST /api/rooms", ann.token, settings=settings))["room"]
    calendar = await calendar_at(site, f"/r/{code}/event.ics")
    [event] = calendar.events
    assert (event["SUMMARY"], event.start, event["URL"]) == (title, START, site.link(code))
    assert event["DESCRIPTION"] == f"Klondike · Swiss · 10 min\n{site.link(code)}"
    assert timedelta(minutes=30) < event.duration < timedelta(minutes=35)
    assert "X-WR-CALNAME" not in calendar


async def test_a_moved_tournament_stays_the_same_event(no_worker, timed_site):
    site = timed_site
    (code, host), (other, _) = [await site.room("Ann", tournament=PLAN) for _ in range(2)]
    before = await event_at(site, f"/r/{code}/event.ics")
    later = {**PLAN, "starts_at": PLAN["starts_at"] + 3600}
    await host.send("configure", settings={"tournament": later})
    await host.expect(
        "room", lambda room: room["tournament"]["next_at"] == 1000 * later["starts_at"]
    )
    after = await event_at(site, f"/r/{code}/event.ics", Accept_Language="ru")
    assert (after.uid, after.start) == (before.uid, START + timedelta(hours=1))
    assert after.sequence > before.sequence
    assert after["SUMMARY"].startswith("Турнир")
    assert "127.0.0.1" not in after.uid
    assert (await event_at(site, f"/r/{other}/event.ics")).uid != after.uid


async def test_only_an_open_tournament_with_a_start_has_a_file(serve, clock):
    site = await serve(clock, admin_token=ADMIN)
    plans = (None, {"format": "swiss"}, PLAN)
    codes = [(await site.room("Ann", tournament=plan))[0] for plan in plans]
    await site.call(f"POST /api/admin/rooms/{codes[-1]}/close", ADMIN, reason="Spam")
    for code in codes:
        assert (await http(site.url, f"/r/{code}/event.ics"))[0] == 404


async def test_asking_for_a_file_is_a_guess_at_the_code(no_worker, serve, clock):
    site = await serve(clock, limits=Limits(wrong_codes_a_minute=2))
    code, _ = await site.room("Ann", tournament=PLAN)
    tried = (code, code, code, "CCCCCC", "FFFFFF", "HHHHHH", code)
    statuses = [(await http(site.url, f"/r/{one}/event.ics"))[0] for one in tried]
    assert statuses == [200, 200, 200, 404, 404, 429, 429]


# A club's feed.


class Club:
    async def found(self, site, **club):
        self.site, self.owner = site, await site.player("Olga")
        made = await site.call("POST /api/clubs", self.owner.token, **{"name": "Aces", **club})
        self.id, self.invite = made["club"], made["invite"]
        self.feed = (await self.call("GET"))["calendar"]
        return self

    async def call(self, method, path="", token=None, **body):
        request = f"{method} /api/clubs/{self.id}{path}"
        return await self.site.call(request, token or self.owner.token, **body)

    async def event(self, kind="room", **more):
        return await self.call("POST", "/events", kind=kind, starts_at=START_MS, **more)

    async def by_uid(self):
        events = (await calendar_at(self.site, self.feed)).events
        by_uid = {event.uid: event for event in events}
        assert len(by_uid) == len(events)
        return by_uid


async def test_a_feed_with_no_events_is_a_valid_calendar_with_a_name(no_worker, timed_site):
    club = await Club().found(timed_site, name="Aces, kings; more")
    calendar = await calendar_at(timed_site, club.feed)
    assert (calendar.events, len(calendar.subcomponents)) == ([], 1)
    body = (await http(timed_site.url, club.feed))[2]
    assert b"\r\nX-WR-CALNAME:Aces\\, kings\\; more\r\n" in body
    assert b"\r\nREFRESH-INTERVAL;VALUE=DURATION:PT1H\r\n" in body


async def test_a_moved_event_keeps_its_uid_and_a_skipped_one_is_cancelled(no_worker, timed_site):
    site, club = timed_site, await Club().found(timed_site, language="ru")
    made = await club.event(title="A, b; c:\\New")
    first = await event_at(site, club.feed)
    assert first["SUMMARY"].replace("\u2060", "") == "A, b; c:\\New · Aces"
    assert (first.start, first["STATUS"]) == (START, "CONFIRMED")
    assert first["URL"] == f"{site.url}/club/{club.id}/event/{made['event']}"

    await club.call("PATCH", f"/events/{made['event']}", starts_at=START_MS + HOUR)
    moved = await event_at(site, made["calendar"], X_Forwarded_Proto="https")
    await club.call("PATCH", f"/events/{made['event']}", cancelled=True)
    skipped = await event_at(site, club.feed)
    assert first.uid == moved.uid == skipped.uid
    assert first.sequence < moved.sequence < skipped.sequence
    assert (moved.start, skipped["STATUS"]) == (START + timedelta(hours=1), "CANCELLED")
    assert skipped["SUMMARY"].startswith("Отменено: ")


async def test_a_challenge_lasts_to_its_deadline_and_leaves_the_time_free(no_worker, timed_site):
    club = await Club().found(timed_site)
    await club.event("challenge", closes_at=START_MS + 7 * DAY, settings={"deal": "random"})
    event = await event_at(timed_site, club.feed)
    assert (event.duration, event["TRANSP"]) == (timedelta(days=7), "TRANSPARENT")


async def test_a_planned_date_is_the_same_event_once_it_opens(no_worker, timed_site, clock):
    club = await Club().found(timed_site)
    when = {"weekdays": [START.weekday()], "time": "20:00", "zone": "Europe/Berlin"}
    series = await club.call("POST", "/series", kind="room", when=when)
    second, third = (f"/events/{date['event']}" for date in series["planned"][:2])
    before = await club.by_uid()
    uids = sorted(before, key=lambda uid: before[uid].start)
    assert [before[uid].start for uid in uids[:3]] == [START + timedelta(weeks=n) for n in range(3)]

    await club.call("PATCH", third, cancelled=True)
    clock.advance(START_MS - clock.now())
    async with asyncio.timeout(PATIENCE):
        while (await club.call("GET", second))["stage"] == "planned":  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    after = await club.by_uid()
    assert all(after[uid].start == before[uid].start for uid in uids)
    assert [after[uid]["STATUS"] for uid in uids[1:3]] == ["CONFIRMED", "CANCELLED"]
    assert after[uids[2]].sequence > before[uids[2]].sequence


@pytest.mark.parametrize("asking", ["page", "feed"])
async def test_a_date_that_opens_while_it_is_read_does_not_vanish(
    no_worker, timed_site, monkeypatch, asking
):
    club = await Club().found(timed_site)
    when = {"weekdays": [START.weekday()], "time": "20:00", "zone": "Europe/Berlin"}
    made = await club.call("POST", "/series", kind="room", when=when)
    before, series = await club.by_uid(), timed_site.server.services.clubs.series
    planned = series.planned

    async def opening_one_first(club_id, *arguments):
        await series._events.create(club_id, (await planned(club_id, *arguments))[0])
        return await planned(club_id, *arguments)

    monkeypatch.setattr(series, "planned", opening_one_first)
    if asking == "page":
        assert await club.call("GET", f"/events/{made['planned'][0]['event']}")
    else:
        assert (await club.by_uid()).keys() == before.keys()


async def test_a_private_clubs_feed_needs_the_key_of_a_member(no_worker, timed_site):
    site, club = timed_site, await Club().found(timed_site)
    made = await club.event("tournament", settings={"tournament": {"format": "swiss"}})
    bob, bare = await site.player("Bob"), f"/club/{club.id}/calendar.ics"
    await club.call("POST", "/members", bob.token, invite=club.invite)
    bobs = (await club.call("GET", token=bob.token))["calendar"]
    await event_at(site, bobs)
    await club.call("DELETE", f"/members/{bob.player}")
    keys = ("", "%ff%00", f"{club.owner.player}.0", club.invite)
    for path in (bobs, bare, f"{bare}?event={made['event']}", *(f"{bare}?key={k}" for k in keys)):
        assert (await http(site.url, path))[0] == 403, path
    missing = (f"{club.feed}&event=%ff", f"{club.feed}&event=", "/club/none/calendar.ics")
    for path in (*missing, f"/r/{made['room']}/event.ics"):
        assert (await http(site.url, path))[0] == 404, path
    await club.call("PATCH", visibility="listed")
    await event_at(site, bare)
