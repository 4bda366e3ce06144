"""Puts the coach's parts together."""

from solrace_server.archive.archive import Archive
from solrace_server.clock import Clock
from solrace_server.coach.puzzle_maker import PuzzleMaker
from solrace_server.coach.puzzles import Puzzles
from solrace_server.coach.raced_deals import RacedDeals
from solrace_server.coach.repository import PuzzleRepository
from solrace_server.coach.reviews import Reviews
from solrace_server.store.contract import Store
from solrace_server.workers.queues import Solvers


class Coach:
    def __init__(self, store: Store, clock: Clock, archive: Archive, solvers: Solvers) -> None:
        self.raced_deals = RacedDeals(store, clock)
        self.reviews = Reviews(solvers.reviews, self.raced_deals)
        self.repo = PuzzleRepository(store)
        self.maker = PuzzleMaker(self.repo, archive)
        self.puzzles = Puzzles(self.repo, self.maker, self.raced_deals)

    async def close(self) -> None:
        self.raced_deals.close()
        await self.maker.close()
