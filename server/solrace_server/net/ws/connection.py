"""One WebSocket: its opening request, and then its frames.

websockets parses, and this file moves the bytes, with no task and no queue for each connection.
Nothing here waits for the peer. Nothing is read ahead either: while a connection is held, its
bytes stay in the kernel, so a flood costs the server no memory.

The parser is never given bytes beyond the request or the frame that it is reading. So each frame
meets the limit that holds once all before it have been answered, wherever the network cut them.
"""

import asyncio
import logging
from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol, cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from solrace_protocol.messages.codecs import CODECS, JSON
from solrace_server.limits import BACKLOG_BYTES

try:
    from websockets.speedups import apply_mask
except ImportError:  # websockets was installed without its C extension
    from websockets.utils import apply_mask

# A frame a little over its limit gets an error that says so; only a huge one is cut off.
_FRAME_SLACK = 2**16
_BYTES_AT_ONCE = 1024  # of one connection are parsed before the others get their turn
_CLOSE_SECONDS = 1

# A move and its ack are each one whole, short frame (RFC 6455, section 5.2). Those are read and
# written here, at a third of the general parser's cost. Everything else goes through websockets.
_SHORT = 125
_HEAD = 6  # bytes of a short frame from a client, with its mask
_WHOLE_TEXT, _WHOLE_BINARY, _MASKED = 0x81, 0x82, 0x80
_LENGTH_BYTES = {126: 2, 127: 8}  # in place of a short length, these announce a longer one
_SHORT_HEADS = {
    text: [bytes([first, size]) for size in range(_SHORT + 1)]
    for text, first in ((True, _WHOLE_TEXT), (False, _WHOLE_BINARY))
}

# At INFO, websockets logs every connection; at DEBUG, every frame, tokens and all.
_log = logging.getLogger("solrace_server.sockets")
_log.setLevel(logging.WARNING)


class Listener(Protocol):
    """Whoever talks through a WebSocket."""

    def on_open(self) -> None: ...

    def largest_frame(self) -> int: ...

    def on_frame(self) -> None:
        """Called for every frame, control frames included."""

    def on_message(self, message: bytes, *, text: bool) -> None: ...

    def on_close(self) -> None: ...


class ConnectionOwner(Protocol):
    """Whoever looks after all connections."""

    def arrived(self, connection: "Connection") -> None: ...

    def asked(self, connection: "Connection", request: Request) -> None: ...

    def fell_behind(self) -> None: ...

    def left(self, connection: "Connection") -> None: ...


