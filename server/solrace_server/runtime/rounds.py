"""Answers to `rounds`. Each round's sheet is made and encoded once, and in a slice of its own."""

from msgspec import Raw

from solrace_protocol.messages import to_server as ask
from solrace_protocol.messages.codecs import Codec
from solrace_server.room.mode_views import SheetMaker
from solrace_server.room.state import Room
from solrace_server.runtime.audience import Audience, Channel, Visitor
from solrace_server.runtime.send_queue import WRITE

_BYTES_A_SEAT = 150  # in a sheet
_MAKING_A_SEAT = WRITE // 4


class RoundsAnswers:
    def __init__(self, room: Room, audience: Audience) -> None:
        self._room = room
        self._send_queue = audience.send_queue
        self._encoded: dict[SheetMaker, dict[Codec, Raw]] = {}
        self._last: dict[Codec, tuple[list[SheetMaker], bytes]] = {}

    def tell(self, visitor: Visitor, request: ask.AskRounds) -> None:
        """A sheet does not hold the room's code, so the watch-only link gets the same."""
        played, seats = self._room.mode.views.sheets(), len(self._room.seats)
        self._encoded = {maker: self._encoded.get(maker, {}) for maker in played}
        wanted = {maker: self._encoded[maker] for maker in played[request.first - 1 : request.last]}
        codec = visitor.channel.codec
        for maker, encoded in wanted.items():
            if codec not in encoded:
                encoded[codec] = Raw()  # It is filled in its turn, before any answer that needs it.
                self._send_queue.add(seats * _MAKING_A_SEAT, _encode, maker, codec, encoded)
        cost = WRITE + len(wanted) * seats * _BYTES_A_SEAT
        self._send_queue.add(cost, self._send, visitor.channel, wanted)

    def _send(self, channel: Channel, wanted: dict[SheetMaker, dict[Codec, Raw]]) -> None:
        """Everyone asks for the same after a round, so the last answer is kept."""
        codec, makers = channel.codec, list(wanted)
        if codec not in self._last or self._last[codec][0] != makers:
            sheets = [encoded[codec] for encoded in wanted.values()]
            self._last[codec] = makers, codec.encode({"type": "rounds", "rounds": sheets})
        channel.send(self._last[codec][1])


def _encode(make_sheet: SheetMaker, codec: Codec, encoded: dict[Codec, Raw]) -> None:
    encoded[codec] = Raw(codec.encode(make_sheet()))
