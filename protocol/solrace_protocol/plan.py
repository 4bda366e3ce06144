"""What an organiser chooses for a tournament."""

from enum import StrEnum


class Format(StrEnum):
    SWISS = "swiss"
    SERIES = "series"
    ROUND_ROBIN = "round-robin"
    KNOCKOUT = "knockout"


class Scoring(StrEnum):
    """Of a series."""

    CARDS = "cards"
    PLACES = "places"


class Seeding(StrEnum):
    ROSTER = "roster"  # without one, the order of joining
    RATING = "rating"
    JOINING = "joining"
