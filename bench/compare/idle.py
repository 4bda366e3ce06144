"""What a node with nothing to do costs, itself and in Redis, while other nodes have many rooms.

The other nodes are this process: the server's own `Leases`, which hold live rooms and beat, with no
players. Their beats count towards Redis's CPU.
"""

import asyncio
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

from solrace_cli.load.crowd import for_each
from solrace_cli.load.wire import LoadError
from solrace_server.clock import Clock
from solrace_server.cluster.leases import Leases
from solrace_server.cluster.timekeeper import Timekeeper
from solrace_server.routines import routine
from solrace_server.store.contract import Append, Store
from solrace_server.store.opening import opened

from .servers import Process, Server, running
from .trials import Figures, Options

ROOMS = {"few": 500, "many": 50_000}
_OTHER_NODES = 10
_A_WRITE = 500  # rooms


async def idle_node(server: Server, options: Options) -> Figures:
    """`server` gets the few rooms, and a twin of it the many. Both are measured at once."""
    async with AsyncExitStack() as stack:
        servers = {"few": server, "many": await stack.enter_async_context(running(server.name))}
        lost: list[str] = []
        for size, one in servers.items():
            await _run_other_nodes(stack, one, ROOMS[size], lost)
        await asyncio.sleep(options.warm_up)
        processes = {
            f"{part} {size}": process
            for size, one in servers.items()
            for part, process in zip(("redis", "node"), one.processes, strict=True)
        }
        before = {name: _cpu_ms(process) for name, process in processes.items()}
        await asyncio.sleep(seconds := 2 * options.seconds)
        figures = {name: (_cpu_ms(one) - before[name]) / seconds for name, one in processes.items()}
        if lost:
            raise LoadError(f"The idle node took over {len(lost)} rooms.")
        return figures


async def _run_other_nodes(
    stack: AsyncExitStack, server: Server, rooms: int, lost: list[str]
) -> None:
    store = await stack.enter_async_context(opened(Path(), server.store_flags[-1]))
    for number in range(_OTHER_NODES):
        leases = Leases(store, Timekeeper(store, Clock()), f"ws://other-{number}", lost.extend)
        stack.callback(routine(partial(_heartbeat, leases), every=1).cancel)
        codes = [f"{number}-{room}" for room in range(rooms // _OTHER_NODES)]
        for first in range(0, len(codes), _A_WRITE):
            await _make_live(store, leases, codes[first : first + _A_WRITE])


async def _heartbeat(leases: Leases) -> None:
    await leases.heartbeat()


async def _make_live(store: Store, leases: Leases, codes: list[str]) -> None:
    await store.append([Append(code, 0, b"opened") for code in codes])
    held = zip(codes, await for_each(codes, leases.acquire), strict=True)
    if await store.append([Append(code, 1, b"racing", True, lease) for code, lease in held]):
        raise LoadError("The store refused a room.")


def _cpu_ms(process: Process) -> float:
    """From Linux's scheduler. The usual counters are in hundredths of a second, too coarse here."""
    threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6
