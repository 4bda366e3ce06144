"""One racer's moves, and the board that they have led to.

A `Line` keeps a board for every move. A server cannot afford that, so this keeps the present one
and what undoes each move, in flat arrays which the garbage collector has no need to look into.
"""

from array import array
from collections import deque
from sys import intern
from typing import NamedTuple

from solrace_protocol.rules.board import Board
from solrace_protocol.rules.cards import Card, Pile
from solrace_protocol.rules.effects import board_before, effect_of
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.legality import pile_at
from solrace_protocol.rules.line import UndoRule
from solrace_protocol.rules.notation import FOUNDATION, Action, Transfer, parse_move

CARD_UP = ""  # in place of a move, for a ghost of whom only the score may be known

_DRAW, _UNDO, _RESTART, _COLLECT = Action.DRAW, Action.UNDO, Action.RESTART, Action.COLLECT
_SPARE_MS = 10_000  # a race's clock may go back a little, when an outage is made good


class Sight(NamedTuple):
    """What a spectator is shown after a move."""

    board: Board
    moved: Pile  # the cards that the move carried or drew


class Playthrough:
    __slots__ = (
        "_collected",
        "_dealt",
        "_delay_ms",
        "_line",
        "_peeks",
        "_sights",
        "_went_up",
        "board",
        "game",
        "reveals",
        "score",
        "scores",
        "texts",
        "times",
        "undo",
    )

    def __init__(self, game: Game, undo: UndoRule, dealt: Board, delay_ms: int = 0) -> None:
        """`delay_ms` is how far behind the spectators are."""
        self.game, self.undo = game, undo
        self.board = self._dealt = dealt
        self.score = 0
        # An item for each stored move, undo and restart included.
        self.texts: list[str] = []
        self.times = array("q")  # on the race's clock
        self.scores = bytearray()  # after it
        self.reveals: list[Pile] = []

        # The way from the deal to the present board, and what its moves do not say themselves.
        self._line = array("I")  # indices of the moves that have not been taken back
        self._went_up: list[Card] = []
        self._collected: tuple[Board, ...] = ()  # as it was before each auto-collect
        self._peeks = 0  # how many of those moves have revealed a card

        self._delay_ms = delay_ms
        self._sights = deque([Sight(dealt, ())]) if delay_ms else None  # after the last moves

    def __len__(self) -> int:
        return len(self.texts)

    # These four are what the rules and the solver ask of `AnyLine`.

    @property
    def is_at_start(self) -> bool:
        return not self._line

    @property
    def revealed(self) -> Pile:
        return self.reveals[self._line[-1]] if self._line else ()

    @property
    def peeked(self) -> bool:
        return self._peeks > 0

    @property
    def knows_stock(self) -> bool:
        redeals = (self.texts[index] == _DRAW and not self.reveals[index] for index in self._line)
        return not self.board.stock or (self.game.redeal and any(redeals))

    @property
    def oldest_sight(self) -> int:
        """The least number of moves that `sight_after` can be asked for."""
        return len(self) + 1 - len(self._sights) if self._sights else len(self)

    def timed(self) -> list[tuple[int, str]]:
        return list(zip(self.times, self.texts, strict=True))

    def sight_after(self, seq: int) -> Sight:
        return self._sights[seq - len(self) - 1] if self._sights else self._sight()

    def play(self, text: str, ms: int) -> None:
        """A move that is known to be legal."""
        revealed: Pile = ()
        if text == CARD_UP:
            self.score += 1
        elif (move := parse_move(text)) is _UNDO:
            self._take_back()
        elif move is _RESTART:
            self._restart()
        else:
            before = self.board
            self.board, revealed = effect_of(self.game, before, move)
            self._line.append(len(self.texts))
            if revealed:
                self._peeks += 1
            if move is _COLLECT:
                self._collected += (before,)
                self.score = self.board.score
            elif type(move) is Transfer and move.target == FOUNDATION:
                self._went_up.append(pile_at(before, move.source)[-1])
                self.score += 1
        self.texts.append(intern(text))
        self.times.append(ms)
        self.scores.append(self.score)
        self.reveals.append(revealed)
        if self._sights:
            self._keep_sight(self._sights, ms)

    def _take_back(self) -> None:
        index = self._line.pop()
        move, revealed = parse_move(self.texts[index]), self.reveals[index]
        self._peeks -= bool(revealed)
        if move is _COLLECT:
            self.board, self._collected = self._collected[-1], self._collected[:-1]
        elif isinstance(move, Transfer) and move.target == FOUNDATION:
            self.board = board_before(self.board, move, revealed, self._went_up.pop())
        else:
            self.board = board_before(self.board, move, revealed)
        self.score = self.board.score

    def _restart(self) -> None:
        self.board, self.score, self._peeks, self._collected = self._dealt, 0, 0, ()
        del self._line[:], self._went_up[:]

    def _sight(self) -> Sight:
        if not (self.texts and self.texts[-1]):
            return Sight(self.board, ())
        if not isinstance(move := parse_move(self.texts[-1]), Transfer):
            return Sight(self.board, self.reveals[-1])
        if move.target == FOUNDATION:
            return Sight(self.board, (self._went_up[-1],))
        return Sight(self.board, self.board.columns[move.target - 1][-move.cards :])

    def _keep_sight(self, sights: deque[Sight], ms: int) -> None:
        """A sight is dropped once the spectators have been shown the one after it."""
        sights.append(self._sight())
        while self.times[1 - len(sights)] + self._delay_ms + _SPARE_MS < ms:
            sights.popleft()
