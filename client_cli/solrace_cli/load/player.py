"""One seat, which plays its line and times each move to its ack."""

from collections import deque
from collections.abc import Callable
from time import perf_counter

from solrace_cli.load.wire import Socket
from solrace_protocol.limits import MOVES_IN_A_RACE


class Player:
    def __init__(
        self, socket: Socket, frame_of: Callable[[int], bytes], waits: list[float]
    ) -> None:
        self.socket = socket
        self.sent = 0
        self.acknowledged = 0
        self.eager_until = 0  # up to this seq, each ack brings the next move
        self._frame_of = frame_of
        self._waits = waits
        self._sent_at: deque[float] = deque()  # acks come in the order of the moves
        socket.on_ack = self._on_ack

    def move(self) -> None:
        transport = self.socket.transport
        if self.sent < MOVES_IN_A_RACE and not transport.is_closing():
            self.sent += 1
            frame = self._frame_of(self.sent)
            self._sent_at.append(perf_counter())
            transport.write(frame)

    def _on_ack(self) -> None:
        self._waits.append(perf_counter() - self._sent_at.popleft())
        self.acknowledged += 1
        if self.sent < self.eager_until:
            self.move()
