"""Between frames and messages. Input is validated here, once, and trusted from then on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, get_args

import msgpack
import msgspec

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages.to_client import AnyMessage
from solrace_protocol.messages.to_server import AnyRequest, Ping, Play

_DEEPEST_SETTINGS = 8
_FREQUENT_BYTES = 125

_Struct = TypeVar("_Struct", bound=msgspec.Struct)
_ROSTER_REQUESTS = ("roster", "roster_preview", "roster_check", "set_roster")

REQUESTS: dict[str, type[AnyRequest]] = {
    kind.__struct_config__.tag: kind for kind in get_args(AnyRequest)
}
MESSAGES: dict[str, type[AnyMessage]] = {
    kind.__struct_config__.tag: kind for kind in get_args(AnyMessage)
}


@dataclass(frozen=True, eq=False)
class Codec:
    name: str
    text: bool  # whether it travels in text frames
    encode: Callable[[object], bytes]
    load: Callable[[bytes], Any]
    load_frequent: Callable[[bytes], Play | Ping]  # in one step, which is several times as quick

    @property
    def subprotocol(self) -> str:
        return f"solrace.{self.name}.v1"

    def decode_request(
        self, frame: bytes, most: int = limits.FRAME_BYTES, most_for_roster: int = 0
    ) -> AnyRequest:
        size = len(frame)
        if size <= _FREQUENT_BYTES and size <= most:
            try:
                return self.load_frequent(frame)
            except (ValueError, msgspec.DecodeError):
                pass  # it is another request, or the slower way will say what is wrong with it
        if size > most and size > most_for_roster:
            raise Refusal(Code.BAD_MESSAGE, "frame_too_big", most=max(most, most_for_roster))
        fields = self.fields(frame)
        if size > most and fields["type"] not in _ROSTER_REQUESTS:
            raise Refusal(Code.BAD_MESSAGE, "frame_too_big", most=most)
        if (kind := REQUESTS.get(fields["type"])) is None:
            raise Refusal(Code.BAD_MESSAGE, "unknown_type", text=fields["type"])
        return converted(fields, kind)

    def decode_message(self, frame: bytes) -> AnyMessage | None:
        return message_from(self.fields(frame))

    def loaded(self, frame: bytes) -> Any:
        try:
            return self.load(frame)
        except (ValueError, TypeError, RecursionError, msgspec.DecodeError):
            raise Refusal(Code.BAD_MESSAGE, "undecodable", codec=self.name) from None

    def fields(self, frame: bytes) -> dict[str, Any]:
        fields = self.loaded(frame)
        if not isinstance(fields, dict) or not isinstance(fields.get("type"), str):
            raise Refusal(Code.BAD_MESSAGE, "no_type")
        return fields


def message_from(fields: dict[str, Any]) -> AnyMessage | None:
    """None for a message that only newer clients know."""
    if (kind := MESSAGES.get(fields["type"])) is None:
        return None
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise _bad_field(kind, error) from None


def converted(fields: dict[str, Any], kind: type[_Struct]) -> _Struct:
    """A request from its fields, which need not include its `type`."""
    # Settings are the one field that has no fixed shape at this point.
    has_settings = "settings" in fields and "settings" in kind.__struct_fields__
    if has_settings and _nests_deeper(fields["settings"], _DEEPEST_SETTINGS):
        raise Refusal(Code.BAD_MESSAGE, "too_deep")
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise _bad_field(kind, error) from None


def _nests_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_nests_deeper(item, levels - 1) for item in items)


def _bad_field(kind: type[msgspec.Struct], error: msgspec.ValidationError) -> Refusal:
    name = kind.__struct_config__.tag or kind.__name__
    return Refusal(Code.BAD_MESSAGE, "bad_field", type=name, problem=error)


MSGPACK = Codec(
    "msgpack",
    text=False,
    encode=msgspec.msgpack.Encoder().encode,
    load=msgpack.unpackb,
    load_frequent=msgspec.msgpack.Decoder(Play | Ping).decode,
)
JSON = Codec(
    "json",
    text=True,
    encode=msgspec.json.Encoder().encode,
    load=msgspec.json.decode,
    load_frequent=msgspec.json.Decoder(Play | Ping).decode,
)
CODECS = {codec.subprotocol: codec for codec in (MSGPACK, JSON)}
