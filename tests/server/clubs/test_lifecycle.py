"""A club's rooms, tournaments and challenges: who gets in, when they start, and what they count."""

import pytest

from solrace_server.maintenance.check import Check
from solrace_server.store.shelves import CHANGE_FEED
from tests.support.challenges import DAY, HOUR, seat_at
from tests.support.club_life import QUICK, Club, soon
from tests.support.wire import eventually

pytestmark = pytest.mark.usefixtures("sealed")

SERIES = {**QUICK, "tournament": {"format": "series", "rounds": 1}}


def placed(page):
    return [(one["name"], one["rank"], one["points"]) for one in page["placings"]]


@pytest.mark.parametrize("terms", [{}, {"kind": "tournament", "settings": SERIES}])
async def test_members_get_in_as_themselves_and_strangers_do_not(two_nodes, terms):
    one, other = two_nodes
    club = await Club.of(one, "Ann", "Bob")
    event, eve = await club.event(title="First night", **terms), await other.player("Eve")
    room = (await one.enter(event["room"], token=club.people[1].token)).room
    assert (room["host"], room["club"]["name"], room["club"]["title"]) == (
        None,
        "Thieves",
        "First night",
    )
    # Word of the club's changes makes a node show strangers out, so it has to have come by now.
    await club.settled()
    services = other.server.services
    [posted] = await services.store.get(CHANGE_FEED, "last")  # only nodes that share a store post
    await eventually(lambda: not posted or services.change_feed._last == int(posted))
    assert (await (await other.connect(event["room"])).refusal("peek"))["reason"] == "members_only"
    stranger = await (await other.connect(event["room"])).hello(token=eve.token)
    await stranger.expect("error", reason="members_only")
    for request in ("join", "watch", "peek", "start"):
        assert (await stranger.refusal(request))["reason"] == "members_only"
    assert await other.refused(f"GET /api/rooms/{event['room']}", eve.token) == (
        403,
        "members_only",
    )
    await other.enter(f"watch/{room['watch_key']}", "watch", token=eve.token)


async def test_a_role_and_a_removal_reach_someone_who_is_in_the_room(two_nodes):
    one, other = two_nodes
    club = await Club.of(one, "Ann", "Bob")
    event, bob = await club.event(), club.people[1]
    seat = await other.enter(event["room"], token=bob.token)
    assert (await seat.refusal("start"))["reason"] == "not_host"
    await club.call(f"PATCH /members/{bob.player}", role="organiser")
    await seat.expect("access", organises=True)
    for request, fields in [("configure", {"settings": SERIES}), ("hand_over", {"player": "x"})]:
        assert (await seat.refusal(request, **fields))["reason"] == "set_by_the_club"
    await seat.send("configure", settings={"game": "klondike"})
    await soon(
        lambda: club.call(f"GET /events/{event['event']}"),
        lambda page: page["settings"]["game"] == "klondike",
    )
    await club.call(f"DELETE /members/{bob.player}")
    await seat.expect("error", reason="members_only")


async def test_a_room_waits_for_its_start_and_only_its_first_race_counts(timed_site, clock):
    club = await Club.of(timed_site, "Ann", "Bob", "Cat", "Dan")
    _, bob, cat, dan = club.people
    event = await club.event(starts_at=clock.now() + HOUR)
    await (await timed_site.enter(event["room"], token=dan.token)).socket.close()
    seats = [await timed_site.enter(event["room"], token=one.token) for one in (bob, cat)]
    for seat in seats:
        await seat.send("ready")
        await seat.drain()
    clock.advance(HOUR - 1)
    assert (await timed_site.call(f"GET /api/rooms/{event['room']}", bob.token))["phase"] == "lobby"
    clock.advance(1)
    await club.play(seats, 1)
    replay = (await seats[0].expect("filed"))["replay"]
    page = await club.when(event, stage="finished")
    assert (placed(page), page["path"]) == ([("Bob", 1, 2), ("Cat", 2, 1)], f"/race/{replay}")

    await seats[0].expect("room", lambda room: not room["club"]["counts"])
    for seat in seats:
        await seat.send("ready")
    await club.play(seats[::-1], 1)
    await seats[0].expect("filed", race=2)
    assert await club.points() == {"Bob": 2, "Cat": 1}


async def test_a_room_that_waits_for_days_is_not_cleared_away(timed_site, clock):
    club = await Club.of(timed_site, "Ann")
    event = await club.event(starts_at=clock.now() + 3 * DAY)
    clock.advance(2 * DAY)
    await timed_site.server.cleanup.tidy()
    await timed_site.call(f"GET /api/rooms/{event['room']}", club.owner.token)
    clock.advance(2 * DAY)
    assert (await club.when(event, stage="missed"))["path"] is None


async def test_a_corrected_tournament_changes_the_table_once(timed_site, clock):
    club = await Club.of(timed_site, "Ann", "Bob", "Cat", "Dan", "Eve")
    ann, bob, cat, dan, eve = club.people
    event = await club.event("tournament", settings=SERIES, starts_at=clock.now() + 60_000)
    seats = [await timed_site.enter(event["room"], token=one.token) for one in (bob, cat, dan)]
    await (await timed_site.enter(event["room"], token=eve.token)).socket.close()
    await seats[0].expect(
        "room", lambda room: [one["online"] for one in room["players"]][3:] == [False]
    )
    clock.advance(60_000)
    await club.when(event, stage="under_way")
    await club.play(seats, 2)
    room = f"/api/rooms/{event['room']}"
    await seats[2].drain()
    clock.advance(120_000)
    first = await club.when(event, stage="finished")
    assert await club.points() == {"Bob": 3, "Cat": 2, "Dan": 1}
    await timed_site.call(f"POST {room}/disqualify", ann.token, player=bob.player)
    second = await club.when(event, players=2)
    assert await club.points() == {"Cat": 2, "Dan": 1}
    grid = await club.call("GET /seasons/1")
    assert [column["path"] for column in grid["columns"]] == [second["path"]] != [first["path"]]
    assert (await timed_site.document(f"{second['path']}.json"))["rows"][0]["name"] == "Cat"
    assert [fault async for fault in Check(timed_site.server.services.store).faults()] == []


