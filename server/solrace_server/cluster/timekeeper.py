"""Keeps this node on its store's wall clock, and remembers the time that no race should lose."""

import logging
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from solrace_server.clock import JUMP_MS, Clock
from solrace_server.store.contract import Store

log = logging.getLogger(__name__)

_GAPS_REMEMBERED = 1000


class _Gap(NamedTuple):
    ms: int
    ended_at: int  # on the steady clock


class Timekeeper:
    def __init__(self, store: Store, clock: Clock) -> None:
        self.clock = clock
        self.on_jump: list[Callable[[int], None]] = []
        self._store = store
        self._has_checked = False
        self._outages: deque[_Gap] = deque(maxlen=_GAPS_REMEMBERED)
        self._jumps: deque[_Gap] = deque(maxlen=_GAPS_REMEMBERED)

    async def check(self) -> None:
        asked_at = self.clock.steady()
        theirs = await self._store.time()
        is_first, self._has_checked = not self._has_checked, True
        if (ms := self.clock.agree_with(theirs, asked_at, at_once=is_first)) and not is_first:
            log.warning("The wall clock has jumped", extra={"ms": ms})
            self._jumps.append(_Gap(ms, self.clock.steady()))
            for listener in self.on_jump:
                listener(ms)

    def note_outage(self, ms: int) -> None:
        """Remember an outage of the store that has just ended."""
        self._outages.append(_Gap(ms, self.clock.steady()))

    def jumped_since(self, at: int) -> int:
        """How far the wall clock is known to have jumped since it showed `at`."""
        steady, jumped = self.clock.steady(), 0
        zero = self.clock.now() - steady
        for jump in reversed(self._jumps):
            # It was read after this jump if it lies between the jump and the next, or the present.
            # Another node may have noticed the jump a little sooner.
            then, since = at + jumped - zero, jump.ended_at - min(abs(jump.ms) // 2, 3 * JUMP_MS)
            if since <= then and (jump.ms > 0 or then <= steady + JUMP_MS):
                break
            jumped, steady = jumped + jump.ms, jump.ended_at
        # A time in the future shows a jump back that this node did not see.
        unseen = self.clock.now() - (at + jumped)
        return jumped + (unseen if unseen < -JUMP_MS else 0)

    def lost_since(self, at: int) -> int:
        """How long the store has been away since `at`, which is on today's wall clock."""
        since = at - self.clock.now() + self.clock.steady()
        return sum(max(0, min(gap.ms, gap.ended_at - since)) for gap in self._outages)
