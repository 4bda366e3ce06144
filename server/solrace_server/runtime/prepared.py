"""A message on its way to many viewers: masked, encoded and patched once for all of them."""

from functools import cached_property
from typing import Any

import msgspec

from solrace_protocol.messages import patches
from solrace_protocol.messages.codecs import JSON, Codec
from solrace_protocol.messages.to_client import Message, Patch
from solrace_server.room.code_masking import without_code

SMALLEST_PATCHED = 4096  # bytes. A smaller message always goes whole


class PreparedMessage:
    """The work is done when it is first needed, so the message must never change."""

    def __init__(self, message: Message) -> None:
        self.content = message
        self._frames: dict[Codec, bytes] = {}
        self._masked: PreparedMessage | None = None
        self._last_patch: tuple[Message, PreparedMessage | None] | None = None

    @classmethod
    def of(cls, message: "Message | PreparedMessage") -> "PreparedMessage":
        return message if isinstance(message, PreparedMessage) else cls(message)

    @property
    def type(self) -> str:
        return str(self.content.__struct_config__.tag)

    @property
    def size(self) -> int:
        """Its size in bytes, roughly: either codec will do."""
        return len(next(iter(self._frames.values()), None) or self.frame(JSON))

    def frame(self, codec: Codec) -> bytes:
        if codec not in self._frames:
            self._frames[codec] = codec.encode(self.content)
        return self._frames[codec]

    def masked(self, code: str) -> "PreparedMessage":
        """The message as the watch-only link of the room with this code gets it."""
        if self._masked is None:
            if (message := without_code(code, self.content)) is self.content:
                return self
            self._masked = PreparedMessage(message)
        return self._masked

    def patched(self, base: Message) -> "PreparedMessage":
        """For a client that has `base`: a patch if that saves half or more, and else the whole."""
        if self._last_patch is None or self._last_patch[0] is not base:
            changes = patches.changes(msgspec.to_builtins(base), self._fields)
            patch = PreparedMessage(Patch(self.type, list(changes)))
            self._last_patch = base, (patch if 2 * patch.size <= self.size else None)
        return self._last_patch[1] or self

    @cached_property
    def _fields(self) -> Any:
        return msgspec.to_builtins(self.content)
