"""Getting in, racing others, hosting, and what a bad link does, in the terminal."""

import pytest
import segno
from textual import events

from solrace_cli.files.profile import Profile
from solrace_cli.tui.destinations import Enter, Host, Menu
from solrace_protocol.links import RoomLink
from solrace_server.app import Config, running
from solrace_server.limits import Limits
from tests.support.cards import WIN, WINNABLE
from tests.support.processes import free_port
from tests.support.relay import Relay
from tests.support.terminal import THIEVES, entering
from tests.support.wire import Site, eventually


async def test_from_the_menu_to_a_game_alone_and_back(terminal):
    async with terminal(Menu(), name=None) as ann:
        await ann.shows("Play alone")
        await ann.press("down", "enter")
        await ann.shows("Game settings")
        await ann.press("enter")
        await ann.shows("Sixty Thieves", "0/104", "Space draw")
        await ann.press("q")
        await ann.click("Give up")
        await ann.click("По-русски")
        await ann.shows("Играть одному")


async def test_a_race_with_chat_a_cut_connection_results_and_a_rematch(terminal, site):
    code, bob = await site.room("[red]Bob", **WINNABLE)
    async with Relay(site.url) as relay, terminal(entering(relay, code)) as ann:
        await ann.shows("[red]Bob (host)", f"/r/{code}", "0 of 2 ready")
        await ann.press("t", *"hi", "enter", "r")
        assert (await bob.expect("chat"))["remark"]["text"] == "hi"
        await bob.send("ready")
        await bob.take_board()
        await bob.play(*WIN[:2])
        await ann.shows("place 2 of 2")
        await bob.send("chat", text="[/] [@click=app.quit]catch me")
        await ann.shows("[/] [@click=app.quit]catch me")

        relay.cut()
        await ann.press("A")
        await ann.shows("Offline: 1 move queued", "1/52", "your moves are queued")
        relay.restore()
        await bob.expect(
            "progress", lambda m: any(r["name"] == "Ann" and r["best"] for r in m["players"])
        )
        await ann.press("o")
        await ann.click("I'm done" + " " * 20)
        await ann.shows("You are done", "Enter open")
        await bob.send("done")
        await ann.shows("Race 1 is over", "2/52", "1/52")
        await ann.press("r")
        await bob.send("ready")
        await ann.shows("place 1 of 2", "0/52")


async def test_someone_who_arrives_mid_race_watches(terminal, site):
    code, _ = await site.race("Bob", boards="nobody")
    async with terminal(entering(site, code)) as ann:
        await ann.shows("You play the next one", "The host has hidden", "1 Bob")


async def test_a_host_serves_invites_rules_and_is_warned_on_quitting(terminal):
    async with terminal(Host({"countdown": 0, "deal": "random"}, port=0)) as ann:
        await ann.shows("Friends get in with", "host --lan")
        link = RoomLink.parse(ann.room.client.invitation)
        async with Site(link.server) as site:
            bob, cat = [await site.enter(link.code, name=name) for name in ("Bob", "Cat")]
            await ann.press("o")
            await ann.shows("Game settings")
            await ann.press("down", "enter", "end", "enter")
            await ann.click("Save")
            await bob.expect("room", lambda m: m["settings"]["game"] == "klondike")
            await ann.shows("Klondike, 10 min", "Cat")
            await ann.press("p")
            await ann.click("Remove Cat")
            await ann.click("Yes")
            await cat.expect("dismissed")
            await ann.press("s")
            await ann.shows("0/52")
            await ann.press("ctrl+c")
            await ann.shows("The server runs in this window")
            await ann.click("Quit and stop the server")
            await bob.expect("results", ended="host")
            await bob.socket.wait_closed()


