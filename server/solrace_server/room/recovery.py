"""From a log back to its room."""

from collections.abc import Iterable, Iterator, Sequence

from solrace_server.limits import Limits
from solrace_server.room import events, snapshots
from solrace_server.room.events import Event, decode_entry, format_of
from solrace_server.room.fold import apply, open_room
from solrace_server.room.snapshots import Steps
from solrace_server.room.state import Room

_Peaks = dict[str, tuple[int, int]]
_MOVES = (events.Moved, events.BotPlanned)


def events_in(entries: Iterable[bytes]) -> Iterator[Event]:
    return (event for entry in entries for event in decode_entry(entry))


def replaying(code: str, log: Iterable[Event], limits: Limits) -> Steps[Room]:
    rest = iter(log)
    match next(rest):
        case events.Opened() as opened:
            room = open_room(code, opened, limits)
        case events.Snapshot() as snapshot:
            room = yield from snapshots.restoring(code, snapshot, limits)
        case _:
            raise ValueError("the log has lost its beginning")
    for event in rest:
        apply(room, event)
        yield
    return room


def rebuilt(code: str, entries: Sequence[bytes], limits: Limits) -> Room:
    """Replay a log in one go, in a process that has nothing else to do.

    The log may be of any age.
    """
    log = events_in(entries)
    if format_of(entries[-1]) > 1:
        return _finished(replaying(code, log, limits))
    opened = next(log)
    assert isinstance(opened, events.Opened)
    room, (thinned, peaks) = open_room(code, opened, limits), _without_bygone_moves(log)
    for event in thinned:
        if room.race and isinstance(event, events.Finished):
            for player, (best, best_ms) in peaks.get(room.races, {}).items():
                room.race.racers[player].timeline = [best_ms] * best
        apply(room, event)
    return room


def _without_bygone_moves(log: Iterable[Event]) -> tuple[list[Event], dict[int, _Peaks]]:
    """Nearly all of a log that was never compacted is the moves of races that are done with.

    Those need not be played again: a filed race's outcome stands in its `Filed` event, and a
    cancelled one has none. The latest race keeps its moves, since its boards can be looked at.
    """
    from_each_deal: list[list[Event]] = [[]]
    settled: dict[int, _Peaks] = {}
    bygone: dict[int, _Peaks] = {}
    is_running = False
    for event in log:
        if isinstance(event, events.Dealt):
            from_each_deal.append([])
            is_running = True
        from_each_deal[-1].append(event)
        if isinstance(event, _MOVES):
            continue
        latest = len(from_each_deal) - 1
        if isinstance(event, events.Filed):
            settled[event.race] = event.peaks
        elif isinstance(event, events.Finished | events.Cancelled):
            if is_running and isinstance(event, events.Cancelled):
                settled[latest] = {}
            is_running = False
        for race in settled.keys() - {latest}:
            bygone[race] = settled.pop(race)
            from_each_deal[race] = [e for e in from_each_deal[race] if not isinstance(e, _MOVES)]
    return [event for part in from_each_deal for event in part], bygone


def _finished(steps: Steps[Room]) -> Room:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        room: Room = end.value
        return room
