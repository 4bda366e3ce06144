"""A WebSocket that a room can write to without ever waiting for it."""

import asyncio

from websockets.asyncio.server import ServerConnection, broadcast

from solrace_protocol.messages.codecs import CODECS, JSON
from solrace_server.node.audience import Farewell

# A peer that is this far behind has stopped reading. It is cut off, and can come back and sync.
BACKLOG_BYTES = 2**20
# A frame a little over its limit gets an error that says so; only a huge one is cut off.
FRAME_SLACK = 2**16


class SocketLink:
    def __init__(self, socket: ServerConnection) -> None:
        self.socket = socket
        self.codec = CODECS.get(socket.subprotocol or "", JSON)
        self._closing: asyncio.Task[None] | None = None

    def send(self, frame: bytes) -> None:
        transport = self.socket.transport
        if transport.is_closing():
            return
        if transport.get_write_buffer_size() > BACKLOG_BYTES:
            transport.abort()
        else:
            broadcast([self.socket], frame, text=self.codec.text)

    def allow_frames_of(self, size: int) -> None:
        self.socket.protocol.max_message_size = size + FRAME_SLACK

    def close(self, farewell: Farewell) -> None:
        if self._closing is None:
            self._closing = asyncio.create_task(self.socket.close(farewell))
