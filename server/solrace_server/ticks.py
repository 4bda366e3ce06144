"""The beat to which a busy server writes: to the store, and to other nodes.

Work of one kind is cheaper in a batch, since the first of it has to fill the processor's caches.
"""

import asyncio
from collections.abc import Callable
from time import monotonic

TICK_MS = 5  # ticks fall on its multiples, by the steady clock


class Ticks:
    """After a quiet spell, the next tick comes as soon as it is asked for."""

    def __init__(self) -> None:
        self._waiting: list[Callable[[], object]] = []
        self._next_ms = 0.0

    def at_next(self, work: Callable[[], object]) -> None:
        if not self._waiting:
            wait_ms = self._next_ms - monotonic() * 1000
            asyncio.get_running_loop().call_later(max(0, wait_ms) / 1000, self._tick)
        self._waiting.append(work)

    def next(self) -> asyncio.Event:
        """A task that waits for it runs after all the work of that tick."""
        come = asyncio.Event()
        self.at_next(come.set)
        return come

    def _tick(self) -> None:
        now = max(monotonic() * 1000, self._next_ms)  # a timer may be a little early
        self._next_ms = now - now % TICK_MS + TICK_MS
        waiting, self._waiting = self._waiting, []
        for work in waiting:
            asyncio.get_running_loop().call_soon(work)
