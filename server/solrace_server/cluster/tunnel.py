"""The two ends of a forwarded WebSocket. The client's node has a `ClientEnd`, and the room's
owner has an `OwnerEnd`, which it uses as it would a socket."""

import asyncio
from typing import Any, Protocol

from solrace_server.cluster.node_connection import END, WINDOW_BYTES, NodeConnection
from solrace_server.limits import BACKLOG_BYTES, LARGEST_WRITE_BYTES

_CLOSE_SECONDS = 1


class Client(Protocol):
    """The connection that is passed on."""

    transport: asyncio.Transport

    def hand_over(self, successor: asyncio.Protocol) -> None: ...

    def connection_lost(self, exc: Exception | None) -> None: ...


class ClientEnd(asyncio.Protocol):
    """It takes the client's socket over once the owner has accepted the request."""

    def __init__(self, connection: NodeConnection, client: Client, request: bytes) -> None:
        self.answered = asyncio.get_running_loop().create_future()
        self.is_joined = False
        self._connection, self._client, self._near = connection, client, client.transport
        self._untaken = len(request)  # bytes that the owner has not yet said it has taken
        self._is_backed_up = False
        connection.last_number = self._number = connection.last_number + 1
        connection.ends[self._number] = self
        connection.send(self._number, request)

    def give_up(self) -> None:
        self._connection.end(self._number)

    # From the other node.

    def receive(self, part: bytes | int) -> None:
        near = self._near
        if isinstance(part, int):
            self._take_signal(part)
        elif near.is_closing() or not (self.is_joined or self._join(part)):
            self.node_lost()
        elif self._is_backed_up and (
            near.get_write_buffer_size() > BACKLOG_BYTES + LARGEST_WRITE_BYTES
        ):
            near.abort()
        else:
            near.write(part)

    def node_lost(self) -> None:
        self.give_up()
        if self.is_joined:
            self._near.close()
            asyncio.get_running_loop().call_later(_CLOSE_SECONDS, self._near.abort)
        elif not self.answered.done():
            self.answered.set_result(None)

    def _join(self, response: bytes) -> bool:
        if self.answered.done() or response.split()[1:2] == [b"503"]:
            return False
        self.is_joined = True
        self.answered.set_result(None)
        self._client.hand_over(self)
        return True

    def _take_signal(self, part: int) -> None:
        if part == END:
            self.node_lost()
            return
        was_paused, self._untaken = self._untaken > WINDOW_BYTES, self._untaken - part
        if was_paused and self._untaken <= WINDOW_BYTES and not self._near.is_closing():
            self._near.resume_reading()

    # From the client's socket.

    def data_received(self, data: bytes) -> None:
        self._connection.send(self._number, data)
        self._untaken += len(data)
        if self._untaken > WINDOW_BYTES and not self._near.is_closing():
            self._near.pause_reading()

    def pause_writing(self) -> None:
        self._is_backed_up = True

    def resume_writing(self) -> None:
        self._is_backed_up = False

    def connection_lost(self, exc: Exception | None) -> None:
        self.give_up()
        self._client.connection_lost(exc)


class OwnerEnd(asyncio.Transport):
    """It never backs up: the client's node cuts off a client who has stopped reading."""

    def __init__(self, connection: NodeConnection, number: int, protocol: asyncio.Protocol) -> None:
        super().__init__()
        self._connection, self._number, self._protocol = connection, number, protocol
        self._unread = b""
        self._taken = 0  # bytes, since the other node was last told
        self._is_reading = True
        self._has_ended = False  # which, as on a socket, shows only once all before it is read
        self._is_closing = False
        connection.ends[number] = self
        protocol.connection_made(self)

    # From the other node.

    def receive(self, part: bytes | int) -> None:
        if isinstance(part, bytes):
            self._unread += part
        else:
            self._has_ended = True
        self._deliver()

    def node_lost(self) -> None:
        self.close()

    def _deliver(self) -> None:
        if self._unread and self._is_reading and not self._is_closing:
            data, self._unread = self._unread, b""
            self._taken += len(data)
            if self._taken >= WINDOW_BYTES // 2:
                self._connection.signal(self._number, self._taken)
                self._taken = 0
            self._protocol.data_received(data)
        if self._has_ended and self._is_reading:
            self.close()

    # As a transport.

    def write(self, data: Any) -> None:
        if not self._is_closing:
            self._connection.send(self._number, data)

    def get_write_buffer_size(self) -> int:
        return 0

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        return self._connection.transport.get_extra_info(name, default)

    def pause_reading(self) -> None:
        self._is_reading = False

    def resume_reading(self) -> None:
        self._is_reading = True
        asyncio.get_running_loop().call_soon(self._deliver)

    def is_closing(self) -> bool:
        return self._is_closing

    def close(self) -> None:
        if not self._is_closing:
            self._is_closing = True
            self._connection.end(self._number)
            asyncio.get_running_loop().call_soon(self._let_go)

    abort = close

    def _let_go(self) -> None:
        self._protocol.connection_lost(None)
        del self._protocol  # which frees both at once
