"""Puzzles that were made ahead, so that a test need not wait for the search."""

from pathlib import Path

import msgspec

from solrace_server.store.stored_puzzles import Puzzle

# Three of each headline game, as `workers.puzzles.generated` made them.
PUZZLES = msgspec.json.decode(
    (Path(__file__).parents[1] / "data" / "puzzles.json").read_bytes(), type=list[Puzzle]
)


async def stock_puzzles(site):
    """The server then has these, and makes no others."""
    coach = site.server.services.coach
    await coach.maker.close()
    for puzzle in PUZZLES:
        await coach.repo.share(puzzle)


def moves_of(id_):
    """A move that keeps that puzzle's win, and one that loses."""
    puzzle = next(one for one in PUZZLES if one.id == id_)
    return puzzle.wins[0].split()[0], puzzle.failures[0].split()[0]
