"""The solver never runs on the event loop: a worker runs calls in a process of low priority."""

import asyncio
import logging
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, TypeVarTuple, cast

from solrace_protocol.errors import Code, Refusal

log = logging.getLogger(__name__)

_IDLE_SECONDS = 60  # then the process ends, and gives its memory back

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class WorkerFailed(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.UNAVAILABLE, "solver_failed")


class Worker:
    """One call at a time, in the order of asking. Cancelling a call stops its work."""

    def __init__(self, *, urgent: bool = False) -> None:
        """An urgent worker, which people are waiting for, keeps the server's own priority."""
        self._flags = ["--urgent"] if urgent else []
        self._turn = asyncio.Lock()
        self._process: Process | None = None
        self._idle: asyncio.TimerHandle | None = None
        self._dying: set[asyncio.Task[object]] = set()

    async def run(
        self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments
    ) -> _Result:
        async with self._turn:
            if self._idle is not None:
                self._idle.cancel()
            try:
                result, trace = await self._call(pickle.dumps((function, arguments)))
            except (OSError, EOFError) as error:
                result, trace = None, f"its process is gone ({type(error).__name__})"
                self._stop()
            except asyncio.CancelledError:
                self._stop()
                raise
            self._idle = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self._stop)
        if trace is not None:
            log.error("The solver failed in %s: %s", function.__name__, trace)
            raise WorkerFailed
        return cast("_Result", result)

    async def close(self) -> None:
        if self._idle is not None:
            self._idle.cancel()
        self._stop()
        await asyncio.gather(*self._dying)

    async def _call(self, call: bytes) -> tuple[object, str | None]:
        if self._process is None or self._process.returncode is not None:
            # -P keeps the current folder off the import path.
            command = [sys.executable, "-P", "-m", "solrace_server.node.worker_process"]
            self._process = await asyncio.create_subprocess_exec(
                *command, *self._flags, stdin=PIPE, stdout=PIPE
            )
        assert self._process.stdin and self._process.stdout  # noqa: PT018
        self._process.stdin.write(call)
        length = int.from_bytes(await self._process.stdout.readexactly(4))
        result, trace = pickle.loads(await self._process.stdout.readexactly(length))
        return result, trace

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            with suppress(ProcessLookupError):
                process.kill()
            reaping: asyncio.Task[object] = asyncio.create_task(process.communicate())
            self._dying.add(reaping)
            reaping.add_done_callback(self._dying.discard)
