"""From the search's steps to moves that a player can make, without the search's detours."""

from collections.abc import Callable, Sequence

from solrace_protocol.errors import IllegalMove
from solrace_protocol.rules import notation
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.line import Line, UndoRule
from solrace_protocol.rules.notation import Action, Move, Transfer
from solrace_server.solver.position import FOUNDATIONS, STOCK, WASTE, Position
from solrace_server.solver.steps import Step


def moves_of(game: Game, position: Position, step: Step) -> list[Move]:
    source, target, cards = step
    if source == STOCK:
        return [Action.DRAW] * cards
    if cards > 1 and not game.groups:
        gaps = [index for index, pile in enumerate(position[:WASTE]) if not pile]
        return _card_by_card(source, target, cards, [gap for gap in gaps if gap != target])
    return [
        Transfer(
            notation.WASTE if source == WASTE else source + 1,
            notation.FOUNDATION if target == FOUNDATIONS else target + 1,
            cards,
        )
    ]


def _card_by_card(source: int, target: int, cards: int, gaps: list[int]) -> list[Move]:
    if cards == 1:
        return [Transfer(source + 1, target + 1)]
    gap, *others = gaps
    parked = max(1, cards - (1 << len(others)))
    return [
        *_card_by_card(source, gap, parked, others),
        *_card_by_card(source, target, cards - parked, others),
        *_card_by_card(gap, target, parked, others),
    ]


def boards_along(game: Game, board: Board, moves: Sequence[Move]) -> list[Board]:
    """`board`, then the board after each move, by the real rules. Raises `IllegalMove`."""
    line = Line(game, UndoRule.OFF, board)
    boards = [board]
    for move in moves:
        line = line.play(move)
        boards.append(line.board)
    return boards


def shortened(
    game: Game, board: Board, moves: Sequence[Move], keep_going: Callable[[], bool] = lambda: True
) -> tuple[Move, ...]:
    """A line to the same board, in which cards do not move twice where once would do."""
    line = list(moves)
    boards = boards_along(game, board, line)
    # From the end, so that each move is merged with one that has already been made direct.
    for first in reversed(range(len(line))):
        if not keep_going():
            break
        for last, shortcut in _shortcuts(line, boards, first):
            try:
                passed = boards_along(game, boards[first], shortcut)
            except IllegalMove:
                continue
            if passed[-1] == boards[last + 1]:
                line[first : last + 1] = shortcut
                boards[first : last + 2] = passed
                break
    return tuple(line)


def _shortcuts(line: list[Move], boards: list[Board], first: int) -> list[tuple[int, list[Move]]]:
    """What might replace the moves from `first` to the next move of the same cards."""
    there = line[first]
    if not isinstance(there, Transfer) or there.target == notation.FOUNDATION:
        return []
    column = there.target - 1
    height = len(boards[first + 1].columns[column])
    for last in range(first + 1, len(line)):
        onward = line[last]
        if isinstance(onward, Transfer) and len(boards[last + 1].columns[column]) < height:
            between = line[first + 1 : last]
            if onward.target == there.source:
                return [(last, between)]
            direct = there._replace(target=onward.target)
            return [(last, [*between, direct]), (last, [direct, *between])]
    return []
