"""Owns the port's connections, gives each to HTTP or to a WebSocket, and ends the silent."""

import asyncio

from websockets.http11 import Request

from solrace_server.cluster.forwarding import Forwarding
from solrace_server.config import Config
from solrace_server.net.addresses import Addresses
from solrace_server.net.admission import Admission, OpenConnection
from solrace_server.net.http.connection import HttpConnection
from solrace_server.net.http.server import HttpServer
from solrace_server.net.use_cases import UseCases
from solrace_server.net.ws.connection import Connection
from solrace_server.net.ws.handshake import Handshakes
from solrace_server.routines import routine
from solrace_server.runtime.rooms import Rooms
from solrace_server.services import Services

_CHECK_SECONDS = 2
_PING_AFTER, _GIVE_UP_AFTER = 5, 13  # checks with nothing received


class Gateway:
    def __init__(
        self,
        config: Config,
        addresses: Addresses,
        services: Services,
        rooms: Rooms,
        use_cases: UseCases,
    ) -> None:
        self._services = services
        self._forwarding = forwarding = Forwarding(services.store, services.ticks)
        self._admission = admission = Admission(config, addresses, services, forwarding)
        self._handshakes = Handshakes(
            admission, forwarding, services, rooms, use_cases, self._become_node_connection
        )
        self._http = HttpServer(config, admission, forwarding, services, rooms, use_cases)
        self._answering: set[asyncio.Task[None]] = set()
        self._all_left = asyncio.Event()
        self._routines = [
            routine(self._end_the_silent, every=_CHECK_SECONDS),
            routine(self._forget_idle_addresses, every=60),
        ]
        services.metrics.gauge("connections", "Open connections", admission.connections.__len__)
        services.metrics.gauge("hops", "Those passed on to another node", forwarding.__len__)

    async def start(self) -> None:
        await self._http.start()

    def accept(self) -> asyncio.Protocol:
        """Every connection begins as HTTP, until a request line asks for `/ws`."""
        return HttpConnection(self, self._http.new_handler)

    async def close(self) -> None:
        for task in (*self._routines, *self._answering):
            task.cancel()
        self._all_left.clear()
        for connection in list(self._admission.connections):
            connection.shut_down()
        if self._admission.connections:
            await self._all_left.wait()
        await self._forwarding.close()
        await self._http.close()

    # From the connections.

    def arrived(self, connection: OpenConnection) -> None:
        self._admission.arrived(connection)

    def new_websocket(self) -> asyncio.Protocol:
        return Connection(self)

    def asked(self, connection: Connection, request: Request) -> None:
        task = asyncio.create_task(self._handshakes.answer(connection, request))
        self._answering.add(task)
        task.add_done_callback(self._answering.discard)

    def fell_behind(self) -> None:
        self._services.metrics.cut_off.inc()

    def left(self, connection: OpenConnection) -> None:
        self._admission.left(connection)
        self._forwarding.forget(connection)
        if not self._admission.connections:
            self._all_left.set()

    def _become_node_connection(self, connection: Connection) -> None:
        """It no longer counts as a connection, and outlasts those that it carries."""
        self.left(connection)
        node_connection = self._forwarding.node_connections.accept(
            connection.transport, self.new_websocket
        )
        connection.hand_over(node_connection)

    async def _end_the_silent(self) -> None:
        """One timer for all: it pings the silent, and drops those who stay so."""
        for connection in list(self._admission.connections):
            if connection.is_held or connection in self._forwarding:
                continue
            connection.silence += 1
            if connection.silence >= _GIVE_UP_AFTER:
                connection.abort()
            elif connection.silence == _PING_AFTER:
                connection.ping()

    async def _forget_idle_addresses(self) -> None:
        self._admission.address_book.forget_idle(self._services.clock.steady())
