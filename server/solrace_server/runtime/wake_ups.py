"""Loads each room whose far-off deadline has come near. Until then it waits in the store alone."""

import asyncio
from contextlib import suppress

from solrace_protocol.errors import Code, Refusal
from solrace_server.cluster.leases import Elsewhere
from solrace_server.routines import routine
from solrace_server.runtime.rooms import Rooms
from solrace_server.services import Services
from solrace_server.store.contract import Item
from solrace_server.store.shelves import WAKE_UPS

_LOOK_SECONDS = 1
_CLAIM_MS = 10_000  # short enough for several tries before the deadline itself
_AT_ONCE = 20


class WakeUps:
    def __init__(self, services: Services, rooms: Rooms) -> None:
        self._store, self._clock = services.store, services.clock
        self._rooms = rooms

    def start(self) -> asyncio.Task[None]:
        return routine(self.wake_the_due, every=_LOOK_SECONDS)

    async def wake_the_due(self) -> None:
        while True:
            now = self._clock.now()
            if not (due := await self._store.claim(WAKE_UPS, now, now + _CLAIM_MS, _AT_ONCE)):
                return
            await asyncio.gather(*(self._wake(key) for key, _ in due))

    async def _wake(self, key: str) -> None:
        """The item goes only when the room is stored as live, and so is safe from a crash."""
        with suppress(Elsewhere):  # its owner will claim the item in its turn
            try:
                async with self._rooms.changing(key.partition(":")[0]) as runner:
                    runner.run_due()
            except Refusal as refusal:
                if refusal.code != Code.NO_SUCH_ROOM:
                    return
            await self._store.put(WAKE_UPS, Item(key, None))
