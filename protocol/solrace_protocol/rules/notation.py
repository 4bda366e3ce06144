"""Moves, and how they are written: `3-7`, `w-f`, `12-4x3`, `d`, `u`, `r`, `a`."""

import re
from enum import StrEnum
from typing import Final, Literal, NamedTuple, TypeAlias

from solrace_protocol.errors import BadNotation

WASTE: Final = "w"
FOUNDATION: Final = "f"

# Columns count from 1, as they do for players.
Source: TypeAlias = int | Literal["w"]
Target: TypeAlias = int | Literal["f"]


class Action(StrEnum):
    DRAW = "d"
    UNDO = "u"
    RESTART = "r"
    COLLECT = "a"


class Transfer(NamedTuple):
    """Cards go from one pile to another."""

    source: Source
    target: Target
    cards: int = 1

    def __str__(self) -> str:
        return f"{self.source}-{self.target}" + (f"x{self.cards}" if self.cards != 1 else "")


Move: TypeAlias = Transfer | Action

_COLUMNS = range(1, 14)
_SOURCES: list[Source] = [*_COLUMNS, WASTE]
_TARGETS: list[Target] = [*_COLUMNS, FOUNDATION]
# Nearly every move is one of these, which need no parsing and are spelt as `str` spells them.
COMMON_MOVES: dict[str, Move] = {
    str(move): move
    for move in [*Action, *(Transfer(source, target) for source in _SOURCES for target in _TARGETS)]
}
_NUMBER = "[0-9]{1,4096}"  # whatever fits in a frame; `int` itself refuses a little more
_TRANSFER = re.compile(f"({_NUMBER}|w)-({_NUMBER}|f)(?:x({_NUMBER}))?")


def parse_move(text: str) -> Move:
    if text in COMMON_MOVES:
        return COMMON_MOVES[text]
    match = _TRANSFER.fullmatch(text)
    if not match:
        raise BadNotation(text)
    source, target, cards = match.groups("1")
    return Transfer(
        WASTE if source == WASTE else int(source),
        FOUNDATION if target == FOUNDATION else int(target),
        int(cards),
    )
