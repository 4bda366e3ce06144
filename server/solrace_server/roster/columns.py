"""Which columns hold the names, and which the seeds."""

from solrace_protocol.errors import Code, Refusal
from solrace_server.roster.headings import Heading, heading
from solrace_server.roster.layout import Layout
from solrace_server.roster.rows import is_number

Columns = tuple[int, ...]  # one, or a first name's and a surname's

_LONGEST_LABEL = 24  # in a refusal, which has to list several


def name_columns(layout: Layout, wanted: str | None) -> Columns:
    if wanted is not None:
        return _chosen(layout, wanted)

    options = _by_headings(layout)
    if not options and layout.header is None:
        options = [(column,) for column in _used(layout)]
    worded = [columns for columns in options if _has_words(layout, columns[-1])]
    options = worded or options
    if len(options) != 1:
        listed = _listing(layout, options or [(column,) for column in _used(layout)])
        row = layout.header or max(layout.body, key=lambda row: len(row.filled))
        raise Refusal(Code.BAD_SETTINGS, "roster_which_column", row=row.number, columns=listed)
    return options[0]


def seed_column(layout: Layout) -> int | None:
    return next(iter(_headed(layout, Heading.SEED)), None)


def heading_of(layout: Layout, columns: Columns) -> str | None:
    if layout.header is None:
        return None
    return " + ".join(" ".join(layout.header.cell(column).split()) for column in columns) or None


def _by_headings(layout: Layout) -> list[Columns]:
    whole = _headed(layout, Heading.PLAYER, Heading.NICK)
    given = _headed(layout, Heading.NAME, Heading.FIRST_NAME)
    surnames = _headed(layout, Heading.SURNAME)
    if given and surnames:
        # Beside a "First name", a plain "Name" is the whole one.
        firsts = _headed(layout, Heading.FIRST_NAME) or given
        whole += [column for column in given if column not in firsts]
        return [(column,) for column in whole] + [*zip(firsts, surnames, strict=False)]
    return [(column,) for column in sorted(whole + given + surnames)]


def _chosen(layout: Layout, wanted: str) -> Columns:
    """A heading or a number, or two of them with a plus between."""
    headings = layout.header.cells if layout.header else ()
    known = {" ".join(text.casefold().split()): column for column, text in enumerate(headings)}
    known |= {str(column + 1): column for column in _used(layout)}
    for parts in ([wanted], wanted.split("+")):
        keys = [" ".join(part.casefold().split()) for part in parts]
        if len(keys) <= 2 and all(key and key in known for key in keys):
            return tuple(known[key] for key in keys)
    listed = _listing(layout, [(column,) for column in _used(layout)])
    raise Refusal(Code.BAD_SETTINGS, "roster_no_such_column", column=wanted, columns=listed)


def _headed(layout: Layout, *kinds: Heading) -> list[int]:
    headings = layout.header.cells if layout.header else ()
    return [column for column, text in enumerate(headings) if heading(text) in kinds]


def _used(layout: Layout) -> list[int]:
    return sorted({column for row in layout.body for column, cell in enumerate(row.cells) if cell})


def _has_words(layout: Layout, column: int) -> bool:
    """As opposed to numbers and addresses, which are no rivals to a column of names."""
    cells = (row.cell(column) for row in layout.body)
    return any(cell and not is_number(cell) and "@" not in cell[1:] for cell in cells)


def _listing(layout: Layout, options: list[Columns]) -> str:
    """Each option's number, with its heading or else its first value."""

    def describe(columns: Columns) -> str:
        values = (row.cell(columns[0]) for row in layout.body)
        label = heading_of(layout, columns) or next(filter(None, values), "")
        return f"{'+'.join(str(column + 1) for column in columns)} ({label[:_LONGEST_LABEL]})"

    return ", ".join(map(describe, options))
