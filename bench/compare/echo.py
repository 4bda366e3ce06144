"""The baseline: what `websockets` on uvloop costs with no work to do. `python echo.py PORT`"""

import sys
from contextlib import suppress

import uvloop
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed


async def echo(socket: ServerConnection) -> None:
    with suppress(ConnectionClosed):
        async for message in socket:
            await socket.send(message)


async def main(port: int) -> None:
    server = await serve(echo, "127.0.0.1", port, compression=None, ping_interval=10, backlog=1024)
    await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(main(int(sys.argv[1])))
