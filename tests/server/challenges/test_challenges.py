import asyncio
import json
import logging
from collections import defaultdict

import pytest

from solrace_protocol import signatures
from solrace_protocol.audit import verify
from solrace_protocol.record import read_record
from solrace_protocol.rules.deals import commitment
from solrace_server.maintenance import backup
from solrace_server.maintenance.check import Check
from solrace_server.net.http.routes import ROUTES
from solrace_server.store import shelves
from solrace_server.store.opening import opened
from tests.support.challenges import (
    DAY,
    HOUR,
    PROOFS,
    begin,
    challenge,
    counted,
    finish,
    moves_to,
    page_when,
    seat_at,
)
from tests.support.stores import all_that_is_stored, serving
from tests.support.wire import ADMIN, api, eventually, http

pytestmark = pytest.mark.usefixtures("sealed")


def table(page):
    return [(row["name"], row["rank"], row["best"]) for row in page["standings"]]


async def people(site, *names):
    return [await site.player(name) for name in names]


async def test_people_play_at_different_times_and_get_one_signed_file(two_nodes, clock):
    one, other = two_nodes
    ann, bob, cat = await people(one, "Ann", "Bob", "Cat")
    id_ = await challenge(one, ann)
    assert (await finish(one, await begin(one, id_, ann), 2, 9000))["rank"] == 1
    assert (await finish(other, await begin(other, id_, bob), 2, 5000))["rank"] == 1
    place = await finish(one, await begin(one, id_, cat), 1, 1000)
    assert (place["rank"], place["finished"]) == (3, 3)
    await one.call("PATCH /api/me", cat.token, name="Catherine")
    so_far = await other.call(f"GET /api/challenges/{id_}", ann.token)
    assert (so_far["closed"], so_far["seed"], so_far["replay"]) == (False, None, None)
    assert (so_far["own"]["rank"], so_far["own"]["percentile"]) == (2, 50)
    assert so_far["histogram"][:4] == [0, 1, 2, 0]

    clock.advance(HOUR)
    page = await page_when(other, id_)
    assert table(page) == [("Bob", 1, 2), ("Ann", 2, 2), ("Catherine", 3, 1)]
    assert commitment("bakers-dozen", page["seed"]) == so_far["commitment"]
    document = (await http(one.url, f"/race/{page['replay']}.json"))[2]
    verify(record := read_record(document))
    signatures.check(document, record.signature)
    assert [(row.name, row.best_ms) for row in record.players][:2] == [("Bob", 5000), ("Ann", 9000)]
    assert (await one.document(f"/player/{bob.player}.json"))["games"][0]["wins"] == 1
    review = await other.call(f"GET /api/challenges/{id_}/review", ann.token)
    assert review["winnable_at"] == len(review["moves"]) > 0
    assert [fault async for fault in Check(one.server.services.store).faults()] == []


async def test_the_bars_of_those_who_went_before_move_as_they_moved(timed_site, clock):
    site = timed_site
    ann, bob = await people(site, "Ann", "Bob")
    id_ = await challenge(site, ann)
    await finish(site, await begin(site, id_, ann), 2, 9000)
    seat = await begin(site, id_, bob)
    [ghost] = [row for row in (await seat.expect("progress"))["players"] if row.get("ghost")]
    assert (ghost["name"], ghost["score"]) == ("Ann", 0)
    clock.advance(8999)
    assert [one for one in await seat.drain() if one["type"] == "progress"] == []
    clock.advance(200)
    [row] = (await seat.expect("progress"))["players"]
    assert (row["player"], row["score"], row["best_ms"]) == (ghost["player"], 2, 9000)


