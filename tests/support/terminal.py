"""The terminal client, through Textual's pilot."""

import asyncio
import threading
import time

import pytest
from textual.pilot import Pilot
from textual.widgets import Input

from solrace_cli.files.fetching import THREAD_NAME
from solrace_cli.tui.destinations import Enter
from solrace_cli.tui.room.screen import RoomScreen
from solrace_protocol.links import RaceLink, RoomLink
from tests.support.cards import WINNABLE, moves_to
from tests.support.wire import eventually

THIEVES = {"deal": "1"}  # A♠ is exposed in column l; 2♠ in i can go on 3♠ in f


class QuickPilot(Pilot):
    """Waits until the application has nothing left to do.

    Textual's pilot waits until the process uses no CPU. That takes 40 ms a key at the least, and
    two seconds when a server is polling in the same process.
    """

    async def press(self, *keys):
        for key in keys:
            await self.app._press_keys([key])  # the `terminal` fixture takes the waits out of this
            await self.pause()

    async def pause(self, delay=None):
        """A test may hold a request up on purpose, so this gives up after a second."""
        quiet_turns, deadline = 0, time.monotonic() + 1
        while quiet_turns < 3 and time.monotonic() < deadline:
            await asyncio.sleep(0.001)
            quiet_turns = 0 if self._is_busy() else quiet_turns + 1
        await self._wait_for_screen()
        if self.app.screen_stack:
            self.app.screen._on_timer_update()

    def _is_busy(self):
        return (
            bool(asyncio.get_running_loop()._ready)
            or any(thread.name == THREAD_NAME for thread in threading.enumerate())
            or any(node.message_queue_size for node in (self.app, *self.app._registry))
        )


class Terminal:
    def __init__(self, app):
        self.app, self.pilot = app, QuickPilot(app)
        self.press = self.pilot.press
        self._drawn_screen, self._text = None, ""
        app.post_display_hook = self._on_display

    @property
    def room(self):
        return next(s for s in self.app.screen_stack if isinstance(s, RoomScreen))

    @property
    def board(self):
        return self.room.table.board

    def strips(self):
        return self.app.screen._compositor.render_strips()

    def text(self):
        """Drawing the whole screen is dear, so it is done again only after a change."""
        screen = self.app.screen
        if self._drawn_screen is not screen:
            self._text = "\n".join(strip.text for strip in self.strips())
            self._drawn_screen = screen
        return self._text

    def _on_display(self):
        self._drawn_screen = None

    async def shows(self, *texts):
        await self._until(lambda shown: all(text in shown for text in texts), f"{texts} is not")

    async def says(self, *sentences):
        """Like `shows`, wherever the lines break."""

        def has_them(shown):
            prose = " ".join(shown.replace("│", " ").split())
            return all(sentence in prose for sentence in sentences)

        await self._until(has_them, f"{sentences} is not")

    async def hides(self, text):
        await self._until(lambda shown: text not in shown, f"{text} is still")

    async def _until(self, condition, failure):
        try:
            await eventually(lambda: condition(self.text()))
        except TimeoutError:
            pytest.fail(f"{failure} on the screen:\n{self.text()}\n{self.app.return_value or ''}")

    async def enter(self, text):
        """Replace what is in the box that has the focus."""
        await eventually(lambda: isinstance(self.app.focused, Input))
        self.app.focused.value = str(text)
        await self.press("enter")

    async def choose(self, select, value):
        self.app.screen.query_one(f"#{select}").value = value
        await self.pilot.pause()

    async def click(self, text):
        await self.shows(text)
        lines = self.text().splitlines()
        y = max(y for y, line in enumerate(lines) if text in line)
        await self.pilot.click(offset=(lines[y].index(text), y))

    async def play(self, move):
        """Like a move by keys, it takes the last notice away, which would stay for six seconds."""
        self.room._notice = None
        await self.room.client.play(move)

    async def play_to(self, score):
        """Send so many cards of the winnable deal up, and stop."""
        for move in moves_to(score) if score else []:
            await self.play(move)
        await self.press("o", "down", "enter")

    async def last_words(self):
        """What is printed once the application has ended."""
        await eventually(lambda: self.app.return_code is not None)
        return self.app._navigator.exit_message.plain

    def where(self, place):
        table = self.room.table
        x, y = min(at for at, spot in table._canvas._spots.items() if spot.place == place)
        return x + table.region.x + 1, y + table.region.y + 1


def entering(site, code, watch=False):
    return Enter(RoomLink(site.url, code), watch)


async def player_of(site, name):
    """A new player, who is in no room."""
    return await (await site.connect()).hello(name=name)


async def finished_race(site, *names, **settings):
    """Its link and its players. Each has sent one card fewer up than the one before."""
    _, *peers = await site.race(*names, **WINNABLE | settings)
    for score, peer in zip(range(len(peers) + 1, 0, -1), peers, strict=False):
        await peer.play(*moves_to(score))
        await peer.send("done")
    return RaceLink(site.url, (await peers[0].expect("filed"))["replay"]), *peers


async def event_room(site, *names, settings=(), **plan):
    """Its code, an organiser who does not play, and the players."""
    lobby = await (await site.connect()).hello(name="Olga")
    settings = {
        **WINNABLE,
        "countdown": 0,
        **dict(settings),
        "tournament": {"manual": True, **plan},
    }
    await lobby.send("create", settings=settings)
    code = (await lobby.expect("created"))["room"]
    olga = await site.enter(code, "watch", token=lobby.token)
    return code, olga, *[await site.enter(code, name=name) for name in names]


async def finish(peer, score):
    await peer.take_board()
    await peer.play(*moves_to(score))
    await peer.send("done")


async def personal_links(site, code, organiser, names):
    await organiser.send("set_roster", names=names)
    await organiser.send("tickets")
    tickets = (await organiser.expect("tickets"))["tickets"]
    return [RoomLink(site.url, code, each["ticket"]) for each in tickets]


async def take_seat(site, link):
    peer = await (await site.connect(link.code)).hello(ticket=link.ticket)
    await peer.send("join", ticket=link.ticket)
    await peer.expect("room")
    return peer
