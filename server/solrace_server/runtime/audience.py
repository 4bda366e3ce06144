"""Who is connected to a room, and how messages reach them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Protocol, TypeVar

from solrace_protocol.messages.codecs import Codec
from solrace_protocol.messages.patches import PATCHED_TYPES
from solrace_protocol.messages.to_client import Access, Message, Situation
from solrace_server.room.code_masking import without_code
from solrace_server.room.roles import Person
from solrace_server.runtime.commits import Journal
from solrace_server.runtime.prepared import SMALLEST_PATCHED, PreparedMessage
from solrace_server.runtime.send_queue import SLICE, WRITE, SendQueue, batches

_PATCH_COST = SLICE // 4  # of comparing two large messages

_Key = TypeVar("_Key", bound=Hashable)


class CloseCode(IntEnum):
    """WebSocket close codes."""

    NORMAL = 1000
    GOING_AWAY = 1001
    TRY_AGAIN = 1013


class Channel(Protocol):
    """A connection, as a room sees it. No method waits or fails."""

    codec: Codec

    def send(self, frame: bytes) -> None: ...

    def send_all(self, frames: tuple[bytes, ...]) -> None:
        """Send the frames in one write."""

    def close(self, code: CloseCode) -> None: ...


@dataclass(eq=False)
class Visitor:
    """One connection to a room. It hears nothing of the room until it joins or watches."""

    person: Person
    channel: Channel
    watch_only: bool = False  # came by the watch-only link, and is never told the room's code
    overlay: bool = False  # a stream's scoreboard, and so no spectator
    takes_patches: bool = False
    declared_bot: bool = False
    # These three are kept as they were last sent, so that only a change is sent again.
    patch_bases: dict[str, Message] = field(default_factory=dict)  # by their type
    access: Access | None = None
    situation: Situation | None = None
    following: frozenset[str] = frozenset()
    dismissed: bool = False

    @property
    def player(self) -> str:
        return self.person.player


class Audience:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.send_queue = SendQueue(journal)
        self.seated: dict[str, Visitor] = {}  # the one live connection of each seat
        self.watchers: set[Visitor] = set()
        self.spectators: Counter[Person] = Counter()  # the people behind the watchers

    def __len__(self) -> int:
        return len(self.seated) + len(self.watchers)

    def __contains__(self, visitor: Visitor) -> bool:
        return self.holds_seat(visitor) or visitor in self.watchers

    def everyone(self) -> list[Visitor]:
        return [*self.seated.values(), *self.watchers]

    def holds_seat(self, visitor: Visitor) -> bool:
        return self.seated.get(visitor.player) is visitor

    def seat(self, visitor: Visitor) -> None:
        self.discard(visitor)
        self.seated[visitor.player] = visitor

    def add_watcher(self, visitor: Visitor) -> None:
        if visitor not in self:
            self.watchers.add(visitor)
            if not visitor.overlay:
                self.spectators[visitor.person] += 1

    def discard(self, visitor: Visitor) -> None:
        if self.holds_seat(visitor):
            del self.seated[visitor.player]
        elif visitor in self.watchers:
            self.watchers.remove(visitor)
            self.spectators[visitor.person] -= not visitor.overlay
            if not self.spectators[visitor.person]:
                del self.spectators[visitor.person]

    def rename(self, visitor: Visitor, name: str) -> None:
        was_watching = visitor in self.watchers
        if was_watching:
            self.discard(visitor)
        visitor.person = Person(visitor.player, name)
        if was_watching:
            self.add_watcher(visitor)

    def answer(self, visitor: Visitor, message: Message) -> None:
        """Encode now, and send when the events so far are stored."""
        if visitor.watch_only:
            message = without_code(self._journal.room, message)
        self._journal.when_stored(visitor.channel.send, visitor.channel.codec.encode(message))

    def tell(self, visitors: Iterable[Visitor], *messages: Message | PreparedMessage) -> None:
        """The same for many: encoded once for each codec, and one write for each visitor."""
        if messages and (listeners := list(visitors)):
            ready = list(map(PreparedMessage.of, messages))
            cost, codec = WRITE, listeners[0].channel.codec
            for message in ready:
                cost += len(message.frame(codec))
            for some in batches(listeners, cost):
                self.send_queue.add(cost * len(some), self._send, some, ready)

    def tell_each(
        self,
        visitors: list[tuple[Visitor, _Key]],
        make: Callable[[_Key], Sequence[PreparedMessage]],
        size: int,
    ) -> None:
        """Each gets what `make` makes of their key, which takes about `size` bytes at most.

        It is called in the slices, so it must not read the room, which has moved on by then.
        """
        for some in batches(visitors, WRITE + size):
            self.send_queue.add((WRITE + size) * len(some), self._make_and_send, some, make)

    def tell_whole(self, visitor: Visitor, messages: Sequence[PreparedMessage]) -> None:
        """Send them unpatched, in one write. Later patches build on their `room` and `table`."""
        for message in messages if visitor.takes_patches else ():
            if message.type in PATCHED_TYPES:
                seen = message.masked(self._journal.room) if visitor.watch_only else message
                visitor.patch_bases[message.type] = seen.content
        self.tell([visitor], *messages)

    def tell_update(self, visitors: Iterable[Visitor], message: PreparedMessage) -> None:
        """A `room` or a `table`. Those who take patches get its changes from their last one."""
        kind, is_large = message.type, message.size >= SMALLEST_PATCHED
        whole: list[Visitor] = []
        by_base: dict[tuple[PreparedMessage, int], tuple[Message, list[Visitor]]] = {}
        cost = WRITE + message.size
        for visitor in visitors:
            if not visitor.takes_patches:
                whole.append(visitor)
                continue
            seen = message.masked(self._journal.room) if visitor.watch_only else message
            base, visitor.patch_bases[kind] = visitor.patch_bases.get(kind), seen.content
            if base is None or not is_large:
                whole.append(visitor)
            else:
                by_base.setdefault((seen, id(base)), (base, []))[1].append(visitor)
        self.tell(whole, message)
        for (seen, _), (base, group) in by_base.items():
            self.send_queue.add(_PATCH_COST, seen.patched, base)
            for some in batches(group, cost):
                self.send_queue.add(cost * len(some), self._send_patch, some, seen, base)

    def hang_up(self, visitor: Visitor) -> None:
        self.discard(visitor)
        visitor.dismissed = True
        self._journal.when_stored(visitor.channel.close, CloseCode.NORMAL)

    def _make_and_send(
        self,
        visitors: list[tuple[Visitor, _Key]],
        make: Callable[[_Key], Sequence[PreparedMessage]],
    ) -> None:
        groups: dict[_Key, list[Visitor]] = {}
        for visitor, key in visitors:
            groups.setdefault(key, []).append(visitor)
        for key, group in groups.items():
            self._send(group, make(key))

    def _send_patch(self, visitors: list[Visitor], message: PreparedMessage, base: Message) -> None:
        self._send(visitors, [message.patched(base)])

    def _send(self, visitors: list[Visitor], messages: Sequence[PreparedMessage]) -> None:
        code = self._journal.room
        groups: dict[tuple[Codec, bool], list[Channel]] = {}
        for visitor in visitors:
            key = visitor.channel.codec, visitor.watch_only
            groups.setdefault(key, []).append(visitor.channel)
        for (codec, watch_only), channels in groups.items():
            seen = [message.masked(code) for message in messages] if watch_only else messages
            frames = tuple(message.frame(codec) for message in seen)
            for channel in channels:
                channel.send_all(frames)
