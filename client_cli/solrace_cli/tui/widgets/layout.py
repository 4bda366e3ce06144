"""Text laid out in rows and columns."""

from collections.abc import Iterable

from rich.cells import set_cell_size
from rich.table import Table
from rich.text import Text

from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.shortening import cut
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording.language import uncapital


def grid(ui: UiStyle, *headings: str, gap: int = 3) -> Table:
    return Table(
        *map(ui.say, headings), box=None, header_style=colours.QUIET, padding=(0, gap, 0, 0)
    )


def columns(widths: Iterable[int], *cells: str) -> Text:
    """Cells in columns of fixed widths, as one line of a list to choose from."""
    sized = zip(cells, widths, strict=True)
    return Text(" ".join(set_cell_size(cut(cell, n), n) for cell, n in sized), no_wrap=True)


def spread(left: Text, right: Text, width: int) -> Text:
    """Put one text at each end of a line. If both do not fit, the left one is cut."""
    left.truncate(max(0, width - right.cell_len - 1), overflow="ellipsis", pad=True)
    return Text.assemble(left, " ", right, no_wrap=True)


def key_hint(key: str, label: str) -> Text:
    return Text.assemble((key, f"bold {colours.ACCENT}"), " ", uncapital(label))
