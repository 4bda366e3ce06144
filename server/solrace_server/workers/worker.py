"""One process that runs slow calls, so that they never block the event loop."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager, redirect_stderr, suppress
from enum import Enum, auto
from typing import Any, TypeVar, TypeVarTuple, cast

from solrace_protocol.errors import Code, Refusal

log = logging.getLogger(__name__)

_IDLE_SECONDS = 60  # then the process ends, and gives its memory back

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class Priority(Enum):
    URGENT = auto()
    USUAL = auto()
    COACH = auto()


# Of a core that the server wants too, a usual worker gets about a quarter, and the coach's half of
# that. People wait for this work, and at the lowest priority a busy machine would all but stop it.
_NICENESS = {Priority.URGENT: 0, Priority.USUAL: 5, Priority.COACH: 8}


class WorkerFailed(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.UNAVAILABLE, "solver_failed")


class Worker:
    """One call at a time, in the order of asking. Cancelling a call stops its work."""

    def __init__(self, priority: Priority = Priority.USUAL) -> None:
        self._niceness = _NICENESS[priority]
        self._lock = asyncio.Lock()
        self._executor: ProcessPoolExecutor | None = None
        self._pid: int | None = None
        self._idle: asyncio.TimerHandle | None = None
        self._is_closed = False

    async def run(
        self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments
    ) -> _Result:
        async with self._lock:
            if self._is_closed:
                raise WorkerFailed
            if self._idle is not None:
                self._idle.cancel()
            try:
                executor = self._executor or await self._start()
                result, trace = await asyncio.wrap_future(
                    executor.submit(_call, function, arguments)
                )
            except (BrokenExecutor, OSError):
                if self._is_closed:  # the server is stopping, and has ended the process itself
                    raise WorkerFailed from None
                result, trace, self._pid = None, "its process is gone", None
                self._stop()
            except asyncio.CancelledError:
                self._stop()
                raise
            self._idle = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self._stop)
        if trace is not None:
            log.error("A worker failed in %s: %s", function.__name__, trace)
            raise WorkerFailed
        return cast("_Result", result)

    async def run_or_refuse(
        self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments
    ) -> _Result:
        """Run a function that checks someone's input. Its `Refusal` is raised here, whereas `run`
        takes any exception for a fault, and tells nobody its text."""
        outcome = await self.run(_returning_refusal, function, arguments)
        if isinstance(outcome, Refusal):
            raise outcome
        return cast("_Result", outcome)

    async def close(self) -> None:
        self._is_closed = True
        if self._idle is not None:
            self._idle.cancel()
        self._stop()

    async def _start(self) -> ProcessPoolExecutor:
        # multiprocessing hands on the descriptor of stderr, and Textual's stand-in has none.
        with redirect_stderr(sys.__stderr__), _for_children():
            self._executor = executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
            starting = executor.submit(_set_up, self._niceness)
        self._pid = await asyncio.wrap_future(starting)
        return executor

    def _stop(self) -> None:
        if self._pid is not None:
            with suppress(OSError):
                os.kill(self._pid, signal.SIGTERM)
        if self._executor is not None:
            self._executor.shutdown(wait=False, cancel_futures=True)
        self._executor = self._pid = None


@contextmanager
def _for_children() -> Iterator[None]:
    """They must import nothing from the current folder, nor warn of a server that was killed."""
    wanted = {"PYTHONSAFEPATH": "1", "PYTHONWARNINGS": "ignore:resource_tracker"}
    added = {name: value for name, value in wanted.items() if name not in os.environ}
    os.environ.update(added)
    try:
        yield
    finally:
        for name in added:
            del os.environ[name]


def _set_up(niceness: int) -> int:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's business
    with suppress(AttributeError, OSError):  # not every system has priorities
        os.nice(niceness)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    return os.getpid()


def _end_with_the_server() -> None:
    """End this process when the server's ends, also by SIGKILL and in the middle of a search."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _returning_refusal(function: Callable[..., object], arguments: tuple[object, ...]) -> object:
    try:
        return function(*arguments)
    except Refusal as refusal:  # Its subclasses cannot be unpickled.
        return Refusal(refusal.code, refusal.reason, **refusal.details)


def _call(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, str | None]:
    try:
        return function(*arguments), None
    except Exception as error:
        # The place and the kind only: the error's own text might quote hidden cards.
        return None, "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__
