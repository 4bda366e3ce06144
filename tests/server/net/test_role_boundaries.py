"""What the table in `test_permissions.py` cannot say: it depends on the target or the way in."""

import pytest

from tests.support.challenges import HOUR
from tests.support.club_life import QUICK, Club
from tests.support.wire import ADMIN

pytestmark = pytest.mark.usefixtures("sealed")


async def test_a_moderator_can_do_nothing_about_another(serve):
    site = await serve(admin_token=ADMIN)
    ann, bob, cat = [await site.player(name) for name in ("Ann", "Bob", "Cat")]
    for one in (ann, bob):
        await site.call(f"POST /api/admin/players/{one.player}/appoint", ADMIN)
    await site.call("POST /api/reports", cat.token, player=bob.player)
    [report] = (await site.call("GET /api/admin/reports", ADMIN))["reports"]
    paths = [f"players/{bob.player}/{act}" for act in ("ban", "unban", "rename", "unrate", "rate")]
    for path in (*paths, f"reports/{report['report']}/resolve"):
        refusal = await site.refused(f"POST /api/admin/{path}", ann.token, reason="x", name="X")
        assert refusal == (403, "not_operator"), path


async def test_a_clubs_organiser_has_none_of_the_owners_rights_and_loses_the_role_on_leaving(site):
    club = await Club.of(site, "Ann", "Bob", "Cat")
    _, bob, cat = club.people
    for one in (bob, cat):
        await club.call(f"PATCH /members/{one.player}", role="organiser")
    assert await club.refused("DELETE ", bob) == "not_club_owner"
    assert (
        await club.refused(f"PATCH /members/{cat.player}", bob, role="member") == "not_club_owner"
    )
    await club.call(f"DELETE /members/{bob.player}", bob)
    assert (await club.call("POST /members", bob, invite=club.invite))["role"] == "member"


async def test_the_watch_link_gives_even_the_host_no_tickets_and_tells_nothing_of_one(site):
    code, host = await site.room("Ann", tournament={"format": "swiss"})
    await site.call(f"POST /api/rooms/{code}/set_roster", host.token, names=["Eve"])
    [row] = (await site.call(f"GET /api/rooms/{code}/tickets", host.token))["tickets"]
    screen = await site.enter(f"watch/{host.room['watch_key']}", "watch", token=host.token)
    assert (await screen.refusal("tickets"))["reason"] == "watch_only"
    assert (await screen.refusal("peek", ticket=row["ticket"]))["reason"] == "watch_only"


async def test_a_connection_that_only_watches_cannot_give_up_its_players_race(site):
    code, ann, _ = await site.room("Ann", "Bob", **QUICK)
    screen = await site.enter(code, "watch", token=ann.token)
    await ann.send("start")
    await ann.take_board()
    assert (await screen.refusal("done"))["reason"] == "not_in_race"
    await ann.play("1-f")


async def test_the_servers_password_guards_challenges_and_a_clubs_events_too(serve, clock):
    site = await serve(clock, room_password="sesame")
    club = await Club.of(site, "Ann", password="sesame")
    refusal = await site.refused("POST /api/challenges", club.owner.token, closes_at=2 * HOUR)
    assert refusal == (403, "password_needed")
    assert await club.refused("POST /events", kind="room", password="open") == "wrong_password"


async def test_a_ban_that_crosses_a_hello_still_closes_the_socket(serve, monkeypatch):
    site = await serve(admin_token=ADMIN)
    troll, services = await site.player("Troll"), site.server.services
    by_token = services.identities.by_token

    async def overtaken(*arguments):
        identity = await by_token(*arguments)
        monkeypatch.setattr(services.identities, "by_token", by_token)
        await site.call(f"POST /api/admin/players/{troll.player}/ban", ADMIN, reason="Spam")
        await troll.expect("error")  # the sockets that were signed in have heard of it
        return identity

    monkeypatch.setattr(services.identities, "by_token", overtaken)
    late = await (await site.connect()).hello(token=troll.token)
    assert (await late.expect("error"))["reason"] == "banned"


async def test_a_club_cannot_be_handed_to_someone_who_has_not_come(site):
    club = await Club.of(site, "Ann")
    [link] = await club.call("POST /links", names=["Eve"])
    assert await club.refused(f"PATCH /members/{link['player']}", role="owner") == "member_not_here"
