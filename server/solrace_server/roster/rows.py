"""A sheet's non-blank rows, whichever kind of file they came from."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal

MOST_COLUMNS = 100  # any further ones are not looked at
_MOST_ROWS = 4 * limits.SEATS  # leaves room for titles, and for a form's unused numbered rows
_LONGEST_CELL = 200  # any longer is no name or heading either
_PADDING = " \t\r\n\xa0\ufeff\u200b\u200e\u200f\u202a\u202c\u2060"
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'(\d+|[=+@-].*)""")  # ="007" and '007


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def gather(records: Iterable[Sequence[str]]) -> list[Row]:
    rows = []
    for number, record in enumerate(records, 1):
        if not any(record):
            continue
        row = Row(number, tuple(map(_tidy, record[:MOST_COLUMNS])))
        if row.filled:
            rows.append(row)
        if len(rows) > _MOST_ROWS:
            raise Refusal(Code.BAD_SETTINGS, "roster_too_many", most=limits.SEATS)
    return rows


def is_number(cell: str) -> bool:
    """Dates, times and phone numbers are numbers too."""
    return any(map(str.isdigit, cell)) and not any(map(str.isalpha, cell))


def _tidy(cell: str) -> str:
    cell = cell.strip().strip(_PADDING)[:_LONGEST_CELL]
    if guarded := _KEPT_AS_TEXT.fullmatch(cell):
        return guarded[1] or guarded[2] or ""
    return cell
