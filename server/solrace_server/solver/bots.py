"""A bot's choice of move, from what a player sees.

A bot looks ahead as far as it can without a new card, and heads for the cheapest position in
sight. If there is none cheaper than the present one it draws, and with nothing to draw it sends
up what it can. So every plan shows a new card, raises the score or lowers the cost, and a bot
that plays its plans to their ends cannot go round in circles, though it remembers nothing.
"""

from dataclasses import replace

from solrace_protocol.rules.board import Board
from solrace_protocol.rules.cards import UNKNOWN
from solrace_protocol.rules.effects import effect_of
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.legality import can_draw
from solrace_protocol.rules.notation import Action, Move
from solrace_protocol.settings import Strength
from solrace_server.solver.costs import CardWeights, Costs, Weights, weights_for
from solrace_server.solver.lines import shortened
from solrace_server.solver.position import position_of
from solrace_server.solver.tree import Tree

# How many positions a bot looks at for one plan, at most.
_SIGHT = {Strength.EASY: 12, Strength.MEDIUM: 200, Strength.HARD: 8000}
_HINT_SIGHT = 600
_HINT_PATIENCE = 20  # moves in which hints must get somewhere

_ANY_CARD = CardWeights(card=100)
_CARDS_LEFT = Weights(_ANY_CARD, _ANY_CARD, _ANY_CARD, _ANY_CARD, step=1, crowding=20)


def plan(game: Game, seen: Board, strength: Strength, luck: int) -> tuple[Move, ...]:
    """The next moves, to be played in full. Only the last may turn up a card; none means "done"."""
    most = _SIGHT[strength]
    return _plan(game, seen, sight=most - luck % (most // 2))


def hint(game: Game, seen: Board) -> Move | None:
    """One move. A player who only ever follows hints does not go round in circles either."""
    moves = _plan(game, seen, _HINT_SIGHT)
    if moves and _hints_lead_on(game, seen, moves[0]):
        return moves[0]
    return Action.DRAW if can_draw(game, seen) else None


def _hints_lead_on(game: Game, seen: Board, move: Move) -> bool:
    """A plan may start uphill, and the plan from there may lead straight back.

    Any such circle has a cheapest board, and there this test fails.
    """
    costs = Costs(game, weights_for(game))
    start = costs.of(position_of(seen))
    board = seen
    for _ in range(_HINT_PATIENCE):
        board, revealed = effect_of(game, board, move)
        for_good = revealed or board.score > seen.score or board.waste != seen.waste
        if for_good or costs.of(position_of(board)) < start:
            return True
        if not (moves := _plan(game, board, _HINT_SIGHT)):
            return False
        move = moves[0]
    return False


def _plan(game: Game, seen: Board, sight: int) -> tuple[Move, ...]:
    if moves := _best_in_sight(game, seen, weights_for(game), sight):
        return moves
    if can_draw(game, seen):
        return (Action.DRAW,)
    return _best_in_sight(game, seen, _CARDS_LEFT, sight)


def _best_in_sight(game: Game, seen: Board, weights: Weights, sight: int) -> tuple[Move, ...]:
    # With no stock and no redeal the search cannot draw.
    table = Board(
        seen.columns, seen.face_down, stock=(), waste=seen.waste, foundations=seen.foundations
    )
    no_redeal = replace(game, redeal=False)
    tree = Tree(no_redeal, table, Costs(game, weights), sight, only_wins=False)
    while tree.growing:
        tree.grow()
    return _up_to_a_new_card(game, seen, shortened(game, seen, tree.line_to_best()))


def _up_to_a_new_card(game: Game, board: Board, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    for played, move in enumerate(moves, 1):
        board, revealed = effect_of(game, board, move)
        if UNKNOWN in revealed:
            return moves[:played]
    return moves
