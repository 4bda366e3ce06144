"""From an .xlsx file to rows, with each cell as the spreadsheet shows it."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from solrace_protocol.errors import Code, Refusal
from solrace_server.roster.headings import header_strength, heads_names
from solrace_server.roster.rows import MOST_COLUMNS, Row, gather

_MOST_XML_BYTES = 3_000_000  # 512 players in 20 columns take a fifth of this
_MOST_ELEMENTS = 80_000  # and half of this
_MOST_PARTS = 500
_MOST_SHEETS = 70  # one for each round, and a few more
_LAST_ROW = 10_000
_TOP_ROWS = 20
_SHEET_TAG = re.compile(rb"[<:]sheet\s")
_ZERO_PADDED = re.compile("0+")
_NO_VALUE = "#N/A"


def read_rows(data: bytes) -> list[Row]:
    """The first visible sheet that has anything in it."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about features that openpyxl drops
            return _first_sheet(_unpacked(data))
    except Refusal:
        raise
    except Exception as error:  # a damaged file makes zipfile and openpyxl raise nearly anything
        raise Refusal(Code.BAD_SETTINGS, "roster_damaged") from error


def _unpacked(data: bytes) -> bytes:
    """A copy with nothing compressed, so that openpyxl meets no more than has been measured."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise Refusal(Code.BAD_SETTINGS, "roster_other_format")
        members = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
        if len(members) > _MOST_PARTS or sum(part.file_size for part in members) > _MOST_XML_BYTES:
            raise _too_large()
        parts = {part.filename: _read(archive, part) for part in members}

    _check_effort(list(parts.values()))
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return copy.getvalue()


def _check_effort(parts: list[bytes]) -> None:
    """Parsing costs by the element, and many sheets may have the same part parsed again."""
    elements = [xml.count(b"<") - xml.count(b"</") for xml in parts]
    sheets = sum(len(_SHEET_TAG.findall(xml.replace(b"\0", b""))) for xml in parts)
    repeated = sheets * max(elements)
    if sheets > _MOST_SHEETS or sum(elements) > _MOST_ELEMENTS or repeated > 5 * _MOST_ELEMENTS:
        raise _too_large()


def _read(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    """A part may lie about its size, and zipfile can stop early only in these two methods."""
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(part.filename)
    with archive.open(part) as stream:
        return stream.read(part.file_size)


def _first_sheet(data: bytes) -> list[Row]:
    import openpyxl  # late: it is slow to load, and most rosters are text

    # openpyxl gives either a formula or its value, and it takes both to see that one has none.
    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only, keep_links=False)
        for only in (True, False)
    )
    sheets = (
        (sheet.title, _records(sheet, twin))
        for sheet, twin in zip(values.worksheets, formulas.worksheets, strict=True)
        if sheet.sheet_state == "visible"
    )
    for title, records in sheets:
        if rows := gather(records):
            if not _has_header(rows):
                _check_not_a_cover(title, sheets)
            return rows
    return []


def _check_not_a_cover(title: str, later: Iterator[tuple[str, Iterator[list[str]]]]) -> None:
    """A sheet of notes reads just like bare names, unless another sheet is plainly a roster."""
    for other, records in later:
        if _has_header(gather(islice(records, _TOP_ROWS))):
            raise Refusal(Code.BAD_SETTINGS, "roster_which_sheet", sheet=title, other=other)


def _has_header(rows: list[Row]) -> bool:
    return any(header_strength(row) and heads_names(row) for row in rows[:_TOP_ROWS])


def _records(sheet: Any, twin: Any) -> Iterator[list[str]]:
    for each in (sheet, twin):
        each.reset_dimensions()  # some programs write wrong ones, which would cut the list short
    both = zip(*(each.iter_rows(max_col=MOST_COLUMNS) for each in (sheet, twin)), strict=True)
    for number, (cells, sources) in enumerate(both, 1):
        if number > _LAST_ROW:
            raise _too_large()
        yield list(map(_shown, cells, sources))


def _shown(cell: Any, source: Any) -> str:
    value = cell.value
    if value is None:
        never_calculated = source.data_type == "f" and cell.data_type == "n"
        return _NO_VALUE if never_calculated else ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float) and value % 1 == 0:
        digits = len(cell.number_format) if _ZERO_PADDED.fullmatch(cell.number_format) else 1
        return str(int(value)).zfill(digits)
    return str(value).replace("_x000D_", "")  # how a carriage return is stored


def _too_large() -> Refusal:
    return Refusal(Code.BAD_SETTINGS, "roster_workbook_too_large")
