"""The terminal client, through Textual's pilot, against a real server."""

from contextlib import asynccontextmanager

import pytest
from textual import events

from solrace_cli.profile import Profile
from solrace_cli.tui.app import Solrace
from solrace_cli.tui.hand import COLUMN_KEYS, STOCK
from solrace_cli.tui.plan import Alone, Enter, Host, Menu, Plan
from solrace_cli.tui.room import RoomScreen
from solrace_protocol.links import RoomLink
from solrace_protocol.rules.collect import collect_order
from solrace_protocol.rules.notation import parse_move
from solrace_server.net.server import Config, running
from tests.support.cards import FRAGILE, THROWN_AWAY, WIN, WINNABLE
from tests.support.processes import free_port
from tests.support.relay import Relay
from tests.support.wire import Site, eventually

THIEVES = {"deal": "1"}  # A♠ is exposed in column l; 2♠ in i can go on 3♠ in f


class Terminal:
    def __init__(self, pilot):
        self.pilot, self.app, self.press = pilot, pilot.app, pilot.press

    @property
    def room(self):
        return next(s for s in self.app.screen_stack if isinstance(s, RoomScreen))

    @property
    def board(self):
        return self.room.table.board

    def strips(self):
        return self.app.screen._compositor.render_strips()

    def text(self):
        return "\n".join(strip.text for strip in self.strips())

    async def shows(self, *texts):
        try:
            await eventually(lambda: all(text in self.text() for text in texts))
        except TimeoutError:
            pytest.fail(f"{texts} is not on the screen:\n{self.text()}")

    async def click(self, text):
        await self.shows(text)
        lines = self.text().splitlines()
        y = max(y for y, line in enumerate(lines) if text in line)
        await self.pilot.click(offset=(lines[y].index(text), y))

    def where(self, place):
        table = self.room.table
        x, y = min(at for at, spot in table._canvas._spots.items() if spot.place == place)
        return x + table.region.x + 1, y + table.region.y + 1


@pytest.fixture
def terminal(tmp_path, monkeypatch):
    monkeypatch.setattr("solrace_cli.serving.EMBEDDED_POOL", 0)

    @asynccontextmanager
    async def open_terminal(goal, size=(80, 24), **plan):
        app = Solrace(Plan(goal, tmp_path / "client", **{"name": "Ann", **plan}))
        async with app.run_test(size=size) as pilot:
            yield Terminal(pilot)
        await eventually(
            lambda: app._profile._claim is None
        )  # its last act, after its server stops

    return open_terminal


def entering(site, code, watch=False):
    return Enter(RoomLink(site.url, code), watch)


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


async def test_a_whole_game_by_keys_ends_with_auto_collect(terminal):
    async with terminal(Alone(WINNABLE)) as ann:
        await ann.shows("0/52")
        await ann.press("x")
        await ann.shows("Auto-collect can't finish yet")
        for move in map(parse_move, WIN):
            if collect_order(ann.board):
                break
            target = "enter" if move.target == "f" else COLUMN_KEYS[move.target - 1]
            await ann.press(COLUMN_KEYS[move.source - 1], target)
        await ann.shows("Auto-collect can finish the game")
        await ann.press("x")
        await ann.shows("52/52", "s play again")


async def test_targets_refusals_undo_redo_and_restart(terminal):
    async with terminal(Alone(THIEVES)) as ann:
        await ann.shows("0/104")
        await ann.press("i")
        await ann.shows("[i]", "▼f▼")
        await ann.press("k")
        await ann.shows("2♠ can't go on 3♣: Sixty Thieves builds in suit.")
        await ann.press("Д")  # Shift+L on a Russian layout
        await ann.shows("1/104")
        await ann.press("u")
        await ann.shows("0/104")
        await ann.press("y", "space", "v")
        await ann.shows("The waste, top card first: 1 card")
        await ann.press("escape", "n")
        await ann.click("Restart")
        await ann.shows("0/104")
        assert len(ann.board.stock) == 44


async def test_the_mouse_clicks_drags_and_sends(terminal):
    async with terminal(Alone(THIEVES)) as ann:
        await ann.shows("╰44─╯")
        await ann.pilot.click(offset=ann.where(STOCK))
        await ann.shows("╰43─╯")
        await ann.pilot.mouse_down(offset=ann.where(9))
        await ann.pilot.mouse_up(offset=ann.where(6))
        assert ann.board.columns[5][-2:] == ("3S", "2S")
        await ann.pilot.click(offset=ann.where(12), button=3)
        await ann.pilot.click(offset=ann.where(6))
        await ann.pilot.click(offset=ann.where("f"))
        await ann.pilot.click(offset=ann.where(6), times=2)
        await ann.shows("3/104")
        await ann.click("u undo")
        await ann.shows("2/104")


async def test_safe_cards_go_up_if_asked_and_that_is_remembered(terminal):
    for keys in (["z"], []):
        async with terminal(Alone(THIEVES)) as ann:
            await ann.shows("/104")
            await ann.press(*keys)
            await ann.shows("1/104")


