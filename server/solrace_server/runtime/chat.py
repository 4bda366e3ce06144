"""The chat's way to its listeners. In a crowd, lines wait, and a pulse takes only so many."""

from collections import deque
from itertools import islice

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import to_client as tell
from solrace_server.room import views
from solrace_server.room.state import Room
from solrace_server.runtime.audience import Audience, Visitor
from solrace_server.runtime.prepared import PreparedMessage

_BYTES_A_PULSE = 32 * 1024
# A line is refused when both are reached: so many may always wait, and more if they are short.
_WAITING_LINES = 1024
_WAITING_BYTES = 20 * _BYTES_A_PULSE


class ChatLines:
    def __init__(self, room: Room, audience: Audience) -> None:
        self._room = room
        self._audience = audience
        self._waiting: deque[tuple[tell.Remark, PreparedMessage, int]] = (
            deque()
        )  # each with its size
        self._waiting_bytes = 0
        # The last that were sent, by whether the viewer hears asides.
        self._histories: dict[bool, PreparedMessage] = {}

    @property
    def are_waiting(self) -> bool:
        return bool(self._waiting)

    def check_space(self) -> None:
        if len(self._waiting) >= _WAITING_LINES and self._waiting_bytes >= _WAITING_BYTES:
            raise Refusal(Code.RATE_LIMITED, "chat_busy")

    def add(self, remark: tell.Remark) -> None:
        line = PreparedMessage(tell.Chat(remark))
        self._waiting.append((remark, line, line.size))
        self._waiting_bytes += line.size

    def history(self, visitor: Visitor) -> list[PreparedMessage]:
        """The chat's history, if there is any.

        It lacks the lines that wait, which would otherwise be told twice.
        """
        return [self._history(visitor.player)] if self._room.chat else []

    def tell_afresh(self, *, without: str) -> None:
        """Send the history again, since one player's lines have changed or gone.

        Those that wait are not told as they were.
        """
        self._waiting = deque(line for line in self._waiting if line[0].player != without)
        self._waiting_bytes = sum(size for _, _, size in self._waiting)
        for visitors in self._by_hearing(self._audience.everyone()):
            self._audience.tell(visitors, self._history(visitors[0].player))

    def _history(self, player: str) -> PreparedMessage:
        room = self._room
        hears = views.hears_asides(room, player)
        waiting = {id(remark) for remark, _, _ in islice(reversed(self._waiting), len(room.chat))}
        remarks = views.chat_history(room, player).remarks
        history = tell.ChatHistory([remark for remark in remarks if id(remark) not in waiting])
        if hears not in self._histories or self._histories[hears].content != history:
            self._histories[hears] = PreparedMessage(history)
        return self._histories[hears]

    def tell_waiting(self) -> None:
        """A pulse's worth. Those who may hear the same lines get them in one write."""
        lines, taken = [], 0
        while self._waiting and taken < _BYTES_A_PULSE:
            remark, line, size = self._waiting.popleft()
            lines.append((remark, line))
            taken += size
        if not lines:
            return
        self._waiting_bytes -= taken
        for visitors in self._by_hearing(self._audience.everyone()):
            player = visitors[0].player
            heard = (line for remark, line in lines if views.may_hear(self._room, player, remark))
            self._audience.tell(visitors, *heard)

    def race_ended(self) -> None:
        """The racers may now hear what was kept from them."""
        if any(remark.aside for remark in self._room.chat):
            for visitors in self._by_hearing(list(self._audience.seated.values())):
                self._audience.tell(visitors, *self.history(visitors[0]))

    def _by_hearing(self, visitors: list[Visitor]) -> list[list[Visitor]]:
        groups: dict[bool, list[Visitor]] = {}
        for visitor in visitors:
            groups.setdefault(views.hears_asides(self._room, visitor.player), []).append(visitor)
        return list(groups.values())
