"""From a file to the players in seeding order, or to a refusal that names the row."""

import math
import re
from itertools import combinations
from typing import NamedTuple

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_server.room.text import clean_name, look_alike
from solrace_server.roster import delimited, workbook
from solrace_server.roster.columns import Columns, heading_of, name_columns, seed_column
from solrace_server.roster.decoding import decode, is_garbled
from solrace_server.roster.layout import lay_out
from solrace_server.roster.rows import Row, is_number

_ZIP = b"PK\x03\x04"
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF-")  # the first is .xls, or any file with a password
_LIST_MARKER = re.compile(r"\d+[.)]\s*(?=[^\d\s])|\d+[.)]\s+|[-*•–—]\s+")
_FORMULA_ERROR = re.compile(r"#(N/A|Н/Д|[A-ZА-Я/0]+[!?])")
_SEED = re.compile(r"[#№]? ?(\d+)([.,]0*|st|nd|rd|th)?")
_UNSEEDED = ("", "-", "–", "—", "n/a", "na", "none", "null", "unseeded", "нет")


class Entry(NamedTuple):
    name: str
    row: int  # as the spreadsheet or the editor numbers it


class Roster(NamedTuple):
    players: list[Entry]  # by the seed column if there is one, and otherwise in the file's order
    column: str | None  # the heading that the names came from
    skipped: list[int]  # the non-blank rows that are not players: titles, the header, totals


def read_roster(data: bytes, column: str | None = None) -> Roster:
    """`column` says where the names are: a heading, a number from 1, or two joined by a plus."""
    wanted = (column or "").strip() or None
    rows = _rows(data)
    layout = lay_out(rows, None if wanted is None or wanted.isdigit() else wanted)
    if not layout.body:
        raise Refusal(Code.BAD_SETTINGS, "roster_empty")

    columns = name_columns(layout, wanted)
    named = [row for row in layout.body if _is_player(row, columns)]
    if not named:
        raise Refusal(Code.BAD_SETTINGS, "roster_empty")
    if len(named) > limits.SEATS:
        raise Refusal(Code.BAD_SETTINGS, "roster_too_many", most=limits.SEATS)

    texts = _without_markers([" ".join(map(row.cell, columns)).strip() for row in named])
    players = [_entry(text, row.number) for text, row in zip(texts, named, strict=True)]
    _check_distinct(players)
    seeds = _seeds(named, seed_column(layout))
    players.sort(key=lambda player: seeds.get(player.row, math.inf))

    taken = {row.number for row in named}
    skipped = [row.number for row in rows if row.number not in taken]
    return Roster(players, heading_of(layout, columns), skipped)


def _rows(data: bytes) -> list[Row]:
    if len(data) > limits.ROSTER_BYTES:
        raise Refusal(Code.BAD_SETTINGS, "roster_too_large", most=limits.ROSTER_BYTES // 10**6)
    if data.startswith(_OTHER_FORMATS):
        raise Refusal(Code.BAD_SETTINGS, "roster_other_format")
    if data.startswith(_ZIP):
        return workbook.read_rows(data)
    return delimited.read_rows(decode(data))


def _is_player(row: Row, columns: Columns) -> bool:
    """A row with no name may be a note or a form's spare line. With more in it, it is a mistake."""
    if any(map(row.cell, columns)):
        return True
    if len(row.filled) > 1 and not all(map(is_number, row.filled)):
        raise Refusal(Code.BAD_SETTINGS, "roster_no_name", row=row.number)
    return False


def _without_markers(texts: list[str]) -> list[str]:
    """A list that was copied from a message has a number or a bullet on every line."""
    if all(map(_LIST_MARKER.match, texts)):
        return [_LIST_MARKER.sub("", text, count=1) for text in texts]
    return texts


def _entry(text: str, row: int) -> Entry:
    if is_garbled(text) or any(map(_FORMULA_ERROR.fullmatch, text.split())):
        raise Refusal(Code.BAD_SETTINGS, "roster_garbled", row=row, name=text)
    if "\n" in text:
        raise Refusal(Code.BAD_SETTINGS, "roster_line_break", row=row)
    try:
        return Entry(clean_name(text), row)
    except Refusal as refusal:
        details = {"row": row, "name": text, **refusal.details}
        if refusal.reason == "name_too_long":
            raise Refusal(Code.BAD_SETTINGS, "roster_name_too_long", **details) from None
        if refusal.reason == "name_character":
            raise Refusal(Code.BAD_SETTINGS, "roster_name_character", **details) from None
        raise Refusal(Code.BAD_SETTINGS, "roster_no_name", row=row) from None


def _check_distinct(players: list[Entry]) -> None:
    for first, second in combinations(players, 2):
        if look_alike(first.name, second.name):
            details = {"first": first.row, "row": second.row, "name": second.name}
            if first.name == second.name:
                raise Refusal(Code.BAD_SETTINGS, "roster_duplicate", **details)
            raise Refusal(Code.BAD_SETTINGS, "roster_look_alike", other=first.name, **details)


def _seeds(rows: list[Row], column: int | None) -> dict[int, int]:
    """The seed of each row that has one."""
    if column is None:
        return {}
    holders: dict[int, int] = {}
    for row in rows:
        text = row.cell(column)
        if text.casefold() in _UNSEEDED:
            continue
        written = _SEED.fullmatch(text)
        if not written:
            raise Refusal(Code.BAD_SETTINGS, "roster_bad_seed", row=row.number, text=text)
        seed = int(written[1])
        if (first := holders.setdefault(seed, row.number)) != row.number:
            raise Refusal(
                Code.BAD_SETTINGS, "roster_same_seed", first=first, row=row.number, seed=seed
            )
    return {row: seed for seed, row in holders.items()}
