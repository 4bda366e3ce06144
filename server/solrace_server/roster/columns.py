"""Which columns hold the names. They are counted from 0 here, and from 1 for people."""

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages.rosters import RosterColumn
from solrace_server.roster.headings import Heading, heading
from solrace_server.roster.layout import Layout
from solrace_server.roster.rows import EMAIL, is_number_or_email, spaced

Columns = tuple[int, ...]  # one, or a first name's and a surname's

_LONGEST_LABEL = 26  # in a refusal, which has to list several


def columns_on_offer(layout: Layout) -> list[RosterColumn]:
    """The columns that have anything in them."""
    width = max((len(row.cells) for row in layout.body), default=0)
    return [
        RosterColumn(column + 1, spaced(layout.header.cell(column)), spaced(values[0]))
        for column in range(width)
        if (values := _values(layout, column))
    ]


def name_columns(layout: Layout, wanted: str | None) -> Columns:
    """The refusal asks the organiser to choose, and says why."""
    offered = columns_on_offer(layout)

    def question(reason: str, column: object) -> Refusal:
        row = layout.header.number or layout.body[0].number
        return Refusal(Code.BAD_SETTINGS, reason, row=row, column=column, columns=_listing(offered))

    options = _by_guess(layout, offered) if wanted is None else _by_choice(layout, wanted)
    if len(options) != 1:
        raise question("roster_no_such_column" if wanted else "roster_which_column", wanted or "")
    [columns] = options
    label = layout.header.cell(columns[0]) or columns[0] + 1
    if not _values(layout, *columns):
        raise question("roster_empty_column", label)
    if wanted is None and has_emails(layout, columns):
        raise question("roster_email_column", label)
    return columns


def headed(layout: Layout, *kinds: Heading) -> list[int]:
    return [column for column, text in enumerate(layout.header.cells) if heading(text) in kinds]


def has_emails(layout: Layout, columns: Columns) -> bool:
    """Whether addresses are most of the values, and not just the odd mistake."""
    values = _values(layout, *columns)
    return 2 * sum(bool(EMAIL.search(value)) for value in values) > len(values)


def _by_choice(layout: Layout, wanted: str) -> list[Columns]:
    known = {spaced(text).casefold(): at for at, text in enumerate(layout.header.cells) if text}
    known |= {str(at + 1): at for at in range(max(len(row.cells) for row in layout.body))}
    for parts in ([wanted], wanted.split("+", 1)):
        keys = [spaced(part).casefold() for part in parts]
        if all(key in known for key in keys):
            return [tuple(known[key] for key in keys)]
    return []


def _by_guess(layout: Layout, offered: list[RosterColumn]) -> list[Columns]:
    """The columns that may hold the names. Those of numbers or addresses are the last resort."""
    every: list[Columns] = [(each.number - 1,) for each in offered]
    likely = _by_headings(layout) if layout.header.cells else every
    worded = [each for each in likely if not all(map(is_number_or_email, _values(layout, *each)))]
    return worded or likely


def _by_headings(layout: Layout) -> list[Columns]:
    whole = headed(layout, Heading.PLAYER, Heading.NICK)
    given = headed(layout, Heading.NAME, Heading.FIRST_NAME)
    surnames = headed(layout, Heading.SURNAME)
    if given and surnames:
        # Beside a "First name", a plain "Name" is the whole one.
        firsts = headed(layout, Heading.FIRST_NAME) or given
        whole += [column for column in given if column not in firsts]
        return [(column,) for column in whole] + [*zip(firsts, surnames, strict=False)]
    return [(column,) for column in sorted(whole + given + surnames)]


def _values(layout: Layout, *columns: int) -> list[str]:
    return [cell for row in layout.body for cell in map(row.cell, columns) if cell]


def _listing(columns: list[RosterColumn]) -> str:
    """Those with words come first, since a long listing is cut short."""
    ordered = sorted(columns, key=lambda each: is_number_or_email(each.sample))
    return ", ".join(f"{c.number} ({(c.heading or c.sample)[:_LONGEST_LABEL]})" for c in ordered)
