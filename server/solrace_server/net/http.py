"""Plain HTTP, and the checks before a WebSocket is accepted."""

import re
from http import HTTPStatus
from urllib.parse import unquote, urlsplit

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from solrace_protocol.links import CODE_LENGTH, RoomLink, tidy_code
from solrace_server.net import site
from solrace_server.net.addresses import Addresses
from solrace_server.net.session import Services
from solrace_server.store.contract import StoreError

_SOCKET_PATH = re.compile("/ws(?:/([^/]+))?/?")
_PAGE_PATH = re.compile("/|/r/[^/]+/?")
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


def path_of(request: Request) -> str:
    return request.path.partition("?")[0]


def room_code(request: Request) -> str | None:
    """The room that an accepted WebSocket asked for, or None for the lobby."""
    match = _SOCKET_PATH.fullmatch(path_of(request))
    return tidy_code(unquote(match[1])) if match and match[1] else None


class Router:
    def __init__(self, services: Services, addresses: Addresses) -> None:
        self._services = services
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
        if path_of(request) == "/healthz":
            try:
                await self._services.store.ping()
            except StoreError:
                return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "The store is away.\n")
            return connection.respond(HTTPStatus.OK, "OK\n")
        if file := self._find(connection, request):
            return _send(file, request)
        return connection.respond(HTTPStatus.NOT_FOUND, "Not found.\n")

    def _find(self, connection: ServerConnection, request: Request) -> site.File | None:
        path, host = path_of(request), _header(request, "Host")
        if _PAGE_PATH.fullmatch(path):
            return site.page()
        if path == "/rooms.json":
            return site.File.json(self._services.rooms.listed())
        if (qr := _QR_PATH.fullmatch(path)) and _HOST.fullmatch(host):
            # Only the page knows whether a proxy in front of us speaks TLS.
            as_visited = f"{'https' if request.path.endswith('?tls') else 'http'}://{host}"
            server = self._addresses.for_friends_of(connection) or as_visited
            return site.qr_code(str(RoomLink(server, qr[1])))
        return site.static_files().get(path)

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
