"""The puzzles that all players share, and each player's own record."""

from collections.abc import Callable

from solrace_server.store import shelves
from solrace_server.store.changes import change_if_there
from solrace_server.store.contract import Item, Store
from solrace_server.store.stored import pack, readable
from solrace_server.store.stored_puzzles import Puzzle, Puzzler, PuzzleRating

MOST_PUZZLES = 1000  # of a game. A new one then replaces the oldest
_RATINGS = "ratings"


class PuzzleRepository:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def ratings(self, game: str) -> dict[str, PuzzleRating]:
        """The rating of each shared puzzle, the oldest first."""
        return (await self._ratings(game))[0]

    async def shared(self, game: str, id_: str) -> Puzzle | None:
        [stored] = await self._store.get(shelves.puzzles(game), f"puzzle:{id_}")
        return readable(stored, Puzzle)

    async def share(self, puzzle: Puzzle) -> None:
        def add(ratings: dict[str, PuzzleRating]) -> list[Item]:
            ratings.setdefault(puzzle.id, PuzzleRating(puzzle.rating))
            dropped = list(ratings)[:-MOST_PUZZLES]
            for id_ in dropped:
                del ratings[id_]
            gone = (Item(f"puzzle:{id_}", None) for id_ in dropped)
            return [Item(f"puzzle:{puzzle.id}", pack(puzzle)), *gone]

        await self._change_ratings(puzzle.game, add)

    async def rate(self, puzzle: Puzzle, edit: Callable[[PuzzleRating], None]) -> None:
        def rate(ratings: dict[str, PuzzleRating]) -> list[Item]:
            if puzzle.id in ratings:
                edit(ratings[puzzle.id])
            return []

        await self._change_ratings(puzzle.game, rate)

    async def puzzler(self, player: str) -> Puzzler | None:
        return readable((await self._store.get(shelves.PUZZLERS, player))[0], Puzzler)

    async def enrol(self, player: str) -> Puzzler:
        """Their record, which is made when they first ask for a puzzle."""
        new = Item(player, pack(Puzzler()))
        [stored] = await self._store.get(shelves.PUZZLERS, player)
        if (puzzler := readable(stored, Puzzler)) is None:
            await self._store.put(shelves.PUZZLERS, new, expecting={player: stored})
        return puzzler or Puzzler()

    async def change(self, player: str, edit: Callable[[Puzzler], object]) -> Puzzler | None:
        """It does nothing for a player who has no record, so an erased one does not come back."""
        return await change_if_there(self._store, shelves.PUZZLERS, player, Puzzler, edit)

    async def erase(self, player: str) -> None:
        await self._store.put(shelves.PUZZLERS, Item(player, None))

    async def _ratings(self, game: str) -> tuple[dict[str, PuzzleRating], bytes | None]:
        [stored] = await self._store.get(shelves.puzzles(game), _RATINGS)
        return readable(stored, dict[str, PuzzleRating]) or {}, stored

    async def _change_ratings(
        self, game: str, edit: Callable[[dict[str, PuzzleRating]], list[Item]]
    ) -> None:
        while True:
            ratings, stored = await self._ratings(game)
            items = [*edit(ratings), Item(_RATINGS, pack(ratings))]
            if await self._store.put(shelves.puzzles(game), *items, expecting={_RATINGS: stored}):
                return
