"""One connection between two nodes, which carries the bytes of many WebSockets undecoded.

Each side writes once a tick, so a hop adds no system call to a move. A write is one msgpack list,
in which a socket's number and what is said of it alternate:

- bytes are its data, and nil stands for the same bytes as last before, as in a broadcast;
- a positive number says that so many of its bytes have been taken, and more may come;
- `END` says that it is closed.

An empty list only shows that the node is alive.
"""

import asyncio
import logging
from collections.abc import Callable
from typing import Protocol, cast

import msgpack

from solrace_server.store.contract import LEASE_MS
from solrace_server.ticks import Ticks

log = logging.getLogger(__name__)

END = 0
WINDOW_BYTES = 2**16  # of a client's may be on their way, or waiting at the owner
CHECK_SECONDS = 1

_MOST_SILENCE = LEASE_MS // 1000 // CHECK_SECONDS  # a node that has frozen closes nothing
_BACKLOG_BYTES = 256 * 2**20


class TunnelEnd(Protocol):
    """One end of a forwarded WebSocket: see `tunnel`."""

    def receive(self, part: bytes | int) -> None: ...

    def node_lost(self) -> None: ...


class NodeConnection(asyncio.Protocol):
    transport: asyncio.Transport

    def __init__(
        self, ticks: Ticks, on_new: Callable[["NodeConnection", int], object] | None = None
    ) -> None:
        """The node that has the clients numbers them from 1. The other has `on_new` add
        an end for each new number."""
        self.ends: dict[int, TunnelEnd] = {}
        self.last_number = 0
        self._ticks, self._on_new = ticks, on_new
        self._unpacker = msgpack.Unpacker(max_buffer_size=_BACKLOG_BYTES)
        self._unsent: list[bytes | int | None] = []
        self._last_bytes: bytes | None = None  # among those
        self._silence = 0  # checks since the other node was heard

    def send(self, number: int, data: bytes) -> None:
        if not self._unsent:
            self._ticks.at_next(self.flush)
        self._unsent += (number, None if data is self._last_bytes else data)
        self._last_bytes = data

    def signal(self, number: int, part: int) -> None:
        if not self._unsent:
            self._ticks.at_next(self.flush)
        self._unsent += (number, part)

    def end(self, number: int) -> None:
        if self.ends.pop(number, None):
            self.signal(number, END)

    def flush(self) -> None:
        if self._unsent:
            unsent, self._unsent, self._last_bytes = self._unsent, [], None
            self._write(unsent)

    def check(self) -> None:
        """Call this every `CHECK_SECONDS`."""
        self._silence += 1
        if self._silence > _MOST_SILENCE or self.transport.get_write_buffer_size() > _BACKLOG_BYTES:
            log.warning("Another node has gone quiet", extra={"connections": len(self.ends)})
            self.transport.abort()
        self._write([])

    def close(self) -> None:
        self.flush()
        self.transport.close()

    def _write(self, batch: list[bytes | int | None]) -> None:
        if not self.transport.is_closing():
            self.transport.write(msgpack.packb(batch))

    # From the event loop.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast("asyncio.Transport", transport)

    def data_received(self, data: bytes) -> None:
        self._silence = 0
        self._unpacker.feed(data)
        for batch in self._unpacker:
            last_bytes = b""
            for number, part in zip(batch[::2], batch[1::2], strict=True):
                if part is None:
                    part = last_bytes
                elif type(part) is bytes:
                    last_bytes = part
                if number > self.last_number and self._on_new:
                    self.last_number = number
                    self._on_new(self, number)
                if end := self.ends.get(number):
                    try:
                        end.receive(part)
                    except Exception:
                        log.exception("A connection failed")
                        self.end(number)
                        end.node_lost()

    def connection_lost(self, exc: Exception | None) -> None:
        ends, self.ends = self.ends, {}
        for end in ends.values():
            end.node_lost()
