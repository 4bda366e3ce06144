"""What outlives a race: its record, its ghosts, players' pages and ratings."""

import asyncio
import json

import pytest

from solrace_protocol.audit import verify
from solrace_protocol.record import read_record
from solrace_protocol.rules.deals import deal
from solrace_server.app import Config, running
from solrace_server.archive.archive import Archive
from tests.support.cards import WIN, WINNABLE, moves_to
from tests.support.wire import Site, eventually, http

RATED = {"rated": True, "boards": "nobody", "game": "bakers-dozen"}


@pytest.fixture(params=["sqlite", "redis"])
def config(request, tmp_path):
    redis = request.getfixturevalue("redis").url if request.param == "redis" else None
    return Config(port=0, data=tmp_path / "server", redis=redis)


@pytest.fixture
def known_secret_deal(monkeypatch):
    """Every secret deal has the cards of the winnable one."""
    monkeypatch.setattr(
        "solrace_server.room.race.deal", lambda game, _: deal(game, WINNABLE["deal"])
    )


async def fetch(site, path):
    status, _, body = await http(site.url, path)
    assert status == 200, body
    return json.loads(body)


async def finish(*players):
    for player in players:
        await player.send("done")
    return await players[0].expect("filed")


async def page(site, viewer, player, **fields):
    lobby = await (await site.connect()).hello(token=viewer.token)
    await lobby.send("player", player=player.player, **fields)
    return await lobby.expect("player")


async def test_a_race_lasts_as_a_file_that_verifies(config):
    async with running(config) as server, Site(server) as site:
        _, ann, bob = await site.race("Ann", "Bob", game="klondike")
        await ann.play("d", "d", "u")
        replay = (await finish(ann, bob))["replay"]
    async with running(config) as server, Site(server) as site:
        record = read_record((await http(site.url, f"/race/{replay}.json"))[2])
        dealt = await fetch(site, f"/deal/klondike/{record.seed}.json")
        for unknown in ("spider/1", "klondike/0", f"klondike/{record.seed}0"):
            assert (await http(site.url, f"/deal/{unknown}.json"))[0] == 404
    verify(record)
    assert [move for _, move in record.players[0].moves] == ["d", "d", "u"]
    assert record.commitment == ann.board["commitment"]
    assert [column[-1] for column in dealt["columns"]] == [c[-1] for c in ann.board["columns"]]


async def test_a_cancelled_race_is_not_filed_and_a_latecomer_hears_of_one_that_is(site):
    code, ann = await site.race("Ann")
    await ann.send("cancel")
    await ann.send("start")
    filed = await finish(ann)
    assert await (await site.enter(code, "watch", name="Fan")).expect("filed") == filed
    assert (filed["race"], len((await page(site, ann, ann))["races"])) == (2, 1)


async def test_the_solver_finds_the_line_of_a_replay_that_came_without_one(site):
    _, ann = await site.race("Ann", **WINNABLE)
    path = f"/race/{(await finish(ann))['replay']}/solution.json"
    while (await http(site.url, path))[0] == 202:
        pass
    solution = await fetch(site, path)
    _, again = await site.race("Ann", **WINNABLE)
    assert (solution["result"], (await again.play(*solution["moves"]))[-1]["score"]) == ("won", 52)


async def ghost_race(site, clock, **settings):
    """Ann won in 20 s, with her first card up at 5 s, and Idle never moved."""
    _, ann, idle = await site.race("Ann", "Idle", **WINNABLE)
    clock.advance(5000)
    await ann.play(WIN[0])
    clock.advance(15_000)
    await ann.play(*WIN[1:])
    lobby = await (await site.connect()).hello(token=ann.token)
    replay = (await finish(idle))["replay"]
    await lobby.send("create", settings={"countdown": 0, **settings}, ghosts=replay)
    return await site.enter((await lobby.expect("created"))["room"], token=ann.token)


async def test_ghosts_repeat_their_runs_on_time_and_count_in_full(timed_site, clock):
    ann = await ghost_race(timed_site, clock, game="klondike")
    assert [(seat["name"], seat.get("ghost")) for seat in ann.room["players"]] == [
        ("Ann", True),
        ("Idle", True),
        ("Ann", None),
    ]
    await ann.send("start")
    await ann.take_board()
    await ann.play(*moves_to(3))
    for wait, best in [(4900, 0), (100, 1)]:
        clock.advance(wait)
        await ann.send("timelines")
        assert len((await ann.expect("timelines"))["players"]["ghost.1"]) == best
    replay = (await finish(ann))["replay"]
    results = await ann.expect("results")
    rows = [(row["name"], row["best"], row["best_ms"]) for row in results["standings"]]
    assert rows == [("Ann", 52, 20_000), ("Ann", 3, 0), ("Idle", 0, 0)]
    assert "rated" not in results
    verify(read_record((await http(timed_site.url, f"/race/{replay}.json"))[2]))


async def test_ghosts_stay_only_while_the_terms_do(timed_site, clock):
    ann = await ghost_race(timed_site, clock)
    for change, seats in [({"listed": True}, 3), ({"undo": "off"}, 1)]:
        settings = ann.room["settings"] | change
        await ann.send("configure", settings=settings)
        assert len((await ann.expect("room", settings=settings))["players"]) == seats


async def test_a_race_that_is_not_there_has_no_ghosts(site):
    lobby = await (await site.connect()).hello(name="Ann")
    assert (await lobby.refusal("create", ghosts="nothing"))["code"] == "not_found"


