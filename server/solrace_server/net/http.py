"""Plain HTTP, and the checks before a WebSocket is accepted."""

import re
from http import HTTPStatus
from urllib.parse import unquote, urlsplit

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import CODE_LENGTH, RoomLink, tidy_code
from solrace_server.net import site
from solrace_server.net.addresses import Addresses
from solrace_server.net.routes import Routes, StillWorking
from solrace_server.net.session import Destination
from solrace_server.store.contract import Store, StoreError

_SOCKET_PATH = re.compile("/ws(?:/watch/(?P<key>[^/]+)|/(?P<code>[^/]+))?/?")
_QR_PATH = re.compile(rf"/r/([0-9A-Z]{{{CODE_LENGTH}}})/qr\.svg")
_HOST = re.compile(r"[\w.:\[\]-]{1,260}", re.ASCII)

_SAFETY = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # a room's address is its key
}

_STATUSES: dict[str, HTTPStatus] = {
    Code.NOT_FOUND: HTTPStatus.NOT_FOUND,
    Code.RATE_LIMITED: HTTPStatus.TOO_MANY_REQUESTS,
}


def path_of(request: Request) -> str:
    return request.path.partition("?")[0]


def destination_of(request: Request) -> Destination:
    """Of an accepted WebSocket."""
    match = _SOCKET_PATH.fullmatch(path_of(request))
    assert match is not None
    return Destination(match["code"] and tidy_code(unquote(match["code"])), match["key"])


class Router:
    def __init__(self, store: Store, routes: Routes, addresses: Addresses) -> None:
        self._store = store
        self._routes = routes
        self._addresses = addresses

    async def __call__(self, connection: ServerConnection, request: Request) -> Response | None:
        """None lets the WebSocket handshake go on."""
        if request.method == "GET" and _SOCKET_PATH.fullmatch(path_of(request)):
            if self._from_another_site(request):
                return connection.respond(HTTPStatus.FORBIDDEN, "Another site may not connect.\n")
            return None
        response = await self._respond(connection, request)
        response.headers.update(_SAFETY)
        if request.method == "HEAD":
            response.body = b""
        return response

    async def _respond(self, connection: ServerConnection, request: Request) -> Response:
        if request.method not in ("GET", "HEAD"):
            response = connection.respond(HTTPStatus.METHOD_NOT_ALLOWED, "Use GET.\n")
            response.headers["Allow"] = "GET, HEAD"
            return response
        try:
            if path_of(request) == "/healthz":
                await self._store.ping()
                return connection.respond(HTTPStatus.OK, "OK\n")
            return _send(await self._find(connection, request), request)
        except StillWorking:
            return connection.respond(HTTPStatus.ACCEPTED, "Not ready yet. Ask again.\n")
        except StoreError:
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "The store is away.\n")
        except Refusal as refusal:
            status = _STATUSES.get(refusal.code, HTTPStatus.SERVICE_UNAVAILABLE)
            return connection.respond(status, f"{refusal}\n")

    async def _find(self, connection: ServerConnection, request: Request) -> site.File:
        path, host = path_of(request), _header(request, "Host")
        if (qr := _QR_PATH.fullmatch(path)) and _HOST.fullmatch(host):
            # Only the page knows whether a proxy in front of us speaks TLS.
            as_visited = f"{'https' if request.path.endswith('?tls') else 'http'}://{host}"
            server = self._addresses.for_friends_of(connection) or as_visited
            return site.qr_code(str(RoomLink(server, qr[1])))
        return await self._routes.find(path)

    def _from_another_site(self, request: Request) -> bool:
        """Browsers say which page is connecting. Other clients send no Origin."""
        ours = (_header(request, "Host").lower(), urlsplit(self._addresses.public or "").netloc)
        origins = request.headers.get_all("Origin")
        return any((origin.lower().partition("://")[2] or None) not in ours for origin in origins)


def _header(request: Request, name: str) -> str:
    return ", ".join(request.headers.get_all(name))


def _send(file: site.File, request: Request) -> Response:
    # With no-cache a browser keeps the file but asks each time, so an upgrade is never half seen.
    headers = Headers(
        {
            "ETag": file.etag,
            "Cache-Control": "no-cache",
            "Vary": "Accept-Encoding",
            "Connection": "close",
        }
    )
    if file.etag.removeprefix("W/") in _header(request, "If-None-Match"):
        return Response(HTTPStatus.NOT_MODIFIED, "Not Modified", headers)
    body = file.body
    if re.search(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", _header(request, "Accept-Encoding")):
        body, headers["Content-Encoding"] = file.gzipped, "gzip"
    headers.update({"Content-Type": file.content_type, "Content-Length": str(len(body))})
    return Response(HTTPStatus.OK, "OK", headers, body)
