"""Makes puzzles in the background, when players run short of them. Otherwise nothing runs.

A shared puzzle comes from a deal that nobody plays, and a player's own from the file of a finished
race. A sealed deal has no such file until it is opened.
"""

import asyncio
from collections import Counter
from contextlib import suppress

from solrace_protocol.errors import Refusal
from solrace_protocol.rules.games import GAMES, HEADLINE_GAMES
from solrace_server.archive.archive import Archive
from solrace_server.coach.repository import PuzzleRepository
from solrace_server.routines import cancel_all, routine
from solrace_server.store.stored_puzzles import Puzzler
from solrace_server.workers import puzzles
from solrace_server.workers.deal_pool import fresh_seed
from solrace_server.workers.worker import Priority, Worker

_LATEST_RACES = 10  # of a player, in which puzzles are looked for
_MOST_OWN = 5  # that wait for a player
_MOST_PLAYERS = 100  # who wait for that search


class PuzzleMaker:
    def __init__(self, repo: PuzzleRepository, archive: Archive) -> None:
        self._repo, self._archive = repo, archive
        self._worker = Worker(Priority.COACH)
        self._wanted: Counter[str] = Counter()  # by game
        self._players: dict[str, None] = {}  # in the order of asking
        self._has_work = asyncio.Event()
        self._making = routine(self._make)

    def want(self, game: str, puzzles: int) -> None:
        self._wanted[game] = max(self._wanted[game], puzzles)
        self._has_work.set()

    def look_at_games_of(self, player: str) -> None:
        if len(self._players) < _MOST_PLAYERS:
            self._players[player] = None
            self._has_work.set()

    async def close(self) -> None:
        await cancel_all(self._making)
        await self._worker.close()

    async def _make(self) -> None:
        """Each game that is short gets one try, and then one player does."""
        if not (self._wanted.total() or self._players):
            self._has_work.clear()
            await self._has_work.wait()
        for game in [game for game, short in self._wanted.items() if short > 0]:
            if puzzle := await self._worker.run(puzzles.generated, GAMES[game], fresh_seed()):
                self._wanted[game] -= 1
                await self._repo.share(puzzle)
        if player := next(iter(self._players), None):
            del self._players[player]
            if await self._search_a_lost_game(player):
                self.look_at_games_of(player)

    async def _search_a_lost_game(self, player: str) -> bool:
        """Returns whether there was one left to search."""
        puzzler = await self._repo.puzzler(player)
        if puzzler is None or len(puzzler.own) >= _MOST_OWN:
            return False
        cards = {game.id: game.cards for game in HEADLINE_GAMES}
        latest = await self._archive.players.latest_races(player, _LATEST_RACES)
        lost = [race.replay for race in latest if race.best < cards.get(race.game, 0)]
        if not (replay := next((one for one in lost if one not in puzzler.searched), None)):
            return False
        puzzle = None
        with suppress(Refusal):  # its file has been deleted
            document = await self._archive.races.record_file(replay)
            puzzle = await self._worker.run(puzzles.from_race, document, player)

        def note(puzzler: Puzzler) -> None:
            if replay not in puzzler.searched:
                puzzler.searched = [replay, *(one for one in puzzler.searched if one in lost)]
                if puzzle:
                    puzzler.own.append(puzzle)

        await self._repo.change(player, note)
        return True
