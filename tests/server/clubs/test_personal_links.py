"""A club that starts from a roster."""

from collections import namedtuple

import pytest

from tests.support.club_life import Club
from tests.support.stores import all_that_is_stored
from tests.support.wire import api

pytestmark = pytest.mark.usefixtures("sealed")

SignedIn = namedtuple("SignedIn", "player name token")


@pytest.fixture
async def club(timed_site):
    club = await Club.of(timed_site, "Ann")
    club.link, club.other_link = await club.call("POST /links", names=["Борис Иванов", "Cat"])
    return club


async def sign_in(club, link):
    return SignedIn(**await club.call("POST /sign-in", None, ticket=link["ticket"]))


async def test_a_file_becomes_members_and_reading_it_again_adds_only_the_new(club):
    file = "Имя\r\nann\r\nБорис Иванов\r\nДарья Петрова\r\n".encode("cp1251")
    path = f"/api/clubs/{club.id}/roster_preview"
    _, preview = await api(club.site.url, "POST", path, club.owner.token, file)
    check = await club.call("POST /roster_check", rows=preview["rows"])
    names = [row["name"] for row in check["rows"] if "skipped" not in row]
    assert [link["name"] for link in await club.call("POST /links", names=names)] == [
        "Дарья Петрова"
    ]
    links = await club.call("GET /links?server=http://a.test")
    assert [link["name"] for link in links] == ["Борис Иванов", "Cat", "Дарья Петрова"]
    assert all(link["qr"] for link in links)
    assert await club.refused("POST /links", names=["Eve", "EVE"]) == "roster_twins"


@pytest.mark.parametrize("route", ["roster_preview?sheet=" + "9" * 99, "roster_check"])
async def test_only_an_organisers_large_body_is_read(club, route):
    member, path = await sign_in(club, club.link), f"/api/clubs/{club.id}/{route}"
    status, answer = await api(club.site.url, "POST", path, member.token, b"no JSON")
    assert (status, answer["reason"]) == (403, "not_club_organiser")


async def test_one_link_serves_for_every_event_and_on_any_device(club):
    for _ in range(2):
        door = await club.call("POST /door", None, ticket=club.link["ticket"])
        assert (door["ticket_name"], door["ticket_is_used"]) == ("Борис Иванов", False)
    phone = await sign_in(club, club.link)
    await club.challenge({phone: 2, club.owner: 1})
    laptop = await sign_in(club, club.link)
    await club.race(await club.event(), [laptop], [club.owner])
    assert await club.points() == {"Борис Иванов": 4, "Ann": 2}
    assert (await club.call("POST /door", phone, ticket=club.link["ticket"]))["ticket_is_yours"]
    assert [link["name"] for link in await club.call("GET /links")] == ["Cat"]
    stored = await all_that_is_stored(club.site.server.services.store)
    assert club.link["ticket"].encode() not in stored


async def test_a_player_takes_the_place_and_the_link_does_not_lead_to_their_account(club):
    await club.call("POST /teams", players=[club.link["player"]], team="Red")
    ticket, bob = club.link["ticket"], await club.site.player("Bob")
    assert await club.refused("POST /members", ticket=ticket) == "already_member"
    await club.call("POST /members", bob, ticket=ticket)
    row = (await club.call("GET /members"))["members"][1]
    assert (row["name"], row["listed_as"], row["team"]) == ("Bob", "Борис Иванов", "Red")
    assert await club.refused("POST /sign-in", None, ticket=ticket) == "link_cannot_sign_in"
    assert await club.refused(f"POST /members/{bob.player}/link") == "no_personal_link"
    eve = await club.site.player("Eve")
    assert await club.refused("POST /members", eve, ticket=ticket) == "club_link_used"


@pytest.mark.parametrize("more", ["a recovery key", "a role", "another club"])
async def test_a_link_stops_signing_in_once_its_player_has_more(club, more):
    boris = await sign_in(club, club.link)
    if more == "a recovery key":
        await club.site.call("POST /api/me/recovery-key", boris.token)
    elif more == "a role":
        await club.call(f"PATCH /members/{boris.player}", role="organiser")
    else:
        await club.site.call("POST /api/clubs", boris.token, name="His own")
    ticket = club.link["ticket"]
    assert await club.refused("POST /sign-in", None, ticket=ticket) == "link_cannot_sign_in"
    assert await club.refused(f"POST /members/{boris.player}/link") == "no_personal_link"


async def test_a_link_dies_when_it_is_replaced_or_its_member_is_removed(club):
    boris = await sign_in(club, club.link)
    assert await club.refused(f"POST /members/{club.other_link['player']}/link", boris) == (
        "not_club_organiser"
    )
    new = await club.call(f"POST /members/{boris.player}/link", boris)
    await club.call(f"DELETE /members/{club.other_link['player']}")
    for link in (club.link, club.other_link):
        assert await club.refused("POST /sign-in", None, ticket=link["ticket"]) == "bad_club_link"
    assert (await sign_in(club, new)).player == boris.player
    assert (await club.call("GET "))["members"] == 2
