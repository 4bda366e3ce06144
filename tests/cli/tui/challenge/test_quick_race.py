"""A quick race says whom it is against, and whether it is rated."""

from solrace_cli.tui.destinations import FindRival, Menu
from tests.support.cards import WINNABLE
from tests.support.terminal import finish, player_of
from tests.support.wire import api

GAME = {"game": WINNABLE["game"]}


async def test_one_sets_the_pace_and_the_next_races_the_recording(
    terminal, site, sealed, monkeypatch
):
    monkeypatch.setattr("solrace_server.challenges.matchmaking.WAIT_SECONDS", 0.01)
    async with terminal(Menu(), server=site.url) as ann:
        await ann.click("Quick race")
        await ann.shows("Which game?")
        await ann.press("end", "up", "enter")
        await ann.says("you set the pace")
        await ann.shows("0/52", "setting the pace")
        await ann.play_to(2)
        await ann.says("You have set the pace.")
    async with terminal(FindRival(site.url, **GAME), name="Bob") as bob:
        await bob.says("You race a recording of Ann. It is rated.")
        await bob.shows("0/52", "recorded · rated")
        await bob.play_to(1)
        await bob.says("You are in place 2 of 2.", "another race")
        await bob.press("enter")
        await bob.says("Your rating:", "The final table")
    async with terminal(Menu(), server=site.url) as ann:
        await ann.shows("New results", "Quick race", "place 1 of 2")


async def test_two_who_wait_race_live(terminal, site, sealed):
    bob = await player_of(site, "Bob")
    async with terminal(FindRival(site.url, **GAME)) as ann:
        await ann.shows("Looking for a rival")
        race = await sealed.call(bob, "POST", "/quick", GAME)
        await ann.shows("A rival is found")
        peer = await site.enter(race["room"], token=bob.token)
        await ann.says("A live race against Bob. It is rated.")
        await finish(peer, 1)
        await ann.shows("0/52", "live · rated")
        await ann.play_to(2)
        await ann.shows("You won the race!", "Rating", "n another race", "y replay")
        assert "rematch" not in ann.text()


async def test_a_rival_who_does_not_come_leads_to_another_search(terminal, timed_site, clock):
    bob = await player_of(timed_site, "Bob")
    async with terminal(FindRival(timed_site.url, **GAME)) as ann:
        await ann.shows("Looking for a rival")
        assert (await api(timed_site.url, "POST", "/api/quick", bob.token, GAME))[0] == 200
        await ann.shows("A rival is found")
        clock.advance(120_000)
        await ann.says("Your rival did not come")
        await ann.press("n")
        await ann.shows("Looking for a rival")
