"""One HTTP request, with so little around it that timing it times the server."""

import asyncio
import json
from contextlib import closing
from urllib.parse import urlsplit

from solrace_cli.load.wire import PATIENCE, LoadError


async def fetch(address: str, post: object = None) -> bytes:
    url, body = urlsplit(address), "" if post is None else json.dumps(post)
    head = [f"{'POST' if body else 'GET'} {url.path} HTTP/1.1", f"Host: {url.netloc}"]
    if body:
        head += ["Content-Type: application/json", f"Content-Length: {len(body)}"]
    async with asyncio.timeout(PATIENCE):
        reader, writer = await asyncio.open_connection(url.hostname, url.port)
        with closing(writer):
            writer.write("\r\n".join([*head, "Connection: close", "", body]).encode())
            response = await reader.read()
    if not response.startswith(b"HTTP/1.1 200"):
        raise LoadError(f"{address} answered {response[:300]!r}")
    return response.partition(b"\r\n\r\n")[2]
