"""A challenge, from its form to its final table."""

import asyncio

from solrace_cli.client.api import Api
from solrace_cli.files.records import load
from solrace_cli.tui.destinations import MakeChallenge, Menu, OpenChallenge, destination_of
from solrace_protocol.links import PlayerLink, parse_link
from tests.support.cards import moves_to
from tests.support.terminal import finished_race, player_of
from tests.support.wire import PATIENCE


async def start(terminal):
    await terminal.shows("Enter play")
    await terminal.press("enter")
    await terminal.says("You have one attempt", "Press s to start")
    await terminal.press("s")
    await terminal.shows("0/52")


async def test_a_newcomer_plays_from_the_link_beside_those_who_went_before(terminal, site, sealed):
    bob = await player_of(site, "Bob")
    link = await sealed.make(bob)
    await sealed.play(link.challenge, bob, 3)
    async with terminal(destination_of(parse_link(str(link)), watch=False), name=None) as ann:
        await ann.says("Challenge from Bob", "You have one attempt", "1 has played", "3/52")
        await ann.press("enter")
        await ann.enter("Ann")
        await ann.says("You have one attempt", "Press s to start")
        await ann.press("s")
        await ann.shows("0/52", "Bob", "ghost", "of 2")
        assert "pause" not in ann.text()
        await ann.play_to(1)
        await ann.says("Your result: 1/52", "So far you are in place 2 of 2.")
        await ann.press("enter")
        await ann.says("So far, place 2 of 2.", "The table so far", "stay sealed")
        assert "replay " not in ann.text().splitlines()[-1]


async def test_an_attempt_that_was_quit_is_in_the_menu_and_goes_on(terminal, site, sealed):
    link = await sealed.make(await player_of(site, "Bob"))
    async with terminal(OpenChallenge(link)) as ann:
        await start(ann)
        await ann.room.client.play(moves_to(1)[0])
        await ann.press("q")
        await ann.click("Quit, and let the clock run")
        assert f"join {link} --name Ann" in await ann.last_words()
    async with terminal(Menu(), server=site.url) as ann:
        await ann.shows("Waiting for you", "your clock is running")
        await ann.press("right", "enter")
        await ann.says("Your attempt is under way")
        await ann.press("enter")
        await ann.shows("1/52", "I'm done")


async def test_the_form_keeps_a_bad_deadline_and_then_makes_a_link(terminal, site, sealed):
    async with terminal(Menu(), server=site.url) as ann:
        await ann.click("Challenge friends")
        await ann.shows("Open for")
        assert "Rating" not in ann.text()
        await ann.choose("game", "klondike")
        await ann.choose("deal", "random")
        await ann.choose("span", 0)
        await ann.click("YYYY")
        await ann.enter("soon")
        await ann.says("Give a deadline that is still ahead", "soon")
        await ann.enter("2099-01-01 10:00")
        await ann.says("within 31 days")
        await ann.choose("span", 86400)
        await ann.click("Make it")
        await ann.says("Your challenge", "Klondike", f"{site.url}/challenge/", "open until")
        await ann.press("c")
        assert ann.app.clipboard.startswith(f"{site.url}/challenge/")


async def test_people_are_invited_from_past_races_and_by_link(terminal, site, sealed, keep):
    _, ann_before, _ = await finished_race(site, "Ann", "Bob")
    keep(site, ann_before)
    cat = await player_of(site, "Cat")
    async with terminal(MakeChallenge(site.url), name=None) as ann:
        await ann.shows("Open for")
        await ann.choose("deal", "random")
        await ann.choose("limited", True)
        await ann.choose("rated", True)
        await ann.click("Make it")
        await ann.click("(0 invited)")
        await ann.shows("Invite from 1 to 100 people.")
        await ann.click("Bob")
        await ann.click("Add someone")
        await ann.enter("Cat")
        await ann.says("not the link of a player's page")
        await ann.enter(PlayerLink(site.url, cat.player))
        await ann.shows("[✓] Bob", "[✓] Cat")
        await ann.press("escape")
        await ann.shows("Rated")
        await ann.click("Make it")
        await ann.click("(2 invited)")
        await ann.says("Your challenge", "rated", "Invited:", "Bob", "Cat")
    assert len((await sealed.call(cat, "GET", "/home"))["waiting"]) == 1


async def test_an_outsider_is_told_that_it_is_for_the_invited(terminal, site, sealed, keep):
    ann, bob, cat = [await player_of(site, name) for name in ("Ann", "Bob", "Cat")]
    keep(site, ann)
    async with terminal(OpenChallenge(await sealed.make(bob, [cat]))) as screen:
        await screen.says("only for those who were invited")
        assert "Enter" not in screen.text()


