"""Sees when something holds the event loop for too long, and logs which request it was."""

import asyncio
import logging
import types
from collections.abc import Coroutine, Generator
from time import perf_counter
from typing import Any, TypeVar

from solrace_server.metrics import Metrics

log = logging.getLogger(__name__)

STALL_SECONDS = 0.1
_LAG_SAMPLE_SECONDS = 0.05

_Result = TypeVar("_Result")


class StallMonitor:
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._blamed = 0.0  # seconds that have been logged since the lag was last sampled

    def note(self, request: str, seconds: float) -> None:
        """`request` has held the loop for so long. It must be no text of a client's."""
        if seconds > STALL_SECONDS:
            self._blamed += seconds
            self._metrics.stalls.inc()
            log.warning("The event loop was held", extra={"by": request, "ms": int(seconds * 1000)})

    async def watched(self, request: str, work: Coroutine[Any, Any, _Result]) -> _Result:
        """Await it, and `note` each stretch between two of its waits."""
        return await self._watching(request, work)

    @types.coroutine
    def _watching(
        self, request: str, work: Coroutine[Any, Any, _Result]
    ) -> Generator[Any, Any, _Result]:
        thrown: BaseException | None = None
        while True:
            began = perf_counter()
            try:
                awaited = work.throw(thrown) if thrown else work.send(None)
            except StopIteration as end:
                result: _Result = end.value
                return result
            finally:
                self.note(request, perf_counter() - began)
            try:
                thrown = yield awaited
            except BaseException as error:  # a cancellation is the work's to deal with
                thrown = error

    async def sample_lag(self) -> None:
        """A stall that no request owns up to is logged here: many small ones, or a busy machine."""
        due, self._blamed = perf_counter() + _LAG_SAMPLE_SECONDS, 0
        await asyncio.sleep(_LAG_SAMPLE_SECONDS)
        lag = max(0, perf_counter() - due)
        self._metrics.lag.observe(lag)
        self.note("no single request", lag - self._blamed)