class Connection(asyncio.Protocol):
    transport: asyncio.Transport

    def __init__(self, owner: ConnectionOwner) -> None:
        self.codec = JSON
        self.silence = 0  # how many of the gateway's checks have passed with no frame
        self._owner = owner
        self._protocol = ServerProtocol(
            select_subprotocol=_select_subprotocol, max_size=_FRAME_SLACK, logger=_log
        )
        self._listener: Listener | None = None
        self._unread = bytearray()
        self._has_asked = False
        self._rest_of_frame = 0  # bytes that the parser still needs, of a frame that it has begun
        self._fragments: list[Frame] = []
        self._is_backed_up = False  # the transport holds more than a little that is unsent
        self._largest_write = 0  # since it has done so
        self._holds = 0
        self._is_reading = True
        self._is_open = False

    @property
    def is_held(self) -> bool:
        return self._holds > 0

    # Answering the request.

    def text_response(self, status: int, text: str) -> Response:
        return self._protocol.reject(status, text)

    def handshake(self, request: Request) -> Response:
        """Its status is 101 if the request is a proper one for a WebSocket."""
        response = self._protocol.accept(request)
        self.codec = CODECS.get(self._protocol.subprotocol or "", JSON)
        return response

    def respond(self, response: Response, listener: Listener | None = None) -> None:
        if not self.transport.is_closing() and self._protocol.state is State.CONNECTING:
            self._protocol.send_response(response)
            self._listener, self._is_open = listener, listener is not None
            self._write_out()
            if listener is not None:
                self._forget_the_handshake()
                listener.on_open()
            self.release()
        else:
            self.transport.abort()
            if listener is not None:
                listener.on_close()

    def hand_over(self, successor: asyncio.Protocol) -> None:
        """Instead of responding: all that follows the request goes to `successor`."""
        self._forget_the_handshake()
        unread, self._unread = bytes(self._unread), bytearray()
        self.transport.set_protocol(successor)
        self._read_some()
        if unread:
            successor.data_received(unread)

    def _forget_the_handshake(self) -> None:
        """The parser that read the request keeps its headers, which are a fifth of a connection."""
        self._protocol.receive_eof()
        self._protocol = ServerProtocol(state=State.OPEN, max_size=_FRAME_SLACK, logger=_log)

    # For the listener.

    def send(self, frame: bytes) -> None:
        if len(frame) <= _SHORT and self._is_open and not self._is_backed_up:
            self.transport.write(_SHORT_HEADS[self.codec.text][len(frame)] + frame)
        else:
            self.send_all((frame,))

    def send_all(self, frames: tuple[bytes, ...]) -> None:
        if not self._is_open:
            return
        if self._is_backed_up and self._has_fallen_behind():
            self._owner.fell_behind()
            self.abort()
        else:
            self.transport.write(data := _serialised(frames, self.codec.text))
            if self._is_backed_up:
                self._largest_write = max(self._largest_write, len(data))

    def shut_down(self) -> None:
        if self._is_open:
            self.close(CloseCode.GOING_AWAY)
        else:
            self.abort()

    def ping(self) -> None:
        if self._is_open and self._protocol.state is State.OPEN:
            self._protocol.send_ping(b"")
            self._write_out()

    def close(self, code: int) -> None:
        if self._is_open and self._protocol.state is State.OPEN:
            self._protocol.send_close(code)
            self._write_out()
        self._is_open, self._holds = False, 0
        asyncio.get_running_loop().call_soon(self._read_some)
        asyncio.get_running_loop().call_later(_CLOSE_SECONDS, self.transport.abort)

    def abort(self) -> None:
        self._is_open = False
        self.transport.abort()

    def hold(self) -> None:
        """Read nothing more until `release`."""
        self._holds += 1

    def release(self) -> None:
        self._holds = max(0, self._holds - 1)
        if not self._is_reading:
            asyncio.get_running_loop().call_soon(self._read_some)

    # From the event loop.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast("asyncio.Transport", transport)
        self._owner.arrived(self)

    def data_received(self, data: bytes) -> None:
        is_caught_up = not (self._unread or self._rest_of_frame or self._fragments)
        if is_caught_up and self._listener and len(data) <= _BYTES_AT_ONCE:
            data = self._read_short_frames(self._listener, data)
        if data:
            self._unread += data
            self._read_some()

    def pause_writing(self) -> None:
        self._is_backed_up = True

    def resume_writing(self) -> None:
        self._is_backed_up, self._largest_write = False, 0

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_open, self._listener, listener = False, None, self._listener
        self._protocol.receive_eof()  # which ends its parser, and frees both at once
        self._owner.left(self)
        if listener is not None:
            listener.on_close()

    def _read_short_frames(self, listener: Listener, data: bytes) -> bytes:
        """Returns what is left for the parser."""
        while len(data) >= _HEAD and self._is_open and not self._holds:
            first, size = data[0], data[1] ^ _MASKED
            end, text = _HEAD + size, first == _WHOLE_TEXT
            if size > _SHORT or end > len(data) or not (text or first == _WHOLE_BINARY):
                break
            message, data = apply_mask(data[_HEAD:end], data[2:_HEAD]), data[end:]
            self.silence = 0
            listener.on_frame()
            if not text or message.isascii() or self._is_utf8(message):
                listener.on_message(message, text=text)
        return data

    def _read_some(self) -> None:
        if self.transport.is_closing():
            return
        allowance = _BYTES_AT_ONCE
        while allowance and not self._holds and (size := min(allowance, self._ready_bytes())):
            self._parse(size)
            allowance -= size
        self._write_out()

        is_behind = bool(self._unread if self._holds else self._ready_bytes())
        if is_behind == self._is_reading and not self.transport.is_closing():
            self._is_reading = not is_behind
            (self.transport.pause_reading if is_behind else self.transport.resume_reading)()
        if is_behind and not self._holds:
            asyncio.get_running_loop().call_soon(self._read_some)

    def _ready_bytes(self) -> int:
        """How much the parser may have next: up to the end of the request's line, or the frame."""
        unread = self._unread
        if not self._has_asked:
            return unread.find(b"\n", 0, _BYTES_AT_ONCE) + 1 or len(unread)
        return min(len(unread), self._rest_of_frame or _size_of_frame(unread))

    def _parse(self, size: int) -> None:
        if self._has_asked:
            self.silence = 0  # a request that trickles in is silence all the same
            if not self._rest_of_frame:
                self._begin_frame()
            self._rest_of_frame -= size
        self._protocol.receive_data(self._unread[:size])
        del self._unread[:size]
        for event in self._protocol.events_received():
            if isinstance(event, Frame):
                self._pass_on(event)
            elif isinstance(event, Request):
                self._has_asked = True
                self.hold()
                self._owner.asked(self, event)

    def _begin_frame(self) -> None:
        self._rest_of_frame = _size_of_frame(self._unread)
        if self._listener is not None:
            self._protocol.max_message_size = self._listener.largest_frame() + _FRAME_SLACK

    def _pass_on(self, frame: Frame) -> None:
        if self._listener is None or not self._is_open:
            return
        self._listener.on_frame()
        if frame.opcode not in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
            return
        data = frame.data
        if self._fragments or not frame.fin:
            if frame.data or not self._fragments:
                self._fragments.append(frame)
            if not frame.fin:
                return
            frame, data = self._fragments[0], b"".join(part.data for part in self._fragments)
            self._fragments = []
        message, text = bytes(data), frame.opcode is Opcode.TEXT
        if not text or self._is_utf8(message):
            self._listener.on_message(message, text=text)

    def _is_utf8(self, message: bytes) -> bool:
        """A text frame that is not closes the connection (RFC 6455, section 8.1)."""
        try:
            message.decode()
        except UnicodeDecodeError:
            self.close(CloseCode.INVALID_DATA)
            return False
        return True

    def _has_fallen_behind(self) -> bool:
        return self.transport.get_write_buffer_size() > BACKLOG_BYTES + self._largest_write

    def _write_out(self) -> None:
        for data in self._protocol.data_to_send():
            if self.transport.is_closing():
                return
            if not data:
                self._is_open = False
                self.transport.close()
            elif self._is_open and self._has_fallen_behind():
                self.abort()
            else:
                self.transport.write(data)


@lru_cache(maxsize=8)
def _serialised(frames: tuple[bytes, ...], text: bool) -> bytes:
    """A broadcast asks for the same bytes once for each of its listeners."""
    opcode = Opcode.TEXT if text else Opcode.BINARY
    return b"".join(Frame(opcode, frame).serialize(mask=False) for frame in frames)


def _size_of_frame(start: bytearray) -> int:
    """The size of the frame that begins so, with its header.

    It is 0 until the length has arrived.
    """
    if len(start) < 2:
        return 0
    length, mask_bytes = start[1] & ~_MASKED, 4 if start[1] & _MASKED else 0
    length_ends = 2 + _LENGTH_BYTES.get(length, 0)
    if len(start) < length_ends:
        return 0
    if length > _SHORT:
        length = int.from_bytes(start[2:length_ends])
    return length_ends + mask_bytes + length


def _select_subprotocol(_: ServerProtocol, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    return next((name for name in offered if name in CODECS), None)
