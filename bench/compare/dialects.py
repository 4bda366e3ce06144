"""How the same crowd speaks to several nodes, and to the servers that solrace is compared with."""

import json
import random
from collections.abc import Sequence
from dataclasses import fields
from typing import Any
from urllib.parse import urlsplit

import msgpack
from msgspec.structs import asdict

from solrace_cli.load.dialect import Dialect
from solrace_cli.load.lines import Line
from solrace_cli.load.solrace import Solrace
from solrace_cli.load.wire import ACK, ERROR, OPEN, Socket
from solrace_protocol.rules.deals import deal
from solrace_protocol.rules.games import GAMES

from .fetching import fetch

# A Colyseus message's first byte. After ROOM_DATA come the room's own type and msgpack.
JOIN_ROOM, JOIN_ERROR, ROOM_DATA, ROOM_STATE = 10, 11, 13, 14
MOVE = ACKNOWLEDGED = 0  # as in colyseus/room.js
KINDS = {JOIN_ROOM: b"joined", JOIN_ERROR: ERROR, ROOM_STATE: b"state"}


class Balanced(Solrace):
    """Each connection goes to any of the nodes, as behind a plain load balancer."""

    def __init__(self, nodes: list[str]) -> None:
        super().__init__(nodes[0])
        self._nodes, self._chance = nodes, random.Random(0)

    async def connect(self, path: str, until: bytes = OPEN) -> Socket:
        self._url = urlsplit(self._chance.choice(self._nodes))
        return await super().connect(path, until)


class Echo(Dialect):
    """It has no rooms. A move is solrace's, and is its own ack."""

    async def create(self, line: Line, players: int) -> str:
        return ""

    async def join(self, room: str, number: int) -> Socket:
        return await self.connect("/")

    async def watch(self, room: str, number: int) -> Socket:
        return await self.connect("/")

    async def start(self, players: Sequence[Socket]) -> None:
        pass

    def move(self, seq: int, move: str) -> bytes:
        return msgpack.packb({"type": "move", "race": 1, "seq": seq, "move": move})

    def kind(self, data: bytes, start: int) -> bytes:
        return ACK


class Colyseus(Dialect):
    """A seat is reserved over HTTP, and then taken over a WebSocket."""

    def __init__(self, server: str) -> None:
        super().__init__(server)
        self._hosts: dict[str, Any] = {}  # making a room reserves its first seat

    async def create(self, line: Line, players: int) -> str:
        game = GAMES[line.game]
        row = {field.name: getattr(game, field.name) for field in fields(game)} | {"layout": None}
        dealt = asdict(deal(game, line.deal))
        seat = await self._reserve(
            "create/race", name="Load 0", game=row, dealt=dealt, seats=players
        )
        self._hosts[seat["roomId"]] = seat
        return str(seat["roomId"])

    async def join(self, room: str, number: int) -> Socket:
        if number == 0:
            return await self._take(self._hosts.pop(room))
        return await self._take(await self._reserve(f"joinById/{room}", name=f"Load {number}"))

    async def watch(self, room: str, number: int) -> Socket:
        return await self._take(await self._reserve(f"joinById/{room}"))

    async def start(self, players: Sequence[Socket]) -> None:
        pass

    def move(self, seq: int, move: str) -> bytes:
        return bytes([ROOM_DATA, MOVE]) + msgpack.packb([1, seq, move])

    def kind(self, data: bytes, start: int) -> bytes:
        if data[start] == ROOM_DATA:
            return ACK if data[start + 1] == ACKNOWLEDGED else ERROR
        return KINDS.get(data[start], b"")

    async def _reserve(self, method: str, **options: object) -> Any:
        return json.loads(await fetch(f"{self.server}/matchmake/{method}", options))

    async def _take(self, seat: Any) -> Socket:
        path = "/{processId}/{roomId}?sessionId={sessionId}".format_map(seat)
        socket = await self.connect(path, until=KINDS[JOIN_ROOM])
        socket.send(bytes([JOIN_ROOM]))
        await socket.next(KINDS[ROOM_STATE])
        return socket
