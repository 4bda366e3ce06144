"""A club's work that is due at a time, or that must follow a change though the server dies.

It waits in one queue, and any node may do it. A task only names a club, event, series or season,
whose handler then *reconciles* it: reads its record, and does whatever is due by that. So it does
no harm to do a task twice, late, or on two nodes at once.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from enum import StrEnum
from weakref import WeakValueDictionary

from solrace_server.clock import Clock
from solrace_server.cluster.leases import Elsewhere
from solrace_server.store.contract import Item, Store
from solrace_server.store.shelves import CLUBS_DUE
from solrace_server.work_queue import CLAIM_MS, WorkQueue


class Task(StrEnum):
    """These are stored."""

    CLUB = "club"
    EVENT = "event"
    SERIES = "series"
    SEASON = "season"


class ClubTasks:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self.handlers: dict[Task, Callable[[str, str], Awaitable[None]]] = {}
        self._queue = WorkQueue(store, clock, CLUBS_DUE, "A club's work")
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def start(self) -> None:
        self._queue.start(self._handle)

    async def stop(self) -> None:
        await self._queue.stop()

    async def add(self, club: str, task: Task, subject: str = "", at: int | None = None) -> None:
        """Each time has a key of its own, so a node that ends one task cannot delete the next."""
        await self._post(_key(club, task, subject, at), at or self._clock.now())
        if at is None:
            self._queue.wake()

    @asynccontextmanager
    async def afterwards(self, club: str, task: Task, subject: str = "") -> AsyncIterator[None]:
        """Do the task when the block ends. If this node cannot, some node does it later."""
        await self._post(key := _key(club, task, subject, None), self._clock.now() + CLAIM_MS)
        yield
        await self._queue.try_now(self._handle, key)

    async def _post(self, key: str, at: int) -> None:
        await self._store.post([CLUBS_DUE], key, b"%d" % at, at)

    async def _handle(self, key: str) -> None:
        club, task, subject, _ = key.split(":")
        left = Item(key, None)
        try:
            async with self._locks.setdefault(key.rpartition(":")[0], asyncio.Lock()):
                await self.handlers[Task(task)](club, subject)
        except Elsewhere:  # It is handed back, for the node that runs the room to claim.
            left = Item(key, b"%d" % (now := self._clock.now()), now)
        await self._store.put(CLUBS_DUE, left)


def _key(club: str, task: Task, subject: str, at: int | None) -> str:
    return f"{club}:{task}:{subject}:{secrets.token_hex(4) if at is None else at}"