async def test_the_maker_extends_and_closes_it_and_then_all_is_open(
    terminal, site, sealed, keep, tmp_path, quick_filing
):
    maker, bob = await player_of(site, "Ann"), await player_of(site, "Bob")
    keep(site, maker)
    link = await sealed.make(maker)
    before = await sealed.call(bob, "GET", f"/challenges/{link.challenge}")
    await sealed.play(link.challenge, maker, 1)
    async with terminal(OpenChallenge(link)) as ann:
        await ann.click("extend")
        await ann.click("+ 1 day")
        await ann.shows("It is now open until")
        after = await sealed.call(bob, "GET", f"/challenges/{link.challenge}")
        assert after["closes_at"] - before["closes_at"] == 86_400_000
        await sealed.play(link.challenge, bob, 2)
        await ann.says("So far, place 2 of 2.")
        await ann.press("p")
        await ann.click("Close it")
        await ann.shows("The final table", "1 ★", "The deal is checked", "y replay")
        await ann.press("z")
        await ann.shows("Save as")
        await ann.enter(tmp_path / "race.json")
        await ann.shows("Saved")
        assert load(tmp_path / "race.json").signature
        await ann.press("y")
        await ann.shows("race this deal", "Ann", "Bob")
        await ann.press("q", "x")
        await ann.shows("s winning line", "p play from here", "Bob _")
        await ann.press("q", "n")
        await ann.click("Yes")
        await ann.says("You have one attempt", "No results yet")
    assert len((await sealed.call(bob, "GET", "/home"))["waiting"]) == 1


async def test_a_result_waits_in_the_menu_until_it_is_seen(terminal, site, sealed, keep):
    ann, bob = await player_of(site, "Ann"), await player_of(site, "Bob")
    keep(site, ann)
    link = await sealed.make(bob, [ann], rated=True)
    await sealed.play(link.challenge, ann, 2)
    await sealed.play(link.challenge, bob, 1)
    await sealed.call(bob, "POST", f"/challenges/{link.challenge}/close")
    async with terminal(Menu(), server=site.url) as screen:
        await screen.shows("New results", "place 1 of 2")
        await screen.click("Challenge from Bob")
        await screen.says("Your rating:", "The final table")
        await screen.press("r")
        await screen.click("with no time limit")
        await screen.shows("open deal", "↑ 0:0")
    assert (await sealed.call(ann, "GET", "/home"))["results"] == []


async def test_a_link_that_leads_nowhere_is_explained_in_the_menu(terminal, site):
    async with terminal(Menu(), language="ru") as ann:
        await ann.click("Войти в комнату")
        await ann.enter(f"{site.url}/challenge/nothing")
        await ann.says(ann.app.ui.say("refusal.no_such_challenge"))


async def test_a_servers_password_is_asked_for_until_it_is_right(terminal, serve):
    site = await serve(room_password="sesame")
    async with terminal(MakeChallenge(site.url), password="wrong") as ann:
        await ann.shows("Open for")
        await ann.choose("deal", "random")
        await ann.click("Make it")
        await ann.shows("password")
        await ann.enter("sesame")
        await ann.shows("Your challenge")


async def long_table(site, sealed):
    """A challenge whose second page has one row, with 1/52."""
    people = [await player_of(site, f"Player {number}") for number in range(51)]
    link = await sealed.make(people[0])
    await sealed.play(link.challenge, people[0], 1)
    for person in people[1:]:
        await sealed.play(link.challenge, person, 2)
    return link


async def test_a_slow_refresh_does_not_turn_the_page_back(terminal, site, sealed, monkeypatch):
    call, is_held, turned, later = Api.call, asyncio.Event(), asyncio.Event(), asyncio.Queue()

    async def hold_the_first_page(*args, query=None):
        answer = await call(*args, query=query)
        if turned.is_set():
            later.put_nowait(query)
        elif query == {"skip": 0}:
            is_held.set()
            await turned.wait()
        return answer

    async with terminal(OpenChallenge(await long_table(site, sealed))) as ann:
        await ann.shows("→ more")
        monkeypatch.setattr(Api, "call", hold_the_first_page)
        await asyncio.wait_for(is_held.wait(), PATIENCE)
        await ann.press("right")
        await ann.shows("1/52")
        turned.set()
        assert await asyncio.wait_for(later.get(), PATIENCE) == {"skip": 50}
        await ann.shows("1/52")


async def test_a_long_table_is_read_fifty_rows_at_a_time(terminal, site, sealed):
    async with terminal(OpenChallenge(await long_table(site, sealed))) as ann:
        await ann.shows("51 have played", "→ more")
        await ann.press("right")
        await ann.shows("Player 0", "1/52")
        await ann.press("left")
        await ann.hides("1/52")
