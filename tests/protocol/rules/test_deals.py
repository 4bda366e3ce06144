import hashlib

import pytest

from solrace_protocol.errors import Refusal
from solrace_protocol.rules.cards import DECK
from solrace_protocol.rules.deals import commitment, deal, parse_seed
from solrace_protocol.rules.games import GAMES, KLONDIKE, SIXTY_THIEVES
from tests.support.cards import PYSOLFC
from tests.support.rooms import SEED


@pytest.mark.parametrize("row", PYSOLFC["deals"], ids=lambda row: f"{row['game']}-{row['deal']}")
def test_numbered_deals_are_pysolfcs(row):
    board = deal(GAMES[row["game"]], row["deal"])
    assert " / ".join(map(" ".join, board.columns)) == row["columns"]
    assert " ".join(board.stock) == row["stock"]


def test_the_first_card_of_a_secret_deal_follows_from_the_published_hash():
    digest = hashlib.sha256(f"{SEED}:103".encode()).digest()
    first_swap = int.from_bytes(digest[:8], "big") % 104
    assert deal(SIXTY_THIEVES, SEED).columns[0][0] == (DECK * 2)[first_swap]


def test_a_secret_deal_never_changes():
    assert " ".join(deal(KLONDIKE, SEED).stock[:8]) == "3H 4C 7S 4S 5S AC 6S 7C"


def test_the_commitment_is_the_published_hash():
    text = f"solrace-deal-1:klondike:{SEED}"
    assert commitment("klondike", SEED) == hashlib.sha256(text.encode()).hexdigest()


def test_only_klondike_hides_column_cards():
    hidden = {game.id: deal(game, "1").face_down for game in GAMES.values()}
    assert hidden.pop("klondike") == (0, 1, 2, 3, 4, 5, 6)
    assert not any(map(any, hidden.values()))


@pytest.mark.parametrize(
    ("typed", "seed"),
    [("007", "7"), ("9" * 20, "9" * 20), (SEED.upper(), SEED), ("1" * 32, "1" * 32)],
)
def test_a_seed_has_one_spelling(typed, seed):
    assert parse_seed(typed) == seed


@pytest.mark.parametrize("typed", ["", "0", "-1", "1.5", "1" * 21, "٣", "1\n", SEED[1:], "g" * 32])
def test_other_text_is_not_a_seed(typed):
    with pytest.raises(Refusal, match="is not a deal"):
        parse_seed(typed)