async def test_a_private_race_is_listed_only_to_those_who_were_in_it(site):
    code, ann, bob = await site.race("Ann", "Bob", **WINNABLE)
    await ann.play(*moves_to(3))
    private = (await finish(ann, bob))["replay"]
    await bob.send("leave")
    await bob.drain()
    await ann.send("configure", settings={**WINNABLE, "countdown": 0, "listed": True})
    await ann.send("start")
    await ann.take_board()
    await ann.play(*WIN)
    public = (await ann.expect("filed"))["replay"]
    stranger = await site.enter(code, "watch", name="Cat")

    for viewer, seen in [(ann, [public, private]), (bob, [public, private]), (stranger, [public])]:
        assert [race["replay"] for race in (await page(site, viewer, ann))["races"]] == seen
    anonymous = await fetch(site, f"/player/{ann.player}.json")
    assert (private in str(anonymous), anonymous["private"]) == (False, 1)
    [tally] = anonymous["games"]
    assert [tally[key] for key in ("races", "wins", "solved", "best")] == [2, 1, 1, 52]


async def test_a_long_page_comes_in_parts(timed_site, clock):
    _, ann = await timed_site.room("Ann", listed=True)
    replays = []
    for _ in range(22):
        await ann.send("start")
        replays.insert(0, (await finish(ann))["replay"])
        clock.advance(1000)
    first = await page(timed_site, ann, ann)
    rest = await page(timed_site, ann, ann, skip=first["more"])
    assert [race["replay"] for race in first["races"] + rest["races"]] == replays
    assert "more" not in rest
    assert await fetch(timed_site, f"/player/{ann.player}.json?skip=20") == rest


async def test_a_rated_race_moves_the_ratings_and_the_leaderboard(site, known_secret_deal):
    _, ann, bob = await site.race("Ann", "Bob", **RATED)
    await bob.play("1-f")
    winner, loser = (await finish(ann, bob))["ratings"]
    assert (winner["player"], winner["before"], loser["before"]) == (bob.player, 1000, 1000)
    assert winner["after"] > 1000 > loser["after"]
    lobby = await (await site.connect()).hello(token=bob.token)
    await lobby.send("rename", name="Robert")
    await lobby.expect("renamed")
    top = await fetch(site, "/ratings/bakers-dozen.json")
    assert [(row["name"], row["rating"]) for row in top] == [
        ("Robert", winner["after"]),
        ("Ann", loser["after"]),
    ]
    assert await fetch(site, "/ratings/klondike.json") == []


@pytest.mark.parametrize("cut", ["end", "remove"])
async def test_a_racing_host_who_cuts_a_race_short_alone_loses_by_it(site, known_secret_deal, cut):
    _, ann, bob = await site.race("Ann", "Bob", **RATED)
    await bob.play("1-f")
    await ann.send(cut, player=bob.player)
    [change] = (await finish(ann))["ratings"]
    assert change == {"player": ann.player, "before": 1000, "after": 927}
    assert [row["name"] for row in await fetch(site, "/ratings/bakers-dozen.json")] == ["Ann"]


async def test_someone_removed_gets_no_win_and_no_best_on_their_page(site):
    _, ann, bob = await site.race("Ann", "Bob", **WINNABLE, listed=True)
    await bob.play(*WIN)
    await ann.send("remove", player=bob.player)
    await finish(ann)
    shown = await fetch(site, f"/player/{bob.player}.json")
    assert [shown["games"][0][key] for key in ("races", "wins", "solved", "best")] == [1, 0, 0, 0]
    assert [shown["races"][0][key] for key in ("rank", "state")] == [2, "removed"]


async def test_a_rated_race_is_public_though_its_room_was_private(site, known_secret_deal):
    _, ann, bob = await site.race("Ann", "Bob", **RATED)
    await ann.play("1-f")
    replay = (await finish(ann, bob))["replay"]
    shown = await fetch(site, f"/player/{bob.player}.json")
    assert [(race["replay"], race["rating"]) for race in shown["races"]] == [(replay, 927)]


async def test_a_rated_race_needs_two_people(site):
    _, ann = await site.room("Ann", **RATED)
    await ann.send("add_bot")
    assert (await ann.refusal("start"))["reason"] == "rated_needs_two"


@pytest.mark.parametrize("filed_before_the_crash", [False, True])
async def test_a_race_counts_once_across_a_crash_though_nobody_comes_back(
    config, monkeypatch, known_secret_deal, filed_before_the_crash
):
    file, calls = Archive.file, []

    async def dying(*arguments, **more):
        first = not calls
        changes = await file(*arguments, **more) if filed_before_the_crash or not first else None
        calls.append(changes)
        return await asyncio.Future() if first else changes

    monkeypatch.setattr(Archive, "file", dying)
    async with running(config) as server, Site(server) as site:
        _, ann, bob = await site.race("Ann", "Bob", **RATED)
        await ann.play("1-f")
        for player in (ann, bob):
            await player.send("done")
        await eventually(lambda: calls)
    async with running(config) as server, Site(server) as site:
        await eventually(lambda: len(calls) == 2 and not len(server.rooms))
        [tally] = (await page(site, ann, ann))["games"]
        assert (tally["races"], tally["wins"], tally["rated_races"]) == (1, 1, 1)
        assert tally["rating"] == calls[1][0].after
        assert await server.rooms.leases.heartbeat() == set()


async def test_races_that_end_together_all_count(config, known_secret_deal):
    async with running(config) as server, Site(server) as site:
        ann = await (await site.connect()).hello(name="Ann")
        races = []
        for _ in range(4):
            code, bob = await site.room("Bob", **RATED)
            races.append((bob, await site.enter(code, token=ann.token)))
            await bob.send("start")
            await bob.take_board()
            await bob.play("1-f")
        await asyncio.gather(*(finish(*players) for players in races))
        [tally] = (await page(site, ann, ann))["games"]
        assert (tally["races"], tally["rated_races"]) == (4, 4)
