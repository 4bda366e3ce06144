"""Backs up, restores and checks what a server has stored, for the commands in `operating`."""

import asyncio
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from solrace_server.maintenance import backup
from solrace_server.maintenance.check import Check
from solrace_server.store.opening import opened


def back_up(data: Path, redis: str | None, file: Path) -> backup.Contents:
    async def copy() -> backup.Contents:
        async with opened(data, redis, only_reading=True) as store:
            return await backup.back_up(store, file)

    return asyncio.run(copy())


def restore(data: Path, redis: str | None, file: Path) -> backup.Contents:
    async def fill() -> backup.Contents:
        async with opened(data, redis) as store:
            return await backup.restore(store, file)

    return asyncio.run(fill())


def check(data: Path, redis: str | None, on_fault: Callable[[str], None]) -> Counter[str]:
    """Returns how many rooms, old rooms, items and faults there are."""

    async def read() -> Counter[str]:
        async with opened(data, redis, only_reading=True) as store:
            checking = Check(store)
            async for fault in checking.faults():
                checking.counts["faults"] += 1
                on_fault(fault)
            return checking.counts

    return asyncio.run(read())
