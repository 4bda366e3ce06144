"""Shares out the event loop, so that no room holds up the moves of another.

Moves are cheap, and are handled as they come. All other work together gets a slice of a few
milliseconds, and then rests. Whatever finds the slice used up waits, and rooms take turns.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Generator, Hashable
from time import perf_counter
from typing import TypeVar

_SLICE_SECONDS = 0.002
# A full slice is followed by a rest as long. An ack takes several passes of the loop, and must not
# meet a slice in each.
_LONGEST_REST_SECONDS = 0.02
_GUESS_SECONDS = 0.0003  # for work that goes on in a task, where it cannot be timed beforehand

_Result = TypeVar("_Result")


class TimeSlicer:
    def __init__(self) -> None:
        self._waiting: dict[Hashable, deque[Callable[[], None]]] = {}  # the next party first
        self._spent = 0.0  # of this slice
        self._next_slice: asyncio.Handle | None = None

    @property
    def is_free(self) -> bool:
        return not self._waiting and self._spent < _SLICE_SECONDS

    def take(self, party: Hashable, work: Callable[[], None]) -> None:
        """Do it now if there is time, or else after the party's earlier work."""
        if self.is_free:
            self._do(work)
        else:
            self.later(party, work)

    def later(self, party: Hashable, work: Callable[[], None]) -> None:
        self._waiting.setdefault(party, deque()).append(work)
        self._charge(0)

    async def wait(self, party: Hashable) -> None:
        """Wait until it is the party's turn."""
        woken = asyncio.Event()

        def wake() -> None:
            self._spent += _GUESS_SECONDS
            woken.set()

        self.take(party, wake)
        await woken.wait()

    async def in_slices(self, party: Hashable, steps: Generator[None, None, _Result]) -> _Result:
        """Run a generator to its end, a slice in each turn."""
        while True:
            await self.wait(party)
            began = perf_counter()
            try:
                next(steps)
                while perf_counter() - began < _SLICE_SECONDS:
                    next(steps)
            except StopIteration as end:
                result: _Result = end.value
                return result
            finally:
                self._charge(perf_counter() - began)

    def _do(self, work: Callable[[], None]) -> None:
        began = perf_counter()
        try:
            work()
        finally:
            self._charge(perf_counter() - began)

    def _charge(self, seconds: float) -> None:
        self._spent += seconds
        if self._next_slice is None:
            self._next_slice = asyncio.get_running_loop().call_soon(self._end_slice)

    def _end_slice(self) -> None:
        if self._spent < _SLICE_SECONDS:
            self._begin_slice()
        else:
            rest = min(self._spent, _LONGEST_REST_SECONDS)
            self._next_slice = asyncio.get_running_loop().call_later(rest, self._begin_slice)

    def _begin_slice(self) -> None:
        self._spent, self._next_slice = 0, None
        while self._waiting and self._spent < _SLICE_SECONDS:
            party = next(iter(self._waiting))
            queue = self._waiting.pop(party)
            work = queue.popleft()
            if queue:
                self._waiting[party] = queue
            self._do(work)
