"""A season's table, with a column for each event. The cursor is on a cell."""

from collections.abc import Awaitable, Sequence
from functools import partial
from pathlib import PurePath
from typing import Any

from rich.cells import cell_len
from rich.text import Text

from solrace_cli.tui.club.session import ClubSession
from solrace_cli.tui.club.tabs.event_controls import result_control
from solrace_cli.tui.club.tabs.lines import OWN, lay_out, padded
from solrace_cli.tui.club.tabs.tab import Sheet, Tab
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.dialogs import Choice
from solrace_cli.tui.widgets.keyed_screen import Control, KeyedScreen
from solrace_cli.tui.widgets.layout import spread
from solrace_cli.tui.widgets.saving import save_as
from solrace_cli.tui.widgets.shortening import cut
from solrace_cli.wording.clubs import event_title, scoring, season_span, season_title
from solrace_cli.wording.names import plain_name
from solrace_cli.wording.numbers import points
from solrace_cli.wording.times import day_and_time, local_time
from solrace_protocol.messages.clubs import Cell, Column, CsvFile, GridRow, SeasonGrid
from solrace_protocol.text import printable

_STANDING_WIDTH = 36  # the place, the name and the total, unless the columns leave them more
_ARROWS_WIDTH = 4


class SeasonTab(Tab[SeasonGrid, GridRow]):
    LABEL = "club.tab_season"

    def __init__(self, screen: KeyedScreen[Any], club: ClubSession, season: int) -> None:
        super().__init__(screen, club)
        self.season = season
        self._backs = [0]  # where each run of columns ends, from the latest to the one on screen
        self._event: str | None = None  # whose column has the cursor. None is the latest
        self._last = 0  # the last column on screen

    async def fetch(self, skip: int) -> SeasonGrid:
        return await self._fetch(self.season, skip, self._backs[-1])

    async def _fetch(self, season: int, skip: int, back: int) -> SeasonGrid:
        query = {"skip": skip, "back": back}
        return await self._club.api.call("GET", f"/seasons/{season}", SeasonGrid, query=query)

    def rows_of(self, part: SeasonGrid) -> Sequence[GridRow]:
        return part.rows

    def id_of(self, row: GridRow) -> str:
        return row.player

    def more_after(self, part: SeasonGrid) -> int | None:
        return part.more

    def _column(self, grid: SeasonGrid) -> int:
        ids = [column.event for column in grid.columns]
        return ids.index(self._event) if self._event in ids else len(ids) - 1

    # What can be done.

    def own_controls(self, part: SeasonGrid, row: GridRow | None) -> list[Control]:
        controls = []
        if part.columns:
            column = part.columns[self._column(part)]
            controls.append(result_control(self._club.server, column.kind, column.path, self._go))
        if part.seasons > 1:
            controls.append(Control("s", "term.seasons", partial(self._choose, part.seasons)))
        return [*controls, Control("z", "term.save_csv", self._save)]

    def moves(self) -> list[Control]:
        steps = {"left": -1, "right": 1}
        sideways = (Control(key, "", partial(self._shift, step)) for key, step in steps.items())
        return [*super().moves(), *sideways]

    def _shift(self, step: int) -> Awaitable[None] | None:
        if (grid := self.part) is None:
            return None
        if 0 <= (column := self._column(grid) + step) < len(grid.columns):
            self._event = grid.columns[column].event
        elif step < 0 and grid.earlier is not None:
            return self._screen.wait_for(self._shift_to([*self._backs, grid.earlier]))
        elif step > 0 and len(self._backs) > 1:
            return self._screen.wait_for(self._shift_to(self._backs[:-1]))
        return None

    async def _shift_to(self, backs: list[int]) -> None:
        async with self._loading:
            if backs == self._backs:
                return  # A key that is held down has asked for these columns more than once.
            grid = await self._fetch(self.season, self._skips[-1], backs[-1])
            is_later = len(backs) < len(self._backs)
            self._event = grid.columns[0].event if is_later and grid.columns else None
            self._backs = backs
            self.show(grid)

    async def _choose(self, seasons: int) -> None:
        say = self._say
        options = [(say("club.season_number", number=n), n) for n in range(seasons, 0, -1)]
        if season := await self._screen.ask(Choice(say("club.seasons"), options)):
            async with self._loading:
                grid = await self._fetch(season, 0, 0)
                self.season, self._skips, self._backs, self._event = season, [0], [0], None
                self.show(grid)
                self.cursor = 0

    async def _save(self) -> None:
        path, query = f"/seasons/{self.season}/csv", {"language": self._ui.words.language}
        file = await self._screen.wait_for(self._club.api.call("GET", path, CsvFile, query=query))
        # The server only suggests a name, and has no say in the folder.
        name = printable(PurePath(file.filename).name).lstrip(".~")
        await save_as(self._screen, name, file.text.encode())

    # Drawing.

    def sheet(self, part: SeasonGrid, width: int) -> Sheet:
        words, say, season = self._ui.words, self._say, part.season
        events = "← → " * (season.events > 1) + say("club.event_count", count=season.events)
        name = Text.assemble((season_title(words, season), "bold"))
        name.append(f" · {season_span(words, season)}", colours.QUIET)
        title = spread(name, Text(events, colours.QUIET), width)
        dates, *cells = self._cells(part, width - _STANDING_WIDTH)
        standing = [
            (str(row.rank), plain_name(row.name), points(words, row.points)) for row in part.rows
        ]
        headings = ("#", say("column.player"), say("club.points"))
        above, lines = lay_out(headings, standing, width - dates.cell_len, stretch=1, right=(0, 2))
        for line, row, its_cells in zip(lines, part.rows, cells, strict=True):
            line.stylize(OWN if row.player == self._club.session.player else "")
            line.append(its_cells)
        empty = say("club.season_empty" if season.ended_at is None else "club.season_unplayed")
        below = [self._about_cell(part, width), self._legend(part)]
        return Sheet([title, *(h + dates for h in above)], lines, below, empty)

    def _cells(self, grid: SeasonGrid, width: int) -> list[Text]:
        """The line of dates and then one for each row, with as many columns as fit."""
        dates = [self._date(column) for column in grid.columns]
        table = [dates, *(list(map(self._cell, grid.columns, row.cells)) for row in grid.rows)]
        size = 1 + max((cell_len(cell.plain) for line in table for cell in line), default=0)
        count, chosen = max(1, (width - _ARROWS_WIDTH) // size), self._column(grid)
        self._last = max(chosen, min(self._last, chosen + count - 1), count - 1)
        self._last = min(self._last, len(dates) - 1)
        shown = range(max(0, self._last - count + 1), self._last + 1)
        lines = []
        for number, cells in enumerate(table):
            line = Text()
            for column in shown:
                cell = Text(padded(cells[column].plain, size, right=True), cells[column].style)
                if column == chosen and number in (0, self.cursor + 1):
                    # Without colour the cursor's row is reversed already.
                    is_reversed = self._ui.colour or number == 0
                    cell.stylize("bold reverse" if is_reversed else "bold not reverse", 1)
                line.append(cell)
            lines.append(line)
        has_earlier = shown.start > 0 or grid.earlier is not None
        has_later = shown.stop < len(dates) or len(self._backs) > 1
        heading = Text.assemble(
            " ←" if has_earlier else "  ", lines[0], " →" if has_later else "  "
        )
        return [heading, *(Text("  ") + line for line in lines[1:])]

    def _date(self, column: Column) -> Text:
        day = local_time(column.starts_at, self._say("term.day_shape"))
        return Text(day, "strike" if column.voided else "")

    def _cell(self, column: Column, cell: Cell | None) -> Text:
        """Each state has a sign of its own, so it shows without colour too."""
        if column.voided:
            return Text("×", colours.QUIET)
        if cell is None:
            return Text("·", colours.QUIET)
        score = points(self._ui.words, cell.points)
        return Text(score) if cell.counts else Text(f"({score})", colours.QUIET)

    def _about_cell(self, grid: SeasonGrid, width: int) -> str:
        if not grid.columns or (row := self.chosen) is None:
            return ""
        words, say, number = self._ui.words, self._say, self._column(grid)
        column, cell = grid.columns[number], row.cells[number]
        if column.voided:
            result = say("club.voided")
        elif cell is None:
            result = say("term.no_result")
        else:
            result = say("term.cell", place=cell.rank)
            result += "" if cell.counts else f", {say('club.not_counted')}"
        before, after = f"{day_and_time(words, column.starts_at)} · ", f" · {result}"
        return before + cut(event_title(words, column), width - cell_len(before + after)) + after

    def _legend(self, grid: SeasonGrid) -> str:
        parts = [scoring(self._ui.words, grid.season.terms)]
        if any(cell and not cell.counts for row in grid.rows for cell in row.cells):
            parts.append(f"( ) {self._say('club.not_counted')}")
        if any(column.voided for column in grid.columns):
            parts.append(f"× {self._say('club.voided')}")
        return " · ".join(parts)
