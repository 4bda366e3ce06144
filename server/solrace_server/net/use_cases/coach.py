"""Practice and puzzles."""

from solrace_protocol.messages import coach as api
from solrace_protocol.rules.deals import deal, deal_id, parse_seed
from solrace_protocol.rules.notation import parse_move
from solrace_protocol.settings import check_rules
from solrace_server.net.caller import Caller
from solrace_server.services import Services
from solrace_server.workers.practice import outlook_after


class CoachCases:
    def __init__(self, services: Services) -> None:
        self._coach, self._queue = services.coach, services.solvers.practice

    async def outlook(self, caller: Caller, request: api.AskOutlook) -> api.Outlook:
        player, game = caller.asking(), request.rules.applied_to(request.game)
        check_rules(request.game, request.rules)
        dealt = deal(game, parse_seed(request.seed))
        async with self._coach.raced_deals.unraced(deal_id(dealt), player):
            caller.spend(caller.limits.coaching, "too_much_coaching")
            run = self._queue.worker.run_or_refuse
            return await self._queue.hold_place(
                player, lambda: run(outlook_after, game, dealt, request.moves)
            )

    async def next_puzzle(self, caller: Caller, game: str) -> api.NextPuzzle:
        return await self._coach.puzzles.next_for(caller.asking(), game)

    async def answer(self, caller: Caller, puzzle: str, move: str) -> api.Solution:
        caller.spend(caller.limits.coaching, "too_much_coaching")
        return await self._coach.puzzles.answer(caller.asking(), puzzle, parse_move(move))