async def test_nothing_gives_the_deal_or_a_move_away_before_the_close(two_nodes, caplog):
    caplog.set_level(logging.DEBUG, "solrace_server")
    site, _ = two_nodes
    maker, ann, spy = await people(site, "Maker", "Ann", "Spy")
    id_ = await challenge(site, maker, game="klondike")
    first = await begin(site, id_, ann)
    secret, code = PROOFS[first.board["commitment"]], first.room["room"]
    await finish(site, first, 6)
    played = [move for move in moves_to(first, 6) if move not in ("d", "r")]
    own = await begin(site, id_, spy)
    heard = []
    for _ in ("racing", "done"):
        for request in (
            "sync",
            "follow",
            "hint",
            "review",
            "timelines",
            "rounds",
            "retry",
            "watch",
        ):
            await own.send(request, player="ghost.1", players=["ghost.1"])
        await own.send("done")
        await own.send("ping")
        while (message := await own.next())["type"] != "pong":
            heard.append(message)
    kinds = {message["type"] for message in heard}
    assert "results" in kinds
    assert not kinds & {"board", "live_board", "hint", "review", "queued", "filed"}

    for path in (code, f"watch/{first.room['watch_key']}"):
        stranger = await (await site.connect(path)).hello(token=maker.token)
        for request in ("peek", "watch", "join", "sync"):
            assert (await stranger.refusal(request))["code"] == "forbidden"
    replay = (await site.server.services.challenges.repo.load(id_)).challenge.replay
    ids = defaultdict(
        lambda: "none", challenge=id_, game="klondike", player=ann.player, replay=replay
    )
    for route in (one for one in ROUTES if one.method == "GET" or one.name.endswith("again")):
        for room in (code, own.room["room"]):
            for token in (maker.token, spy.token, ADMIN, None):
                path = route.path.format_map(ids | {"code": room})
                heard.append(await api(site.url, route.method, path, token))
    heard.append(await api(site.url, "POST", "/api/rooms", spy.token, {"ghosts": replay}))
    for path in (f"/race/{replay}.json", f"/race/{replay}/solution.json"):
        assert (await http(site.url, path))[0] == 404
    told = json.dumps(heard) + caplog.text
    assert [
        one for one in (secret.seed, replay, *(f'"{move}"' for move in played)) if one in told
    ] == []
    assert '"columns"' not in told


async def test_there_is_one_attempt_and_leaving_does_not_end_it(timed_site, clock):
    site = timed_site
    [ann] = await people(site, "Ann")
    id_ = await challenge(site, ann, time_limit=60)
    rooms = await asyncio.gather(
        *(site.call(f"POST /api/challenges/{id_}/attempt", ann.token) for _ in range(3))
    )
    assert rooms[0] == rooms[1] == rooms[2]
    seat = await begin(site, id_, ann)
    await seat.play(*moves_to(seat, 1))
    for order in ("start", "cancel", "end", "pause", "configure", "add_bot"):
        assert (await seat.refusal(order, settings={}))["code"] in ("forbidden", "not_racing")
    await seat.send("leave")
    await seat.drain()
    phone = await seat_at(site, id_, ann)
    assert (await phone.take_board())["score"] == 1
    await phone.socket.close()
    clock.advance(60_000)
    assert table(await page_when(site, id_, lambda page: page["finished"])) == [("Ann", 1, 1)]
    assert (await (await seat_at(site, id_, ann)).refusal("start"))["reason"] == "one_attempt"


async def test_an_attempt_outlasts_its_server_and_the_deadline(tmp_path, any_store, clock):
    async with serving(tmp_path, any_store, clock) as site:
        ann, late = await people(site, "Ann", "Late")
        id_ = await challenge(site, ann, ms=10_000, time_limit=60)
        seat = await begin(site, id_, ann)
        await seat.play(*moves_to(seat, 2))
        await seat_at(site, id_, late)
    clock.advance(30_000)
    async with serving(tmp_path, any_store, clock) as site:
        too_late = await seat_at(site, id_, late)
        assert (await too_late.refusal("start"))["reason"] == "challenge_closed"
        newcomer = await site.player("New")
        assert await site.refused(f"POST /api/challenges/{id_}/attempt", newcomer.token) == (
            409,
            "challenge_closed",
        )
        page = await site.call(f"GET /api/challenges/{id_}")
        assert (page["closed"], page["playing"]) == (False, 1)
    clock.advance(DAY)
    async with serving(tmp_path, any_store, clock) as site:
        assert table(await page_when(site, id_)) == [("Ann", 1, 2)]


async def test_an_attempt_whose_room_is_lost_does_not_keep_it_open(timed_site, clock):
    site = timed_site
    [ann] = await people(site, "Ann")
    id_ = await challenge(site, ann, time_limit=60)
    await site.server.services.challenges.attempts.admit(id_, ann.player)
    clock.advance(2 * HOUR + 60_000)
    assert not await site.server.services.challenges.closing._reconcile(id_)
    clock.advance(120_000)
    page = await page_when(site, id_, token=ann.token)
    assert (page["standings"], page["replay"], page["own"]["stage"]) == ([], None, "unplayed")


