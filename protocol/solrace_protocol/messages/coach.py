"""The bodies and answers of the API's routes for practice and puzzles."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, TypeAlias

import msgspec

from solrace_protocol import limits
from solrace_protocol.messages.fields import Key
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.cards import Pile
from solrace_protocol.rules.games import GAMES
from solrace_protocol.settings import Overrides

_Move: TypeAlias = Annotated[str, msgspec.Meta(max_length=16)]


class AskOutlook(msgspec.Struct, kw_only=True):
    game: Key
    rules: Overrides = Overrides()
    seed: Key  # as the results, a review or a race's file give it
    moves: Annotated[list[_Move], msgspec.Meta(max_length=limits.PRACTICE_MOVES)]  # no undo

    def __repr__(self) -> str:
        return "AskOutlook()"


class Prospect(StrEnum):
    WINNABLE = "winnable"
    LOST = "lost"  # proven
    UNKNOWN = "unknown"


class Outlook(msgspec.Struct):
    """The coach sees every card, the stock too."""

    prospect: Prospect
    line: list[str]  # a win from there, if it is winnable


class AskPuzzle(msgspec.Struct):
    game: Key  # a headline game. Puzzles go by its standard rules


class Puzzle(msgspec.Struct, kw_only=True):
    """Every card is in view, and the stock is empty. Find a move that keeps the win."""

    puzzle: str
    game: str
    columns: Sequence[Pile]
    waste: Pile  # the top card last
    foundations: Pile  # their top cards
    rating: int
    replay: str | None  # the race of one's own that it comes from

    @property
    def board(self) -> Board:
        decks = GAMES[self.game].decks
        return Board.as_seen(self.columns, 0, self.waste, self.foundations, decks=decks)


class PuzzleScore(msgspec.Struct):
    """A player's, over both games."""

    rating: int
    tried: int
    solved: int


class NextPuzzle(msgspec.Struct):
    puzzle: Puzzle | None  # null while one is being made: ask again in two seconds
    own: PuzzleScore


class Answer(msgspec.Struct):
    move: _Move


class Solution(msgspec.Struct, kw_only=True):
    solved: bool
    keeps: list[str]  # every move that keeps the win
    line: list[str]  # a win. It begins with the answer, if that was right
    failing: list[str]  # a wrong answer, and the best try after it, as far as that gets
    change: int  # of the player's rating. Only a puzzle's first answer counts
    own: PuzzleScore
