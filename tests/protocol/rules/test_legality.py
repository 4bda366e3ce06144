import random
from dataclasses import replace

import pytest
from hypothesis import given

from solrace_protocol.errors import BadNotation, IllegalMove
from solrace_protocol.rules.deals import deal
from solrace_protocol.rules.games import (
    BAKERS_DOZEN,
    JOSEPHINE,
    KLONDIKE,
    SIXTY_THIEVES,
    Empty,
)
from solrace_protocol.rules.legality import is_dead_end, legal_moves, sources
from solrace_protocol.rules.line import Line, UndoRule
from solrace_protocol.rules.notation import Action, Transfer, parse_move
from solrace_protocol.settings import parse_settings
from tests.support.cards import PYSOLFC, board, random_move, seeds, variants


@pytest.mark.parametrize("row", PYSOLFC["playouts"], ids=lambda row: row["game"])
def test_the_legal_moves_are_pysolfcs(row):
    game = parse_settings({"game": row["game"], "rules": row["rules"]}).variant
    line = Line(game, UndoRule.OFF, deal(game, row["deal"]))
    for step in row["steps"]:
        played, legal = step.split(" of ")
        assert sorted(map(str, legal_moves(game, line.board))) == sorted(legal.split())
        line = line.play(parse_move(played))


@given(variants(), seeds)
def test_a_move_is_listed_exactly_when_it_is_allowed(game, seed):
    rng, line = random.Random(seed), Line(game, UndoRule.OFF, deal(game, seed))
    for _ in range(rng.randrange(120)):
        if move := random_move(line, rng):
            line = line.play(move)
    targets = [*range(game.columns + 2), "f"]
    conceivable = [Action.DRAW] + [
        Transfer(source, target, cards)
        for source in [0, *sources(line.board)]
        for target in targets
        for cards in range(14)
    ]
    assert set(filter(line.allows, conceivable)) == set(legal_moves(game, line.board))


@pytest.mark.parametrize(
    ("game", "move", "why"),
    [
        (SIXTY_THIEVES, "1-2", "7♥ can't go on 8♠: Sixty Thieves builds in suit."),
        (SIXTY_THIEVES, "2-1", "8♠ can't go on 7♥: a card goes on one a rank higher."),
        (SIXTY_THIEVES, "1-f", "7♥ can't go up yet: 4♥ has to go first."),
        (SIXTY_THIEVES, "1-3x2", "Only the exposed card can move"),
        (SIXTY_THIEVES, "1-1", "already in that column"),
        (SIXTY_THIEVES, "99-1", "There is no column 99"),
        (SIXTY_THIEVES, "1-0", "There is no column 0"),
        (SIXTY_THIEVES, "3-1", "That column is empty."),
        (SIXTY_THIEVES, "1-3x0", "at least one card"),
        (SIXTY_THIEVES, "d", "nothing left to draw"),
        (SIXTY_THIEVES, "5-6", "K♣ can't go on A♣"),
        (JOSEPHINE, "w-3x2", "Only the top card of the waste"),
        (JOSEPHINE, "1-fx2", "one at a time"),
        (JOSEPHINE, "1-3x3", "not a run"),
        (JOSEPHINE, "1-3x4", "so many face-up cards"),
        (KLONDIKE, "1-4", "7♥ can't go on 8♦: Klondike builds in alternate colours."),
        (KLONDIKE, "1-3", "only a king fills an empty column"),
        (BAKERS_DOZEN, "5-3", "an empty column stays empty"),
    ],
)
def test_a_refused_move_says_why(game, move, why):
    table = board("2C 8H 7H / 8S / / 8D / KC / AC", up="3H 9H", waste="5D 4D")
    with pytest.raises(IllegalMove) as refused:
        Line(game, UndoRule.OFF, table).check(parse_move(move))
    assert why in str(refused.value)


@pytest.mark.parametrize("text", ["", "D", "f-1", "1-w", "1-2x", "1-2x-1", "1-2\n", "١-٢", "1 - 2"])
def test_text_that_is_no_move_is_not_an_illegal_move(text):
    with pytest.raises(BadNotation):
        parse_move(text)


def test_a_move_has_one_spelling():
    assert [str(parse_move(text)) for text in ("03-7x1", "12-4x3", "w-f")] == [
        "3-7",
        "12-4x3",
        "w-f",
    ]


def test_part_of_a_run_is_a_way_out_of_a_dead_end():
    table = board("9H 8H 7H / 9H")
    assert not is_dead_end(JOSEPHINE, table)
    assert is_dead_end(replace(JOSEPHINE, groups=False), table)


def test_a_draw_or_a_gap_is_a_way_out_too():
    assert not is_dead_end(SIXTY_THIEVES, board("9H / 2S", stock=1))
    assert not is_dead_end(KLONDIKE, board("9H / 2S", waste="5C", decks=1))
    assert not is_dead_end(SIXTY_THIEVES, board("9H 2S /"))
    assert is_dead_end(replace(SIXTY_THIEVES, empty=Empty.KINGS), board("9H 2S /"))


@pytest.mark.parametrize(
    ("game", "move", "why"),
    [
        (SIXTY_THIEVES, "1-2", "7♥ can't go on 9♥: a card goes on one a rank higher."),
        (SIXTY_THIEVES, "3-f", "3♠ can't go up yet: 2♠ has to go first."),
        (JOSEPHINE, "1-2x2", None),
    ],
)
def test_near_misses(game, move, why):
    line = Line(game, UndoRule.OFF, board("8H 7H / 9H / 3S", up="AS 3S"))
    if why is None:
        assert line.play(parse_move(move)).board.columns[1] == ("9H", "8H", "7H")
    else:
        with pytest.raises(IllegalMove, match=why):
            line.check(parse_move(move))
