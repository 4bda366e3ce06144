"""A playthrough keeps one board. It must agree with a `Line`, which keeps them all."""

import random
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from solrace_protocol.errors import IllegalMove
from solrace_protocol.rules.deals import deal
from solrace_protocol.rules.games import BAKERS_DOZEN, KLONDIKE
from solrace_protocol.rules.legality import legal_moves, pile_at
from solrace_protocol.rules.line import Line, UndoRule, check_move
from solrace_protocol.rules.notation import FOUNDATION, Action, Transfer, parse_move
from solrace_server.room.playthrough import Playthrough
from solrace_server.solver.knowledge import known_board
from solrace_server.solver.search import solve
from tests.support.cards import WIN, variants


def why_not(line, move):
    try:
        check_move(line, move)
    except IllegalMove as refusal:
        return refusal.reason
    return None


def play_both(moves, line, move, ms=0):
    after = line.play(move)
    moves.play(str(move), ms)
    revealed = after.revealed if after.previous is line else ()
    moved = pile_at(line.board, move.source)[-move.cards :] if type(move) is Transfer else revealed
    assert moves.sight_after(len(moves)) == (after.board, moved)
    assert (moves.scores[-1], moves.reveals[-1]) == (after.board.score, revealed)
    assert known_board(moves) == known_board(after)
    for back in (Action.UNDO, Action.RESTART):
        assert why_not(moves, back) == why_not(after, back)
    return after


@given(variants(), st.sampled_from(UndoRule), st.integers())
def test_any_game_with_any_going_back_is_the_same_as_on_a_line(game, undo, seed):
    rng, dealt = random.Random(seed), deal(game, str(1 + seed % 1000))
    line, moves = Line(game, undo, dealt), Playthrough(game, undo, dealt)
    for _ in range(200):
        ahead = list(legal_moves(game, line.board))
        up = [move for move in ahead if type(move) is Transfer and move.target == FOUNDATION]
        choices = (up * 20 + ahead) * 8 + [Action.UNDO] * len(ahead) * 4 + [Action.RESTART]
        if line.allows(move := rng.choice(choices)):
            line = play_both(moves, line, move)


@given(variants())
def test_a_whole_win_is_taken_back_to_the_deal(game):
    """Twins lie on foundations of equal height only late in a game."""
    dealt = deal(game, "3")
    line, moves = (
        Line(game, UndoRule.UNLIMITED, dealt),
        Playthrough(game, UndoRule.UNLIMITED, dealt),
    )
    win = solve(game, dealt, 1500).moves
    for move in (*win, *[Action.UNDO] * len(win)):
        line = play_both(moves, line, move)
    assert (moves.board, moves.score, moves.is_at_start) == (dealt, 0, True)


def test_an_auto_collect_and_a_redeal_are_taken_back():
    for game, seed, texts in ((BAKERS_DOZEN, "1", [*WIN[:-3], "a"]), (KLONDIKE, "1", ["d"] * 30)):
        start = game, UndoRule.UNLIMITED, deal(game, seed)
        line, moves = Line(*start), Playthrough(*start)
        for move in (*map(parse_move, texts), *[Action.UNDO] * len(texts)):
            line = play_both(moves, line, move)


def test_boards_are_kept_only_while_a_delayed_spectator_may_need_them():
    game = replace(KLONDIKE, draw=3)
    start = game, UndoRule.UNLIMITED, deal(game, "1")
    line, moves, boards = Line(*start), Playthrough(*start, delay_ms=30_000), [start[2]]
    for second in range(1, 101):
        line = play_both(moves, line, Action.DRAW, second * 1000)
        boards.append(line.board)
    assert moves.oldest_sight == 59  # the last one that is over 30 seconds old, with 10 to spare
    assert [moves.sight_after(seq).board for seq in range(59, 101)] == boards[59:]
