"""Who is connected to a room, and how messages reach them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Protocol, TypeVar

from solrace_protocol.messages.codecs import Codec
from solrace_protocol.messages.patches import PATCHED_TYPES
from solrace_protocol.messages.to_client import Access, Message, Situation
from solrace_server.room.roles import Person
from solrace_server.room.views import without_code
from solrace_server.runtime.commits import Journal
from solrace_server.runtime.packets import SMALLEST_PATCHED, Packet
from solrace_server.runtime.slices import SLICE, WRITE, Slices, in_slices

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
        """In one write."""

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
        self.slices = Slices(journal)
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

    def tell(self, visitors: Iterable[Visitor], *messages: Message | Packet) -> None:
        """The same for many: encoded once for each codec, and one write for each visitor."""
        if messages and (listeners := list(visitors)):
            packets = [one if isinstance(one, Packet) else Packet(one) for one in messages]
            cost, codec = WRITE, listeners[0].channel.codec
            for packet in packets:
                cost += len(packet.frame(codec))
            for some in in_slices(listeners, cost):
                self.slices.add(cost * len(some), self._send, some, packets)

    def tell_each(
        self,
        visitors: list[tuple[Visitor, _Key]],
        make: Callable[[_Key], Sequence[Packet]],
        size: int,
    ) -> None:
        """Each gets what `make` makes of their key, which takes about `size` bytes at most.

        It is called in the slices, so it must not read the room, which has moved on by then.
        """
        for some in in_slices(visitors, WRITE + size):
            self.slices.add((WRITE + size) * len(some), self._make_and_send, some, make)

    def tell_whole(self, visitor: Visitor, packets: Sequence[Packet]) -> None:
        """In one write. Later patches build on the `room` and the `table` among them."""
        for packet in packets if visitor.takes_patches else ():
            if packet.type in PATCHED_TYPES:
                seen = packet.masked(self._journal.room) if visitor.watch_only else packet
                visitor.patch_bases[packet.type] = seen.message
        self.tell([visitor], *packets)

    def tell_update(self, visitors: Iterable[Visitor], packet: Packet) -> None:
        """A `room` or a `table`. Those who take patches get its changes from their last one."""
        kind, is_large = packet.type, packet.size >= SMALLEST_PATCHED
        whole: list[Visitor] = []
        by_base: dict[tuple[Packet, int], tuple[Message, list[Visitor]]] = {}
        cost = WRITE + packet.size
        for visitor in visitors:
            if not visitor.takes_patches:
                whole.append(visitor)
                continue
            seen = packet.masked(self._journal.room) if visitor.watch_only else packet
            base, visitor.patch_bases[kind] = visitor.patch_bases.get(kind), seen.message
            if base is None or not is_large:
                whole.append(visitor)
            else:
                by_base.setdefault((seen, id(base)), (base, []))[1].append(visitor)
        self.tell(whole, packet)
        for (seen, _), (base, group) in by_base.items():
            self.slices.add(_PATCH_COST, seen.patched, base)
            for some in in_slices(group, cost):
                self.slices.add(cost * len(some), self._send_patch, some, seen, base)

    def hang_up(self, visitor: Visitor) -> None:
        self.discard(visitor)
        visitor.dismissed = True
        self._journal.when_stored(visitor.channel.close, CloseCode.NORMAL)

    def _make_and_send(
        self, visitors: list[tuple[Visitor, _Key]], make: Callable[[_Key], Sequence[Packet]]
    ) -> None:
        groups: dict[_Key, list[Visitor]] = {}
        for visitor, key in visitors:
            groups.setdefault(key, []).append(visitor)
        for key, group in groups.items():
            self._send(group, make(key))

    def _send_patch(self, visitors: list[Visitor], packet: Packet, base: Message) -> None:
        self._send(visitors, [packet.patched(base)])

    def _send(self, visitors: list[Visitor], packets: Sequence[Packet]) -> None:
        code = self._journal.room
        groups: dict[tuple[Codec, bool], list[Channel]] = {}
        for visitor in visitors:
            key = visitor.channel.codec, visitor.watch_only
            groups.setdefault(key, []).append(visitor.channel)
        for (codec, watch_only), channels in groups.items():
            seen = [packet.masked(code) for packet in packets] if watch_only else packets
            frames = tuple(packet.frame(codec) for packet in seen)
            for channel in channels:
                channel.send_all(frames)
