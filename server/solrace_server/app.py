"""Puts a store, the rooms and a listening socket together."""

import asyncio
import errno
import importlib
import os
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass

from solrace_protocol.errors import SolraceError
from solrace_server.clock import Clock
from solrace_server.config import Config
from solrace_server.net.addresses import Addresses
from solrace_server.net.gateway import Gateway
from solrace_server.net.use_cases import UseCases
from solrace_server.room.text import look_alike
from solrace_server.routines import routine
from solrace_server.runtime.cleanup import Cleanup
from solrace_server.runtime.relabelling import Relabelling
from solrace_server.runtime.rooms import Rooms
from solrace_server.runtime.wake_ups import WakeUps
from solrace_server.services import Services
from solrace_server.store.contract import StoreFull
from solrace_server.store.opening import opened

__all__ = ["Config", "PortTaken", "Running", "running", "warm_up"]


class PortTaken(SolraceError):
    """Something else listens on the port."""


@dataclass(frozen=True)
class Running:
    addresses: Addresses
    services: Services
    rooms: Rooms
    cleanup: Cleanup
    wake_ups: WakeUps
    relabelling: Relabelling
    gateway: Gateway


@asynccontextmanager
async def running(config: Config, clock: Clock | None = None) -> AsyncIterator[Running]:
    """Serve for the length of the block. Raises `SolraceError` if the server cannot start."""
    async with AsyncExitStack() as stack:
        # The port comes first: of two servers started alike, that is the clash to report.
        listener = stack.enter_context(_listen(config.host, config.port))
        addresses = Addresses.of(listener, config.public_url)
        store = await stack.enter_async_context(opened(config.data, config.redis))
        services = Services(store, clock or Clock(), config)
        stack.push_async_callback(services.close)
        rooms = Rooms(services, config.advertise or addresses.for_nodes)
        relabelling = Relabelling(services, rooms)
        use_cases = UseCases(config, services, rooms, relabelling)
        gateway = Gateway(config, addresses, services, rooms, use_cases)
        # Rooms are handed back first, so that clients who are sent away find them elsewhere.
        stack.push_async_callback(gateway.close)
        stack.push_async_callback(rooms.close)
        await gateway.start()
        with suppress(StoreFull):  # it is logged, and `--keep` may be about to free some space
            await rooms.leases.make_sure()
        services.metrics.gauge("rooms", "Rooms in memory", rooms.__len__)
        services.metrics.gauge("store_away", "1 in an outage", lambda: rooms.leases.store_is_away)
        cleanup = Cleanup(services, rooms, config.keep_days)
        wake_ups = WakeUps(services, rooms)
        lag = routine(services.stalls.sample_lag)
        services.clubs.start(rooms, addresses.public or addresses.network or addresses.local)
        stack.push_async_callback(services.clubs.stop)
        for task in (cleanup.start(), wake_ups.start(), *relabelling.start(), lag):
            stack.callback(task.cancel)

        loop = asyncio.get_running_loop()
        server = await loop.create_server(gateway.accept, sock=listener, backlog=4096)
        stack.callback(server.close)
        yield Running(addresses, services, rooms, cleanup, wake_ups, relabelling, gateway)


def warm_up() -> None:
    """Load what is slow to load and was left out of start-up, before a request has to."""
    look_alike("a", "b")
    for module in ("werkzeug.http", "cryptography.hazmat.primitives.asymmetric.ed25519"):
        importlib.import_module(module)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortTaken(
                f"Port {port} is taken. Stop whatever is using it, or choose another with --port."
            ) from None
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise SolraceError(f"Cannot listen on {host}, port {port}: {cause}.") from None
