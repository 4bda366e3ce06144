"""The terminal client, through Textual's pilot."""

import pytest

from solrace_cli.tui.plan import Enter
from solrace_cli.tui.room import RoomScreen
from solrace_protocol.links import RoomLink
from tests.support.wire import eventually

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


def entering(site, code, watch=False):
    return Enter(RoomLink(site.url, code), watch)