async def test_two_hosts_on_one_machine_get_a_port_and_a_folder_each(terminal):
    async with terminal(Host({})) as ann, terminal(Host({}), name="Bob") as bob:
        for host in (ann, bob):
            await host.shows("Friends get in with")
        servers = {RoomLink.parse(host.room.client.invitation).server for host in (ann, bob)}
        assert len(servers) == 2


async def test_a_taken_name_is_asked_again_and_the_next_start_takes_the_seat_back(terminal, site):
    code, bob = await site.room("Bob")
    async with terminal(entering(site, code), name=None) as ann:
        await ann.shows("What should the others call you?")
        await ann.press(*"bob", "enter")
        await ann.shows("Someone called Bob is already here")
        await ann.press(*"Ann", "enter")
        await ann.shows("r ready")
        await bob.send("start")
        await ann.shows("0/104")
        await ann.press("space", "q")
        await ann.click("keep my seat")
        await eventually(lambda: ann.app.return_code == 0)
    async with terminal(entering(site, code), name=None) as ann:
        await ann.shows("╰43─╯")


async def test_a_second_terminal_is_not_taken_for_the_first(terminal, site, tmp_path):
    code, _ = await site.room("Bob")
    with Profile(tmp_path / "client").editing() as saved:
        saved.name = "Ann"
    async with terminal(entering(site, code), name=None) as first:
        await first.shows("r ready")
        async with terminal(entering(site, code), name=None) as second:
            await second.shows("What should the others call you?")


async def test_a_listed_room_is_joined_from_the_menu(terminal, site):
    await site.room("Bob", listed=True)
    async with terminal(Menu(), server=site.url) as ann:
        await ann.click("Listed rooms")
        await ann.click("Bob · Sixty Thieves · 1 player")
        await ann.shows("Bob (host)")


async def test_being_removed_ends_the_program_with_the_reason(terminal, site):
    code, bob = await site.room("Bob")
    async with terminal(entering(site, code)) as ann:
        await ann.shows("r ready")
        await ann.press("?")
        await bob.send("remove", player=ann.room.client.player)
        assert "removed you" in str(await eventually(lambda: ann.app.return_value))


async def test_keys_in_a_burst_after_t_are_chat_and_not_commands(terminal, site):
    code, bob = await site.race("Bob")
    await bob.send("done")
    async with terminal(entering(site, code)) as ann:
        await ann.shows("r rematch")
        for key in "tqrs":
            ann.app.post_message(events.Key(key, key))
        await ann.press("enter")
        assert (await bob.expect("chat"))["remark"]["text"] == "qrs"


async def test_quitting_with_unsent_moves_is_asked_about(terminal, site):
    code, bob = await site.room("Bob", **THIEVES)
    async with Relay(site.url) as relay, terminal(entering(relay, code)) as ann:
        await ann.shows("r ready")
        await bob.send("start")
        await ann.shows("0/104")
        relay.cut()
        await ann.press("L", "o", "down", "enter")
        await ann.shows("Offline")
        await ann.press("q")
        await ann.shows("If you quit, they are lost")


async def test_a_host_whose_terminal_died_gets_the_room_back(terminal):
    async with terminal(Host({"countdown": 0, "deal": "random"}, port=0)) as ann:
        await ann.shows("s start")
        await ann.press("s")
        await ann.shows("0/104")
        await ann.room.client.play("d")
    async with terminal(Host({}, port=0), name=None) as ann:
        await ann.click("Go back to it")
        await ann.shows("╰43─╯")


async def test_the_invitation_brings_back_a_host_who_came_by_another_address(terminal, tmp_path):
    port = free_port()
    async with Relay(f":{port}") as relay:
        config = Config(port=port, data=tmp_path / "server", public_url=relay.url)
        async with running(config) as server:
            async with terminal(Host({}), server=server.addresses.local) as ann:
                await ann.shows(relay.url)
                link = RoomLink.parse(ann.room.client.invitation)
            async with terminal(Enter(link)) as ann:
                await ann.shows("Ann (host)")


