"""From text to rows: a table with some separator, or a list with one name on each line."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from solrace_protocol.errors import Code, Refusal
from solrace_server.roster.headings import header_strength, is_title
from solrace_server.roster.rows import Row, gather

_SEPARATORS = "\t;,|"
_DECLARATION = re.compile(r'"?sep=([\t;,|])"?[\t;, ]*\n', re.IGNORECASE)
_MARKUP = re.compile(r'\s*(<[?!a-z][^\n]*>\s*<|\{\\rtf|\[\s*[{"]|\{\s*")', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_LINES_SAMPLED = 40
_SAMPLE_LENGTH = 2000  # of each line

# The comma of "Lee, Min" is the only one on its line, and has a space and a word after it.
_COMMA_BETWEEN_CELLS = re.compile(r",(?! +[^\W\d])|,.*[,@]")


def read_rows(text: str) -> list[Row]:
    if _MARKUP.match(text[:_SAMPLE_LENGTH]):
        raise Refusal(Code.BAD_SETTINGS, "roster_not_a_list")
    if declared := _DECLARATION.match(text):
        # A spreadsheet hides this line, and does not number it.
        return gather(_records(text[declared.end() :], declared[1]))
    if separator := _separator(text):
        return gather(_records(text, separator))
    lines = (line.strip() for line in text.split("\n"))
    return gather([_unquoted(line)] if line.strip(_SEPARATORS) else [] for line in lines)


def _separator(text: str) -> str | None:
    """The one that makes a header, or else the one that the lines have."""
    lines = [line[:_SAMPLE_LENGTH] for line in text.split("\n") if line.strip()]
    top = list(islice((line for line in lines if line.strip(_SEPARATORS)), _LINES_SAMPLED))
    by_header = max(_SEPARATORS, key=lambda separator: _header_strength(top, separator))
    if _header_strength(top, by_header):
        return by_header

    untitled = (line for line in top if not is_title(Row(0, (line,))) or line[-1] in _SEPARATORS)
    bare = [_QUOTED.sub("", line).strip(" ") for line in untitled]
    for separator in "\t;":
        if any(separator in line for line in bare):
            return separator
    return "," if any(map(_COMMA_BETWEEN_CELLS.search, bare)) else None


def _header_strength(lines: list[str], separator: str) -> int:
    rows = (Row(0, tuple(line.split(separator))) for line in lines if separator in line)
    return max(map(header_strength, rows), default=0)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    """Strict, since a quote that is left open would swallow the players below it."""
    unpadded = re.sub(rf'" +(?=[{separator}\n]|$)', '"', text)
    reader = csv.reader(
        io.StringIO(unpadded), delimiter=separator, skipinitialspace=True, strict=True
    )
    done = 0
    try:
        for record in reader:
            done += 1
            yield record
    except csv.Error:
        raise Refusal(Code.BAD_SETTINGS, "roster_quotes", row=done + 1) from None


def _unquoted(line: str) -> str:
    inner = line[1:-1]
    if len(line) > 1 and line[0] == line[-1] == '"' and '"' not in inner.replace('""', ""):
        return inner.replace('""', '"')
    return line
