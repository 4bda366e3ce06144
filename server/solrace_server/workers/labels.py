"""The names in a race's file or a final table. Changing them leaves its signature valid."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import msgspec

from solrace_protocol.limits import ERASED_NAME
from solrace_server.room.labels import relabel_entry
from solrace_server.room.text import readings
from solrace_server.store.stored import NewLabel

# Inside a JSON string a quote is escaped, so nothing that people type can match these.
_ID = re.compile(rb'"(?:player|ghost_of|by_player|whom_player)": ?"([\w-]+)"')
_BEGAN_AT = re.compile(rb'"began_at": ?(\d+)')


def people_in(document: bytes) -> tuple[set[str], int]:
    """Their ids, and the time from which the document has their names."""
    began_at = _BEGAN_AT.search(document)
    return {one.decode() for one in _ID.findall(document)}, int(began_at[1]) if began_at else 0


class _Names(msgspec.Struct):
    """What is needed of a racer or a row. Their moves are left unread."""

    player: str
    name: str
    ghost: bool = False
    ghost_of: str | None = None


def relabelled(
    document: bytes, imposed: Sequence[NewLabel], chosen: Sequence[NewLabel]
) -> bytes | None:
    """None if it is no such document. A chosen name is left out if it could pass for another."""
    try:
        return _relabelled(document, imposed, chosen)
    except (msgspec.DecodeError, KeyError):
        return None


def _relabelled(document: bytes, imposed: Sequence[NewLabel], chosen: Sequence[NewLabel]) -> bytes:
    fields: dict[str, Any] = msgspec.json.decode(document, type=dict[str, msgspec.Raw])
    part = "players" if "players" in fields else "rows"
    people = msgspec.json.decode(fields[part], type=list[_Names])
    rows: list[Any] = msgspec.json.decode(fields[part], type=list[dict[str, msgspec.Raw]])
    log = msgspec.json.decode(fields["log"]) if "log" in fields else []
    names = {person.player: person.name for person in people if not person.ghost}
    labels = [*(_unless_shared(label, names) for label in imposed), *_unlike_others(chosen, people)]
    by_id = {label.player: label for label in labels}
    by_first_name = {label.first_name: label for label in labels}
    for person, row in zip(people, rows, strict=True):
        # Format 1 kept only the name of the player behind a ghost.
        has_no_id = person.ghost and person.ghost_of is None
        label = by_first_name.get(person.name) if has_no_id else None
        if label := label or by_id.get(person.ghost_of or person.player):
            row["name"] = label.name or ERASED_NAME
    for label in labels:
        old_names = names.get(label.player), label.first_name
        for entry in log:
            relabel_entry(entry, label.player, old_names, label.name)
    return msgspec.json.encode(fields | {part: rows} | ({"log": log} if log else {}))


def _unless_shared(label: NewLabel, names: dict[str, str]) -> NewLabel:
    """An old name with no id beside it is replaced only if nobody else here had that name."""
    is_shared = any(name == label.first_name for one, name in names.items() if one != label.player)
    return label._replace(first_name=None) if is_shared else label


def _unlike_others(chosen: Sequence[NewLabel], people: list[_Names]) -> list[NewLabel]:
    if not chosen:
        return []
    old = [(person.ghost_of or person.player, person.name) for person in people]
    new = [(label.player, label.name or "") for label in chosen]
    holders: defaultdict[str, set[str]] = defaultdict(set)
    for player, name in old + new:
        for reading in readings(name):
            holders[reading].add(player)
    return [
        one
        for one in chosen
        if one.name and all(holders[reading] == {one.player} for reading in readings(one.name))
    ]
