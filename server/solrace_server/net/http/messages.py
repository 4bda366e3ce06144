"""Reading requests and making responses, alike for every route."""

import asyncio
import re

import msgspec
from aiohttp import web

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.locales import LANGUAGES, Catalogue, catalogue
from solrace_server.cluster.forwarding import Headers
from solrace_server.net.admission import Arrival
from solrace_server.net.http.site import File

ARRIVAL = web.RequestKey("arrival", Arrival)
BODY_SECONDS = 30
_HOST = re.compile(r"[\w.:\[\]-]{1,260}", re.ASCII)
_LANGUAGES_BYTES = 200  # of Accept-Language, in which the favourites come first


def headers_of(request: web.Request) -> Headers:
    return lambda name: request.headers.getall(name, [])


def server_url(request: web.Request, *, tls: bool = False) -> str | None:
    """The address to put in links, or None if `Host` is no host.

    Without a public URL it is whatever this request claims, so it is only ever sent back to it.
    """
    if not _HOST.fullmatch(host := request.headers.get("Host", "")):
        return None
    tls = tls or request.headers.get("X-Forwarded-Proto") == "https"
    return request[ARRIVAL].invite_url or f"{'https' if tls else 'http'}://{host}"


def words_for(request: web.Request) -> Catalogue:
    from werkzeug.http import parse_accept_header

    wanted = parse_accept_header(request.headers.get("Accept-Language", "")[:_LANGUAGES_BYTES])
    languages = (tag.partition("-")[0].lower() for tag, quality in wanted if quality)
    return catalogue(next((one for one in languages if one in LANGUAGES), "en"))


def check_length(request: web.Request, most: int) -> None:
    if (request.content_length or 0) > most:
        raise Refusal(Code.BAD_MESSAGE, "body_too_big", most=most)


async def read_body(request: web.Request, most: int) -> bytes:
    try:
        async with asyncio.timeout(BODY_SECONDS):
            return await request.clone(client_max_size=most).read()
    except web.HTTPRequestEntityTooLarge:
        raise Refusal(Code.BAD_MESSAGE, "body_too_big", most=most) from None
    except (OSError, web.RequestPayloadError):  # a timeout is an OSError too
        raise Refusal(Code.BAD_MESSAGE, "body_too_slow", seconds=BODY_SECONDS) from None


def json_response(answer: object, status: int = 200) -> web.Response:
    """It may hold a token or a ticket, so nobody on the way is to keep it."""
    return web.Response(
        status=status,
        body=msgspec.json.encode(answer),
        content_type="application/json",
        headers={"Cache-Control": "no-store"},
    )


def file_response(request: web.Request, file: File) -> web.Response:
    """With no-cache a browser keeps the file but asks each time whether it has changed.

    aiohttp's own compression would gzip a file anew for each request, and ignores `q=0`.
    """
    from werkzeug.http import parse_accept_header

    headers = {"ETag": f'W/"{file.etag}"', "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if any(tag.value in (file.etag, "*") for tag in request.if_none_match or ()):
        return web.Response(status=304, headers=headers)
    headers["Content-Type"] = file.content_type
    if file.gzipped and parse_accept_header(request.headers.get("Accept-Encoding")).quality("gzip"):
        return web.Response(body=file.gzipped, headers=headers | {"Content-Encoding": "gzip"})
    return web.Response(body=file.body, headers=headers)
