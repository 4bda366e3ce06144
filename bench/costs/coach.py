"""The longest line that the coach is asked about, and a full stock of puzzles."""

import json
from itertools import count

from msgspec.structs import replace

from bench.costs.asking import call
from solrace_protocol import limits
from solrace_protocol.rules.games import KLONDIKE, SIXTY_THIEVES
from solrace_server.coach.repository import MOST_PUZZLES
from solrace_server.services import Services
from solrace_server.store import shelves
from solrace_server.store.contract import Item
from solrace_server.store.stored import pack
from solrace_server.store.stored_puzzles import PuzzleRating
from solrace_server.workers.puzzles import generated


async def try_all(url: str, services: Services) -> None:
    player = await call(url, "", "POST /api/players", "{}")
    token, game = player["token"], SIXTY_THIEVES.id
    line = {"game": KLONDIKE.id, "seed": "1", "moves": ["d"] * limits.PRACTICE_MOVES}
    await call(url, token, "POST /api/coach/outlook", json.dumps(line))

    puzzle = next(filter(None, (generated(SIXTY_THIEVES, str(seed)) for seed in count())))
    ids = [f"{number:012x}" for number in range(MOST_PUZZLES)]
    ratings = Item("ratings", pack({id_: PuzzleRating(puzzle.rating) for id_ in ids}))
    copies = (Item(f"puzzle:{id_}", pack(replace(puzzle, id=id_))) for id_ in ids[-20:])
    await services.store.put(shelves.puzzles(game), ratings, *copies)
    await services.coach.repo.enrol(player["player"])
    await services.coach.repo.change(
        player["player"], lambda one: one.seen.update({game: ids[:-20]})
    )
    given = await call(url, token, "POST /api/puzzles/next", json.dumps({"game": game}))
    answer = json.dumps({"move": puzzle.wins[0].split()[0]})
    await call(url, token, f"POST /api/puzzles/{given['puzzle']['puzzle']}/answer", answer)
