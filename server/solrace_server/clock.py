"""The server's two clocks, in milliseconds: the date, and a steady one for measuring."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

DAY_MS = 24 * 3600_000
JUMP_MS = 1000  # a smaller difference from the wall clock is made up bit by bit
_STEP_MS = 20


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def __init__(self) -> None:
        self._offset = time.time_ns() // 1_000_000 - self.steady()

    def steady(self) -> int:
        """It never jumps, and its zero means nothing."""
        return time.monotonic_ns() // 1_000_000

    def now(self) -> int:
        """Since the Unix epoch. It runs with the steady clock, and jumps only in `agree_with`."""
        return time.monotonic_ns() // 1_000_000 + self._offset

    def agree_with(self, theirs: int, asked_at: int, *, at_once: bool = False) -> int:
        """Follow the store's wall clock, which was read after the steady time `asked_at`.

        Returns the size of the jump that this took, or 0 if there was none.
        """
        earliest, latest = asked_at + self._offset, self.now()
        error = theirs - min(max(theirs, earliest), latest)
        if abs(error) > JUMP_MS or at_once:
            self._offset += error
            return error
        self._offset += min(max(error, -_STEP_MS), _STEP_MS)
        return 0

    def call_at(self, at: int, callback: Callable[[], None]) -> Timer:
        """It rings after the time that is left now, even if the date jumps meanwhile."""
        return asyncio.get_running_loop().call_later(max(0, at - self.now()) / 1000, callback)

    async def sleep(self, milliseconds: int) -> None:
        await asyncio.sleep(milliseconds / 1000)


class Alarm:
    """One timer that can be set again and again."""

    def __init__(self, clock: Clock, callback: Callable[[], None]) -> None:
        self.at: int | None = None
        self._clock = clock
        self._callback = callback
        self._timer: Timer | None = None

    def set(self, at: int | None) -> None:
        if at != self.at:
            if self._timer is not None:
                self._timer.cancel()
            self.at = at
            self._timer = None if at is None else self._clock.call_at(at, self._ring)

    def _ring(self) -> None:
        self.at = self._timer = None  # so that it can be set for the same time, if it was early
        self._callback()
