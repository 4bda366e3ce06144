"""A club's work that is due at a time, or that must follow a change though the server dies.

It waits in one queue, and any node may do it. A task holds no intent of its own: it only says what
to look at. So it does no harm to do one twice, late, or on two nodes at once.
"""

import asyncio
import logging
import random
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from enum import StrEnum
from weakref import WeakValueDictionary

from solrace_protocol.errors import SolraceError
from solrace_server.clock import Clock
from solrace_server.cluster.leases import Elsewhere
from solrace_server.store.contract import Item, Store
from solrace_server.store.shelves import CLUBS_DUE

log = logging.getLogger(__name__)

_LOOK_SECONDS = 1
_CLAIM_MS = 10_000
_AT_ONCE = 16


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
        self._has_work = asyncio.Event()
        self._under_way: dict[str, asyncio.Task[None]] = {}
        self._claimed: set[str] = set()  # and not yet tried
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def add(self, club: str, task: Task, subject: str = "", at: int | None = None) -> None:
        """Each time has a key of its own, so a node that ends one look cannot delete the next."""
        await self._post(_key(club, task, subject, at), at or self._clock.now())
        if at is None:
            self._has_work.set()

    @asynccontextmanager
    async def afterwards(self, club: str, task: Task, subject: str = "") -> AsyncIterator[None]:
        """Do the task when the block ends. If this node cannot, some node does it later."""
        await self._post(key := _key(club, task, subject, None), self._clock.now() + _CLAIM_MS)
        yield
        await self._try(key)

    async def do_the_due(self) -> None:
        # Nodes that looked in step could keep a task from the one that runs its room for ever.
        with suppress(TimeoutError):
            await asyncio.wait_for(self._has_work.wait(), _LOOK_SECONDS * random.uniform(0.5, 1.5))
        self._has_work.clear()
        now = self._clock.now()
        due = await self._store.claim(CLUBS_DUE, now, now + _CLAIM_MS, _AT_ONCE)
        for key, _ in due:
            self._start(key)
        if len(due) == _AT_ONCE:
            await asyncio.wait(self._under_way.values(), timeout=_LOOK_SECONDS)
            self._has_work.set()

    async def close(self) -> None:
        tasks = list(self._under_way.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _post(self, key: str, at: int) -> None:
        await self._store.post([CLUBS_DUE], key, b"%d" % at, at)

    def _start(self, key: str) -> None:
        """A task may be claimed again just as its last try hands it back. It then gets another."""
        self._claimed.add(key)
        if key not in self._under_way:
            self._under_way[key] = asyncio.create_task(self._try_while_claimed(key))

    async def _try_while_claimed(self, key: str) -> None:
        try:
            while key in self._claimed:
                self._claimed.remove(key)
                await self._try(key)
        finally:
            del self._under_way[key]

    async def _try(self, key: str) -> None:
        """What is not done stays in the queue, and is due again when its claim runs out."""
        try:
            club, task, subject, _ = key.split(":")
            left = Item(key, None)
            try:
                async with self._locks.setdefault(key.rpartition(":")[0], asyncio.Lock()):
                    await self.handlers[Task(task)](club, subject)
            except Elsewhere:  # the node that runs the room will claim it in its turn
                left = Item(key, b"%d" % (now := self._clock.now()), now)
            await self._store.put(CLUBS_DUE, left)
        except Exception as error:
            log.error(
                "A club's work failed, and will be tried again: %s",
                error,
                exc_info=not isinstance(error, SolraceError),
            )


def _key(club: str, task: Task, subject: str, at: int | None) -> str:
    return f"{club}:{task}:{subject}:{secrets.token_hex(4) if at is None else at}"
