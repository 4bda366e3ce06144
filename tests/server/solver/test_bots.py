from dataclasses import replace

import pytest

from solrace_protocol.rules.board import Board
from solrace_protocol.rules.deals import deal
from solrace_protocol.rules.games import (
    BAKERS_DOZEN,
    BIG_BAKERS_DOZEN,
    FORTY_THIEVES,
    GAMES,
    JOSEPHINE,
    KLONDIKE,
    SIXTY_THIEVES,
    Build,
    Empty,
)
from solrace_protocol.rules.line import Line, UndoRule
from solrace_protocol.rules.notation import Action
from solrace_protocol.settings import Strength
from solrace_server.solver.bots import hint, plan
from tests.support.cards import board

VARIANTS = [
    *GAMES.values(),
    replace(KLONDIKE, draw=3),
    replace(KLONDIKE, build=Build.ANY, empty=Empty.ANY, groups=False),
    replace(JOSEPHINE, build=Build.ALTERNATE, empty=Empty.KINGS),
    replace(BIG_BAKERS_DOZEN, groups=True),
]


def seen(real):
    return Board.as_seen(
        real.visible_columns(),
        len(real.stock),
        real.waste,
        real.foundation_tops(),
        decks=real.decks,
    )


def play_out(game, number, choose):
    """The last board. Fails on an illegal move, a move made blind, or a circle."""
    line = Line(game, UndoRule.OFF, deal(game, str(number)))
    visited, idle_draws = set(), 0
    while idle_draws < 30 + game.stock and (moves := choose(seen(line.board))):
        for index, move in enumerate(moves):
            assert index == 0 or not line.revealed
            line = line.play(move)
        if moves == (Action.DRAW,):
            idle_draws += 1
        else:
            assert line.board not in visited
            visited.add(line.board)
            idle_draws = 0
    return line.board


def bot(game, strength, luck=0):
    return lambda table: plan(game, table, strength, luck)


@pytest.mark.parametrize("strength", [Strength.EASY, Strength.MEDIUM])
@pytest.mark.parametrize("game", VARIANTS, ids=lambda game: game.id)
def test_a_bot_plays_legally_and_comes_to_an_end(game, strength):
    assert sum(play_out(game, n, bot(game, strength, luck=n)).score for n in (101, 102)) > 0


@pytest.mark.parametrize("game", [SIXTY_THIEVES, BAKERS_DOZEN, KLONDIKE], ids=lambda game: game.id)
def test_following_hints_never_goes_round_in_circles(game):
    def follow(table):
        move = hint(game, table)
        return (move,) if move else ()

    assert sum(play_out(game, number, follow).score for number in (101, 102)) > 0


def test_each_strength_outscores_the_one_below():
    game = BIG_BAKERS_DOZEN
    easy, medium, hard = (
        sum(play_out(game, number, bot(game, strength)).score for number in range(101, 105))
        for strength in Strength
    )
    assert easy < medium < hard


@pytest.mark.parametrize("strength", Strength)
def test_a_plan_ends_with_the_move_that_turns_a_card_up(strength):
    table = board("?? AH / ?? AS", stock=5, decks=1)
    assert [str(move) for move in plan(KLONDIKE, table, strength, 0)] == ["1-f"]


@pytest.mark.parametrize("strength", Strength)
def test_a_bot_with_only_a_card_to_shuttle_draws_or_is_done(strength):
    columns = "2C 8H 7H / 2C 8H"
    assert plan(FORTY_THIEVES, board(columns, stock=1), strength, 0) == (Action.DRAW,)
    assert plan(FORTY_THIEVES, board(columns), strength, 0) == ()


def test_there_is_no_hint_at_a_dead_end():
    assert hint(FORTY_THIEVES, board("2C 9H / 3C 5S")) is None
