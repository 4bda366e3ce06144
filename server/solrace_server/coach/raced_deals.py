"""The deals that are being raced though their seeds are known, for which the coach keeps silent.

The coach is asked by seed, so a secret or a sealed deal is out of its reach as it is. An open one,
such as a number or a replay's, is marked in the store for as long as a room on any node races it.
"""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.rules.deals import deal_id
from solrace_server.clock import Clock
from solrace_server.room.race import Race
from solrace_server.routines import routine
from solrace_server.store import shelves
from solrace_server.store.contract import Item, Shelf, Store

# A mark outlives its race only if the node dies just then. It lapses this long after the race's
# time limit, which leaves time for pauses.
_SPARE_MS = 3600_000


class RacedDeals:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self._unwritten: dict[tuple[Shelf, str], Item] = {}
        self._has_work = asyncio.Event()
        self._one_writer = asyncio.Lock()  # so that a mark cannot overtake its own removal
        self._writing = routine(self._write_when_needed)

    def mark(self, deal: str, room: str, people: Collection[str], ends_at: int | None) -> None:
        """With no `ends_at`, the race is over.

        Someone who races alone bars only themselves. Otherwise one person who practises
        yesterday's daily deal would keep everyone else from reviewing it.
        """
        is_alone = len(people) == 1
        key = f"player:{min(people)}" if is_alone else f"room:{room}"
        item = Item(key, None)
        if ends_at is not None:
            until = ends_at + _SPARE_MS
            item = Item(key, b"%d" % until, None if is_alone else until)
        self._unwritten[shelves.racing(deal), key] = item
        self._has_work.set()

    async def refusal_for(self, deal: str, player: str) -> Refusal | None:
        shelf, now = shelves.racing(deal), self._clock.now()
        await self._write()
        if any(int(until) > now for _, until in await self._store.top(shelf, 1)):
            return Refusal(Code.FORBIDDEN, "deal_is_raced")
        [until] = await self._store.get(shelf, f"player:{player}")
        return Refusal(Code.FORBIDDEN, "own_race_first") if until and int(until) > now else None

    async def check(self, deal: str, player: str) -> None:
        if refusal := await self.refusal_for(deal, player):
            raise refusal

    @asynccontextmanager
    async def unraced(self, deal: str, player: str) -> AsyncIterator[None]:
        """Check before a search, and again after it, since a race may have begun meanwhile."""
        await self.check(deal, player)
        yield
        await self.check(deal, player)

    def close(self) -> None:
        self._writing.cancel()

    async def _write_when_needed(self) -> None:
        if not self._unwritten:
            self._has_work.clear()
            await self._has_work.wait()
        await self._write()

    async def _write(self) -> None:
        async with self._one_writer:
            for place, item in list(self._unwritten.items()):
                await self._store.put(place[0], item)
                if self._unwritten[place] is item:
                    del self._unwritten[place]


class RoomMark:
    """Keeps the deal of one room's running race marked."""

    def __init__(self, raced_deals: RacedDeals, room: str) -> None:
        self._raced_deals, self._room = raced_deals, room
        self._marked: Race | None = None

    def move_to(self, race: Race | None) -> None:
        """A secret deal needs no mark, and neither does a game that is itself practice."""
        if race and (race.practice or not race.settings.open_deal):
            race = None
        if race is not self._marked:
            for one in filter(None, (self._marked, race)):
                ends_at = one.ends_at if one is race else None
                self._raced_deals.mark(deal_id(one.dealt), self._room, one.people, ends_at)
            self._marked = race
