"""What the terminal says of a result: its state, its rating, and what changed after it."""

import re

import pytest

from solrace_cli.commands.printing import print_record
from solrace_cli.files.fetching import in_thread
from solrace_cli.files.records import load
from solrace_cli.tui.destinations import Alone, Host, RaceGhosts, Replay, destination_of
from solrace_protocol.links import PlayerLink, RaceLink
from solrace_protocol.locales import catalogue
from solrace_protocol.rules.collect import collect_order
from tests.support.cards import WIN, WINNABLE, moves_to
from tests.support.relay import Relay
from tests.support.terminal import THIEVES, entering, finished_race
from tests.support.wire import eventually


async def test_a_removed_leader_is_last_and_marked_everywhere(terminal, site, capsys):
    code, bob, cat = await site.race("Bob", "Cat 👩‍💻", **WINNABLE)
    async with terminal(entering(site, code, watch=True)) as fan:
        await fan.shows("Enter open")
        await bob.play(*moves_to(1))
        await cat.play(*moves_to(3))
        await fan.shows("1 Cat")
        await bob.send("remove", player=cat.player)
        await fan.shows("1 Bob", "2 Cat", ": removed", "Bob takes the lead")
        await fan.press("3")
        await fan.shows("2 Cat 👩‍💻 (removed)")
        await bob.send("done")
        await fan.shows("Bob wins", "1 ★", "Cat 👩‍💻 (removed)")
    link = RaceLink(site.url, (await bob.expect("filed"))["replay"])

    async with terminal(Replay(link)) as fan:
        await fan.shows("1 Bob")
        await fan.press("end")
        await fan.shows("1 Bob", "2 Cat", " removed")
        assert "💻 takes the lead" not in fan.text()
    async with terminal(destination_of(PlayerLink(site.url, cat.player), watch=True)) as fan:
        await fan.says("1 race was in a private room")
        assert "No races" not in fan.text()
    print_record(catalogue("en"), await in_thread(load, link))
    assert re.search(r"2 +3/52 .* Cat 👩‍💻 \(removed\)", capsys.readouterr().out)


async def test_a_players_page_marks_a_race_that_they_were_removed_from(terminal, site):
    _, bob, cat = await site.race("Bob", "Cat", listed=True, **WINNABLE)
    await cat.play(*moves_to(3))
    await bob.send("remove", player=cat.player)
    await bob.send("done")
    await bob.expect("filed")
    async with terminal(destination_of(PlayerLink(site.url, cat.player), watch=True)) as fan:
        await fan.says("2 of 2 removed")


async def test_verify_lists_the_absent_below_the_leaders(site, capsys):
    _, host, *others = await site.room(*(f"P{n}" for n in range(13)), **WINNABLE)
    await others[-1].socket.close()
    await host.expect("room", lambda m: [seat["online"] for seat in m["players"]][12:] == [False])
    await host.send("start")
    await host.take_board()
    await host.send("end")
    link = RaceLink(site.url, (await host.expect("filed"))["replay"])
    print_record(catalogue("en"), await in_thread(load, link))
    assert re.search(r"P9\n  …\n.* P12 \(absent\)\n", capsys.readouterr().out)


async def test_a_rematch_says_whom_it_waits_for_and_not_the_absent(terminal, site):
    code, bob, cat = await site.room("Bob", "Cat", **WINNABLE)
    await cat.socket.close()
    async with terminal(entering(site, code)) as ann:
        await ann.shows("offline", "0 of 3 ready")
        await bob.send("start")
        await bob.take_board()
        await bob.send("end")
        await ann.shows("Cat (absent)", "0 of 2 ready")
        await ann.press("r")
        await ann.says("1 of 2 ready", "Waiting for Bob.")


async def test_a_host_who_ends_a_rated_race_is_warned_and_the_results_say_why(
    terminal, site, rated
):
    async with terminal(Host(rated), server=site.url) as ann:
        await ann.shows("Ann (host)")
        client = ann.room.client
        bob = await site.enter(client.room.room, name="Bob")
        client.send("start")
        await bob.take_board()
        await bob.play(*moves_to(1))
        await ann.shows("place 2 of 2")
        await ann.press("p")
        await ann.click("End the race now")
        await ann.says("For you it counts as a loss")
        await ann.click("Yes")
        await ann.says("Not rated: it was ended early.", "Ann stopped others")
        await eventually(lambda: re.search(r"Ann .* \d+ -\d+", ann.text()))