async def test_the_last_races_boards_keep_their_game(terminal, site):
    code, bob = await site.race("Bob")
    await bob.send("done")
    await bob.send("configure", settings={"game": "bakers-dozen"})
    await bob.expect("room", lambda m: m["settings"]["game"] == "bakers-dozen")
    async with terminal(entering(site, code, watch=True)) as fan:
        await fan.shows("Race 1 is over")
        await fan.press("right")
        await fan.shows("Sixty Thieves", "╰44─╯")


async def test_moves_that_missed_the_end_of_the_race_are_owned_up_to(terminal, site):
    code, bob = await site.room("Bob", **THIEVES)
    async with Relay(site.url) as relay, terminal(entering(relay, code)) as ann:
        await ann.shows("r ready")
        await bob.send("start")
        await ann.shows("0/104")
        relay.cut()
        await ann.press("L")
        await bob.send("end")
        await bob.expect("results")
        relay.restore()
        await ann.shows("Your last 1 move did not reach the server in time.")


async def test_a_servers_password_is_asked_for_once(terminal, tmp_path):
    async with running(Config(port=0, data=tmp_path / "server", room_password="sesame")) as server:
        async with terminal(Host({}), server=server.addresses.local) as ann:
            await ann.shows("asks for a password")
            await ann.enter("barley")
            await ann.shows("not this server's password")
            await ann.enter("sesame")
            await ann.shows("Ann (host)")
        async with terminal(Host({}), server=server.addresses.local) as ann:
            await ann.shows("Ann (host)")


async def test_an_idle_room_ends_the_program_with_the_reason(terminal, serve, clock):
    site = await serve(clock, limits=Limits(idle_minutes=1))
    code, _ = await site.room("Bob")
    async with terminal(entering(site, code)) as ann:
        await ann.shows("r ready")
        clock.advance(61_000)
        assert "for a long time" in str(await eventually(lambda: ann.app.return_value))


@pytest.mark.parametrize("no_colour", ["", "1"])
async def test_the_invitations_qr_code_is_whole_in_80_by_24(
    terminal, serve, monkeypatch, no_colour
):
    monkeypatch.setenv("NO_COLOR", no_colour)
    site = await serve(public_url="http://192.168.100.100:8052")
    code, _ = await site.room("Bob")
    async with terminal(entering(site, code)) as ann:
        await ann.click("# QR code")
        await ann.shows("Scan this")
        lines = [line[2:35] for line in ann.text().splitlines() if line[2:4] == "██"]
    dark = [[sign not in inked for sign in line] for line in lines for inked in ("█▀", "█▄")]
    code = segno.make_qr(f"http://192.168.100.100:8052/r/{code}", boost_error=False)
    assert dark[:-1] == [list(map(bool, row)) for row in code.matrix_iter(border=2)]


async def test_a_deal_is_chosen_by_its_number_and_then_no_longer(terminal, site):
    async with terminal(Host({}), server=site.url) as ann:
        await ann.click("o settings")
        await ann.shows("Game settings")
        assert "Deal number" not in ann.text()
        await ann.choose("deal", "number")
        await ann.choose("number", "77")
        await ann.click("Save")
        await ann.shows("open deal 77")
        await ann.press("o")
        await ann.shows("By its number")
        await ann.choose("deal", "random")
        await ann.click("Save")
        await ann.shows("a random deal")


async def test_an_outage_in_a_pause_does_not_say_to_play_on(site, terminal):
    code, bob = await site.room("Bob", tournament={"format": "swiss"})
    async with Relay(site.url) as relay, terminal(entering(relay, code)) as ann:
        await bob.expect("room", lambda room: len(room["players"]) == 2)
        await bob.send("start")
        await ann.shows("0/104")
        await bob.send("pause")
        await ann.shows("Paused")
        relay.cut()
        await ann.shows("Reconnecting")
        assert "Play on" not in ann.text()
