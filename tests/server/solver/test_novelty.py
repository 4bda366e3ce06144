from solrace_server.solver.novelty import Novelty
from solrace_server.solver.position import position_of
from tests.support.cards import board


def is_novel(novelty, columns, cost, stock=0):
    return novelty.sets_a_record(position_of(board(columns, stock=stock)), cost)


def test_a_mix_of_piles_from_cheaper_positions_is_not_novel():
    novelty = Novelty()
    assert is_novel(novelty, "9C 8H / 5S", cost=10)
    assert is_novel(novelty, "9C / 5S 4D", cost=10)
    assert not is_novel(novelty, "9C 8H / 5S 4D", cost=10)
    assert is_novel(novelty, "9C 8H / 5S 4D", cost=9)


def test_a_new_pile_is_novel_at_any_cost():
    novelty = Novelty()
    assert is_novel(novelty, "9C 8H / 5S", cost=10)
    assert is_novel(novelty, "9C / 5S", cost=1000)


def test_each_size_of_stock_has_records_of_its_own():
    novelty = Novelty()
    assert is_novel(novelty, "9C / 5S", cost=10, stock=2)
    assert is_novel(novelty, "9C / 5S", cost=20, stock=1)
    assert not is_novel(novelty, "9C / 5S", cost=20, stock=2)