async def test_only_the_maker_extends_it_or_closes_it_early(two_nodes, clock):
    one, other = two_nodes
    ann, bob = await people(one, "Ann", "Bob")
    path, later = f"/api/challenges/{(id_ := await challenge(one, ann))}", clock.now() + DAY
    assert await one.refused(f"PATCH {path}", bob.token, closes_at=later) == (403, "not_maker")
    assert await one.refused(f"POST {path}/close", bob.token) == (403, "not_maker")
    assert await one.refused(f"PATCH {path}", ann.token, closes_at=1) == (400, "deadline_earlier")
    await other.call(f"PATCH {path}", ann.token, closes_at=later)
    clock.advance(2 * HOUR)
    too_late = {"closes_at": clock.now() + 31 * DAY}
    assert await one.refused(f"PATCH {path}", ann.token, **too_late) == (400, "open_too_long")
    seat = await begin(one, id_, bob)
    assert not (await other.call(f"POST {path}/close", ann.token))["closed"]
    await finish(one, seat, 1)
    assert table(await page_when(one, id_)) == [("Bob", 1, 1)]
    assert await one.refused(f"PATCH {path}", ann.token, closes_at=later) == (
        409,
        "challenge_closed",
    )
    again = (await one.call(f"POST {path}/again", bob.token))["challenge"]
    assert (await page_when(one, again, bool))["closes_at"] == clock.now() + DAY


async def test_a_flood_of_invitations_hides_no_challenge_of_ones_own(timed_site, clock):
    site = timed_site
    ann, eve = await people(site, "Ann", "Eve")
    own = await challenge(site, ann, ms=DAY)
    for _ in range(41):
        clock.advance(6000)
        await challenge(site, eve, invited=[ann.player], deal="random")
    waiting = (await site.call("GET /api/home", ann.token))["waiting"]
    assert (waiting[0]["challenge"], len(waiting)) == (own, 21)


async def test_inviting_only_oneself_does_not_make_it_rated(timed_site, clock):
    [ann] = await people(timed_site, "Ann")
    body = {"closes_at": clock.now() + DAY, "settings": {"rated": True}, "invited": [ann.player]}
    refusal = await timed_site.refused("POST /api/challenges", ann.token, **body)
    assert refusal == (400, "rated_needs_invited")


async def test_an_invited_one_is_rated_once_and_is_played_again_by_the_same_people(
    two_nodes, clock
):
    one, other = two_nodes
    ann, bob, cat = await people(one, "Ann", "Bob", "Cat")
    id_ = await challenge(one, ann, invited=[bob.player], rated=True)

    async def home(player):
        page = await other.call("GET /api/home", player.token)
        return {
            part: rows[0]["challenge"]
            for part in ("waiting", "open", "results")
            if (rows := page[part])
        }

    assert [await home(player) for player in (bob, cat)] == [{"waiting": id_}, {}]
    assert await one.refused(f"POST /api/challenges/{id_}/attempt", cat.token) == (
        403,
        "not_invited",
    )
    await finish(one, await begin(one, id_, bob), 1)
    assert await home(bob) == {"open": id_}
    assert await one.refused(f"POST /api/challenges/{id_}/again", ann.token) == (
        409,
        "challenge_open",
    )
    await finish(other, await begin(other, id_, ann), 0)
    await asyncio.gather(
        *(site.server.services.challenges.closing._reconcile(id_) for site in (one, other, one))
    )
    assert (await page_when(one, id_, token=bob.token))["own"]["rating"]["after"] > 1000
    assert [row["races"] for row in await one.document("/ratings/bakers-dozen.json")] == [1, 1]
    assert await home(bob) == {"results": id_}
    await one.call(f"POST /api/challenges/{id_}/seen", bob.token)

    assert await one.refused(f"POST /api/challenges/{id_}/again", cat.token) == (403, "not_played")
    first, second = [
        await one.call(f"POST /api/challenges/{id_}/again", who.token) for who in (ann, bob)
    ]
    assert first == second
    assert await home(bob) == {"waiting": first["challenge"]}
    page = await page_when(one, first["challenge"], lambda page: page["commitment"])
    assert page["commitment"] != (await page_when(one, id_))["commitment"]
    assert (page["settings"]["rated"], len(page["invited"])) == (True, 2)


@pytest.mark.parametrize(
    ("wanted", "reason"),
    [
        ({"settings": {"deal": "1"}}, "challenge_needs_secret"),
        ({"settings": {"rated": True}}, "rated_needs_invited"),
        ({"settings": {"boards": "everyone"}}, "not_in_a_challenge"),
        ({"settings": {"tournament": {"format": "swiss"}}}, "not_in_a_challenge"),
        ({"closes_at": 1_000_000}, "bad_deadline"),
        ({"closes_at": 32 * DAY}, "bad_deadline"),
        ({"invited": ["nobody"]}, "unknown_player"),
    ],
)
async def test_terms_that_cannot_hold_are_refused(timed_site, wanted, reason):
    body, token = {"closes_at": DAY, **wanted}, (await timed_site.player("Ann")).token
    assert (await timed_site.refused("POST /api/challenges", token, **body))[1] == reason


