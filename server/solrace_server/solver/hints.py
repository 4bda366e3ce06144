"""A hint: the first move of a plan, and its reason, from what the player has seen.

*Progress* is a card going up, or a new card turning over.
"""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from solrace_protocol.messages.to_client import Reason
from solrace_protocol.rules.advice import way_to_progress
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.cards import UNKNOWN
from solrace_protocol.rules.effects import effect_of
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.notation import Action, Move
from solrace_server.solver.lookahead import cheaper_or_draw, player_costs
from solrace_server.solver.position import position_of
from solrace_server.solver.reasons import reason_for

_SIGHT = 600
_BOARDS = 5000  # for a way to progress: more than the clients' "no useful move" searches
_HINTS_AHEAD = 60  # how many further hints are tried out before one is given


class Hint(NamedTuple):
    plan: tuple[Move, ...]
    reason: Reason  # for the plan's first move

    @property
    def move(self) -> Move:
        return self.plan[0]


class _LeadsTo(Enum):
    """Where a player gets by making the first move of a plan, and of the next plan, and so on."""

    PROGRESS = auto()
    CHEAPER = auto()
    NOWHERE = auto()


def hint(game: Game, seen: Board) -> Hint | None:
    """There is none where clients say "no useful move". `seen` is from `knowledge.known_board`."""
    plan = _plan_without_circles(game, seen)
    return Hint(plan, reason_for(game, seen, plan)) if plan else None


def _plan_without_circles(game: Game, seen: Board) -> tuple[Move, ...]:
    """A plan may start uphill, and the plan from there may lead straight back.

    But any such circle has a cheapest board, from which hints lead nowhere. And a shortest way to
    progress only gets shorter, until it ends or plans that make progress take over.
    """
    leads_to = _where_hints_lead(game, seen)
    has_new_cards = UNKNOWN in seen.stock
    if leads_to is not _LeadsTo.PROGRESS and not has_new_cards:
        way = way_to_progress(game, seen, _BOARDS)
        if way is not None:
            return way
    if leads_to is _LeadsTo.NOWHERE:
        return (Action.DRAW,) if has_new_cards else ()
    return _plan(game, seen)


def _where_hints_lead(game: Game, seen: Board) -> _LeadsTo:
    costs = player_costs(game)
    start = costs.of(position_of(seen))
    leads_to, board = _LeadsTo.NOWHERE, seen
    for _ in range(_HINTS_AHEAD):
        if not (plan := _plan(game, board)):
            break
        board, revealed = effect_of(game, board, plan[0])
        if board.score > seen.score or UNKNOWN in revealed:
            return _LeadsTo.PROGRESS
        if costs.of(position_of(board)) < start:
            leads_to = _LeadsTo.CHEAPER
    return leads_to


@lru_cache(maxsize=4 * _HINTS_AHEAD)  # a player's next hint tries out the same boards
def _plan(game: Game, seen: Board) -> tuple[Move, ...]:
    return cheaper_or_draw(game, seen, _SIGHT)
