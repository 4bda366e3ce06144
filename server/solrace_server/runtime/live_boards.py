"""Followed boards. A viewer is sent only those that they follow, and none sooner than the delay."""

from collections.abc import Callable, Iterable
from functools import partial

from solrace_protocol import limits
from solrace_server.clock import Alarm, Clock
from solrace_server.room import views
from solrace_server.room.state import Room
from solrace_server.runtime.audience import Audience, Visitor
from solrace_server.runtime.prepared import PreparedMessage

_BOARD_COST = 2048  # in bytes, with the work of framing it


class LiveBoards:
    def __init__(
        self, room: Room, audience: Audience, clock: Clock, on_due: Callable[[], None]
    ) -> None:
        """`on_due` is called when a delayed move has become old enough to be told."""
        self._room = room
        self._audience = audience
        self._clock = clock
        self.followers: dict[str, set[Visitor]] = {}
        self._viewers: dict[Visitor, None] = {}  # all who follow anyone
        self._told: dict[str, int] = {}  # how many of each player's moves have been sent
        self._alarm = Alarm(clock, on_due)

    def follow(self, visitor: Visitor, players: Iterable[str]) -> None:
        now = self._clock.now()
        boards = [views.live_board(self._room, visitor.player, player, now) for player in players]
        self.forget(visitor)
        for board in boards:
            if board.player not in self.followers:
                self.followers[board.player], self._told[board.player] = set(), board.seq
            self.followers[board.player].add(visitor)
        if boards:
            self._viewers[visitor] = None
        self._audience.tell([visitor], *boards)
        visitor.following = frozenset(board.player for board in boards)
        self.wait_for_next_move()

    def forget(self, visitor: Visitor) -> None:
        self._viewers.pop(visitor, None)
        for player in visitor.following & self.followers.keys():
            self.followers[player].discard(visitor)
            if not self.followers[player]:
                del self.followers[player], self._told[player]

    def drop(self, player: str) -> None:
        """Stop following a player whose seat has passed to another id."""
        self.followers.pop(player, None)
        self._told.pop(player, None)

    def clear(self) -> None:
        self.followers.clear()
        self._viewers.clear()
        self._told.clear()
        self._alarm.set(None)

    def tell_changes(self) -> None:
        room, now = self._room, self._clock.now()
        if room.race is None or room.paused_at is not None:
            return
        boards: dict[str, PreparedMessage] = {}
        for player in self.followers:
            shown = views.moves_shown(room.race, player, now)
            if shown != self._told[player]:
                self._told[player] = shown
                boards[player] = PreparedMessage(views.live_board(room, player, player, now))
        if boards:
            size = min(len(boards), limits.FOLLOWED_BOARDS) * _BOARD_COST
            self._audience.tell_each(self._viewers_of(set(boards)), partial(_chosen, boards), size)
        self.wait_for_next_move()

    def _viewers_of(self, changed: set[str]) -> list[tuple[Visitor, frozenset[str]]]:
        """Those who follow and may see any of these, each with all whom they follow and may see."""
        viewers = []
        for viewer in self._viewers:
            seen = viewer.following
            if views.access(self._room, viewer.player, watch_only=viewer.watch_only).boards_closed:
                seen = seen & {viewer.player}
            if not changed.isdisjoint(seen):
                viewers.append((viewer, seen))
        return viewers

    def wait_for_next_move(self) -> None:
        race = self._room.running
        if race and race.settings.delay:
            due = (views.next_shown_at(race, player, told) for player, told in self._told.items())
            self._alarm.set(min(filter(None, due), default=None))


def _chosen(boards: dict[str, PreparedMessage], players: frozenset[str]) -> list[PreparedMessage]:
    return [boards[player] for player in sorted(players) if player in boards]
