"""A quick proof that a position is lost, for games built in suit with one pass of the stock.

A win empties every column. So play an easier game, in which no move has a drawback: a card that
can move at all is set aside, from where it serves both as a card to build on and as a card for
the foundations, and what it was put on stays free. If even that empties no column, nothing does.

Sets of cards are bit masks here. Shifting one by a bit gives the next cards in suit.
"""

from solrace_protocol.rules.games import Build, Game
from solrace_server.solver.position import FOUNDATIONS, STOCK, WASTE, Position
from solrace_server.solver.steps import going_up


def can_spot_deadlocks(game: Game) -> bool:
    return game.build is Build.SUIT and game.draw == 1 and not (game.redeal or game.face_down)


def is_deadlocked(game: Game, position: Position) -> bool:
    if not all(position[:WASTE]):
        return False
    columns = [list(column) for column in position[:WASTE]]
    waste, stock = list(position[WASTE]), list(position[STOCK][::-1])
    bases = sum({1 << column[-1] for column in columns})  # the cards that can be built on
    going = sum(1 << card for card in going_up(position[FOUNDATIONS]))  # that can go up
    aside = 0
    tried = 0  # the cards that could move when the columns were last dug into

    while True:
        movable = bases >> 1 | going
        if movable & ~tried & bases or not tried:  # every exposed card is among the bases
            tried = movable
            for column in columns:
                while movable >> column[-1] & 1 or (game.groups and _ends_in_run(column)):
                    aside |= 1 << column.pop()
                    if not column:
                        return False
                    bases |= 1 << column[-1]
        elif waste and movable >> waste[-1] & 1:
            aside |= 1 << waste.pop()
        elif stock:
            waste.append(stock.pop())
            continue
        else:
            return True
        while (more := aside & bases >> 1) & ~bases:
            bases |= more
        while (more := (aside & going) << 1) & ~going:
            going |= more


def _ends_in_run(column: list[int]) -> bool:
    return len(column) > 1 and column[-1] + 1 == column[-2]
