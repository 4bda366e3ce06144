"""The ways into a club, and out of it."""

import re

from solrace_cli.tui.destinations import ListClubs, Menu
from tests.support.wire import eventually


async def test_an_invitation_changes_nothing_until_a_newcomer_agrees(terminal, club, profile):
    async with terminal(club.link(invite=club.invite), name=None) as screen:
        await screen.says("Riverside", "1 member · private", "You are invited")
        assert (await club.names(), profile.players(club.site.url)) == (["Olga"], [])
        await screen.press("enter")
        await screen.enter("Ann")
        await screen.shows("2 members", "5 Members")
    assert await club.names() == ["Olga", "Ann"]
    async with terminal(club.link(invite=club.invite), name=None) as screen:
        await screen.shows("2 members", "5 Members")


async def test_a_personal_link_signs_in_and_does_so_again_after_a_sign_out(terminal, club, profile):
    link = club.link(ticket=await club.ticket("Vera"))
    async with terminal(link, name=None) as screen:
        await screen.shows("Continue as Vera")
        assert len(await club.call("GET /links")) == 1
        await screen.press("enter")
        await screen.shows("5 Members")
    async with terminal(link, name=None) as screen:
        await screen.shows("5 Members")
    vera = profile.usual(club.site.url)
    [device] = await club.site.call("GET /api/me/devices", vera.token)
    await club.site.call(f"DELETE /api/me/devices/{device['device']}", vera.token)
    async with terminal(link, name=None) as screen:
        await screen.click("Continue as Vera")
        await screen.shows("5 Members")
    assert [player.id for player in profile.players(club.site.url)] == [vera.id]


async def test_a_player_takes_the_place_that_a_personal_link_keeps(terminal, club, keep):
    keep(club.site, await club.site.player("Ann"))
    async with terminal(club.link(ticket=await club.ticket("Anna Petrova"))) as screen:
        await screen.click("It is my link: join as Ann")
        await screen.shows("5 Members")
        await screen.press("5")
        await screen.shows("In the club since")
        await screen.press("down")
        await screen.shows("on the list as Anna Petrova")
    assert await club.names() == ["Olga", "Ann"]


async def test_an_organiser_who_tries_a_link_does_not_use_it_up(terminal, club, keep):
    keep(club.site, club.owner)
    async with terminal(club.link(ticket=await club.ticket("Vera")), name=None) as screen:
        await screen.shows("open the club as Olga")
        await screen.press("enter")
        await screen.shows("owner", "5 Members")
    assert len(await club.call("GET /links")) == 1


async def test_a_member_replaces_their_personal_link(terminal, club):
    old = await club.ticket("Vera")
    async with terminal(club.link(ticket=old), name=None) as screen:
        await screen.click("Continue as Vera")
        await screen.shows("5 Members")
        await screen.press("escape")
        await screen.click("Replace the personal link")
        await screen.click("Yes")
        await screen.shows("Your personal link")
        new = (await eventually(lambda: screen.app.clipboard)).partition("#")[2]
    door = f"POST /api/clubs/{club.id}/door"
    assert (await club.site.call(door, ticket=new))["ticket_name"] == "Vera"
    assert (await club.site.refused(door, ticket=old))[1] == "bad_club_link"


async def test_a_stranger_is_told_that_a_private_club_is_for_members(terminal, club, profile):
    room = (await club.event("Tuesday"))["room"]
    for address in (club.address(), club.site.link(room)):
        async with terminal(Menu(), server=club.site.url, name=None) as screen:
            await screen.click("Join a room")
            await screen.enter(address)
            await screen.says("This is for the club's members")
    assert profile.players(club.site.url) == []


async def test_an_open_club_is_joined_from_the_list_and_left_again(terminal, club):
    await club.call("PATCH", visibility="open")
    async with terminal(ListClubs(club.site.url)) as screen:
        await screen.click("Riverside")
        await screen.shows("press j")
        assert "Members" not in screen.text()
        await screen.press("j", "enter")
        await screen.shows("2 members", "5 Members")
        await screen.press("escape")
        await screen.click("Leave the club")
        await screen.says("Your results stay")
        await screen.press("down", "enter")
        await screen.shows("Found a club", "1 member ")


async def test_founding_asks_for_the_servers_password_and_shows_the_invitation(terminal, serve):
    site = await serve(room_password="sesame")
    async with terminal(Menu(), server=site.url) as screen:
        await screen.click("Clubs")
        await screen.click("Found a club")
        await screen.enter("[b]Aces[/b]")
        await screen.shows("asks for a password")
        await screen.enter("sesame")
        await screen.shows("one link for everyone")
        assert re.fullmatch(r".*/club/\w+/join/\w+", await eventually(lambda: screen.app.clipboard))
        await screen.press("escape")
        await screen.shows("[b]Aces[/b]", "owner", "Press n to plan")
        await screen.press("q")
        await screen.shows("Found a club", "[b]Aces[/b]")
        await screen.press("q")
        await screen.shows("Your clubs", "[b]Aces[/b]")


async def test_an_owner_hands_over_before_leaving(terminal, club, keep):
    bob = await club.member("Bob")
    keep(club.site, club.owner)
    async with terminal(club.link(), name=None) as screen:
        await screen.shows("owner")
        await screen.press("escape")
        await screen.click("Leave the club")
        await screen.shows("first choose its next owner", "Bob")
        await screen.press("down", "h")
        await screen.click("Hand the club over")
        await screen.shows("private · organiser")
    assert (await club.call("GET", bob))["role"] == "owner"