async def test_options_that_are_never_winnable_get_a_random_deal_and_say_so(site, monkeypatch):
    monkeypatch.setattr(
        type(site.server.services.solvers.pool), "take", lambda *_: asyncio.Event().wait()
    )
    monkeypatch.setattr("solrace_server.challenges.closing._SEARCH_SECONDS", 0.01)
    id_ = await challenge(site, await site.player("Ann"))
    assert (await page_when(site, id_, lambda page: page["commitment"]))["unproven"]


async def test_a_large_field_comes_in_pages_and_its_file_has_the_best(
    timed_site, clock, monkeypatch
):
    monkeypatch.setattr("solrace_server.challenges.pages._ROWS_A_PAGE", 2)
    monkeypatch.setattr("solrace_server.challenges.filing.IN_THE_FILE", 4)
    site, players = timed_site, await people(timed_site, *"ABCDEFGHI")
    id_ = await challenge(site, players[0])
    for player, cards in zip(players, [3, 2, 2, 2, 1, 1, 1, 0, 0], strict=True):
        await finish(site, seat := await begin(site, id_, player), cards)
    names = [
        row["name"]
        for row in (await site.call(f"GET /api/rooms/{seat.room['room']}", seat.token))["players"]
    ]
    assert sorted(names) == list("ABCDFGHI")  # four leaders, and the three who came last
    ranks, skip = [], 0
    while skip is not None:
        page = await site.call(f"GET /api/challenges/{id_}?skip={skip}")
        ranks, skip = ranks + [row["rank"] for row in page["standings"]], page["more"]
    assert ranks == [1, 2, 2, 2, 5, 5, 5, 8, 8]
    clock.advance(HOUR)
    record = read_record(
        (await http(site.url, f"/race/{(await page_when(site, id_))['replay']}.json"))[2]
    )
    verify(record)
    assert [row.rank for row in record.players] == [1, 2, 2, 2]


async def test_a_backup_has_an_open_challenge_whole(two_nodes, tmp_path, clock):
    site, _ = two_nodes
    ann, bob = await people(site, "Ann", "Bob")
    id_ = await challenge(site, ann)
    await finish(site, await begin(site, id_, ann), 1)
    await begin(site, id_, bob)
    await backup.back_up(site.server.services.store, tmp_path / "backup")
    async with opened(tmp_path / "restored", None) as store:
        await backup.restore(store, tmp_path / "backup")
    async with serving(tmp_path / "restored", clock=clock) as restored:
        await (seat := await seat_at(restored, id_, bob)).take_board()
        await finish(restored, seat, 2)
        clock.advance(HOUR)
        assert table(await page_when(restored, id_)) == [("Bob", 1, 2), ("Ann", 2, 1)]


async def test_an_erased_player_leaves_a_result_and_no_name(timed_site, clock):
    site = timed_site
    zeb, ann = await people(site, "Zebedee", "Ann")
    id_ = await challenge(site, zeb)
    await finish(site, await begin(site, id_, zeb), 1)
    seat = await begin(site, id_, ann)
    [row] = (await site.call("GET /api/me/export", zeb.token))["challenges"]
    assert row["own"]["best"] == 1
    await site.call("DELETE /api/me", zeb.token)
    await seat.send("done")
    await counted(seat)
    clock.advance(HOUR)
    assert table(await page_when(site, id_)) == [("—", 1, 1), ("Ann", 2, 0)]
    store = site.server.services.store
    assert b"Zebedee" not in await all_that_is_stored(store)
    assert [item async for item in store.items(shelves.activity(zeb.player))] == []


async def test_used_rooms_go_when_idle_and_a_closed_challenge_when_it_is_old(serve, clock):
    site = await serve(clock, keep_days=2)
    ann, bob = await people(site, "Ann", "Bob")
    id_ = await challenge(site, ann, ms=DAY)
    await finish(site, played := await begin(site, id_, ann), 1)
    for seat in (played, unplayed := await seat_at(site, id_, bob)):
        await seat.socket.close()
    await eventually(lambda: not len(site.server.rooms))
    clock.advance(5 * HOUR)
    await site.server.cleanup.tidy()
    store = site.server.services.store
    assert [code async for code in store.rooms()] == []
    assert await site.refused(f"POST /api/challenges/{id_}/attempt", ann.token) == (
        409,
        "one_attempt",
    )
    await finish(site, again := await begin(site, id_, bob))
    assert again.room["room"] != unplayed.room["room"]
    clock.advance(DAY)
    await page_when(site, id_)
    clock.advance(2 * DAY + 1)
    await site.server.cleanup.tidy()
    assert await site.refused(f"GET /api/challenges/{id_}") == (404, "no_such_challenge")
    assert [shelf async for shelf in store.shelves() if id_ in shelf] == []
    assert (await site.call("GET /api/home", ann.token))["results"] == []
