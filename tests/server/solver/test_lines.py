import pytest

from solrace_protocol.rules.games import BIG_BAKERS_DOZEN, FORTY_THIEVES
from solrace_protocol.rules.notation import parse_move
from solrace_server.solver.lines import boards_along, moves_of, shortened
from solrace_server.solver.position import position_of
from tests.support.cards import board


@pytest.mark.parametrize(
    ("table", "line", "short"),
    [
        ("8C 7H / 8S / 8D / AC", "1-2 4-f 2-3", "4-f 1-3"),
        ("8C 7H / 8S / AC", "1-2 3-f 2-1", "3-f"),
        ("AC 7H / 8S / 8D", "1-2 1-f 2-3", "1-3 1-f"),
        ("8C AC 7H / 8S", "1-2 1-f 2-1", "1-2 1-f 2-1"),
    ],
)
def test_a_card_moves_twice_only_when_it_has_to(table, line, short):
    moves = [parse_move(move) for move in line.split()]
    assert " ".join(map(str, shortened(BIG_BAKERS_DOZEN, board(table), moves))) == short


@pytest.mark.parametrize("cards", range(1, 9))
def test_three_empty_columns_carry_a_run_of_up_to_eight(cards):
    run = ["9H", "8H", "7H", "6H", "5H", "4H", "3H", "2H"][:cards]
    start = board(f"KC {' '.join(run)} / TH / / / ")
    moves = moves_of(FORTY_THIEVES, position_of(start), (0, 1, cards))
    end = boards_along(FORTY_THIEVES, start, moves)[-1]
    assert end.columns == (("KC",), ("TH", *run), (), (), ())