async def test_the_results_show_each_rating_change_and_the_seed_on_request(terminal, site, rated):
    async with terminal(Host(rated), server=site.url) as ann:
        await ann.shows("Ann (host)")
        client = ann.room.client
        bob = await site.enter(client.room.room, name="Bob")
        client.send("start")
        await bob.take_board()
        await bob.play(*moves_to(1))
        await client.until(lambda: client.racing and client.progress[bob.player].best)
        client.done()
        await bob.send("done")
        await ann.shows("Bob wins", "Rating", "✓ The deal is checked")
        assert re.search(r"Bob .* \d+ \+\d+.*\n.*Ann .* \d+ -\d+", ann.text())
        assert client.results.seed not in ann.text()
        await ann.press("v")
        await ann.shows(client.results.seed, client.results.commitment)


@pytest.mark.parametrize("tool", ["End the race", "Cancel the race"])
async def test_a_hosts_question_does_not_hit_the_next_race(terminal, site, monkeypatch, tool):
    async with terminal(Host({**WINNABLE, "countdown": 0}), server=site.url) as ann:
        await ann.shows("Ann (host)")
        await ann.press("s")
        await ann.shows("0/52")
        await ann.press("escape")
        await ann.click("Host")
        await ann.click(tool)
        await ann.shows("Yes")
        client = ann.room.client
        monkeypatch.setattr(ann.room, "close_dialogs", lambda keep: None)  # as if it lagged
        client.done()
        client.send("start")
        await client.until(lambda: client.room.race == 2)
        await ann.click("Yes")
        await ann.shows("That was meant for race 1")
        assert client.racing


async def test_solving_it_alone_is_celebrated_and_is_no_win(terminal):
    async with terminal(Alone(WINNABLE)) as ann:
        await ann.shows("0/52")
        for move in WIN:
            await ann.room.client.play(move)
        await ann.shows("★ You solved it!", "52/52")
        assert not re.search("Everyone has finished|1 ★|You won", ann.text())


async def test_offline_the_auto_collect_prompt_and_being_done_both_show(terminal, site):
    code, bob = await site.room("Bob", **WINNABLE)
    async with Relay(site.url) as relay, terminal(entering(relay, code)) as ann:
        await ann.shows("r ready")
        await bob.send("start")
        await ann.shows("0/52")
        client = ann.room.client
        for move in WIN:
            if not collect_order(client.own_board.board):
                await ann.play(move)
        relay.cut()
        await ann.shows("Auto-collect can finish the game", "Reconnecting")
        await ann.press("o", "down", "enter")
        await ann.shows("You are done.", "Your finish is queued.")


async def test_moves_lost_in_an_outage_that_outlasts_the_results_are_owned_up_to(terminal, site):
    code, bob = await site.room("Bob", **THIEVES)
    async with Relay(site.url) as relay, terminal(entering(relay, code)) as ann:
        await ann.shows("r ready")
        await bob.send("start")
        await ann.shows("0/104")
        relay.cut()
        await ann.shows("Offline")
        await ann.press("L", "space")
        await bob.send("end")
        await bob.send("start")
        await bob.expect("board", race=2)
        relay.restore()
        await ann.says("Your last 2 moves may not have counted.")


async def test_new_settings_and_a_new_host_are_told(terminal, site):
    code, bob = await site.room("Bob")
    async with terminal(entering(site, code)) as ann:
        await ann.click("r ready")
        await ann.shows("✓ ready")
        await bob.send("configure", settings={"game": "klondike", "undo": "off"})
        await ann.says("New settings: Klondike, 10 min", "Press r if you are still ready.")
        await bob.send("leave")
        await ann.shows("You are the host now")


async def test_ghosts_that_a_setting_sends_away_are_missed_aloud(terminal, site):
    link, *_ = await finished_race(site, "Bob")
    async with terminal(RaceGhosts(link)) as ann:
        await ann.shows("Bob (ghost)")
        ann.room.client.send("configure", settings={"game": "klondike"})
        await ann.says("The ghosts have left")


async def test_a_race_that_waits_only_for_its_bots_says_so(terminal, site, monkeypatch):
    monkeypatch.setattr("solrace_server.room.race.Race.extend_recording", lambda *_, **__: None)
    async with terminal(Alone(WINNABLE, bots=True), server=site.url) as ann:
        await ann.shows("0/52")
        await ann.press("o", "down", "enter")
        await ann.shows("The bots' runs are being played out.")


async def test_a_settings_error_and_the_save_button_are_both_in_view(terminal, site):
    async with terminal(Host({"game": "klondike"}), server=site.url, language="ru") as ann:
        await ann.click("o настройки")
        await ann.shows("Сохранить")
        await ann.choose("deal", "number")
        await ann.choose("number", "не число")
        await ann.click("Сохранить")
        await ann.says("«не число»", "32", "Сохранить", "Номер раскладки")
