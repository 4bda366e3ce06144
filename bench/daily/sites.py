"""A server whose daily deal has so many entrants, and the checks that it ranks them rightly."""

import ctypes
import random
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path

from bench.compare.servers import Server
from solrace_cli.client.api import Api
from solrace_cli.load.wire import LoadError
from solrace_protocol.messages.challenges import ChallengePage
from solrace_server.clock import Clock
from solrace_server.store.contract import Store
from solrace_server.store.opening import opened

from .entrants import Field, fill

_PLAYERS_CHECKED, _PAGES_CHECKED = 200, 20
_ROWS_A_PAGE = 50


class Site:
    field: Field

    def __init__(self, store: str, folder: str) -> None:
        self.server = Server(store, folder)
        self.url = self.server.front.url
        self.folder = Path(folder)

    @property
    def path(self) -> str:
        return f"/api/challenges/{self.field.challenge}"

    def store(self) -> AbstractAsyncContextManager[Store]:
        """SQLite's can be opened only while the server is stopped."""
        flags = self.server.store_flags
        return opened(self.folder, flags[-1] if "--redis" in flags else None)

    def cpu_seconds(self) -> float:
        """Of the server and its Redis, by clocks that are finer than psutil's ticks of 10 ms."""
        seconds, clock = 0.0, ctypes.c_int()
        for process in self.server.processes:
            if ctypes.CDLL(None).clock_getcpuclockid(process.pid, ctypes.byref(clock)):
                raise LoadError("The server has ended.")
            seconds += time.clock_gettime(clock.value)
        return seconds

    async def page(self, token: str | None = None, skip: int = 0) -> ChallengePage:
        return await Api(self.url, token).call(
            "GET", self.path, ChallengePage, query={"skip": skip}
        )

    async def check_ranks(self) -> None:
        field, dice, size = self.field, random.Random(1), len(self.field.entrants)
        for one in dice.sample(field.entrants, min(size, _PLAYERS_CHECKED)):
            own, mark = (page := await self.page(one.token)).own, (one.best, one.best_ms)
            wanted = field.rank(*mark), field.percentile(*mark)
            if own is None or (own.rank, own.percentile) != wanted:
                raise LoadError(
                    f"Among {size}, a rank and percentile of {wanted} are told as {own}."
                )
        if +Counter(dict(enumerate(page.histogram))) != Counter(one.best for one in field.entrants):
            raise LoadError(f"The histogram of {size} entrants is wrong.")
        for skip in (0, size - 1, *dice.choices(range(size), k=_PAGES_CHECKED)):
            rows = (await self.page(skip=skip)).standings
            marks = field.marks(skip, _ROWS_A_PAGE)
            if [(r.rank, r.best, r.best_ms) for r in rows] != [(field.rank(*m), *m) for m in marks]:
                raise LoadError(f"The table of {size} entrants is wrong from row {skip + 1}.")


@asynccontextmanager
async def empty_site(store: str) -> AsyncIterator[Site]:
    """Its store can be opened, and the server itself is not started yet."""
    with tempfile.TemporaryDirectory(prefix="solrace-bench-") as folder:
        site = Site(store, folder)
        try:
            for redis in site.server.processes[:-1]:
                await redis.start()
            yield site
        finally:
            for process in reversed(site.server.processes):
                process.kill()


@asynccontextmanager
async def filled(store: str, entrants: int) -> AsyncIterator[Site]:
    """The server itself is not started yet."""
    async with empty_site(store) as site:
        async with site.store() as its_store:
            site.field = await fill(its_store, entrants, Clock())
        yield site
