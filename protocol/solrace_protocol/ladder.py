"""The bots, from the weakest up, and what each usually scores."""

from itertools import pairwise

from solrace_protocol.settings import Strength


def _by_strength(*cards: int) -> dict[Strength, int]:
    return dict(zip(Strength, cards, strict=True))


# The mean cards of each strength on winnable deals, as `python -m bench.bots` prints them.
_USUAL_CARDS = {
    "sixty-thieves": _by_strength(22, 40, 46, 58, 96),
    "big-bakers-dozen": _by_strength(6, 21, 45, 68, 102),
    "forty-thieves": _by_strength(33, 45, 51, 59, 97),
    "josephine": _by_strength(54, 64, 70, 76, 102),
    "bakers-dozen": _by_strength(8, 25, 33, 41, 50),
    "klondike": _by_strength(34, 32, 33, 35, 41),
}


def usual_cards(game_id: str) -> dict[Strength, int]:
    """What each bot usually scores under the game's standard rules.

    It is empty for a game that has not been measured.
    """
    return _USUAL_CARDS.get(game_id, {})


def next_above(strength: Strength) -> Strength | None:
    return dict(pairwise(Strength)).get(strength)
