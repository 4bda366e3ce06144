"""The part of the fold that changes the chat, the house rules, and names wherever they stand."""

from collections import deque
from itertools import count
from typing import assert_never

from msgspec.structs import asdict, replace

from solrace_protocol.limits import ERASED_NAME
from solrace_protocol.messages.tables import LogEntry
from solrace_protocol.messages.to_client import Phase, Remark
from solrace_protocol.record import Recording
from solrace_server.room import events
from solrace_server.room.labels import relabel_entry
from solrace_server.room.race import Racer
from solrace_server.room.roles import Person
from solrace_server.room.state import Room


def apply(room: Room, event: events.HouseEvent) -> None:
    rules = room.house_rules
    match event:
        case events.Said(at, player, name, text):
            aside = room.phase is Phase.RACING and not room.is_racing(player)
            room.chat.append(Remark(player, name, text, _unused_time(room, player, at), aside))
            rules.note_remark(player, at)
            if room.race and aside:
                room.race.asides_from = min(room.race.asides_from, at)
        case events.ChatTakenBack(_, player):
            _take_chat_back(room, player)
        case events.ChatSlowed(_, seconds):
            rules.slow_chat = seconds
        case events.Locked(_, admitted):
            rules.admitted = None if admitted is None else set(admitted)
        case events.Closed(_, reason):
            rules.closed = reason
        case events.Relabelled():
            _relabel_actions(room, event)
            _relabel_people(room, Person(event.player, event.name or ERASED_NAME), event.first_name)
            if event.name is None:
                rules.barred.pop(event.player, None)
        case _:
            assert_never(event)


def _unused_time(room: Room, player: str, at: int) -> int:
    """A line is known by its player and its time, and two can be said in one millisecond."""
    taken = {remark.at for remark in room.chat if remark.player == player}
    return next(time for time in count(at) if time not in taken)


def _take_chat_back(room: Room, player: str) -> None:
    room.chat = deque((one for one in room.chat if one.player != player), room.chat.maxlen)


def _relabel_actions(room: Room, event: events.Relabelled) -> None:
    seat = room.seats.get(event.player)
    old_names = seat.name if seat else None, event.first_name
    entries = list(map(asdict, room.actions))
    for entry in entries:
        relabel_entry(entry, event.player, old_names, event.name)
    room.actions = [LogEntry(**entry) for entry in entries]


def _is_theirs(racer: Recording | Racer, player: str, first_name: str | None) -> bool:
    """A ghost from a file of format 1 is known only by its name."""
    has_no_id = racer.ghost and racer.ghost_of is None
    return racer.name == first_name if has_no_id else player in (racer.player, racer.ghost_of)


def _relabel_people(room: Room, person: Person, first_name: str | None) -> None:
    (player, name), roles = person, room.roles
    for key, seat in room.seats.items():
        if (ghost := seat.ghost) and _is_theirs(ghost, player, first_name):
            seat.name, seat.ghost = name, replace(ghost, name=name)
        elif key == player:
            seat.name = name
    for race in room.races_in_hand:
        for racer in race.racers.values():
            if _is_theirs(racer, player, first_name):
                racer.name = name
    if roles.is_host(player):
        roles.host = person
    for role in (roles.cohosts, roles.casters, roles.muted):
        if player in role:
            role[player] = name
    remarks = (replace(one, name=name) if one.player == player else one for one in room.chat)
    room.chat = deque(remarks, room.chat.maxlen)
