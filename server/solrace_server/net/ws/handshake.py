"""Answers a WebSocket's opening request: with a session here, or by forwarding it to its room."""

import logging
import re
from collections.abc import Callable
from http import HTTPStatus
from urllib.parse import unquote

from websockets.http11 import Request

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import tidy_code
from solrace_server.cluster.forwarding import Forwarding, Sender
from solrace_server.cluster.leases import Elsewhere
from solrace_server.cluster.node_connections import NODE_PATH
from solrace_server.net.admission import Admission
from solrace_server.net.cookies import Cookies
from solrace_server.net.statuses import status_of
from solrace_server.net.use_cases import UseCases
from solrace_server.net.ws.connection import Connection
from solrace_server.net.ws.session import Session
from solrace_server.net.ws.signed_in import SignedInSessions
from solrace_server.runtime.rooms import Rooms
from solrace_server.services import Services
from solrace_server.store.contract import UNAVAILABLE, StoreError

log = logging.getLogger(__name__)

_PATH = re.compile(r"/ws(?:/watch/(?P<key>[^/?]+)|/(?P<code>[^/?]+))?/?(?:\?.*)?")


class Handshakes:
    def __init__(
        self,
        admission: Admission,
        forwarding: Forwarding,
        services: Services,
        rooms: Rooms,
        use_cases: UseCases,
        on_node_connection: Callable[[Connection], None],
    ) -> None:
        self._admission = admission
        self._forwarding = forwarding
        self._services = services
        self._rooms = rooms
        self._use_cases = use_cases
        self._on_node_connection = on_node_connection
        self._signed_in = SignedInSessions(services)

    async def answer(self, connection: Connection, request: Request) -> None:
        try:
            await self._open(connection, request)
        except Refusal as refusal:
            _refuse(connection, status_of(refusal), str(refusal))
        except StoreError:
            _refuse(connection, HTTPStatus.SERVICE_UNAVAILABLE, "The store is away.")
        except Exception:
            log.exception("A request failed")
            _refuse(connection, HTTPStatus.INTERNAL_SERVER_ERROR, "The server failed.")

    async def _open(self, connection: Connection, request: Request) -> None:
        await self._services.slicer.wait(self)  # a whole hall may connect at once
        headers = request.headers.get_all
        arrival = await self._admission.admit(connection, request.path, headers)
        if arrival.is_forwarded and request.path == NODE_PATH:
            if not connection.transport.is_closing():
                connection.transport.write(connection.handshake(request).serialize())
                self._on_node_connection(connection)
            return
        if (path := _PATH.fullmatch(request.path)) is None:
            raise Refusal(Code.NOT_FOUND, "no_such_page")
        self._admission.check_origin(headers)
        caller = self._admission.caller(arrival, headers)
        if (response := connection.handshake(request)).status_code != 101:
            connection.respond(response)
            return
        session = Session(
            connection,
            caller,
            Cookies(headers),
            arrival.invite_url,
            self._services,
            self._use_cases,
            self._signed_in,
        )
        session.visitor.watch_only = path["key"] is not None
        if not any(path.groups()):
            connection.respond(response, session)
            return
        async for _ in self._forwarding.retries():
            try:
                await self._find_room(session, path["key"], path["code"])
            except Elsewhere as elsewhere:
                if arrival.is_forwarded or connection.transport.is_closing():
                    break
                is_guessing = caller.has_no_guesses_left() and not session.visitor.watch_only
                sender = Sender(arrival.address, is_guessing)
                if await self._forwarding.socket(connection, request, sender, elsewhere):
                    return
            else:
                connection.respond(response, session)
                return
        _refuse(connection, HTTPStatus.SERVICE_UNAVAILABLE, "The room's node is away.")

    async def _find_room(self, session: Session, watch_key: str | None, typed: str) -> None:
        """A refusal waits for `hello`, since a browser cannot read one from a handshake."""
        try:
            rooms = self._rooms
            code = await rooms.code_behind(watch_key) if watch_key else tidy_code(unquote(typed))
            session.set_room(await rooms.enter(code, session.visitor))
        except Refusal as refusal:
            session.set_room(refusal)
        except StoreError:
            session.set_room(UNAVAILABLE)


def _refuse(connection: Connection, status: HTTPStatus, text: str) -> None:
    connection.respond(connection.text_response(status, f"{text}\n"))
