"""A list that the server gives a part at a time, with a cursor on one of its rows."""

import asyncio
from collections.abc import Awaitable, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from rich.text import Text

from solrace_cli.tui.club.session import ClubSession
from solrace_cli.tui.destinations import Destination
from solrace_cli.tui.widgets.keyed_screen import Control, KeyedScreen

_Part = TypeVar("_Part")
_Row = TypeVar("_Row")
_PAGE_ROWS = 10


class Sheet(NamedTuple):
    """What a tab looks like at some width."""

    above: Sequence[Text]
    lines: Sequence[Text]  # one for each row
    below: Sequence[str] = ()  # at most two lines, mostly about the row under the cursor
    empty: str = ""  # stands in place of no rows


class Tab(Generic[_Part, _Row]):
    LABEL: str  # a catalogue entry

    def __init__(self, screen: KeyedScreen[Any], club: ClubSession) -> None:
        self.part: _Part | None = None
        self.cursor = 0
        self.top = 0  # the first row on screen
        self._screen, self._club = screen, club
        self._ui, self._say = screen.ui, screen.ui.say
        self._skips = [0]  # where each part begins, up to the one on screen
        # Requests take turns, so that a slow refresh cannot undo the turn of a page.
        self._loading = asyncio.Lock()

    # What each tab has of its own.

    async def fetch(self, skip: int) -> _Part:
        raise NotImplementedError

    def rows_of(self, part: _Part) -> Sequence[_Row]:
        raise NotImplementedError

    def id_of(self, row: _Row) -> str:
        """The cursor stays with a row that a refresh has moved."""
        raise NotImplementedError

    def more_after(self, part: _Part) -> int | None:
        """The `skip` that brings the next part."""
        return None

    def sheet(self, part: _Part, width: int) -> Sheet:
        raise NotImplementedError

    def own_controls(self, part: _Part, row: _Row | None) -> list[Control]:
        return []

    # What they share.

    @property
    def rows(self) -> Sequence[_Row]:
        return () if self.part is None else self.rows_of(self.part)

    @property
    def chosen(self) -> _Row | None:
        return self.rows[self.cursor] if self.rows else None

    @property
    def has_earlier_part(self) -> bool:
        return len(self._skips) > 1

    @property
    def more(self) -> int | None:
        return None if self.part is None else self.more_after(self.part)

    def controls(self) -> list[Control]:
        return [] if self.part is None else self.own_controls(self.part, self.chosen)

    def moves(self) -> list[Control]:
        steps = {"down": 1, "up": -1, "pagedown": _PAGE_ROWS, "pageup": -_PAGE_ROWS}
        return [Control(key, "", partial(self._step, rows)) for key, rows in steps.items()]

    async def refresh(self) -> None:
        async with self._loading:
            self.show(await self.fetch(self._skips[-1]))

    def show(self, part: _Part) -> None:
        chosen, self.part = self.chosen, part
        ids = [self.id_of(row) for row in self.rows]
        if chosen is not None and self.id_of(chosen) in ids:
            self.cursor = ids.index(self.id_of(chosen))
        self._put_cursor(self.cursor)
        self._screen.draw_soon()

    def _put_cursor(self, row: int) -> None:
        self.cursor = max(0, min(row, len(self.rows) - 1))

    def _step(self, rows: int) -> Awaitable[None] | None:
        """A step off either end of this part brings the next one."""
        if rows > 0 and self.cursor >= len(self.rows) - 1 and self.more is not None:
            return self._screen.wait_for(self._turn_to([*self._skips, self.more]))
        if rows < 0 and self.cursor == 0 and self.has_earlier_part:
            return self._screen.wait_for(self._turn_to(self._skips[:-1]))
        self._put_cursor(self.cursor + rows)
        return None

    async def _turn_to(self, skips: list[int]) -> None:
        async with self._loading:
            if skips == self._skips:
                return  # A key that is held down has asked for this part more than once.
            self.show(await self.fetch(skips[-1]))
            self._put_cursor(len(self.rows) if len(skips) < len(self._skips) else 0)
            self._skips = skips

    async def _go(self, destination: Destination) -> None:
        await self._club.go(self._screen, destination)
