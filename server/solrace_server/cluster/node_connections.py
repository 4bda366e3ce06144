"""A node's connections: one to each node that it forwards clients to, and one from each that
forwards clients to it.

Each opens as a WebSocket does, so that it passes the same proxies. After the opening request it
speaks the protocol of `node_connection`.
"""

import asyncio
import base64
import secrets
from collections.abc import Awaitable, Callable
from typing import cast
from urllib.parse import urlsplit

from websockets.datastructures import Headers
from websockets.http11 import Request

from solrace_server.cluster.node_connection import CHECK_SECONDS, NodeConnection
from solrace_server.cluster.tunnel import OwnerEnd
from solrace_server.routines import routine
from solrace_server.ticks import Ticks

NODE_PATH = "/ws/nodes/link"
_LONGEST_RESPONSE = 2**14


class NodeConnections:
    def __init__(self, ticks: Ticks, sign: Callable[[Request], Awaitable[bytes]]) -> None:
        self._ticks, self._sign = ticks, sign
        self._to: dict[str, NodeConnection] = {}  # by the other node's address
        self._opening: dict[str, asyncio.Lock] = {}
        self._from: set[NodeConnection] = set()
        self._unused: set[NodeConnection] = set()  # as of the last check
        self._checking = routine(self._check, every=CHECK_SECONDS)

    async def to(self, address: str) -> NodeConnection:
        """Raises `OSError` or `ValueError` if that node cannot be reached."""
        async with self._opening.setdefault(address, asyncio.Lock()):
            if address not in self._to or self._to[address].transport.is_closing():
                self._to[address] = await self._open(address)
            return self._to[address]

    def accept(
        self, transport: asyncio.Transport, new_socket: Callable[[], asyncio.Protocol]
    ) -> NodeConnection:
        connection = NodeConnection(
            self._ticks, lambda connection, number: OwnerEnd(connection, number, new_socket())
        )
        connection.connection_made(transport)
        self._from.add(connection)
        return connection

    def close(self) -> None:
        self._checking.cancel()
        for connection in (*self._to.values(), *self._from):
            connection.close()

    async def _open(self, address: str) -> NodeConnection:
        place, loop = urlsplit(address), asyncio.get_running_loop()
        is_tls, opening = place.scheme == "wss", _Opening(NodeConnection(self._ticks))
        headers = Headers(Host=place.netloc, Upgrade="websocket", Connection="Upgrade")
        headers["Sec-WebSocket-Key"] = base64.b64encode(secrets.token_bytes(16)).decode()
        headers["Sec-WebSocket-Version"] = "13"
        request = await self._sign(Request(NODE_PATH, headers))
        port = place.port or (443 if is_tls else 80)
        transport, _ = await loop.create_connection(
            lambda: opening, str(place.hostname), port, ssl=is_tls or None
        )
        try:
            transport.write(request)
            return await opening.connection
        except BaseException:
            transport.abort()
            raise

    async def _check(self) -> None:
        unused = {connection for connection in self._to.values() if not connection.ends}
        for connection in unused & self._unused:
            connection.close()
        self._unused = unused
        self._to = {
            to: connection
            for to, connection in self._to.items()
            if not connection.transport.is_closing()
        }
        self._from = {
            connection for connection in self._from if not connection.transport.is_closing()
        }
        for connection in (*self._to.values(), *self._from):
            connection.check()


class _Opening(asyncio.Protocol):
    """Waits for the other node to accept the connection."""

    def __init__(self, connection: NodeConnection) -> None:
        self.connection: asyncio.Future[NodeConnection] = asyncio.get_running_loop().create_future()
        self._successor = connection
        self._response = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)

    def data_received(self, data: bytes) -> None:
        self._response += data
        head, is_whole, rest = self._response.partition(b"\r\n\r\n")
        if is_whole and head.split()[1:2] == [b"101"] and not self.connection.done():
            self._transport.set_protocol(connection := self._successor)
            connection.connection_made(self._transport)
            connection.data_received(rest)
            self.connection.set_result(connection)
        elif is_whole or len(head) > _LONGEST_RESPONSE:
            self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if not self.connection.done():
            self.connection.set_exception(ConnectionError("The other node refused the connection."))
