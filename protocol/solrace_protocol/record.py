"""A finished race as one file. docs/race-files.md describes it.

People keep these files, so within a `VERSION` a field may only be added, and with a default.
"""

from typing import Annotated, Literal, TypeAlias

import msgspec

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.ranking import Practice, ResultState
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.line import UndoRule
from solrace_protocol.settings import Overrides
from solrace_protocol.signatures import Signature

VERSION = 1

_Milliseconds: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
_TimedMove: TypeAlias = tuple[_Milliseconds, Annotated[str, msgspec.Meta(max_length=16)]]


class Recording(msgspec.Struct, omit_defaults=True):
    """One player's race."""

    player: str
    name: str
    rank: int
    best: int
    best_ms: int
    moves: Annotated[list[_TimedMove], msgspec.Meta(max_length=limits.MOVES_IN_A_RACE)]
    bot: str | None = None
    ghost: bool = False
    hints: int = 0
    state: ResultState | None = None
    conceded_to: tuple[str, ...] = ()  # see `Standing`
    declared_bot: bool = False
    ghost_of: str | None = None  # the player whose recording a ghost plays


class Record(msgspec.Struct, kw_only=True):
    format: Literal["solrace-race"] = "solrace-race"
    version: int = VERSION
    id: str
    game: str
    rules: Overrides
    undo: UndoRule
    seed: str
    commitment: str | None
    began_at: int
    time_limit_ms: _Milliseconds
    duration_ms: _Milliseconds
    ended: str
    rated: bool
    solution: list[str] | None
    players: Annotated[  # in rank order
        list[Recording], msgspec.Meta(min_length=1, max_length=limits.SEATS + limits.GHOSTS)
    ]
    signature: Signature | None = None
    practice: tuple[Practice, ...] = ()

    @property
    def variant(self) -> Game:
        return self.rules.applied_to(self.game)

    def __repr__(self) -> str:
        return f"Record(game={self.game!r})"  # its id is the key to a private race


class _Header(msgspec.Struct):
    format: object = None
    version: object = None


def write_record(record: Record) -> bytes:
    return msgspec.json.encode(record)


def read_record(data: bytes) -> Record:
    """Only the shape is checked here. `audit.verify` checks what the file claims."""
    if len(data) > limits.RECORD_BYTES:
        raise Refusal(Code.BAD_MESSAGE, "record_too_big", most=limits.RECORD_BYTES // 2**20)
    try:
        data = as_utf8(data)
        header = msgspec.json.decode(data, type=_Header)
        if header.format != "solrace-race" or not isinstance(header.version, int):
            raise Refusal(Code.BAD_MESSAGE, "not_a_record")
        if header.version > VERSION:
            raise Refusal(Code.BAD_MESSAGE, "newer_record", version=header.version, known=VERSION)
        return msgspec.json.decode(data, type=Record)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(Code.BAD_MESSAGE, "bad_record", problem=error) from None


def as_utf8(data: bytes) -> bytes:
    """Notepad may add a byte order mark, and PowerShell's `>` writes UTF-16."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data.decode("utf-16").encode()
    return data.removeprefix(b"\xef\xbb\xbf")
