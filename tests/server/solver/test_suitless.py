import random
from collections import Counter
from dataclasses import replace

import pytest

from solrace_protocol.rules.games import BAKERS_DOZEN, BIG_BAKERS_DOZEN, Empty
from solrace_server.solver.bounded_search import BoundedSearch
from solrace_server.solver.position import position_of
from solrace_server.solver.search import Solver, Verdict
from solrace_server.solver.suitless import SuitlessSearch
from tests.support.cards import board
from tests.support.miniatures import brute_force_wins, miniature


def is_proven_lost(game, start, capacity=100_000):
    search = SuitlessSearch(game, position_of(start), lost=set())
    while search.growing:
        search.grow(capacity)
    return search.exhausted


@pytest.mark.parametrize("empty", Empty)
@pytest.mark.parametrize("game", [BAKERS_DOZEN, BIG_BAKERS_DOZEN], ids=lambda game: game.id)
def test_a_position_lost_without_suits_is_lost_by_brute_force(game, empty):
    game, rng = replace(game, empty=empty), random.Random(1)
    boards = [miniature(game, rng, cards=13) for _ in range(300)]
    lost = [start for start in boards if is_proven_lost(game, start)]
    assert 50 < len(lost) < 290
    assert not any(brute_force_wins(game, start) for start in lost)


def test_a_search_that_runs_out_of_room_proves_nothing():
    game = replace(BAKERS_DOZEN, empty=Empty.NONE)
    start = board("JH KH QS / KS / QH KC", up="QC JS TH KD", decks=1)
    assert is_proven_lost(game, start)
    assert not is_proven_lost(game, start, capacity=1)


def test_a_solver_that_forgets_suits_at_once_agrees_with_brute_force(monkeypatch):
    monkeypatch.setattr(BoundedSearch, "_proof_is_long", lambda self: len(self) < self._capacity)
    solver, rng, verdicts = Solver(BIG_BAKERS_DOZEN), random.Random(2), Counter()
    for _ in range(400):
        start = miniature(BIG_BAKERS_DOZEN, rng, cards=12)
        outcome = solver.solve(start, budget := rng.choice([10, 100_000]), lambda _: True)
        assert outcome.positions <= budget
        if outcome.verdict is not Verdict.UNKNOWN:
            assert (outcome.verdict is Verdict.WON) == brute_force_wins(BIG_BAKERS_DOZEN, start)
        verdicts[outcome.verdict] += 1
    assert min(verdicts[verdict] for verdict in Verdict) > 20
