"""Cuts a room's sending into slices of a few milliseconds, between which other rooms run.

Work is counted in bytes sent. All that goes through the journal keeps its order, so the room's
own answers wait behind its slices.
"""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from solrace_server.runtime.commits import Journal

log = logging.getLogger(__name__)

SLICE = 4 * 2**20
WRITE = SLICE // 128  # what a write to one socket costs, apart from its bytes
_LONG_QUEUE = 32  # slices

_Arguments = TypeVarTuple("_Arguments")
_T = TypeVar("_T")


def batches(items: list[_T], cost_of_each: int) -> list[list[_T]]:
    step = max(1, SLICE // cost_of_each)
    return [items[start : start + step] for start in range(0, len(items), step)]


class SendQueue:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._spent = 0  # of the slice that is being filled
        self._waiting = 0

    @property
    def are_behind(self) -> bool:
        return self._waiting > _LONG_QUEUE

    def add(
        self, cost: int, work: Callable[[*_Arguments], object], *arguments: *_Arguments
    ) -> None:
        """Do `work` in its turn, once the events so far are stored."""
        self._journal.when_stored(self.run, work, *arguments)
        self._spent += cost
        if self._spent >= SLICE:
            self._spent = 0
            self._waiting += 1
            self._journal.let_others_run()
            self._journal.when_stored(self._begin_next)

    def run(self, work: Callable[[*_Arguments], object], *arguments: *_Arguments) -> None:
        """Do `work` now. If it fails, viewers have missed something, so all have to enter anew."""
        try:
            work(*arguments)
        except Exception:
            log.exception("A room's broadcast failed, and the room will be loaded anew")
            # Whoever called may be halfway through a change, and must not find the room stopped.
            asyncio.get_running_loop().call_soon(self._journal.lose)

    def _begin_next(self) -> None:
        self._waiting -= 1
