"""Calls a server's HTTP API. It is internal: the screens and `solrace admin` use it."""

from collections.abc import Awaitable, Callable, Mapping
from http.client import HTTPException
from typing import Any, TypeAlias, TypeVar
from urllib.error import HTTPError
from urllib.parse import quote, urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, Request

import msgspec

from solrace_cli.files.fetching import connection_refusal, decoded, in_thread, opener
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import parse_server
from solrace_protocol.messages.to_client import Error

_Answer = TypeVar("_Answer")

_TIMEOUT_SECONDS = 60  # the evidence for a race waits for the solver
_ANSWER_BYTES = 2**26


class Api:
    def __init__(self, server: str, token: str | None = None, *, prefix: str = "") -> None:
        """`prefix` goes before the path of each call, as "/api/admin" does."""
        self.server = parse_server(server)
        self.token = token
        self._prefix = prefix

    async def call(
        self,
        method: str,
        path: str,
        answer: type[_Answer],
        body: object = None,
        *,
        query: Mapping[str, object] | None = None,
    ) -> _Answer:
        """As in `await api.call("PATCH", "/api/me", Me, ChangeMe(name="Ann"))`.

        The server's refusal is raised as a `Refusal`, and so is a failure to reach it. With
        `msgspec.Raw` for `answer`, the JSON comes back as it was sent.
        """
        try:
            url = self.server + self._prefix + path + (f"?{urlencode(query)}" if query else "")
            data = None if body is None else msgspec.json.encode(body)
        except UnicodeError:  # A shell in another encoding gives such text.
            raise Refusal(Code.BAD_MESSAGE, "not_unicode") from None
        request = Request(url, data, method=method)
        if data is not None:
            request.add_header("Content-Type", "application/json")
        if self.token:
            if not (self.token.isascii() and self.token.isprintable()):
                raise Refusal(Code.BAD_TOKEN, "bad_token")
            request.add_header("Authorization", f"Bearer {self.token}")
        return decoded(await in_thread(_exchange, request), answer, url)


# Gives a server's API as one of its players, who may have to sign in first. None if they give up.
SignedInApi: TypeAlias = Callable[[], Awaitable[Api | None]]


def segment(text: str) -> str:
    """An id that someone has typed, as one step of a path."""
    return quote(text, safe="", errors="replace")


class _NoRedirects(HTTPRedirectHandler):
    """A redirect would hand the token to another host, and turn an order into a GET."""

    def redirect_request(self, *_: Any) -> None:
        return None


def _exchange(request: Request) -> bytes:
    url = request.full_url
    try:
        try:
            with opener(url, _NoRedirects()).open(request, timeout=_TIMEOUT_SECONDS) as response:
                return bytes(response.read(_ANSWER_BYTES))
        except HTTPError as error:
            with error:
                raise _refusal_in(error.read(_ANSWER_BYTES), error.code, url) from None
    except (OSError, HTTPException, ValueError) as error:
        raise connection_refusal(error, url) from error


def _refusal_in(body: bytes, status: int, url: str) -> Refusal:
    """A proxy's error page, or an older server's, is not one of our refusals."""
    try:
        return decoded(body, Error, url).to_refusal()
    except Refusal:
        return Refusal(Code.UNAVAILABLE, "http_status", server=urlsplit(url).netloc, status=status)
