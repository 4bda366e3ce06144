"""What the coach says of a position that a player has reached in practice."""

from collections.abc import Sequence

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages.coach import Outlook, Prospect
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.line import Line, UndoRule
from solrace_protocol.rules.notation import Action, parse_move
from solrace_server.solver.search import Verdict, solve

_POSITIONS = 40_000
_PROSPECTS = {
    Verdict.WON: Prospect.WINNABLE,
    Verdict.LOST: Prospect.LOST,
    Verdict.UNKNOWN: Prospect.UNKNOWN,
}


def outlook_after(game: Game, dealt: Board, moves: Sequence[str]) -> Outlook:
    """Raises `Refusal` if the moves cannot be played."""
    line = Line(game, UndoRule.OFF, dealt)
    for move in map(parse_move, moves):
        if move in (Action.UNDO, Action.RESTART):
            raise Refusal(Code.BAD_MESSAGE, "no_going_back")
        line = line.play(move)
    outcome = solve(game, line.board, _POSITIONS)
    return Outlook(_PROSPECTS[outcome.verdict], list(map(str, outcome.moves)))
