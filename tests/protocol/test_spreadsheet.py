import csv
import io

import pytest

from solrace_protocol.locales import catalogue
from solrace_protocol.messages.tables import FinalTable, RoundSheet, Score, TableRow
from solrace_protocol.settings import parse_settings
from solrace_protocol.spreadsheet import as_csv, as_text


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+7 900", "-2", "@SUM(A1)", "007", "1/2", "1e5", "3.14", "TRUE", "1-Jan", "＝1"],
)
def test_what_a_spreadsheet_would_compute_or_convert_stays_text(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Анна", "O'Neil", "Lee, Min", "Anne-Marie", "R2D2", "李雷"])
def test_ordinary_names_are_left_alone(name):
    assert as_text(name) == name


def test_no_formula_appears_if_the_line_is_split_at_the_other_separator():
    assert as_text("a;=1+1") == "a;'=1+1"


@pytest.mark.parametrize(
    ("language", "separator", "expected"),
    [
        ("en", ",", ["1", "Lee, Min", "10.5", "61.25", "0.5", ""]),
        ("ru", ";", ["1", "Lee, Min", "10,5", "61,25", "0,5", ""]),
    ],
)
def test_each_language_has_its_excels_separators(language, separator, expected):
    rows = [
        TableRow("a", "Lee, Min", 1, 10.5, {"time": 61_250}),
        TableRow("b", "=1+1", 2, 0, {"time": 0}, out="withdrawn"),
    ]
    sheet = RoundSheet(1, "klondike", [], [], {"a": Score(0.5)})
    table = FinalTable(
        id="x",
        settings=parse_settings({}),
        began_at=0,
        rows=rows,
        rounds=[sheet],
        bracket=None,
        log=[],
    )
    file = as_csv(table, catalogue(language))
    assert file.startswith(b"\xef\xbb\xbf")
    _, first, second = csv.reader(io.StringIO(file.decode("utf-8-sig")), delimiter=separator)
    assert (first, second[1:5]) == (expected, ["'=1+1", "0", "0", ""])
