"""From a file to its preview: every row, and the choices that were made to read it."""

import re

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages.rosters import (
    LONGEST_CELL,
    Doubt,
    FileRow,
    RosterEncoding,
    RosterFault,
    Skip,
)
from solrace_protocol.messages.to_client import Roster, RosterPreview
from solrace_protocol.text import printable
from solrace_server.roster import archives, delimited, workbook
from solrace_server.roster.columns import (
    Columns,
    columns_on_offer,
    has_emails,
    headed,
    name_columns,
)
from solrace_server.roster.faults import check_rows
from solrace_server.roster.headings import Heading, has_header
from solrace_server.roster.layout import Layout, lay_out
from solrace_server.roster.rows import EMAIL, Row, is_number, spaced

_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF-")  # the first is .xls, or any file with a password
_LIST_MARKER = re.compile(r"\d+[.)]\s*(?=[^\d\s])|\d+[.)]\s+|[-*•–—]\s+")
_GARBLED = re.compile(
    r"\ufffd|^\?\?"  # letters that were lost
    r"|Ã[\xa0-\xbf]|([ÐÑРС][^\0-\x7fА-яЁё]){3}|[a-z]{2}[а-я]|[а-я][a-z]{2}"  # JosÃ©, Р’РµСЂ, Josй
    r"|(^| )#(N/A|Н/Д|[A-ZА-Я/0]+[!?])"  # a formula's error
)


def preview_roster(
    data: bytes, column: str | None = None, encoding: str | None = None, sheet: str | None = None
) -> RosterPreview:
    """A column or a sheet is given by its name or number. A plus joins two columns."""
    _check_size(data)
    with workbook.refusing_damage():
        data = archives.unzipped(data)
    _check_size(data)
    if data.startswith(_OTHER_FORMATS):
        raise Refusal(Code.BAD_SETTINGS, "roster_other_format")

    preview = RosterPreview(
        rows=[],
        columns=[],
        chosen=[],
        column=None,
        encodings=[],
        encoding=None,
        sheets=[],
        sheet=None,
    )
    if data.startswith(archives.ZIP):
        with workbook.refusing_damage():
            rows = _choose_sheet(preview, data, sheet)
    else:
        preview.encoding = delimited.encoding_of(data, encoding)
        rows = delimited.read_rows(data, preview.encoding)
        preview.encodings = _encodings_on_offer(rows, preview.encoding)
    _choose_columns(preview, rows, (column or "").strip() or None)
    return preview


def read_roster(data: bytes, column: str | None = None) -> Roster:
    """The players of a file that needs no mending. Otherwise its first fault is raised."""
    preview = preview_roster(data, column)
    if preview.question:
        raise preview.question.to_refusal()
    check = check_rows(preview.rows, [])
    if check.players is None:
        faults = check.faults + [fault for row in check.rows for fault in row.faults]
        raise faults[0].to_refusal()
    return Roster(check.players, preview.column, [row.row for row in check.rows if row.skipped])


def _check_size(data: bytes) -> None:
    if len(data) > limits.ROSTER_BYTES:
        raise Refusal(Code.BAD_SETTINGS, "roster_too_large", most=limits.ROSTER_BYTES // 10**6)


def _choose_sheet(preview: RosterPreview, data: bytes, wanted: str | None) -> list[Row]:
    """Unless one is wanted, the first that has anything in it."""
    sheets = workbook.visible_sheets(data)
    preview.sheets = [*sheets]
    if wanted:
        known = {str(number): title for number, title in enumerate(sheets, 1)}
        preview.sheet = wanted if wanted in sheets else known.get(wanted)
        if preview.sheet is None:
            listed = ", ".join(sheets)
            raise Refusal(Code.BAD_SETTINGS, "roster_no_such_sheet", sheet=wanted, sheets=listed)
        return sheets[preview.sheet]()

    filled = ((title, found) for title, read in sheets.items() if (found := read()))
    title, rows = next(filled, (None, []))
    # A sheet of notes reads just like bare names, unless a later sheet is plainly a roster.
    rosters = (later for later, its_rows in filled if has_header(its_rows))
    if not has_header(rows) and (other := next(rosters, None)):
        refusal = Refusal(Code.BAD_SETTINGS, "roster_which_sheet", sheet=title, other=other)
        preview.question = RosterFault.of(refusal)
        return []
    preview.sheet = title
    return rows


def _encodings_on_offer(rows: list[Row], used: str) -> list[RosterEncoding]:
    """Few know their file's encoding by name, but anyone sees which one spells a name right."""
    cells = (cell for row in reversed(rows) for cell in row.cells if not cell.isascii())
    sample = next(cells, "")[: limits.NAME_LENGTH].encode(used, "ignore")
    return [
        RosterEncoding(name, printable(sample.decode(name, "replace").removeprefix("\ufeff")))
        for name in delimited.ENCODINGS
    ]


def _choose_columns(preview: RosterPreview, rows: list[Row], wanted: str | None) -> None:
    layout = lay_out(rows, None if wanted is None or wanted.isdigit() else wanted)
    preview.columns = columns_on_offer(layout)
    try:
        columns = name_columns(layout, wanted) if layout.body else ()
    except Refusal as refusal:
        preview.question = RosterFault.of(refusal)
        return
    preview.chosen = [column + 1 for column in columns]
    preview.column = spaced(" + ".join(filter(None, map(layout.header.cell, columns)))) or None
    preview.rows = [_file_row(row, layout, columns) for row in rows]

    named = [row for row in preview.rows if not row.skipped]
    if all(_LIST_MARKER.match(row.name) for row in named):  # it was copied from a message
        for row in named:
            row.name = _LIST_MARKER.sub("", row.name, count=1)
    if not has_emails(layout, columns):  # a column of addresses is never taken unasked
        for row in preview.rows:
            row.doubt = Doubt.EMAIL if EMAIL.search(row.name) else row.doubt


def _file_row(row: Row, layout: Layout, columns: Columns) -> FileRow:
    name = " ".join(map(row.cell, columns)).strip()[:LONGEST_CELL]
    skipped = layout.skipped.get(row.number)
    # A row with no name may be a note or a form's spare line. With more in it, it is a mistake.
    if not name and (len(row.filled) == 1 or all(map(is_number, row.filled))):
        skipped = skipped or Skip.NO_NAME
    doubt = Doubt.GARBLED if _GARBLED.search(name) else layout.doubts.get(row.number)
    seed = next(map(row.cell, headed(layout, Heading.SEED)), "")
    rest = "" if name else spaced(", ".join(row.filled))[:LONGEST_CELL]
    return FileRow(row.number, name, skipped, doubt, seed, rest)
