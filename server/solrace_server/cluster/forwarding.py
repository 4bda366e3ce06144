"""A request for a room that another node owns is passed on to that node, one hop.

The owner then deals with the client itself, so every rule holds there as if it had come directly.
The request carries the client's address, signed with a secret that is in the store.
"""

import asyncio
import hmac
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeAlias

import aiohttp
from aiohttp import web
from websockets.http11 import Request
from yarl import URL

from solrace_protocol.errors import Code, Refusal
from solrace_server.cluster.leases import Elsewhere
from solrace_server.cluster.node_connections import NodeConnections
from solrace_server.cluster.tunnel import Client, ClientEnd
from solrace_server.store.changes import shared_secret
from solrace_server.store.contract import LEASE_MS, Store
from solrace_server.store.shelves import NODE_SECRET
from solrace_server.ticks import Ticks

log = logging.getLogger(__name__)

HEADER = "Solrace-Hop"
Headers: TypeAlias = Callable[[str], Sequence[str]]  # every value of a request's header

_PATIENCE_SECONDS = 1
_RETRY_SECONDS = 0.1
_ANSWER_SECONDS = 60  # for a whole request to the API, with its body
_SENT_ON = ("Authorization", "Content-Length", "Cookie", "Solrace-Player")
_SENT_BACK = ("Content-Type", "Cache-Control", "Retry-After", "WWW-Authenticate")


class Sender(NamedTuple):
    address: str
    is_guessing: bool  # has used up its wrong codes


_A_NODE = Sender("node", is_guessing=False)  # who opens a connection between two nodes


class Forwarding:
    def __init__(self, store: Store, ticks: Ticks) -> None:
        self._store = store
        self.node_connections = NodeConnections(ticks, partial(self._signed_request, _A_NODE))
        self._open: set[object] = set()
        self._session: aiohttp.ClientSession | None = None

    def __len__(self) -> int:
        return len(self._open)

    def __contains__(self, connection: object) -> bool:
        return connection in self._open

    def forget(self, connection: object) -> None:
        self._open.discard(connection)

    async def close(self) -> None:
        self.node_connections.close()
        if self._session is not None:
            await self._session.close()

    async def retries(self) -> AsyncIterator[None]:
        """Yield for each try at reaching a room, until a dead owner's lease must have lapsed."""
        loop = asyncio.get_running_loop()
        give_up_at = loop.time() + 2 * LEASE_MS / 1000
        while loop.time() < give_up_at:
            yield
            await asyncio.sleep(_RETRY_SECONDS)
        log.warning("A room's node cannot be reached. Check --advertise on each node.")

    async def sender_of(self, path: str, headers: Headers) -> Sender | None:
        """None unless the request comes from another node."""
        claim, _, signature = ", ".join(headers(HEADER)).rpartition(" ")
        if not (claim and self._store.shared and (claim + signature).isascii()):
            return None
        if not hmac.compare_digest(signature, await self._sign(claim, path, headers)):
            return None
        address, _, is_guessing = claim.partition(" ")
        return Sender(address, is_guessing == "1")

    async def socket(
        self, client: Client, request: Request, sender: Sender, elsewhere: Elsewhere
    ) -> bool:
        """False if the owner did not take it. The client has then been told nothing."""
        signed, tunnel = await self._signed_request(sender, request), None
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                tunnel = ClientEnd(
                    await self.node_connections.to(elsewhere.address), client, signed
                )
                await tunnel.answered
        except (OSError, ValueError):
            pass
        finally:
            if tunnel and not tunnel.is_joined:
                tunnel.give_up()
        if tunnel and tunnel.is_joined and not client.transport.is_closing():
            self._open.add(client)
        return bool(tunnel and tunnel.is_joined)

    async def request(
        self, request: web.Request, sender: Sender, elsewhere: Elsewhere
    ) -> web.Response | None:
        """None if the owner could not be reached, so that nothing has happened."""
        if self._session is None:
            self._session = aiohttp.ClientSession(
                # A connection that is kept might be one to a node that has since died.
                connector=aiohttp.TCPConnector(limit=0, force_close=True),
                timeout=aiohttp.ClientTimeout(_ANSWER_SECONDS, sock_connect=_PATIENCE_SECONDS),
            )
        path = request.rel_url.raw_path_qs
        headers = {name: request.headers[name] for name in _SENT_ON if name in request.headers}
        headers[HEADER] = await self._signed(sender, path, lambda _: ())
        url = URL(f"http{elsewhere.address.removeprefix('ws')}{path}", encoded=True)
        body = request.content if request.body_exists else None
        try:
            async with self._session.request(
                request.method, url, headers=headers, data=body
            ) as far:
                answered = {name: far.headers[name] for name in _SENT_BACK if name in far.headers}
                return web.Response(status=far.status, body=await far.read(), headers=answered)
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError):
            return None
        except (aiohttp.ClientError, TimeoutError):
            raise Refusal(Code.UNAVAILABLE, "node_away") from None

    async def _signed_request(self, sender: Sender, request: Request) -> bytes:
        headers = request.headers.copy()
        with suppress(KeyError):
            del headers[HEADER]
        headers[HEADER] = await self._signed(sender, request.path, headers.get_all)
        return Request(request.path, headers).serialize()

    async def _signed(self, sender: Sender, path: str, headers: Headers) -> str:
        claim = f"{sender.address} {sender.is_guessing:d}"
        return f"{claim} {await self._sign(claim, path, headers)}"

    async def _sign(self, claim: str, path: str, headers: Headers) -> str:
        secret = await shared_secret(self._store, NODE_SECRET, "hops", size=32)
        signed = [claim, path, *headers("Sec-WebSocket-Key")]
        return hmac.new(secret, ascii(signed).encode(), "sha256").hexdigest()
