"""Reads documents over HTTP and files from disk, each up to a size limit."""

import asyncio
import platform
import threading
from collections.abc import Callable
from concurrent.futures import Future
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from typing import TypeVar, TypeVarTuple
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import BaseHandler, OpenerDirector, ProxyHandler, build_opener

import msgspec

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import is_loopback

_T = TypeVar("_T")
_Arguments = TypeVarTuple("_Arguments")

# A server labels each of a player's devices by it.
USER_AGENT = f"solrace ({platform.system().replace('Darwin', 'macOS')})"
THREAD_NAME = "solrace-fetching"

_TIMEOUT_SECONDS = 20
_DOCUMENT_BYTES = 2**24


def read_file(path: Path, most: int) -> bytes:
    """Read at most `most` + 1 bytes, which is enough to tell that the file is too large."""
    try:
        with path.expanduser().open("rb") as file:
            return file.read(most + 1)
    except (OSError, ValueError, RuntimeError) as error:
        problem = getattr(error, "strerror", None) or error
        raise Refusal(Code.NOT_FOUND, "cannot_read", path=path, problem=problem) from None


def download(url: str, most: int = _DOCUMENT_BYTES, missing: str = "no_such_page") -> bytes | None:
    """Read at most `most` + 1 bytes. None means that the server is still making the document."""
    place = urlsplit(url)
    try:
        with opener(url).open(url, timeout=_TIMEOUT_SECONDS) as response:
            return None if response.status == HTTPStatus.ACCEPTED else response.read(most + 1)
    except HTTPError as error:
        error.close()
        if error.code == HTTPStatus.NOT_FOUND:
            raise Refusal(Code.NOT_FOUND, missing) from None
        raise Refusal(
            Code.UNAVAILABLE, "http_status", server=place.netloc, status=error.code
        ) from None
    except (OSError, HTTPException, ValueError) as error:
        raise connection_refusal(error, url) from error


def opener(url: str, *handlers: BaseHandler) -> OpenerDirector:
    proxies = ProxyHandler({} if is_loopback(urlsplit(url).hostname) else None)
    director = build_opener(proxies, *handlers)
    director.addheaders = [("User-Agent", USER_AGENT)]
    return director


def connection_refusal(error: Exception, url: str) -> Refusal:
    reason = "unreachable" if isinstance(error, OSError) else "not_a_server"
    return Refusal(Code.UNAVAILABLE, reason, server=urlsplit(url).netloc)


async def fetch(url: str, shape: type[_T]) -> _T:
    """A JSON document, once the server has it."""
    while (document := await in_thread(download, url)) is None:  # noqa: ASYNC110
        await asyncio.sleep(1)
    return decoded(document, shape, url)


def decoded(document: bytes, shape: type[_T], url: str) -> _T:
    try:
        return msgspec.json.decode(document, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Refusal(Code.UNAVAILABLE, "not_a_server", server=urlsplit(url).netloc) from None


async def in_thread(work: Callable[[*_Arguments], _T], *arguments: *_Arguments) -> _T:
    """Like `asyncio.to_thread`, except that quitting does not wait for a slow server."""
    outcome: Future[_T] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work(*arguments))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name=THREAD_NAME, daemon=True).start()
    return await asyncio.wrap_future(outcome)
