"""From an .xlsx file to rows, with each cell as the spreadsheet shows it."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from solrace_protocol.errors import Code, Refusal
from solrace_server.roster.archives import read_part
from solrace_server.roster.rows import MOST_COLUMNS, Row, gather

_MOST_XML_BYTES = 3_000_000  # 512 players in 20 columns take a fifth of this
_MOST_ELEMENTS = 80_000  # and half of this
_MOST_PARTS = 500
_MOST_SHEETS = 70  # one for each round, and a few more
_LAST_ROW = 10_000
_SHEET_TAG = re.compile(rb"[<:]sheet\s")
_ZERO_PADDED = re.compile("0+")


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about features that openpyxl drops
            yield
    except Refusal:
        raise
    except Exception as error:  # a damaged file makes zipfile and openpyxl raise nearly anything
        raise Refusal(Code.BAD_SETTINGS, "roster_damaged") from error


def visible_sheets(data: bytes) -> dict[str, Callable[[], list[Row]]]:
    """The visible sheets by title, each with the function that reads it."""
    import openpyxl  # late: it is slow to load, and most rosters are text

    copy = io.BytesIO(_unpacked(data))
    sheets = openpyxl.load_workbook(
        copy, read_only=True, data_only=True, keep_links=False
    ).worksheets
    return {each.title: partial(_rows, each) for each in sheets if each.sheet_state == "visible"}


def _unpacked(data: bytes) -> bytes:
    """A copy with nothing compressed, so that openpyxl meets no more than has been measured."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
        if len(members) > _MOST_PARTS or sum(part.file_size for part in members) > _MOST_XML_BYTES:
            raise _too_large()
        parts = {part.filename: read_part(archive, part, part.file_size) for part in members}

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


def _rows(sheet: Any) -> list[Row]:
    """In this mode openpyxl tells neither of hidden rows nor of formulas, so the XML is asked."""
    from openpyxl.xml.functions import fromstring

    with sheet._get_source() as source:
        tags = fromstring(source.read()).findall("{*}sheetData/{*}row")
    numbered = {int(tag.get("r", number)): tag for number, tag in enumerate(tags, 1)}
    if max(numbered, default=0) > _LAST_ROW:
        raise _too_large()
    hidden = {number for number, tag in numbered.items() if tag.get("hidden") in ("1", "true")}
    formulas = {cell.get("r") for tag in tags for cell in tag if cell.find("{*}f") is not None}
    sheet.reset_dimensions()  # some programs write wrong ones, which would cut the list short
    records = sheet.iter_rows(max_col=MOST_COLUMNS, max_row=max(numbered, default=1))
    return gather(([_shown(cell, formulas) for cell in cells] for cells in records), hidden)


def _shown(cell: Any, formulas: set[str]) -> str:
    value = cell.value
    if value is None:
        never_calculated = cell.data_type == "n" and getattr(cell, "coordinate", "") in formulas
        return "#N/A" if never_calculated else ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float) and value % 1 == 0:
        digits = len(cell.number_format) if _ZERO_PADDED.fullmatch(cell.number_format) else 1
        return str(int(value)).zfill(digits)
    return str(value).replace("_x000D_", "")  # how a carriage return is stored


def _too_large() -> Refusal:
    return Refusal(Code.BAD_SETTINGS, "roster_workbook_too_large")
