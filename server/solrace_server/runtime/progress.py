"""Whose progress each viewer is told. In any field, a pulse costs a viewer only so many rows.

Up to `_ROWS_A_PULSE` changed rows go to everyone: the leaders', and then those that have waited
longest. Each viewer also gets at once those that matter to them: their own, their neighbours' in
the ranking, their opponent's, and those of the boards that they follow.
"""

from collections.abc import Iterable
from functools import partial
from itertools import chain, islice

from solrace_protocol.messages import to_client as tell
from solrace_server.room import views
from solrace_server.room.race import Race
from solrace_server.room.state import Room
from solrace_server.runtime.audience import Audience, Visitor
from solrace_server.runtime.prepared import PreparedMessage

_SMALL_FIELD = 64  # up to this many racers, every change goes to everyone at once
_ROWS_A_PULSE = 40
_LEADERS = 16
_NEIGHBOURS = 2  # on each side
_OWN_ROWS_BYTES = 8192  # of those that matter to one viewer, with the work of encoding them


class ProgressUpdates:
    def __init__(self, room: Room, audience: Audience) -> None:
        self._room = room
        self._audience = audience
        self._stale: dict[str, None] = {}  # the one that has waited longest first
        self._fresh: set[str] = set()  # of those, the ones that changed since the last pulse
        self._passed: dict[str, None] = {}  # both ids of each seat that has passed on, until told
        self._whole: PreparedMessage | None = None

    @property
    def are_behind(self) -> bool:
        return bool(self._stale)

    def changed(self, players: Iterable[str]) -> None:
        self._whole = None
        for player in players:
            self._stale[player] = None
            self._fresh.add(player)

    def whole(self, race: Race) -> PreparedMessage:
        if self._whole is None:
            rows = views.progress_rows(race, race.racers)
            self._whole = PreparedMessage(tell.Progress(race.number, rows, whole=True))
        return self._whole

    def forget_whole(self) -> None:
        self._whole = None

    def replace(self, old: str, new: str) -> None:
        """A seat has passed to another id. That is told with the `room` message that shows it."""
        self._stale.pop(old, None)
        self._fresh.discard(old)
        self._passed |= dict.fromkeys((old, new))

    def tell_replacements(self) -> None:
        """A client that takes no patches can only be told so by the whole field's rows."""
        race, passed, self._passed = self._room.race, self._passed, {}
        if race and passed:
            rows = views.progress_rows(race, (one for one in passed if one in race.racers))
            gone = [one for one in passed if one not in race.racers]
            everyone = self._audience.everyone()
            change = tell.Progress(race.number, rows, gone=gone)
            self._audience.tell((one for one in everyone if one.takes_patches), change)
            self._audience.tell(
                (one for one in everyone if not one.takes_patches), self.whole(race)
            )

    def start_afresh(self, race: Race) -> None:
        self._passed.clear()
        self._stale.clear()
        self._fresh.clear()
        self._audience.tell(self._audience.everyone(), self.whole(race))

    def tell_changes(self) -> None:
        race, told = self._room.race, self._stale
        if race is None or not told:
            self._stale = {}
            return
        if race.ending or len(race.racers) <= _SMALL_FIELD:
            self._stale = {}
        else:
            order = [racer.player for _, racer in race.standings()]
            leaders = (player for player in order[:_LEADERS] if player in told)
            told = dict.fromkeys(islice(dict.fromkeys(chain(leaders, told)), _ROWS_A_PULSE))
            self._stale = {player: None for player in self._stale if player not in told}
            self._tell_each_viewer(race, order, self._fresh - told.keys())
        self._fresh.clear()
        rows = views.progress_rows(race, told)
        self._audience.tell(self._audience.everyone(), tell.Progress(race.number, rows))

    def _tell_each_viewer(self, race: Race, order: list[str], changed: set[str]) -> None:
        opponents = self._room.mode.views.opponents()
        rows = {row.player: row for row in views.progress_rows(race, changed)}
        places = {player: place for place, player in enumerate(order)}
        viewers: list[tuple[Visitor, frozenset[str]]] = []
        for visitor in self._audience.everyone() if rows else ():
            wanted = visitor.following
            if (place := places.get(visitor.player)) is not None:
                near = order[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS + 1]
                wanted = wanted.union(near, [opponents.get(visitor.player, visitor.player)])
            if not wanted.isdisjoint(changed):
                viewers.append((visitor, wanted))
        self._audience.tell_each(viewers, partial(_rows_of, race.number, rows), _OWN_ROWS_BYTES)


def _rows_of(
    race: int, rows: dict[str, tell.ProgressRow], wanted: frozenset[str]
) -> list[PreparedMessage]:
    return [
        PreparedMessage(tell.Progress(race, [rows[player] for player in wanted if player in rows]))
    ]
