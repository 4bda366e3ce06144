"""One thread that runs calls in order. An executor's futures and locks cost more than a write."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

_T = TypeVar("_T")
_Call = tuple[asyncio.Future[Any], Callable[..., Any], tuple[object, ...]]


class Thread:
    def __init__(self) -> None:
        self._calls: SimpleQueue[_Call | None] = SimpleQueue()
        threading.Thread(target=self._serve, name="sqlite", daemon=True).start()

    def run(self, work: Callable[..., _T], *arguments: object) -> asyncio.Future[_T]:
        future: asyncio.Future[_T] = asyncio.get_running_loop().create_future()
        self._calls.put((future, work, arguments))
        return future

    def stop(self) -> None:
        self._calls.put(None)

    def _serve(self) -> None:
        for future, work, arguments in iter(self._calls.get, None):
            try:
                outcome = (future.set_result, work(*arguments))
            except Exception as error:
                outcome = (future.set_exception, error)
            with suppress(RuntimeError):  # its loop has closed
                future.get_loop().call_soon_threadsafe(_settle, future, *outcome)


def _settle(future: asyncio.Future[Any], settle: Callable[[Any], None], value: object) -> None:
    if not future.cancelled():
        settle(value)
