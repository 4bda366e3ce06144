"""Every fault of a preview's rows, once the organiser's changes are made. It needs no file."""

import math
import re

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages.rosters import CheckedRow, Doubt, FileRow, RosterFault, RowEdit, Skip
from solrace_protocol.messages.to_client import RosterCheck, RosterRow
from solrace_server.room.text import clean_name, look_alike

_SEED = re.compile(r"[#№]? ?(\d{1,9})([.,]0*|st|nd|rd|th)?")
_UNSEEDED = ("", "-", "–", "—", "n/a", "na", "none", "null", "unseeded", "нет")
_ACCEPTABLE = (*Doubt, "bad_seed", "same_seed")


def check_rows(rows: list[FileRow], edits: list[RowEdit]) -> RosterCheck:
    changes = {edit.row: edit for edit in edits}
    checked: list[CheckedRow] = []
    players: list[CheckedRow] = []
    for source in rows:
        edit = changes.get(source.row) or RowEdit(source.row)
        name = source.name if edit.name is None else edit.name
        skipped = _why_skipped(source, edit)
        checked.append(row := CheckedRow(source.row, name, [], skipped, rest=source.rest))
        if skipped:
            continue
        if source.doubt and edit.name is None:
            _add_fault(row, source.doubt, text=name)
        _check_name(row, players)
        _check_seed(row, source.seed, players)
        row.faults = [fault for fault in row.faults if not (edit.accept and fault.acceptable)]
        players.append(row)

    faults = []
    if not players:
        faults.append(RosterFault.of(Refusal(Code.BAD_SETTINGS, "roster_empty")))
    if len(players) > limits.SEATS:
        faults.append(
            RosterFault.of(Refusal(Code.BAD_SETTINGS, "roster_too_many", most=limits.SEATS))
        )
    if faults or any(row.faults for row in players):
        return RosterCheck(checked, faults, None)
    players.sort(key=lambda row: math.inf if row.seed is None else row.seed)
    return RosterCheck(checked, [], [RosterRow(row.name, row.row) for row in players])


def _why_skipped(source: FileRow, edit: RowEdit) -> Skip | None:
    if edit.on is None:
        return source.skipped
    return None if edit.on else source.skipped or Skip.OFF


def _check_name(row: CheckedRow, earlier: list[CheckedRow]) -> None:
    if "\n" in row.name:
        return _add_fault(row, "line_break")
    try:
        row.name = clean_name(row.name, limits.ROSTER_NAME_LENGTH)
    except Refusal as refusal:
        reason = "no_name" if refusal.reason == "name_empty" else refusal.reason
        return _add_fault(row, reason, **refusal.details)
    if twin := next((other for other in earlier if look_alike(other.name, row.name)), None):
        reason = "duplicate" if twin.name == row.name else "look_alike"
        _add_fault(row, reason, first=twin.row, other=twin.name)
    return None


def _check_seed(row: CheckedRow, text: str, earlier: list[CheckedRow]) -> None:
    if written := _SEED.fullmatch(text):
        row.seed = int(written[1])
        if twin := next((other for other in earlier if other.seed == row.seed), None):
            _add_fault(row, "same_seed", first=twin.row, seed=row.seed)
    elif text.casefold() not in _UNSEEDED:
        _add_fault(row, "bad_seed", text=text)


def _add_fault(row: CheckedRow, reason: str, /, **details: object) -> None:
    refusal = Refusal(Code.BAD_SETTINGS, f"roster_{reason}", row=row.row, name=row.name, **details)
    row.faults.append(RosterFault.of(refusal, acceptable=reason in _ACCEPTABLE))
