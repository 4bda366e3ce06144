"""Puts a store, the rooms and a listening socket together."""

import errno
import logging
import os
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.typing import Subprotocol

from solrace_protocol.errors import SolraceError
from solrace_protocol.messages.codecs import CODECS
from solrace_server.net.addresses import Addresses
from solrace_server.net.http import Router, destination_of
from solrace_server.net.link import BACKLOG_BYTES, FRAME_SLACK, SocketLink
from solrace_server.net.routes import Routes
from solrace_server.net.session import Session
from solrace_server.node.clock import Clock
from solrace_server.node.rooms import Rooms
from solrace_server.node.services import Services
from solrace_server.store.contract import Store
from solrace_server.store.redis import RedisStore
from solrace_server.store.sqlite import SqliteStore

# At INFO, websockets logs every connection; at DEBUG, every frame, tokens and all.
_socket_log = logging.getLogger("solrace_server.sockets")
_socket_log.setLevel(logging.WARNING)


class PortTaken(SolraceError):
    """Something else listens on the port."""


@dataclass(frozen=True, kw_only=True)
class Config:
    host: str = "127.0.0.1"
    port: int  # 0 takes any free one
    data: Path
    redis: str | None = field(default=None, repr=False)  # may hold a password
    public_url: str | None = None
    pool: int = 0  # winnable deals of each kind to keep in stock
    unlimited: bool = False


@dataclass(frozen=True)
class Running:
    addresses: Addresses
    services: Services
    rooms: Rooms


@asynccontextmanager
async def running(config: Config, clock: Clock | None = None) -> AsyncIterator[Running]:
    """Serve for the length of the block. Raises `SolraceError` if the server cannot start."""
    async with AsyncExitStack() as stack:
        # The port comes first: of two servers started alike, that is the clash to report.
        listener = stack.enter_context(_listen(config.host, config.port))
        store = await _open_store(config, stack)
        services = Services(store, clock or Clock(), config.pool)
        stack.push_async_callback(services.close)
        rooms = Rooms(services)
        stack.push_async_callback(rooms.close)
        node = Running(Addresses.of(listener, config.public_url), services, rooms)
        await stack.enter_async_context(await _serve(listener, node, config))
        yield node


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


async def _open_store(config: Config, stack: AsyncExitStack) -> Store:
    if config.redis is None:
        sqlite = SqliteStore(config.data)
        stack.push_async_callback(sqlite.close)
        return sqlite
    redis = RedisStore(config.redis)
    stack.push_async_callback(redis.close)
    await redis.prepare()
    return redis


async def _serve(listener: socket.socket, node: Running, config: Config) -> Server:
    addresses, services, rooms = node.addresses, node.services, node.rooms

    async def converse(connection: ServerConnection) -> None:
        assert connection.request is not None
        link, destination = SocketLink(connection), destination_of(connection.request)
        invite_url = addresses.for_friends_of(connection)
        await Session(
            link, destination, invite_url, services, rooms, unlimited=config.unlimited
        ).run()

    return await serve(
        converse,
        sock=listener,
        backlog=1024,
        process_request=Router(services.store, Routes(services, rooms), addresses),
        select_subprotocol=_select_subprotocol,
        server_header=None,
        compression=None,  # it takes 50 KiB a connection
        max_size=FRAME_SLACK,
        # Keepalive and close wait while the buffer is over this mark, and would wait for ever on a
        # peer that has stopped reading. The link aborts such a peer well before.
        write_limit=4 * BACKLOG_BYTES,
        ping_interval=10,
        ping_timeout=15,
        close_timeout=1,
        logger=_socket_log,
    )


def _select_subprotocol(_: ServerConnection, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    return next((name for name in offered if name in CODECS), None)
