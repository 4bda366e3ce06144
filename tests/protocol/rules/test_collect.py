import random
from functools import cache

import pytest

from solrace_protocol.errors import IllegalMove
from solrace_protocol.rules import collect
from solrace_protocol.rules.collect import check_collect, collect_order
from solrace_protocol.rules.effects import effect_of
from solrace_protocol.rules.games import SIXTY_THIEVES
from solrace_protocol.rules.legality import legal_moves
from solrace_protocol.rules.line import Line, UndoRule
from solrace_protocol.rules.notation import FOUNDATION, Action
from tests.support.cards import board, endgame

OTHER_SUITS = "KC KC KS KS KD KD"

# The hardest position that bench/collect.py has found. The last pile is the waste.
HARDEST = """
    JS JH TS 7D TH 2C AD 5H 3H / TH KS 7D 5C 6D 2H 5D 6S / KS TS 8D 8D 8S 7H 4D 8H 2S /
    8S KH 5D 5C 7H 3S 2S 2H / QC QH QS JS QD JD 3D 8C 6C AS / 7S 7C 6C AC 6H 3S 4H AS 3D 4S /
    KD 8C 6D 3H 5S 2D AH / QS QC TC 7S AH 2D 4S 6H 3C / JH 9C 2C / KC KH QD QH 4D 3C AC /
    JC KD 9S TD 9H 4H / 4C KC 9D 7C 5H / JD TD 5S 9S 9H 9C AD / JC 9D TC 8H 6S 4C
"""


@cache
def wins_by_brute_force(position):
    ups = (m for m in legal_moves(SIXTY_THIEVES, position) if m.target == FOUNDATION)
    return position.won or any(
        wins_by_brute_force(effect_of(SIXTY_THIEVES, position, move)[0]) for move in ups
    )


def test_it_agrees_with_brute_force_and_its_order_wins():
    rng, verdicts = random.Random(1), []
    for _ in range(2000):
        position = endgame(rng)
        order = collect_order(position)
        assert (order is not None) == wins_by_brute_force(position), position
        line = Line(SIXTY_THIEVES, UndoRule.OFF, position)
        for move in order or ():
            line = line.play(move)
        assert line.board.won == (order is not None)
        verdicts.append(line.board.won)
    assert 500 < sum(verdicts) < 1500


@pytest.mark.parametrize("columns", ["KH KH QH / JH QH", "JH QH / KH KH QH"])
def test_of_two_exposed_twins_the_one_that_covers_the_next_card_goes_first(columns):
    line = Line(SIXTY_THIEVES, UndoRule.OFF, board(columns, up=f"JH TH {OTHER_SUITS}"))
    assert line.play(Action.COLLECT).board.won


def test_a_low_card_under_a_higher_one_of_its_suit_blocks_it():
    with pytest.raises(IllegalMove, match="lie in the way"):
        check_collect(board("QH KH", up=f"JH KH {OTHER_SUITS}"))


@pytest.mark.parametrize("hidden", [{"columns": "KH", "stock": 1}, {"columns": "?? QH"}])
def test_it_waits_for_every_card_to_be_face_up(hidden):
    with pytest.raises(IllegalMove, match="every card face up"):
        check_collect(board(**hidden, up=f"JH KH {OTHER_SUITS}"))


def test_the_hardest_known_position_takes_a_bounded_number_of_sweeps(monkeypatch):
    sweeps, sweep = [], collect._Search._sweep
    monkeypatch.setattr(collect._Search, "_sweep", lambda *a: sweeps.append(1) or sweep(*a))
    columns, _, waste = HARDEST.rpartition("/")
    collect_order.__wrapped__(board(columns, waste=waste))
    assert 0 < len(sweeps) < 1000
