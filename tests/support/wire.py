"""Talks to a server in plain maps over a real socket, as an outside client would."""

import asyncio
import json
from contextlib import AsyncExitStack

import msgpack
from websockets.asyncio.client import connect

PATIENCE = 20  # seconds; only a failing test ever waits this long
ADMIN = "the-operators-secret"


class Peer:
    def __init__(self, socket):
        self.socket = socket
        self.binary = socket.subprotocol == "solrace.msgpack.v1"
        self.unread = []
        self.seq = 0

    async def send(self, type, **fields):
        message = {"type": type, **fields}
        await self.socket.send(msgpack.packb(message) if self.binary else json.dumps(message))

    async def next(self):
        async with asyncio.timeout(PATIENCE):
            frame = await self.socket.recv()
        assert isinstance(frame, bytes) == self.binary
        return msgpack.unpackb(frame) if self.binary else json.loads(frame)

    async def expect(self, type, where=lambda message: True, **fields):
        """The oldest unread message that fits. An error that was not expected fails."""
        index = 0
        while True:
            if index == len(self.unread):
                self.unread.append(await self.next())
            message = self.unread[index]
            if message["type"] == type and fields.items() <= message.items() and where(message):
                return self.unread.pop(index)
            assert message["type"] != "error", f"wanted {type} {fields}, got {message}"
            index += 1

    async def drain(self):
        """All that the server had to say before now."""
        await self.send("ping")
        await self.expect("pong")
        messages, self.unread = self.unread, []
        return messages

    async def refusal(self, type, **fields):
        await self.send(type, **fields)
        return await self.expect("error")

    async def hello(self, **fields):
        await self.send("hello", **fields)
        self.welcome = await self.expect("welcome")
        self.player, self.token = self.welcome["player"], self.welcome["token"]
        return self

    async def take_board(self):
        self.board = await self.expect("board", player=self.player)
        self.race, self.seq = self.board["race"], self.board["seq"]
        return self.board

    async def offer(self, *moves):
        for move in moves:
            self.seq += 1
            await self.send("move", race=self.race, seq=self.seq, move=move)

    async def play(self, *moves):
        await self.offer(*moves)
        return [await self.expect("ack") for _ in moves]


class Site(AsyncExitStack):
    """A server's address, and the connections that a test has made to it."""

    def __init__(self, server):
        super().__init__()
        self.server = server
        self.url = server if isinstance(server, str) else server.addresses.local

    def link(self, code):
        return f"{self.url}/r/{code}"

    async def player(self, name):
        """A new one, on a socket that leads to no room."""
        return await (await self.connect()).hello(name=name)

    async def call(self, request, token=None, **body):
        """The answer to a request of the API, such as "GET /api/me", which must succeed."""
        status, answer = await api(self.url, *request.split(), token, body or b"")
        assert status == 200, answer
        return answer

    async def refused(self, request, token=None, **body):
        """Its status and reason."""
        status, answer = await api(self.url, *request.split(), token, body or b"")
        return status, answer["reason"]

    async def document(self, path):
        status, _, body = await http(self.url, path)
        assert status == 200, body
        return json.loads(body)

    async def connect(self, code=None, binary=False, **options):
        url = self.url.replace("http", "ws") + (f"/ws/{code}" if code else "/ws")
        options = {"max_queue": None, "proxy": None, "close_timeout": PATIENCE, **options}
        subprotocols = ["solrace.msgpack.v1"] if binary else None
        socket = await self.enter_async_context(connect(url, subprotocols=subprotocols, **options))
        # A hasty close loses what was sent last, which is fine only once the test is over.
        self.callback(setattr, socket, "close_timeout", 0.2)
        return Peer(socket)

    async def enter(self, code, how="join", binary=False, **hello):
        peer = await (await self.connect(code, binary)).hello(**hello)
        await peer.send(how)
        peer.room = await peer.expect("room")
        return peer

    async def room(self, *names, **settings):
        """A new room's code and its seated players. The first is the host."""
        lobby = await (await self.connect()).hello(name=names[0])
        await lobby.send("create", settings={"countdown": 0, "deal": "random", **settings})
        code = (await lobby.expect("created"))["room"]
        host = await self.enter(code, token=lobby.token)
        return code, host, *[await self.enter(code, name=name) for name in names[1:]]

    async def race(self, *names, **settings):
        code, *peers = await self.room(*names, **settings)
        await peers[0].send("start")
        for peer in peers:
            await peer.take_board()
        return code, *peers


async def http(url, path, method="GET", body=b"", **headers):
    """Status, headers and body of a request that is sent exactly as given."""
    host, port = url.removeprefix("http://").split(":")
    reader, writer = await asyncio.open_connection(host, port)
    lines = [f"{method} {path} HTTP/1.1", f"Host: {host}:{port}", "Connection: close"]
    lines += [f"{name.replace('_', '-')}: {value}" for name, value in headers.items()]
    lines += [f"Content-Length: {len(body)}"] * bool(body)
    writer.write("\r\n".join([*lines, "", ""]).encode() + body)
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    status, *fields = head.decode().split("\r\n")
    return int(status.split()[1]), dict(field.split(": ", 1) for field in fields), body


async def api(url, method, path, token=None, body=b""):
    """The status and the JSON of the answer. A body that is not bytes is sent as JSON."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    status, _, answer = await http(url, path, method, data, **headers)
    return status, json.loads(answer)


async def eventually(condition):
    """For what has no event to wait on."""
    async with asyncio.timeout(PATIENCE):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return value
