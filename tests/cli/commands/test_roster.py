"""`solrace roster` lists every fault, and its flags mend them."""

import json

import pytest

from tests.support.commands import solrace
from tests.support.rosters import MENDED_FORM, TURKISH_FORM


@pytest.fixture
def roster(tmp_path):
    (file := tmp_path / "form.csv").write_bytes(TURKISH_FORM)
    return lambda *flags: solrace("roster", file, "--lang", "en", *flags)


def test_all_faults_are_listed_with_their_flags_and_no_players(roster):
    done = roster("--json", "--column", "3")
    printed = json.loads(done.stdout)
    assert (done.returncode, "players" in printed) == (1, False)
    assert {fault["row"]: fault["flags"] for fault in printed["faults"]} == {
        40: ['--rename "40=NAME"', "--off 40"],
        41: ['--rename "41=NAME"', "--off 41"],
        42: ['--rename "42=NAME"', "--accept 42", "--off 42"],
    }
    assert len(done.stderr.splitlines()) == 3


def test_flags_mend_them(roster):
    flags = "--column 3 --encoding cp1254 --off 1,39-40 --on 39 --rename 41=Şükrü --accept 42"
    printed = json.loads(roster("--json", *flags.split()).stdout)
    assert [player["name"] for player in printed["players"]] == MENDED_FORM
    assert (printed["column"], printed["skipped"]) == ("Who is playing?", [1, 40])
    assert printed["encoding"] == "Windows-1254"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "--column"),
        ("--column 3 --off 99", "nothing in row 99"),
        ("--on two", "not a row's number"),
        ("--rename Ann", "which row to rename"),
    ],
)
def test_a_mistake_is_named(roster, flags, cause):
    done = roster(*flags.split())
    assert done.returncode == 1
    assert cause in done.stderr
