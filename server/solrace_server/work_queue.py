"""Works through a queue in the store: each item that is due is handled in a task of its own.

An item is claimed for a while, and its handler deletes or moves it. If the handler fails or its
node dies, the claim runs out and any node tries again. So a handler must be safe to run twice,
late, and on two nodes at once.
"""

import asyncio
import random
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeAlias

from solrace_server.clock import Clock
from solrace_server.routines import cancel_all, log_retry, routine
from solrace_server.store.contract import Shelf, Store

CLAIM_MS = 10_000
_POLL_SECONDS = 1

Handler: TypeAlias = Callable[[str], Awaitable[None]]  # it is given the item's key


class WorkQueue:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        queue: Shelf,
        what: str,
        *,
        claim_ms: int = CLAIM_MS,
        batch: int = 16,
        batch_seconds: float = 1,
        most_under_way: int = sys.maxsize,
    ) -> None:
        """`what` names the work in the log. A full batch gets `batch_seconds` to finish before
        the next is claimed."""
        self._store, self._clock, self._queue, self._what = store, clock, queue, what
        self._claim_ms, self._most_under_way = claim_ms, most_under_way
        self._batch, self._batch_seconds = batch, batch_seconds
        self._woken = asyncio.Event()
        self._polling: list[asyncio.Task[None]] = []
        self._under_way: dict[str, asyncio.Task[None]] = {}
        self._claimed: set[str] = set()  # and not yet tried

    def start(self, handle: Handler) -> None:
        self._polling.append(routine(partial(self._poll, handle)))

    def wake(self) -> None:
        """This node has added an item that is due now, and need not wait for the next poll."""
        self._woken.set()

    async def stop(self, grace_seconds: float = 0) -> None:
        """What is under way gets so long to finish."""
        await cancel_all(*self._polling)
        if self._under_way and grace_seconds:
            await asyncio.wait(self._under_way.values(), timeout=grace_seconds)
        await cancel_all(*self._under_way.values())

    async def try_now(self, handle: Handler, key: str) -> None:
        """A failure is only logged, since the item stays in the queue."""
        try:
            await handle(key)
        except Exception as error:
            log_retry(self._what, error)

    async def _poll(self, handle: Handler) -> None:
        # Nodes that polled in step could for ever keep an item from the one that can handle it.
        with suppress(TimeoutError):
            async with asyncio.timeout(_POLL_SECONDS * random.uniform(0.5, 1.5)):
                await self._woken.wait()
        self._woken.clear()
        while count := min(self._batch, self._most_under_way - len(self._under_way)):
            now = self._clock.now()
            due = await self._store.claim(self._queue, now, now + self._claim_ms, count)
            for key, _ in due:
                self._claimed.add(key)
                if key not in self._under_way:
                    self._under_way[key] = asyncio.create_task(self._work_on(handle, key))
            if len(due) < count:
                return
            await asyncio.wait(self._under_way.values(), timeout=self._batch_seconds)

    async def _work_on(self, handle: Handler, key: str) -> None:
        """An item may be claimed again while its last try is ending. It then gets another."""
        try:
            while key in self._claimed:
                self._claimed.remove(key)
                await self.try_now(handle, key)
        finally:
            del self._under_way[key]
