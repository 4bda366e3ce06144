"""A club's rooms and challenges."""

import re

from solrace_cli.tui.destinations import Enter
from solrace_cli.wording.times import local_time, zoned_time
from solrace_protocol.links import WatchLink
from tests.support.cards import moves_to
from tests.support.terminal import entering, finish


async def test_a_member_races_from_the_club_and_comes_back_to_the_result(terminal, club, ann):
    await club.call("POST /teams", players=[ann.player], team="Owls")
    bob, event = await club.member("Bob", "Larks"), await club.event("Tuesday")
    async with terminal(club.link()) as screen:
        await screen.shows("Tuesday", "Enter play")
        await screen.press("enter")
        await screen.says("Tuesday · Riverside", "counts towards the season", "a race needs two")
        assert "s start" not in screen.text()
        seat = await club.site.enter(event["room"], token=bob.token)
        await seat.send("ready")
        await screen.press("r")
        await screen.shows("0/52")
        await finish(seat, 1)
        await screen.play_to(2)
        await screen.says("Teams: Owls 2 · Larks 1", "Further races here do not count")
        await club.when("GET", lambda page: page["leaders"])
        await screen.press("escape")
        await screen.click("Go to the club")
        await screen.says("You are in place 1 of 2", "2 players", "Enter results")
        assert len(screen.app.screen_stack) == 2


async def test_an_organiser_starts_early_and_cannot_hand_the_room_over(terminal, club, keep):
    keep(club.site, club.owner)
    event = await club.event("Tuesday", starts_at=club.in_hours(2))
    await club.site.enter(event["room"], token=(await club.member("Bob")).token)
    async with terminal(entering(club.site, event["room"]), name=None) as screen:
        await screen.says(f"not before {zoned_time(event['starts_at'])}", "Olga (organiser)")
        await screen.shows("s start")
        await screen.press("p")
        await screen.shows("Remove Bob")
        assert not re.search(r"\bhost\b", screen.text().replace("--host", ""))
        await screen.press("escape", "s")
        await screen.shows("0/52")


async def test_a_tournament_has_no_roster_or_start_of_its_own(terminal, club, keep):
    keep(club.site, club.owner)
    settings = {"tournament": {"format": "swiss"}}
    event = await club.event("Cup", "tournament", settings, starts_at=club.in_hours(2))
    async with terminal(entering(club.site, event["room"], watch=True), name=None) as screen:
        await screen.shows("Cup · Riverside", "p organiser")
        await screen.press("p")
        await screen.shows("Change the plan")
        assert not any(word in screen.text().lower() for word in ("roster", "personal links"))
        await screen.click("Change the plan")
        await screen.shows("Players expected")
        assert "Start time" not in screen.text()
        await screen.choose("format", "series")
        await screen.press("enter")
        await screen.shows("plan has changed")
        assert screen.room.client.room.settings.tournament.starts_at == event["starts_at"] / 1000
        await screen.press("p")
        await screen.click("People")
        await screen.shows("Olga · organiser")


async def test_an_entrant_is_told_when_to_come_back_unless_the_start_is_near(terminal, club, ann):
    settings = {"tournament": {"format": "swiss"}}
    event = await club.event("Cup", "tournament", settings, starts_at=club.in_hours(72))
    async with terminal(entering(club.site, event["room"]), name=None) as screen:
        await screen.says(f"Come back to this screen by {zoned_time(event['starts_at'])}.")
        soon = round(club.in_hours(0.5))
        await club.call(f"PATCH /events/{event['event']}", starts_at=soon)
        await screen.says("You are in. Stay here")


async def test_team_totals_move_on_the_wall_of_the_watch_only_link(terminal, club):
    players = [await club.member(*each) for each in (("Bob", "[b]Owls"), ("Cy", "Larks"))]
    bob, cy = await club.start(await club.event("Tuesday"), *players)
    async with terminal(Enter(WatchLink(club.site.url, bob.room["watch_key"]), True)) as screen:
        await screen.shows("Teams: Larks 0 · [b]Owls 0")
        await bob.take_board()
        await bob.play(*moves_to(2))
        await screen.shows("Teams: [b]Owls 2 · Larks 0")
        await finish(cy, 3)
        await screen.press("3")
        await screen.shows("Teams: Larks 3 · [b]Owls 2")


async def test_a_tournament_shows_its_teams_by_points(terminal, club, ann):
    players = [await club.member(*each) for each in (("Bob", "Owls"), ("Cy", "Larks"))]
    event = await club.event("Cup", "tournament", {"tournament": {"format": "swiss", "rounds": 1}})
    seats = await club.start(event, *players)
    async with terminal(entering(club.site, event["room"], watch=True)) as screen:
        await screen.shows("Cup · Riverside")
        for seat, score in zip(seats, (2, 1), strict=True):
            await finish(seat, score)
        await screen.shows("Teams: Owls 1 · Larks 0", "The final table")


async def test_a_challenge_says_when_it_opens_and_leads_back_to_its_club(terminal, club, ann):
    times = {"starts_at": club.in_hours(24), "closes_at": club.in_hours(48)}
    await club.event("Week one", "challenge", {"deal": "random"}, **times)
    async with terminal(club.link()) as screen:
        await screen.shows("Week one", "Enter play")
        await screen.press("enter")
        await screen.says("Week one · Riverside", f"opens {zoned_time(times['starts_at'])}")
        assert "Enter play" not in screen.text()
        await screen.press("g")
        await screen.shows("1 Events", "Enter play")


async def test_an_organiser_plans_a_swiss_and_starts_it(terminal, club, keep):
    keep(club.site, club.owner)
    async with terminal(club.link(), name=None) as olga:
        await olga.shows("n new event", "q close")
        await olga.press("n")
        await olga.click("Several rounds")
        await olga.shows("Swiss")
        await olga.choose("deal", "random")
        await olga.click("when you say")
        await olga.enter("soon")
        await olga.says(olga.app.ui.say("refusal.bad_moment", example="")[:20])
        await olga.enter("")
        await olga.shows("Tournament", "Enter play")
        [event] = (await club.call("GET"))["events"]
        assert event["settings"]["tournament"]["format"] == "swiss"
        for name in ("Bob", "Cat"):
            await club.site.enter(event["room"], token=(await club.member(name)).token)
        await olga.press("w")
        await olga.shows("Bob", "Cat", "s start")
        await olga.press("s")
        await olga.click("Yes")
        await olga.shows("Round 1")


async def test_a_planned_challenge_has_its_times_and_can_be_cancelled(terminal, club, keep):
    keep(club.site, club.owner)
    start = club.in_hours(30) // 60_000 * 60_000
    async with terminal(club.link(), name=None) as olga:
        await olga.click("n new event")
        await olga.click("each in their own time")
        await olga.shows("Open for")
        await olga.choose("deal", "random")
        await olga.choose("title", "Weekend")
        await olga.click("YYYY")
        await olga.enter(local_time(start))
        await olga.shows("Weekend", "i details")
        [event] = (await club.call("GET"))["events"]
        assert (event["starts_at"], event["ends_at"]) == (start, start + 24 * 3_600_000)
        await olga.press("i")
        await olga.shows("Weekend · Riverside")
        await olga.press("escape")
        await olga.click("Cancel the event")
        await olga.shows("Cancel the event?")
        await olga.press("down", "enter")
        await club.when(f"GET /events/{event['event']}", lambda it: it["stage"] == "cancelled")
