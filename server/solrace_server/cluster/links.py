"""A node's links: one to each node that it has clients for, and one from each that has some for it.

A link opens as a WebSocket does, so that it passes the same proxies, and then speaks for itself.
"""

import asyncio
import base64
import secrets
from collections.abc import Awaitable, Callable
from typing import cast
from urllib.parse import urlsplit

from websockets.datastructures import Headers
from websockets.http11 import Request

from solrace_server.cluster.hop import Tunnel
from solrace_server.cluster.link import CHECK_SECONDS, Link
from solrace_server.routines import routine
from solrace_server.ticks import Ticks

LINK_PATH = "/ws/nodes/link"
_LONGEST_RESPONSE = 2**14


class Links:
    def __init__(self, ticks: Ticks, sign: Callable[[Request], Awaitable[bytes]]) -> None:
        self._ticks, self._sign = ticks, sign
        self._to: dict[str, Link] = {}  # by the other node's address
        self._opening: dict[str, asyncio.Lock] = {}
        self._from: set[Link] = set()
        self._unused: set[Link] = set()  # as of the last check
        self._checking = routine(self._check, every=CHECK_SECONDS)

    async def to(self, address: str) -> Link:
        """Raises `OSError` or `ValueError` if that node cannot be reached."""
        async with self._opening.setdefault(address, asyncio.Lock()):
            if address not in self._to or self._to[address].transport.is_closing():
                self._to[address] = await self._open(address)
            return self._to[address]

    def accept(
        self, transport: asyncio.Transport, new_socket: Callable[[], asyncio.Protocol]
    ) -> Link:
        link = Link(self._ticks, lambda link, number: Tunnel(link, number, new_socket()))
        link.connection_made(transport)
        self._from.add(link)
        return link

    def close(self) -> None:
        self._checking.cancel()
        for link in (*self._to.values(), *self._from):
            link.close()

    async def _open(self, address: str) -> Link:
        place, loop = urlsplit(address), asyncio.get_running_loop()
        is_tls, opening = place.scheme == "wss", _Opening(Link(self._ticks))
        headers = Headers(Host=place.netloc, Upgrade="websocket", Connection="Upgrade")
        headers["Sec-WebSocket-Key"] = base64.b64encode(secrets.token_bytes(16)).decode()
        headers["Sec-WebSocket-Version"] = "13"
        request = await self._sign(Request(LINK_PATH, headers))
        port = place.port or (443 if is_tls else 80)
        transport, _ = await loop.create_connection(
            lambda: opening, str(place.hostname), port, ssl=is_tls or None
        )
        try:
            transport.write(request)
            return await opening.link
        except BaseException:
            transport.abort()
            raise

    async def _check(self) -> None:
        unused = {link for link in self._to.values() if not link.ends}
        for link in unused & self._unused:
            link.close()
        self._unused = unused
        self._to = {to: link for to, link in self._to.items() if not link.transport.is_closing()}
        self._from = {link for link in self._from if not link.transport.is_closing()}
        for link in (*self._to.values(), *self._from):
            link.check()


class _Opening(asyncio.Protocol):
    """Waits for the other node to accept a link."""

    def __init__(self, link: Link) -> None:
        self.link: asyncio.Future[Link] = asyncio.get_running_loop().create_future()
        self._successor = link
        self._response = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)

    def data_received(self, data: bytes) -> None:
        self._response += data
        head, is_whole, rest = self._response.partition(b"\r\n\r\n")
        if is_whole and head.split()[1:2] == [b"101"] and not self.link.done():
            self._transport.set_protocol(link := self._successor)
            link.connection_made(self._transport)
            link.data_received(rest)
            self.link.set_result(link)
        elif is_whole or len(head) > _LONGEST_RESPONSE:
            self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if not self.link.done():
            self.link.set_exception(ConnectionError("The other node refused a link."))
