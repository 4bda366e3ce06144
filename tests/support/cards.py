"""Boards written as text, and games played at random."""

import json
from dataclasses import replace
from pathlib import Path

from hypothesis import strategies as st

from solrace_protocol.rules.board import Board
from solrace_protocol.rules.games import GAMES, Build, Empty
from solrace_protocol.rules.legality import legal_moves
from solrace_protocol.rules.notation import Action

PYSOLFC = json.loads((Path(__file__).parent.parent / "data" / "pysolfc.json").read_text())

# Baker's Dozen, deal 1. Its first move sends an ace up.
WINNABLE = {key: PYSOLFC["wins"][0][key] for key in ("game", "deal")}
WIN = PYSOLFC["wins"][0]["moves"].split()


def moves_to(score):
    ups = [index for index, move in enumerate(WIN) if move.endswith("-f")]
    return WIN[: ups[score - 1] + 1]


def board(columns, *, up="", waste="", stock=0, decks=2):
    """`board("?? 9H 8H / / KS", up="3C AD")`"""
    piles = [column.split() for column in columns.split("/")]
    return Board.as_seen(piles, stock, waste.split(), up.split(), decks=decks)


@st.composite
def variants(draw):
    game = draw(st.sampled_from(list(GAMES.values())))
    return replace(
        game,
        build=draw(st.sampled_from(Build)),
        empty=draw(st.sampled_from(Empty)),
        groups=draw(st.booleans()),
        draw=draw(st.sampled_from([1, 3] if game.redeal else [1])),
    )


seeds = st.integers(1, 10**6).map(str)


def random_move(line, rng):
    """A legal move that tends to get somewhere, with the odd undo and restart. None if stuck."""
    moves = list(legal_moves(line.game, line.board))
    moves += [move for move in moves if str(move).endswith("-f")] * 5
    going_back = [Action.UNDO] * (rng.random() < 0.3) + [Action.RESTART] * (rng.random() < 0.02)
    moves += [move for move in going_back if line.allows(move)]
    return rng.choice(moves) if moves else None
