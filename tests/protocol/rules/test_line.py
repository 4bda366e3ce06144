import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given

from solrace_protocol.errors import IllegalMove
from solrace_protocol.rules.cards import DECK, card_of
from solrace_protocol.rules.deals import deal
from solrace_protocol.rules.games import GAMES, KLONDIKE, SIXTY_THIEVES
from solrace_protocol.rules.legality import is_dead_end
from solrace_protocol.rules.line import Line, UndoRule
from solrace_protocol.rules.notation import Action, parse_move
from tests.support.cards import PYSOLFC, random_move, seeds, variants


def playout(game, seed):
    """Each step of a random game: the line before, the move, the line after."""
    rng, line = random.Random(seed), Line(game, UndoRule.UNLIMITED, deal(game, seed))
    for _ in range(150):
        if move := random_move(line, rng):
            yield line, move, (line := line.play(move))


def played(game, undo, seed, moves):
    line = Line(game, undo, deal(game, seed))
    for move in moves.split():
        line = line.play(parse_move(move))
    return line


@given(variants(), seeds)
def test_cards_are_conserved(game, seed):
    for _, _, line in playout(game, seed):
        board = line.board
        cards = Counter(
            card for pile in (*board.columns, board.stock, board.waste) for card in pile
        )
        for index, height in enumerate(board.foundations):
            cards.update(card_of(n + 1, board.foundation_suit(index)) for n in range(height))
        assert cards == Counter(DECK * game.decks)


@given(variants(), seeds)
def test_undo_is_an_inverse_and_restart_is_the_deal(game, seed):
    for before, move, after in playout(game, seed):
        if move not in (Action.UNDO, Action.RESTART):
            assert after.board != before.board
            assert after.play(Action.UNDO).board == before.board
        assert after.play(Action.RESTART).board == deal(game, seed)


@given(variants(), seeds)
def test_an_exposed_card_is_always_face_up(game, seed):
    for _, _, line in playout(game, seed):
        assert all(column[-1:] != ("??",) for column in line.board.visible_columns())


@pytest.mark.parametrize("row", PYSOLFC["wins"], ids=lambda row: row["game"])
def test_a_winning_line_wins_and_is_no_dead_end(row):
    line = played(GAMES[row["game"]], UndoRule.OFF, row["deal"], row["moves"])
    assert line.board.won
    assert not is_dead_end(line.game, line.board)


def test_klondike_turns_the_waste_back_over_and_draws_nothing():
    game = replace(KLONDIKE, draw=3)
    line = played(game, UndoRule.OFF, "1", "d " * 9)
    assert (line.board, line.revealed) == (deal(game, "1"), ())
    assert line.play(Action.DRAW).revealed == line.board.stock[:3]


def test_there_is_nothing_to_undo_at_the_deal_or_after_a_restart():
    for moves in ("", "d r"):
        with pytest.raises(IllegalMove, match="nothing to undo"):
            played(SIXTY_THIEVES, UndoRule.UNLIMITED, "1", moves + " u")


@pytest.mark.parametrize(
    ("undo", "moves", "may_undo", "may_restart"),
    [
        (UndoRule.UNLIMITED, "d", True, True),
        (UndoRule.NO_PEEK, "12-f", True, True),
        (UndoRule.NO_PEEK, "d", False, False),
        (UndoRule.NO_PEEK, "d 12-f", True, False),
        (UndoRule.OFF, "12-f", False, False),
    ],
)
def test_the_undo_rules(undo, moves, may_undo, may_restart):
    line = played(SIXTY_THIEVES, undo, "1", moves)
    assert (line.allows(Action.UNDO), line.allows(Action.RESTART)) == (may_undo, may_restart)


def test_a_lines_moves_leave_out_what_was_taken_back():
    line = played(SIXTY_THIEVES, UndoRule.UNLIMITED, "1", "d r 12-f d u d")
    assert list(map(str, line.moves())) == ["12-f", "d"]
