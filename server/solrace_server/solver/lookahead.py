"""Looking ahead from what a player has seen, as far as one can without a new card.

Bots, hints and the evidence for moderators all choose their moves with this.
"""

from dataclasses import replace

import msgspec

from solrace_protocol.rules.board import Board
from solrace_protocol.rules.cards import UNKNOWN
from solrace_protocol.rules.effects import effect_of
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.notation import Action, Move
from solrace_server.solver.costs import CardWeights, Costs, weights_for
from solrace_server.solver.lines import shortened
from solrace_server.solver.tree import Tree

# Where the stock comes round again the solver counts its cards as free. Someone who cannot see the
# whole deal needs a reason to play them: less of one in draws of three, where each card taken
# changes which others come up.
_UNPLAYED_CARD = 90


def cheaper_or_draw(game: Game, seen: Board, sight: int) -> tuple[Move, ...]:
    """The way to the cheapest of `sight` positions, or else a draw if that shows a new card.

    Only the last move may show a new card.
    """
    if UNKNOWN not in seen.stock:
        return to_cheapest(game, seen, sight)
    # With no stock and no redeal the search cannot draw.
    table = msgspec.structs.replace(seen, stock=())
    moves = _to_cheapest(replace(game, redeal=False), table, player_costs(game), sight)
    return moves or (Action.DRAW,)


def to_cheapest(game: Game, seen: Board, sight: int) -> tuple[Move, ...]:
    """The way to a win, or else to the cheapest position in sight. It stops at a new card."""
    return _to_cheapest(game, seen, player_costs(game), sight)


def player_costs(game: Game) -> Costs:
    weights = weights_for(game)
    if game.redeal:
        unplayed = _UNPLAYED_CARD // game.draw
        weights = weights._replace(stock=unplayed, waste=CardWeights(unplayed))
    return Costs(game, weights)


def line_to_cheapest(game: Game, board: Board, costs: Costs, sight: int) -> tuple[Move, ...]:
    """The whole way to a win, or else to the cheapest of `sight` positions."""
    tree = Tree(game, board, costs, sight, only_wins=False)
    while tree.growing:
        tree.grow()
    return shortened(game, board, tree.line_to_best())


def _to_cheapest(game: Game, board: Board, costs: Costs, sight: int) -> tuple[Move, ...]:
    moves = line_to_cheapest(game, board, costs, sight)
    for played, move in enumerate(moves, 1):
        board, revealed = effect_of(game, board, move)
        if UNKNOWN in revealed:
            return moves[:played]
    return moves
