"""Brings together two who ask for a quick race within seconds of each other, on any nodes."""

import asyncio
from collections.abc import Awaitable, Callable

from solrace_protocol.errors import Code, Refusal
from solrace_server.clock import Clock
from solrace_server.store.contract import Item, Store
from solrace_server.store.shelves import SEEKS
from solrace_server.store.stored import Seek, pack, readable

WAIT_SECONDS = 3.0

_LOOK_SECONDS = 0.1
_KEPT_MS = 60_000  # for a seeker whose node is slow to collect its room


class Matchmaker:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock

    async def meet(
        self, pool: str, player: str, open_room: Callable[[str], Awaitable[str]]
    ) -> str | None:
        """A room with someone else from this pool, if they are waiting or come in time.

        The later of the two opens it, given the other's id.
        """
        while True:
            stored, seeks = await self._read(pool)
            now = self._clock.now()
            waiting = [one for one in seeks if one.room is None and now < one.until]
            if any(one.player == player for one in waiting):
                raise Refusal(Code.NOT_RACING, "already_waiting")
            seeks = [one for one in seeks if one.player != player]
            if not waiting:
                own = Seek(player, now + round(WAIT_SECONDS * 1000))
                if await self._write(pool, stored, [*seeks, own]):
                    return await self._wait(pool, player)
                continue
            rival = waiting[0]
            if await self._hand_over(pool, rival, room := await open_room(rival.player)):
                return room

    async def _hand_over(self, pool: str, rival: Seek, room: str) -> bool:
        """False if they have gone, or someone else was quicker."""
        while True:
            stored, seeks = await self._read(pool)
            if rival not in seeks:
                return any(one.room == room for one in seeks)
            seeks[seeks.index(rival)] = rival._replace(room=room)
            if await self._write(pool, stored, seeks):
                return True

    async def _wait(self, pool: str, player: str) -> str | None:
        loop = asyncio.get_running_loop()
        give_up_at = loop.time() + WAIT_SECONDS
        while True:
            await asyncio.sleep(min(_LOOK_SECONDS, WAIT_SECONDS))
            stored, seeks = await self._read(pool)
            if (own := next((one for one in seeks if one.player == player), None)) is None:
                return None
            if own.room:
                return own.room
            others = [one for one in seeks if one is not own]
            if loop.time() >= give_up_at and await self._write(pool, stored, others):
                return None

    async def _read(self, pool: str) -> tuple[bytes | None, list[Seek]]:
        [stored] = await self._store.get(SEEKS, pool)
        now = self._clock.now()
        return stored, [
            one for one in readable(stored, list[Seek]) or () if abs(now - one.until) < _KEPT_MS
        ]

    async def _write(self, pool: str, stored: bytes | None, seeks: list[Seek]) -> bool:
        item = Item(pool, pack(seeks) if seeks else None)
        return await self._store.put(SEEKS, item, expecting={pool: stored})
