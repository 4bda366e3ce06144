import asyncio
import struct
from html.parser import HTMLParser

import pytest

from solrace_server.challenges.daily import daily_id
from solrace_server.limits import Limits
from solrace_server.net.http.preview_tags import Picture
from solrace_server.store.contract import StoreError
from solrace_server.workers.worker import Worker
from tests.support.challenges import DAY, HOUR, begin, challenge, finish, page_when
from tests.support.filing import rated_race
from tests.support.wire import ADMIN, PATIENCE, eventually, http

DEFAULT = ("solrace", "Race your friends at solitaire, on the same deal.")
MARKUP = '"><b>&amp;</title>{0}'
BROWSER = {"Sec_Fetch_Mode": "navigate"}


@pytest.fixture(autouse=True)
def patient_chats(monkeypatch):
    monkeypatch.setattr("solrace_server.net.http.pages._CHAT_SECONDS", PATIENCE)


class Head(HTMLParser):
    """A page's title and meta tags, as a chat service reads them."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.elements = {}, []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.elements.append(tag)
        if "content" in (attrs := dict(attrs)):
            self.tags[attrs.get("property") or attrs["name"]] = attrs["content"]

    def handle_data(self, data):
        if self.elements[-1:] == ["title"]:
            self.tags.setdefault("title", data)


async def tags_of(site, path, **headers):
    status, _, body = await http(site.url, path, **headers)
    head = Head(body.decode())
    assert (status, "script" in head.elements, "b" in head.elements) == (200, True, False)
    return head.tags


async def preview(site, path, **headers):
    tags = await tags_of(site, path, **headers)
    return tags["og:title"], tags["og:description"]


async def unentered_room(site, host, **settings):
    await host.send("create", settings={"game": "klondike", "deal": "random", **settings})
    return (await host.expect("created"))["room"]


# Any page.


async def test_an_invitation_has_all_that_chat_services_ask_for(site):
    code, _ = await site.room("Ann", game="klondike", time_limit=600, deal="987654321")
    tags = await tags_of(site, f"/r/{code.lower()}")
    assert tags["title"] == "Klondike race · solrace"
    assert tags["og:title"] == "Klondike race"
    assert tags["og:description"].startswith("Hosted by Ann · Klondike · 10 min. ")
    assert tags["description"] == tags["og:description"]
    assert (tags["og:type"], tags["twitter:card"]) == ("website", "summary_large_image")
    assert tags["og:url"] == site.link(code.lower())
    assert tags["og:image"] == f"{site.url}/static/pictures/race.png"
    assert "987654321" not in str(tags)


async def test_each_picture_is_a_png_of_the_size_that_is_announced(site):
    tags = await tags_of(site, "/")
    for picture in Picture:
        path = f"/static/pictures/{picture}.png"
        _, headers, body = await http(site.url, path, Accept_Encoding="gzip")
        assert (headers["Content-Type"], body[:4]) == ("image/png", b"\x89PNG")
        size = int(tags["og:image:width"]), int(tags["og:image:height"])
        assert struct.unpack(">II", body[16:24]) == size


async def test_what_is_missing_has_the_default_preview(site):
    kinds = ("r", "watch", "race", "tournament", "challenge", "daily", "player")
    for path in ("/", "/privacy", "/r/CCCCCC", *(f"/{kind}/none" for kind in kinds)):
        assert await preview(site, path) == DEFAULT, path


async def test_the_language_is_the_first_of_the_readers_that_we_have(site):
    code, _ = await site.room("Ann", game="klondike")
    wanted = {"de, ru-RU;q=0.8, en;q=0.5": "ru", "ru;q=0.1, en-US": "en", "ru;q=0": "en", ";": "en"}
    titles = {"en": "Klondike race", "ru": "Гонка «Косынка»"}
    for header, language in wanted.items():
        assert (await preview(site, f"/r/{code}", Accept_Language=header))[0] == titles[language]
    assert "Accept-Language" in (await http(site.url, "/"))[1]["Vary"]


async def test_what_people_type_stays_text(site):
    code, _ = await site.room(MARKUP, tournament={"format": "swiss", "title": MARKUP})
    tags = await tags_of(site, f'/r/{code}?"><b>')
    assert (tags["og:title"], tags["title"]) == (MARKUP, f"{MARKUP} · solrace")
    assert MARKUP in tags["og:description"]


async def test_links_are_made_from_the_public_url_or_else_from_a_sound_host(serve, site, tmp_path):
    public = await serve(data=tmp_path / "public", public_url="https://cards.test")
    assert (await tags_of(public, "/"))["og:image"].startswith("https://cards.test/static/")
    behind_tls = await tags_of(site, "/", X_Forwarded_Proto="https")
    assert behind_tls["og:image"].startswith(site.url.replace("http:", "https:"))

    reader, writer = await asyncio.open_connection(*site.url.removeprefix("http://").split(":"))
    writer.write(b"GET / HTTP/1.1\r\nHost: a.test/b\r\nConnection: close\r\n\r\n")
    page = await reader.read()
    writer.close()
    assert (b"og:title" in page, b"a.test" in page) == (True, False)


async def test_the_page_is_served_while_the_store_is_away(site, monkeypatch):
    code = await unentered_room(site, await site.player("Ann"))

    async def fail(*_, **__):
        raise StoreError("It is away.")

    for name in ("get", "read"):
        monkeypatch.setattr(site.server.services.store, name, fail)
    for path in (f"/r/{code}", "/watch/key", "/race/id", "/challenge/id"):
        assert await preview(site, path) == DEFAULT


async def test_previews_leave_documents_for_the_pages_themselves(serve, clock):
    site = await serve(clock, limits=Limits(documents_a_minute=2))
    previews = [await preview(site, "/daily/sixty-thieves") for _ in range(3)]
    assert [one == DEFAULT for one in previews] == [False, True, True]
    await site.document("/ratings/klondike.json")


# Rooms.


@pytest.mark.parametrize("entries_done_here", [200, 1], ids=["short log", "long log"])
async def test_a_room_is_neither_loaded_nor_changed(
    serve, any_store, monkeypatch, entries_done_here
):
    monkeypatch.setattr("solrace_server.net.http.lookups._DONE_HERE_ENTRIES", entries_done_here)
    site = await serve(redis=any_store, pool=0)
    plan = {"format": "swiss", "title": "Spring Open"}
    code = await unentered_room(site, await site.player("Ann"), tournament=plan)
    before = await site.server.services.store.read(code)
    assert not before.live  # so no node takes it up by itself
    tags = await tags_of(site, f"/r/{code}")
    assert (tags["og:title"], tags["og:image"][-14:]) == ("Spring Open", "tournament.png")
    assert code not in site.server.rooms
    assert await site.server.services.store.read(code) == before


async def test_a_tournament_says_when_it_starts(timed_site):
    code, _ = await timed_site.room("Ann", tournament={"format": "swiss", "starts_at": 2 * 10**9})
    assert "Starts on 18 May 2033, 03:33 UTC" in (await preview(timed_site, f"/r/{code}"))[1]


async def test_a_watch_only_link_never_tells_the_code(site):
    code, host = await site.room("Ann", tournament={"format": "swiss"})
    title = f"Join {code[:3]}-{code[3:].lower()}"
    await host.send("configure", settings={"tournament": {"format": "swiss", "title": title}})
    await host.send("rename", name=code)
    await host.drain()
    path = f"/watch/{host.room['watch_key']}"
    assert (await preview(site, path))[0] == "Watch: Join ••••••"
    assert code.encode() not in (await http(site.url, path))[2]


async def test_a_locked_or_closed_room_shows_nothing(serve):
    site = await serve(admin_token=ADMIN)
    (locked, ann), (closed, bob) = await site.room("Ann"), await site.room("Bob")
    await ann.send("lock", locked=True)
    await ann.drain()
    await site.call(f"POST /api/admin/rooms/{closed}/close", ADMIN, reason="Spam")
    for code, host in ((locked, ann), (closed, bob)):
        for path in (f"/r/{code}", f"/watch/{host.room['watch_key']}"):
            assert await preview(site, path) == DEFAULT


async def test_wrong_codes_end_previews_but_lock_nobody_out(serve, clock):
    site = await serve(clock, limits=Limits(wrong_codes_a_minute=4))
    code, host = await site.room("Ann")
    for _ in range(5):
        assert await preview(site, f"/r/{code}") != DEFAULT
    await asyncio.gather(*(preview(site, f"/r/CCCCC{last}") for last in "CFHJKL"))
    assert (await http(site.url, f"/r/{code}"))[2] == (await http(site.url, "/r/FFFFFF"))[2]
    assert await preview(site, f"/watch/{host.room['watch_key']}") != DEFAULT
    await site.enter(code, name="Bob")
    clock.advance(15_000)
    assert await preview(site, f"/r/{code}") != DEFAULT


async def test_pages_and_sockets_share_their_guesses(serve, clock):
    site = await serve(clock, limits=Limits(wrong_codes_a_minute=2))
    code, _ = await site.room("Ann")
    await preview(site, "/r/CCCCCC")
    for tried, reason in (("FFFFFF", "no_such_room"), (code, "too_many_guesses")):
        assert (await (await site.connect(tried)).refusal("peek"))["reason"] == reason
    assert await preview(site, f"/r/{code}") == DEFAULT


# Challenges.


async def test_a_challenge_shows_its_terms_and_once_closed_its_leaders(sealed, timed_site, clock):
    site, ann = timed_site, await timed_site.player("Ann")
    id_ = await challenge(site, ann)
    seat = await begin(site, id_, ann)
    await finish(site, seat, cards=2)
    title, description = await preview(site, f"/challenge/{id_}")
    assert title == "Ann challenges you at Baker's Dozen"
    assert description.startswith("Open until 1 January 1970, 01:16 UTC")
    assert await preview(site, f"/r/{seat.room['room']}") == DEFAULT
    assert await preview(site, f"/watch/{seat.room['watch_key']}") == DEFAULT
    clock.advance(HOUR)
    seed = (await page_when(site, id_))["seed"]
    tags = await tags_of(site, f"/challenge/{id_}")
    assert tags["og:description"] == "1. Ann (2 cards) · 1 player"
    assert seed not in str(tags)


async def test_a_quick_race_hides_who_set_its_pace(sealed, timed_site):
    ann = await timed_site.player("Ann")
    quick = await timed_site.call("POST /api/quick", ann.token, game="bakers-dozen")
    tags = await tags_of(timed_site, f"/challenge/{quick['challenge']}")
    assert (tags["og:title"], "Ann" in str(tags)) == ("Quick race: Baker's Dozen", False)


async def test_no_daily_deal_is_made_and_tomorrows_is_not_shown(sealed, serve, clock):
    site = await serve(clock, pool=0)
    challenges, today = site.server.services.challenges, daily_id("sixty-thieves", "1970-01-01")
    for path in ("/daily/sixty-thieves", f"/challenge/{today}"):
        assert (await preview(site, path))[0] == "Daily deal: Sixty Thieves"
    assert await challenges.repo.find(today) is None
    await challenges.daily.prepare()
    assert await preview(site, "/challenge/daily-sixty-thieves-1970-01-02") == DEFAULT
    clock.advance(DAY)
    assert (await preview(site, f"/challenge/{today}"))[0].endswith("· 1970-01-01")


# Results.


async def test_a_race_shows_its_leaders_but_no_erased_name(quick_filing, timed_site):
    site = timed_site
    ann, bob = await site.player("Ann"), await site.player("Bob")
    code = await unentered_room(site, ann)
    path = f"/race/{(await rated_race(site, ann, bob))['replay']}"
    assert await preview(site, path) == (
        "Results: Baker's Dozen race",
        "1. Ann (1 card) · 2. Bob (0 cards) · 2 players",
    )
    assert "Ann" in (await preview(site, f"/r/{code}"))[1]
    await site.call("DELETE /api/me", ann.token)
    for link in (path, f"/r/{code}"):
        assert "Ann" not in str(await tags_of(site, link))


async def test_a_final_table_shows_its_leaders(quick_filing, site):
    plan = {"format": "swiss", "rounds": 1, "title": "Spring Open"}
    _, ann, bob = await site.race("Ann", "Bob", game="bakers-dozen", tournament=plan)
    await ann.play("1-f")
    for seat in (ann, bob):
        await seat.send("done")
    room = await ann.expect("room", lambda room: room["tournament"].get("link"))
    assert await preview(site, f"/tournament/{room['tournament']['link']}") == (
        "Results: Spring Open",
        "1. Ann (1 point) · 2. Bob (0 points) · 2 players",
    )


async def test_a_large_file_is_read_once_by_the_worker_and_no_browser_waits_for_it(
    quick_filing, timed_site, monkeypatch
):
    site = timed_site
    filed = await rated_race(site, await site.player("Ann"), await site.player("Bob"))
    path, calls, may_go_on = f"/race/{filed['replay']}", [], asyncio.Event()

    async def slowly(worker, function, *arguments):
        if worker is site.server.services.document_worker:
            calls.append(function)
            await may_go_on.wait()
        return function(*arguments)

    monkeypatch.setattr(Worker, "run", slowly)
    monkeypatch.setattr("solrace_server.net.http.lookups._DONE_HERE_BYTES", 0)
    assert await preview(site, path, **BROWSER) == DEFAULT
    await eventually(lambda: calls)
    may_go_on.set()
    for _ in range(2):
        assert (await preview(site, path))[0] == "Results: Baker's Dozen race"
    assert len(calls) == 1


# Clubs.


async def club_with_events(site, **club):
    """Its owner, its path, its invitation, and an event of each kind in an hour."""
    owner = await site.player("Olga")
    made = await site.call("POST /api/clubs", owner.token, **{"name": "Aces", **club})
    path, at = f"/club/{made['club']}", site.server.services.clock.now() + HOUR
    terms = {
        "room": {"settings": {"game": "bakers-dozen", "deal": "random", "countdown": 0}},
        "tournament": {"settings": {"tournament": {"format": "swiss"}}},
        "challenge": {"settings": {"deal": "random"}, "closes_at": at + DAY},
    }
    request = f"POST /api/clubs/{made['club']}/events"
    events = [
        await site.call(request, owner.token, kind=kind, title=f"Our {kind}", starts_at=at, **more)
        for kind, more in terms.items()
    ]
    return owner, path, f"{path}/join/{made['invite']}", events


def api_of(path):
    return path.replace("/club/", "/api/clubs/")


async def test_a_private_club_shows_only_through_a_valid_invitation(quick_filing, timed_site):
    site = timed_site
    owner, path, invitation, events = await club_with_events(site, about=f"Tuesdays {MARKUP}")
    seat = await site.enter(events[0]["room"], token=owner.token)
    hidden = [path, f"{path}/join/{'x' * 16}", f"{path}/season/1", f"{path}/members"]
    hidden += [f"/watch/{seat.room['watch_key']}", *(event["path"] for event in events)]
    for link in [*hidden, *(f"{path}/event/{event['event']}" for event in events)]:
        assert await preview(site, link, Authorization=f"Bearer {owner.token}") == DEFAULT, link
    for _ in range(2):
        assert await preview(site, invitation) == (
            "You are invited to Aces",
            f"A solitaire club with 1 member · Tuesdays {MARKUP}",
        )
    await site.call(f"POST {api_of(path)}/invite", owner.token)
    assert await preview(site, invitation) == DEFAULT


async def test_a_listed_club_speaks_its_own_language_until_it_turns_private(
    quick_filing, timed_site
):
    site = timed_site
    owner, path, _, events = await club_with_events(site, visibility="listed", language="ru")
    titles = {path: "Aces", f"{path}/season/1": "Aces · Сезон 1"}
    for event in events:
        titles[event["path"]] = titles[f"{path}/event/{event['event']}"] = event["title"]
    for link, title in titles.items():
        tags = await tags_of(site, link, Accept_Language="en")
        assert (tags["og:title"], tags["og:locale"]) == (title, "ru_RU")
        if title.startswith("Our"):
            assert tags["og:description"].startswith("Aces · Начало: 1 января 1970, 01:16 UTC")
    for link in (f"{path}/season/2", f"{path}/season/0", f"{path}/season/x", f"{path}/event/x"):
        assert await preview(site, link) == DEFAULT
    await site.call(f"PATCH {api_of(path)}", owner.token, visibility="private")
    for link in titles:
        assert await preview(site, link) == DEFAULT


async def test_a_cancelled_event_says_so_and_invites_nobody(quick_filing, timed_site):
    owner, path, _, events = await club_with_events(timed_site, visibility="listed")
    for event in events:
        page = f"{path}/event/{event['event']}"
        request = f"PATCH {api_of(path)}/events/{event['event']}"
        await timed_site.call(request, owner.token, cancelled=True)
        assert (await preview(timed_site, page))[0] == f"Cancelled: {event['title']}"
        assert await preview(timed_site, event["path"]) == DEFAULT


async def test_a_played_event_and_its_season_show_their_leaders(quick_filing, timed_site):
    site = timed_site
    owner, path, _, [event, *_] = await club_with_events(site, visibility="open")
    bob = await site.player("Bob")
    await site.call(f"POST {api_of(path)}/members", bob.token, invite=None)
    seats = [await site.enter(event["room"], token=one.token) for one in (owner, bob)]
    await seats[0].send("start")
    for seat in seats:
        await seat.take_board()
    await seats[0].play("1-f")
    for seat in seats:
        await seat.send("done")
    request = f"GET {api_of(path)}/events/{event['event']}"
    async with asyncio.timeout(PATIENCE):
        while not (
            (await site.call(request))["stage"] == "finished"
            and (await site.call(f"GET {api_of(path)}/table"))["rows"]
        ):
            pass
    assert await preview(site, f"{path}/event/{event['event']}") == (
        "Results: Our room",
        "Aces · 1. Olga (1 card) · 2. Bob (0 cards) · 2 players",
    )
    assert await preview(site, f"{path}/season/1") == (
        "Aces · Season 1",
        "1. Olga (2 points) · 2. Bob (1 point) · 2 players",
    )
