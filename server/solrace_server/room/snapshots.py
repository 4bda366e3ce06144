"""From a room to a snapshot, and back. A race that is filed and followed by another is in none."""

from collections import Counter, deque
from collections.abc import Generator
from typing import Any, TypeAlias, TypeVar

import msgspec
from msgspec.structs import asdict

from solrace_protocol.messages.tables import LogEntry
from solrace_protocol.messages.to_client import Phase, Remark
from solrace_server.limits import Limits
from solrace_server.room.events import Opened, Snapshot
from solrace_server.room.fold import open_room
from solrace_server.room.race import Race, Seat
from solrace_server.room.saved import (
    SavedAction,
    SavedRace,
    SavedRacer,
    SavedRemark,
    SavedRoom,
    copied,
)
from solrace_server.room.state import Room

_Result = TypeVar("_Result")
_Row = TypeVar("_Row", SavedRemark, SavedAction)

# Long work that yields often, so that whoever drives it can let other rooms run in between.
Steps: TypeAlias = Generator[None, None, _Result]

_SHORTEST_TAIL_BYTES = 4096
_BYTES_A_MOVE = 64  # about twice what a move takes in a log


def is_due(room: Room, snapshot_bytes: int, tail_bytes: int) -> bool:
    """Whether a log is mostly events that a snapshot would shed. Taking one then costs less than
    writing them did. In a room that just races, this comes true at each countdown."""
    spare = tail_bytes - snapshot_bytes - _SHORTEST_TAIL_BYTES
    racers = (racer for race in room.races_in_hand for racer in race.racers.values())
    return spare > 0 and spare > _BYTES_A_MOVE * sum(len(racer.moves) for racer in racers)


def take(room: Room) -> Snapshot:
    saved = copied(
        SavedRoom,
        room,
        secret=room.keys.secret,
        mode=room.mode.saved(),
        wins=dict(room.wins),
        chat=[_row(SavedRemark, remark) for remark in room.chat],
        actions=[_row(SavedAction, action) for action in room.actions],
        races_in_hand=list(map(_saved_race, room.races_in_hand)),
        race=room.race and room.race.number,
        unfiled=[race.number for race in room.unfiled],
    )
    return Snapshot(room.last_event_at, msgspec.to_builtins(saved))


def restoring(code: str, snapshot: Snapshot, limits: Limits) -> Steps[Room]:
    saved = msgspec.convert(snapshot.room, SavedRoom)
    opened = Opened(
        snapshot.at, "", "", saved.settings, saved.secret, [], saved.booking, saved.club
    )
    room = open_room(code, opened, limits)
    races = {}
    for race in saved.races_in_hand:
        races[race.number] = yield from _restoring_race(race)
    _copy_back(saved, room, but=("secret", "mode", "races_in_hand", "chat"))
    room.phase, room.wins = Phase(saved.phase), Counter(saved.wins)
    room.chat.extend(Remark(**remark._asdict()) for remark in saved.chat)
    room.actions = [LogEntry(**action._asdict()) for action in saved.actions]
    room.race = races[saved.race] if saved.race else None
    room.unfiled = deque(races[number] for number in saved.unfiled)
    room.mode.restore(saved.mode)
    return room


def _saved_race(race: Race) -> SavedRace:
    racers = [
        copied(SavedRacer, racer, moves=racer.moves.timed()) for racer in race.racers.values()
    ]
    upcoming = {player: list(moves) for player, moves in race.upcoming.items()}
    return copied(SavedRace, race, racers=racers, upcoming=upcoming)


def _restoring_race(saved: SavedRace) -> Steps[Race]:
    waits = saved.waits_for_absent
    race = Race(saved.number, saved.settings, saved.seed, saved.began_at, waits_for_absent=waits)
    for racer in saved.racers:
        race.deal_to(racer.player, Seat(racer.name), online=True)
        for ms, move in racer.moves:
            race.play(racer.player, move, ms)
            yield
        _copy_back(racer, race.racers[racer.player], but=("moves",))
    _copy_back(saved, race, but=("racers",))
    race.upcoming = {player: deque(moves) for player, moves in saved.upcoming.items()}
    return race


def _row(kind: type[_Row], source: object) -> _Row:
    return kind._make(getattr(source, name) for name in kind._fields)


def _copy_back(saved: msgspec.Struct, target: Any, *, but: tuple[str, ...]) -> None:
    for name, value in asdict(saved).items():
        if name not in but:
            setattr(target, name, value)
