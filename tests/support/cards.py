"""Boards written as text, and games played at random."""

import json
from dataclasses import replace
from pathlib import Path

import msgspec
from hypothesis import strategies as st

from solrace_protocol.rules.board import Board
from solrace_protocol.rules.cards import RANKS
from solrace_protocol.rules.games import GAMES, Build, Empty
from solrace_protocol.rules.legality import legal_moves
from solrace_protocol.rules.notation import Action

PYSOLFC = json.loads((Path(__file__).parent.parent / "data" / "pysolfc.json").read_text())

# Baker's Dozen, deal 1. Its first move sends an ace up.
WINNABLE = {key: PYSOLFC["wins"][0][key] for key in ("game", "deal")}
WIN = PYSOLFC["wins"][0]["moves"].split()

# A deal that can be won until the last of these moves.
FRAGILE = {"game": "bakers-dozen", "deal": "725"}
THROWN_AWAY = ["1-7", "8-13", "1-7", "2-1", "9-7", "10-9"]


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


def endgame(rng):
    """A won game played backwards for a while, with a few cards swapped."""
    decks = rng.choice([1, 2, 2, 2])
    heights = {(suit, n): 13 for suit in "CSHD" for n in range(decks)}
    active = [key for key in heights if key[0] in "CSHD"[: rng.randint(1, 3)]]
    piles = [[] for _ in range(rng.randint(2, 6))]
    for _ in range(rng.randint(4, 12 * decks)):
        if heights[key := rng.choice(active)]:
            heights[key] -= 1
            rng.choice(piles).append(RANKS[heights[key]] + key[0])
    for _ in range(rng.randint(0, 5)):
        pile = rng.choice(piles)
        if len(pile) > 1:
            n = rng.randrange(len(pile) - 1)
            pile[n : n + 2] = pile[n + 1], pile[n]
    up = [RANKS[height - 1] + suit for (suit, _), height in heights.items() if height]
    return Board.as_seen(piles[1:], 0, piles[0], up, decks=decks)


def permuted(board, places):
    """The cards at `places`, each (a column's index or "stock", a depth), move on by one."""
    piles = dict(enumerate(map(list, board.columns))) | {"stock": list(board.stock)}
    places = sorted(places, key=str)
    cards = [piles[pile][index] for pile, index in places]
    for (pile, index), card in zip(places, cards[1:] + cards[:1], strict=True):
        piles[pile][index] = card
    stock = tuple(piles.pop("stock"))
    return msgspec.structs.replace(board, columns=tuple(map(tuple, piles.values())), stock=stock)
