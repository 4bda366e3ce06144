"""The solver's jobs. Each has its own queue and process, so none can starve another."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar, TypeVarTuple

from solrace_protocol.errors import Code, Refusal
from solrace_server.store.contract import Store
from solrace_server.workers.deal_pool import DealPool
from solrace_server.workers.worker import Priority, Worker

_LONGEST_QUEUE = 20

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class SolverQueue:
    """Work that players ask for. Each has one place in the queue, across all rooms."""

    def __init__(self) -> None:
        self.worker = Worker(Priority.COACH)
        self._queued: set[str] = set()

    def __len__(self) -> int:
        return len(self._queued)

    def add(
        self, player: str, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments
    ) -> asyncio.Task[_Result]:
        return self.hold_place(player, lambda: self.worker.run(function, *arguments))

    def hold_place(
        self, player: str, work: Callable[[], Coroutine[Any, Any, _Result]]
    ) -> asyncio.Task[_Result]:
        """For as long as `work` takes, which may do more than call the worker."""
        if player in self._queued:
            raise Refusal(Code.RATE_LIMITED, "already_queued")
        if len(self._queued) >= _LONGEST_QUEUE:
            raise Refusal(Code.RATE_LIMITED, "solver_busy")
        self._queued.add(player)
        task = asyncio.create_task(work())
        task.add_done_callback(lambda _: self._queued.discard(player))
        return task


class Solvers:
    def __init__(self, store: Store, pool_size: int) -> None:
        self.pool = DealPool(store, pool_size)
        self.bots = Worker()
        self.hints = SolverQueue()
        self.reviews = SolverQueue()
        self.practice = SolverQueue()

    async def close(self) -> None:
        await self.pool.close()
        for worker in (self.bots, self.hints.worker, self.reviews.worker, self.practice.worker):
            await worker.close()
