"""The aiohttp application: its routes, and what is done for every request."""

import logging
import math
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from aiohttp import web

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages.to_client import Error
from solrace_server.cluster.forwarding import Forwarding
from solrace_server.config import Config
from solrace_server.net.admission import Admission
from solrace_server.net.caller import TooFast
from solrace_server.net.http.api import Api
from solrace_server.net.http.connection import HttpConnection
from solrace_server.net.http.documents import Documents
from solrace_server.net.http.messages import ARRIVAL, headers_of, json_response
from solrace_server.net.http.pages import page_not_found
from solrace_server.net.statuses import status_of
from solrace_server.net.use_cases import UseCases
from solrace_server.runtime.rooms import Rooms
from solrace_server.services import Services
from solrace_server.store.contract import UNAVAILABLE, StoreError

log = logging.getLogger(__name__)

# aiohttp logs a request that it cannot parse, and quotes it, token and all.
_aiohttp_log = logging.getLogger("solrace_server.http")
_aiohttp_log.disabled = True

_MOST_HEADERS = 64  # each of up to 8 KiB, which is aiohttp's default
_DOCUMENT_POLICIES = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "same-origin",  # a room's address is its key
}

_Handler = Callable[[web.Request], Any]


class HttpServer:
    def __init__(
        self,
        config: Config,
        admission: Admission,
        forwarding: Forwarding,
        services: Services,
        rooms: Rooms,
        use_cases: UseCases,
    ) -> None:
        self._admission = admission
        self._metrics = services.metrics
        self._slicer, self._stalls = services.slicer, services.stalls
        self._documents = Documents(services, rooms, config.metrics_token)
        app = web.Application(middlewares=[self._around])
        app.on_response_prepare.append(_add_safety)
        app.router.add_get("/ws{rest:(/.*)?}", _to_websocket, allow_head=False)
        app.add_routes(self._documents.routes())
        app.add_routes(Api(admission, forwarding, rooms, use_cases, services.slicer).routes())
        self._runner = web.AppRunner(
            app,
            logger=_aiohttp_log,
            access_log=None,
            max_headers=_MOST_HEADERS,
            auto_decompress=False,
            shutdown_timeout=0.1,
        )

    async def start(self) -> None:
        await self._runner.setup()

    def new_handler(self) -> web.RequestHandler:
        assert self._runner.server is not None
        return self._runner.server()

    async def close(self) -> None:
        await self._runner.cleanup()
        self._documents.close()

    @web.middleware
    async def _around(self, request: web.Request, handler: _Handler) -> web.StreamResponse:
        connection = request.transport and request.transport.get_protocol()
        if not isinstance(connection, HttpConnection):
            return web.Response()  # nobody is left to read it
        connection.silence, connection.is_held = 0, True
        try:
            headers = headers_of(request)
            arrival = request[ARRIVAL] = await self._admission.admit(
                connection, request.raw_path, headers
            )
            await self._slicer.wait(arrival.limits)
            response: web.StreamResponse = await self._stalls.watched(
                _name_of(request), handler(request)
            )
            return response
        except web.HTTPNotFound:
            if "text/html" in request.headers.get("Accept", "") and not _is_api(request):
                return await page_not_found(request)
            return self._refused(request, Refusal(Code.NOT_FOUND, "no_such_page"))
        except web.HTTPMethodNotAllowed as error:
            allowed = ", ".join(sorted(error.allowed_methods))
            response = self._refused(
                request, Refusal(Code.BAD_MESSAGE, "wrong_method", use=allowed)
            )
            response.headers["Allow"] = allowed
            return response
        except Refusal as refusal:
            return self._refused(request, refusal)
        except StoreError:
            return self._refused(request, UNAVAILABLE)
        except Exception:
            log.exception("A request failed")
            return web.Response(status=500, text="The server failed.\n")
        finally:
            connection.is_held = False

    def _refused(self, request: web.Request, refusal: Refusal) -> web.Response:
        """The API answers in JSON. Everything else may be read by a person, and answers in text."""
        status = status_of(refusal)
        if _is_api(request):
            self._metrics.refusals.labels(refusal.code).inc()
            response = json_response(Error.of(refusal), status)
        else:
            response = web.Response(status=status, text=f"{refusal}\n")
        if status is HTTPStatus.TOO_MANY_REQUESTS:
            wait_ms = refusal.wait_ms if isinstance(refusal, TooFast) else 0
            response.headers["Retry-After"] = str(max(1, math.ceil(wait_ms / 1000)))
        if status is HTTPStatus.UNAUTHORIZED:
            response.headers["WWW-Authenticate"] = "Bearer"
        return response


def _is_api(request: web.Request) -> bool:
    return request.path.startswith("/api/")


def _name_of(request: web.Request) -> str:
    """The route's pattern, since its path may hold a room's code."""
    route = request.match_info.route
    return f"{route.method} {route.resource.canonical if route.resource else 'no route'}"


async def _to_websocket(request: web.Request) -> web.Response:
    """A proxy may use a connection that it has kept alive for a WebSocket."""
    connection = request.transport and request.transport.get_protocol()
    if isinstance(connection, HttpConnection):
        line = f"GET {request.raw_path} HTTP/1.1".encode(errors="surrogateescape")
        headers = (b"%s: %s" % header for header in request.raw_headers)
        connection.become_websocket(b"\r\n".join([line, *headers, b"", b""]))
    return web.Response()  # aiohttp has no socket left to send it on


async def _add_safety(request: web.Request, response: web.StreamResponse) -> None:
    # A page's policies govern what it loads, and on each of its files they would only add weight.
    if not (request.path.startswith("/static/") and request.path.endswith((".js", ".css"))):
        response.headers.update(_DOCUMENT_POLICIES)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.pop("Server", None)
