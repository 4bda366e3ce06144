"""Plain HTTP, and the checks before a WebSocket is accepted."""

import re
from http import HTTPStatus
from urllib.parse import unquote, urlsplit

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from solrace_protocol.links import tidy_code
from solrace_server.store.contract import Store, StoreError

_SOCKET_PATH = re.compile("/ws(?:/([^/]+))?/?")


def path_of(request: Request) -> str:
    return request.path.partition("?")[0]


def room_code(request: Request) -> str | None:
    """The room that an accepted WebSocket asked for, or None for the lobby."""
    match = _SOCKET_PATH.fullmatch(path_of(request))
    return tidy_code(unquote(match[1])) if match and match[1] else None


class Router:
    def __init__(self, store: Store, public_url: str | None) -> None:
        self._store = store
        self._public_hosts = [urlsplit(public_url).netloc] if public_url else []

    async def __call__(self, connection: ServerConnection, request: Request) -> Response | None:
        """None lets the WebSocket handshake go on."""
        if request.method == "GET" and _SOCKET_PATH.fullmatch(path_of(request)):
            if self._from_another_site(request):
                return connection.respond(HTTPStatus.FORBIDDEN, "Another site may not connect.\n")
            return None
        response = await self._page(connection, request)
        if request.method == "HEAD":
            response.body = b""
        return response

    async def _page(self, connection: ServerConnection, request: Request) -> Response:
        if request.method not in ("GET", "HEAD"):
            response = connection.respond(HTTPStatus.METHOD_NOT_ALLOWED, "Use GET.\n")
            response.headers["Allow"] = "GET, HEAD"
            return response
        if path_of(request) == "/healthz":
            try:
                await self._store.ping()
            except StoreError:
                return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "The store is away.\n")
            return connection.respond(HTTPStatus.OK, "OK\n")
        if path_of(request).startswith("/r/"):
            return connection.respond(HTTPStatus.OK, "To race, run: solrace join THIS_LINK\n")
        return connection.respond(HTTPStatus.NOT_FOUND, "Not found.\n")

    def _from_another_site(self, request: Request) -> bool:
        """Browsers say which page is connecting. Other clients send no Origin."""
        ours = [host.lower() for host in request.headers.get_all("Host")] + self._public_hosts
        origins = request.headers.get_all("Origin")
        return any(origin.lower().partition("://")[2] not in ours for origin in origins)
