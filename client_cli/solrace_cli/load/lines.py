"""Winning lines of the two headline games, each from `solrace solve GAME DEAL --json`."""

import json
from importlib.resources import files
from typing import NamedTuple

_RESTART = "r"


class Line(NamedTuple):
    game: str
    deal: str
    moves: tuple[str, ...]

    def move(self, seq: int) -> str:
        """A restart stands in for the winning move, so that a race lasts as long as is wanted."""
        played = seq % len(self.moves)
        return self.moves[played - 1] if played else _RESTART


LINES = [
    Line(row["game"], row["deal"], tuple(row["moves"].split()))
    for row in json.loads(files(__package__).joinpath("lines.json").read_bytes())
]