async def test_a_dead_end_is_announced(terminal):
    async with terminal(Alone({**WINNABLE, "rules": {"build": "suit"}})) as ann:
        await ann.shows("0/52")
        client = ann.room.client
        while moves := client.legal_moves():
            await client.play(moves[0])
        await ann.shows("Dead end")


async def test_a_race_with_chat_a_cut_link_results_and_a_rematch(terminal, site):
    code, bob = await site.room("[red]Bob", **WINNABLE)
    async with Relay(site.url) as relay, terminal(entering(relay, code)) as ann:
        await ann.shows("[red]Bob (host)", f"/r/{code}")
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
        await ann.shows("Offline: 1 move queued", "1/52")
        relay.restore()
        await bob.expect(
            "progress", lambda m: any(r["name"] == "Ann" and r["best"] for r in m["players"])
        )
        await ann.press("o")
        await ann.click("I'm done" + " " * 20)
        await ann.shows("You are done")
        await bob.send("done")
        await ann.shows("Race 1 is over", "2/52", "1/52")
        await ann.press("r")
        await bob.send("ready")
        await ann.shows("place 1 of 2", "0/52")


async def test_a_spectator_turns_from_board_to_board(terminal, site):
    code, bob, cat = await site.race("Bob", "Cat")
    await cat.play("d")
    async with terminal(entering(site, code, watch=True), size=(140, 40)) as fan:
        await fan.shows("Bob's board", "44")
        await fan.press("right")
        await cat.play("d")
        await fan.shows("Cat's board", "42")
        await bob.send("end")
        await fan.shows("matches its commitment", "Watching: Ann")


async def test_someone_who_arrives_mid_race_watches(terminal, site):
    code, _ = await site.race("Bob", boards="nobody")
    async with terminal(entering(site, code)) as ann:
        await ann.shows("You play the next one", "hidden the boards")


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


async def test_a_taken_name_is_asked_again_and_the_next_run_takes_the_seat_back(terminal, site):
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


async def test_being_removed_ends_the_run_with_the_reason(terminal, site):
    code, bob = await site.room("Bob")
    async with terminal(entering(site, code)) as ann:
        await ann.shows("r ready")
        await ann.press("?")
        await bob.send("remove", player=ann.room.client.player)
        assert "removed you" in str(await eventually(lambda: ann.app.return_value))


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_the_help_is_whole_in_80_by_24(terminal, language):
    async with terminal(Alone(THIEVES), language=language) as ann:
        await ann.shows("0/104")
        await ann.press("?")
        await ann.shows(*{"en": ("Advice", "Mouse"), "ru": ("Совет", "Мышь")}[language])


async def test_ascii_and_no_color(terminal, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with terminal(Alone({"game": "klondike", "deal": "3"}), ascii=True) as ann:
        await ann.shows(".8D-")
        for key, text in (("g", "[g]"), ("?", "Advice"), ("escape", "[g]"), ("q", "Give up")):
            await ann.press(key)
            await ann.shows(text)
            assert ann.text().isascii()
        styles = [segment.style for strip in ann.strips() for segment in strip if segment.style]
        assert all(
            c is None or c.is_default for style in styles for c in (style.color, style.bgcolor)
        )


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


async def test_a_small_window_is_said_to_be_so(terminal, site):
    code, _ = await site.room("Bob")
    async with terminal(entering(site, code), size=(50, 12)) as ann:
        await ann.shows("80×24")


async def test_one_key_starts_a_race_against_three_labelled_bots(terminal):
    async with terminal(Menu()) as ann:
        await ann.shows("Play now, against bots")
        await ann.press("enter")
        await ann.shows("0/104", "of 4", "Pip", " bot")
        await ann.press("o", "down", "enter")
        await ann.shows("Pip (easy bot)", "Dot (hard bot)", "a winnable deal")
        await ann.press("n")
        await ann.click("Medium bot" + " " * 20)
        await ann.shows("Bolt (medium bot)")


async def test_a_hint_then_a_review_that_names_the_move_and_steps_on(terminal):
    async with terminal(Alone(FRAGILE)) as ann:
        await ann.shows("0/52")
        await ann.press("!")
        await ann.click("Show a hint")
        await ann.shows("Hint: ")
        for move in THROWN_AWAY:
            await ann.room.client.play(move)
        await ann.press("o", "down", "enter")
        await ann.shows("(1 hint)")
        await ann.press("x")
        await ann.shows(f"Move {len(THROWN_AWAY)}, ", "threw it away", "Winning line, move 1 of")
        await ann.press("right", "right", "left")
        await ann.shows("Winning line, move 2 of")


async def test_the_host_is_offered_a_random_deal(terminal, timed_site, clock, monkeypatch):
    monkeypatch.setattr("solrace_server.node.pool.fresh_seed", lambda: "1")  # it is lost by suit
    settings = {"game": "bakers-dozen", "rules": {"build": "suit"}, "countdown": 0}
    async with terminal(Host(settings), server=timed_site.url) as ann:
        await ann.shows("s start")
        await ann.press("s")
        await ann.shows("Looking for a deal that can be won")
        clock.advance(30_000)
        await ann.click("r play a random deal")
        await ann.shows("0/52", "random deal")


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
