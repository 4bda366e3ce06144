"""Reviews, for a room or a challenge. None is given while its deal is raced somewhere else."""

import asyncio
from collections.abc import Sequence

from solrace_protocol.messages.to_client import Review
from solrace_protocol.rules.deals import deal, deal_id
from solrace_protocol.rules.games import Game
from solrace_server.coach.raced_deals import RacedDeals
from solrace_server.workers.queues import SolverQueue
from solrace_server.workers.reviews import review_of


class Reviews:
    def __init__(self, queue: SolverQueue, raced_deals: RacedDeals) -> None:
        self._queue, self._raced_deals = queue, raced_deals

    def __len__(self) -> int:
        return len(self._queue)

    def ask(
        self, player: str, game: Game, seed: str, solution: Sequence[str], timed_moves: bytes
    ) -> asyncio.Task[Review]:
        """Raises `Refusal` at once if the queue has no place. The caller adds the rivals."""

        async def review() -> Review:
            async with self._raced_deals.unraced(deal_id(deal(game, seed)), player):
                return await self._queue.worker.run(review_of, game, seed, solution, timed_moves)

        return self._queue.hold_place(player, review)
