"""Copies a store that may be in use, so that the copy is a state which the server can go on from.

SQLite is read as it was at one moment. Redis cannot be, so there the order matters:

1. The logs come first, so the archive has every race that a log knows to be filed. It may have
   later ones too: a room finds that out as it is loaded, and leaves their numbers alone.
2. Each shelf of the archive is read as at one moment. A race that ends meanwhile may still be on
   some shelves and not on others, so it is put in the copy's outbox, whose consumers finish it.
3. Challenges follow the archive, so one whose race is there has its final results. One that is
   copied while it is open will be filed by the restored server, so its race is left out.
4. Players come last, so everyone who is named anywhere exists.
"""

from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from gzip import decompress

import msgspec

from solrace_protocol.record import read_record
from solrace_server import damage
from solrace_server.archive.archive import RACE_CONSUMERS, finished_race
from solrace_server.store import shelves
from solrace_server.store.contract import QUEUE_PREFIX, Item, Shelf, Store
from solrace_server.store.stored import Challenge, Delivery, RaceIndex, pack, readable, unpack

_ITEMS_A_PART = 200
_RACE_QUEUES = [shelves.outbox(name) for name in RACE_CONSUMERS]
# A name and an account are stored before their token, and the key before what it signs.
_LAST = (shelves.TOKENS, shelves.NAMES, shelves.ACCOUNTS, shelves.SERVER)
# In this order, since an attempt's moves are stored before its result.
_OF_CHALLENGES = (shelves.challenge(""), shelves.challenge_moves(""))


class RoomPart(msgspec.Struct, array_like=True, tag="log"):
    room: str
    live: bool
    entries: list[bytes]


class ShelfPart(msgspec.Struct, array_like=True, tag="items"):
    shelf: Shelf
    items: list[Item]


def _replays_to_come(part: ShelfPart) -> list[str]:
    found = (readable(item.value, Challenge) for item in part.items if item.key == "challenge")
    return [challenge.replay for challenge in found if challenge and challenge.shut_at is None]


class Copy:
    def __init__(self, store: Store) -> None:
        self.damaged = 0
        self._store = store
        self._unfiled: set[str] = set()  # the ids that the races of open challenges will have

    async def parts(self) -> AsyncIterator[RoomPart | ShelfPart]:
        stages: list[AsyncIterator[RoomPart | ShelfPart]]
        stages = [self._logs(), self._archive(), self._challenges()]
        if self._store.shared:
            settled = await self._keys(shelves.RACES) - await self._keys(*_RACE_QUEUES)
            # A room that wakes during the copy loses its wake-up, and its log may not show that.
            stages = [self._shelves(shelves.WAKE_UPS), *stages, self._outbox(settled)]
        for stage in (*stages, self._shelves(*_LAST)):
            async for part in stage:
                yield part

    async def _logs(self) -> AsyncIterator[RoomPart]:
        for room in {room: None async for room in self._store.rooms()}:
            with self._skipping_damage():
                if (log := await self._store.read(room)).entries:
                    yield RoomPart(room, log.live, log.entries)

    async def _archive(self) -> AsyncIterator[ShelfPart]:
        """Every shelf that has no stage of its own, the queues first."""
        queues = [name for name in await self._names() if name.startswith(QUEUE_PREFIX)]
        async for part in self._shelves(*queues):
            yield part
        # The others are listed only now, since the queues' consumers may have made shelves.
        listed = set(await self._names()) - {shelves.TOURNAMENTS, *_LAST}
        others = (name for name in listed if not name.startswith((QUEUE_PREFIX, *_OF_CHALLENGES)))
        async for part in self._shelves(*sorted(others)):
            yield part
        for item in await self._items(shelves.TOURNAMENTS):
            # A table that was filed after the listing is copied now, or else left out of the index.
            table = shelves.tournament(item.key)
            late = [] if table in listed else [part async for part in self._shelves(table)]
            if late or table in listed:
                for part in (*late, ShelfPart(shelves.TOURNAMENTS, [item])):
                    yield part

    async def _challenges(self) -> AsyncIterator[ShelfPart]:
        for prefix in _OF_CHALLENGES:
            names = [name for name in await self._names() if name.startswith(prefix)]
            async for part in self._shelves(*names):
                self._unfiled.update(_replays_to_come(part))
                yield part

    async def _outbox(self, settled: set[str]) -> AsyncIterator[ShelfPart]:
        """Each race that was not `settled` when the copy began goes to every consumer again."""
        async for item in self._deliveries_of_races_but(settled):
            if item.key not in self._unfiled:
                for queue in _RACE_QUEUES:
                    yield ShelfPart(queue, [item])

    async def _deliveries_of_races_but(self, settled: set[str]) -> AsyncIterator[Item]:
        """A race leaves this queue only when its file is stored, so it is in one or the other."""
        queued = {item.key: item for item in await self._items(shelves.outbox("races"))}
        for item in queued.values():
            yield item._replace(order=0)
        for replay in await self._keys(shelves.RACES) - settled - queued.keys():
            with self._skipping_damage():
                [index] = await self._store.get(shelves.RACES, replay)
                [file] = await self._store.get(shelves.race(replay), "record")
                if index and file:
                    with damage.reading("file"):
                        record = read_record(decompress(file))
                    race = finished_race(record, file, listed=unpack(index, RaceIndex).listed)
                    yield Item(replay, pack(Delivery(pack(race))), 0)

    async def _names(self) -> list[Shelf]:
        return sorted({name async for name in self._store.shelves() if shelves.is_backed_up(name)})

    async def _shelves(self, *names: Shelf) -> AsyncIterator[ShelfPart]:
        for shelf in names:
            items = await self._items(shelf)
            for start in range(0, len(items), _ITEMS_A_PART):
                yield ShelfPart(shelf, items[start : start + _ITEMS_A_PART])

    async def _items(self, shelf: Shelf) -> list[Item]:
        items: list[Item] = []
        with self._skipping_damage():
            at_one_moment = shelves.has_totals(shelf)
            async for item in self._store.items(shelf, at_one_moment=at_one_moment):
                items.append(item)
        return items

    async def _keys(self, *names: Shelf) -> set[str]:
        return {item.key for shelf in names for item in await self._items(shelf)}

    @contextmanager
    def _skipping_damage(self) -> Iterator[None]:
        try:
            yield
        except damage.Damaged:
            self.damaged += 1
