"""Which rows of a sheet are the players, and which row is their header."""

import re
from collections import Counter
from itertools import dropwhile, pairwise
from typing import NamedTuple

from solrace_protocol.errors import Code, Refusal
from solrace_server.roster.headings import (
    Heading,
    header_strength,
    heading,
    heads_names,
    is_title,
    is_total,
)
from solrace_server.roster.rows import Row, is_number

_DEEPEST_HEADER = 20  # in non-blank rows
_MOST_TITLES = 3  # over a single column, where they cannot be told from names
_RULE = re.compile(r"[-=_:+| ]{3,}|```\w*")


class Layout(NamedTuple):
    header: Row | None
    body: list[Row]


def lay_out(rows: list[Row], wanted_heading: str | None) -> Layout:
    rows = [row for row in rows if not is_total(row) and not _is_rule(row)]
    header = _header(rows, wanted_heading)
    if header is None:
        body = list(dropwhile(is_title, rows))
        if body and (_stands_apart(body) or _heads_something_else(body[0])):
            raise _title_or_player(body[0])
        return Layout(None, body)

    # Lists that were pasted together repeat their header.
    body = [row for row in rows if row.number > header.number and row.filled != header.filled]
    _check_no_second_header(header, body)
    _check_widths(header, body)
    return Layout(header, body)


def _header(rows: list[Row], wanted: str | None) -> Row | None:
    def asked_for(row: Row) -> bool:
        return wanted is not None and wanted.casefold() in map(str.casefold, row.filled)

    def may_head(row: Row) -> bool:
        return asked_for(row) or header_strength(row) > 0

    top = rows[:_DEEPEST_HEADER]
    if wide := [row for row in top if len(row.filled) > 1 and may_head(row)]:
        # The first of the likeliest, since a player's row may hold a word like "Member" too.
        return max(wide, key=lambda row: (asked_for(row), heads_names(row), not _is_caption(row)))
    if 2 * sum(len(row.filled) > 1 for row in rows) >= len(rows):
        return _unknown_header(rows)

    # Over a single column, "Players" may be a title and "Name" the heading below it.
    for index, row in enumerate(top):
        below = [other for other in rows[index + 1 : index + 2] if other.filled != row.filled]
        if may_head(row) and not any(map(may_head, below)):
            above = [other for other in rows[:index] if not is_title(other)]
            if len(above) > _MOST_TITLES:
                raise _title_or_player(above[0])
            return row
    return None


def _unknown_header(rows: list[Row]) -> Row | None:
    """In any language, a row of words that tops a column of numbers is a header."""
    table = list(dropwhile(lambda row: len(row.filled) == 1, rows))
    if len(table) < 3 or any(map(is_number, table[0].cells)):
        return None
    first, *others = table
    for column, cell in enumerate(first.cells):
        if any(map(str.isalpha, cell)) and all(is_number(row.cell(column)) for row in others):
            return first
    return None


def _stands_apart(rows: list[Row]) -> bool:
    """Whether the first row alone has a single cell, or is followed by the only gap."""
    if len(rows) < 3 or len(rows[0].filled) > 1:
        return False
    gaps = [below.number > above.number + 1 for above, below in pairwise(rows)]
    return all(len(row.filled) > 1 for row in rows[1:]) or (gaps[0] and not any(gaps[1:]))


def _heads_something_else(row: Row) -> bool:
    return len(row.filled) == 1 and heading(row.filled[0]) in (Heading.SEED, Heading.OTHER)


def _is_caption(row: Row) -> bool:
    """Such as "Name:" and "Winter Cup"."""
    return row.filled[0].endswith(":") and not row.filled[-1].endswith(":")


def _is_rule(row: Row) -> bool:
    """A line of dashes, or the fence that a chat puts round pasted text."""
    return all(_RULE.fullmatch(cell) for cell in row.filled)


def _check_no_second_header(header: Row, body: list[Row]) -> None:
    for row in body:
        if heads_names(row) and header_strength(row) == len(row.filled) > 1:
            raise Refusal(
                Code.BAD_SETTINGS, "roster_two_headers", first=header.number, row=row.number
            )


def _check_widths(header: Row, body: list[Row]) -> None:
    """An unquoted comma in a name cuts it short, and shows only as a cell too many."""
    width = len(header.cells)
    widths = Counter(len(row.cells) for row in body)
    usual = max(widths, key=widths.__getitem__, default=width)
    for row in body:
        if any(row.cells[width:]) or len(row.cells) > max(width, usual):
            raise Refusal(Code.BAD_SETTINGS, "roster_extra_cell", row=row.number)


def _title_or_player(row: Row) -> Refusal:
    return Refusal(Code.BAD_SETTINGS, "roster_title_or_player", row=row.number, text=row.filled[0])