async def test_an_event_is_moved_skipped_and_restored_whichever_node_runs_its_room(
    two_nodes, clock
):
    one, other = two_nodes
    club = await Club.of(one, "Ann", visibility="listed")
    event = await club.event("tournament", settings=SERIES, starts_at=clock.now() + DAY)
    await club.settled()
    seat, path = (
        await other.enter(event["room"], token=club.owner.token),
        f"/events/{event['event']}",
    )
    later = clock.now() + 2 * DAY
    moved = await club.call(f"PATCH {path}", starts_at=later)
    assert (moved["room"], moved["revision"]) == (event["room"], 1)
    await seat.expect("room", lambda room: room["tournament"].get("next_at") == later)
    assert [row["starts_at"] for row in await other.call("GET /api/schedule")] == [later]

    await club.call(f"PATCH {path}", cancelled=True)
    await seat.expect("error", reason="event_cancelled")
    assert await other.call("GET /api/schedule") == []
    await club.call(f"PATCH {path}", cancelled=False)
    await club.settled()
    again = await one.enter(event["room"], token=club.owner.token)
    assert again.room["tournament"]["next_at"] == later


async def test_a_challenge_opens_at_its_start_and_only_for_members(timed_site, clock):
    club = await Club.of(timed_site, "Ann", "Bob")
    (ann, bob), eve = club.people, await timed_site.player("Eve")
    event = await club.event("challenge", title="Week 1", starts_at=clock.now() + HOUR)
    path = f"/api/challenges/{event['challenge']}"
    assert await timed_site.refused(f"POST {path}/attempt", bob.token) == (
        409,
        "challenge_not_open",
    )
    assert await timed_site.refused(f"GET {path}") == (403, "members_only")
    await club.call(f"PATCH /events/{event['event']}", starts_at=clock.now() + 1000)
    clock.advance(1000)
    page = await timed_site.call(f"GET {path}", bob.token)
    assert (page["club"]["name"], page["closes_at"]) == ("Thieves", clock.now() + HOUR)
    assert await timed_site.refused(f"POST {path}/attempt", eve.token) == (403, "members_only")
    assert await timed_site.refused(f"POST {path}/close", bob.token) == (403, "not_club_organiser")
    assert (
        await club.refused(f"PATCH /events/{event['event']}", cancelled=True) == "event_has_begun"
    )
    await timed_site.call(f"PATCH {path}", ann.token, closes_at=clock.now() + DAY)
    assert (await club.call("GET "))["events"][0]["ends_at"] == clock.now() + DAY

    seat = await seat_at(timed_site, event["challenge"], bob)
    await club.call(f"DELETE /members/{bob.player}")
    await seat.send("start")
    await seat.expect("error", reason="challenge_closed")
    clock.advance(DAY)
    await club.when(event, stage="missed")


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"kind": "tournament"}, "kind_and_settings_differ"),
        ({"kind": "room", "settings": SERIES}, "kind_and_settings_differ"),
        ({"kind": "room", "starts_at": 1}, "bad_start"),
        ({"kind": "room", "closes_at": 2**40}, "only_challenges_close"),
        ({"kind": "room", "title": "a\x1b[2J"}, "bad_title"),
        ({"kind": "room", "zone": "../etc/passwd"}, "bad_zone"),
        ({"kind": "challenge"}, "bad_event_deadline"),
        ({"kind": "challenge", "settings": {"deal": "1"}}, "challenge_needs_secret"),
        ({"kind": "challenge", "settings": {"rated": True}}, "rated_needs_invited"),
    ],
)
async def test_bad_terms_are_refused_by_name_and_leave_nothing(timed_site, terms, reason):
    club = await Club.of(timed_site, "Ann", visibility="open")
    assert await club.refused("POST /events", **terms) == reason
    assert (await club.call("GET /events"))["events"] == []


async def test_team_totals_move_live_and_are_kept_with_the_result(timed_site, clock):
    club = await Club.of(timed_site, "Ann", "Bob", "Cat", "Dan")
    ann, bob, cat, dan = club.people
    await club.call("PUT /seasons/1", team_best=2)
    await club.call("POST /teams", players=[ann.player, bob.player, cat.player], team="Red")
    event = await club.event()
    seats = [await timed_site.enter(event["room"], token=one.token) for one in club.people]
    await club.call("POST /teams", players=[dan.player], team="Blue")
    wall = await timed_site.enter(f"watch/{seats[0].room['watch_key']}", "watch", name="Wall")
    await seats[0].send("start")
    for seat, red in zip(seats, (1, 2, 2, 2), strict=True):
        await seat.take_board()
        await seat.play("1-f")
        clock.advance(1000)
        if seat is not seats[2]:
            wanted = [("Red", red, 3), ("Blue", int(seat is seats[3]), 1)]
            await wall.expect(
                "teams",
                lambda teams, wanted=wanted: (
                    [(row["team"], row["score"], row["players"]) for row in teams["race"]] == wanted
                ),
            )
    await seats[0].send("end")
    page = await club.when(event, stage="finished")
    assert [(row["team"], row["score"]) for row in page["teams"]] == [("Red", 2), ("Blue", 1)]
    season = (await club.call("GET /table"))["teams"]
    assert [(row["team"], row["score"]) for row in season] == [("Red", 7), ("Blue", 1)]
