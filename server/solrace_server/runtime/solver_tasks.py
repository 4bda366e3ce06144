"""What a room asks of the solver: find its deal, play its bots, hint and review.

A task never touches the room. It comes back through the runner, as a request would.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, Protocol

import msgspec

from solrace_protocol import limits
from solrace_protocol.errors import Refusal
from solrace_protocol.messages import to_client as tell
from solrace_server.coach.coach import Coach
from solrace_server.coach.raced_deals import RoomMark
from solrace_server.room import events, views
from solrace_server.room.decide import check_hint, check_review
from solrace_server.room.events import Event
from solrace_server.room.race import Race
from solrace_server.room.state import Room
from solrace_server.runtime.commits import Journal
from solrace_server.solver.hints import Hint, hint
from solrace_server.solver.knowledge import known_board
from solrace_server.store.contract import UNAVAILABLE, StoreError
from solrace_server.workers.bots import plan_recording
from solrace_server.workers.deal_pool import DealKind
from solrace_server.workers.queues import Solvers

log = logging.getLogger(__name__)


class RoomRunner(Protocol):
    """The room's runner."""

    room: Room
    journal: Journal

    def commit_result(self, decide: Callable[[int], list[Event]]) -> None: ...

    def tell_player(self, player: str, message: tell.Message) -> None: ...


class SolverTasks:
    def __init__(self, runner: RoomRunner, solvers: Solvers, coach: Coach) -> None:
        self._runner, self._room = runner, runner.room
        self._solvers, self._coach = solvers, coach
        self._mark = RoomMark(coach.raced_deals, runner.room.code)
        self._stage: object = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._reviews: dict[str, tell.Review | None] = {}  # None while it is being made

    def reconcile(self, *, anyone_here: bool) -> None:
        """Whenever the room enters another stage, drop the last one's tasks and start its own."""
        room = self._room
        looks = room.needs_deal and (anyone_here or room.mode.has_more_to_come)
        stage = (room.race, room.running, looks, None if room.race else room.settings)
        if stage == self._stage:
            return
        self._stage = stage
        self.stop()
        self._mark.move_to(room.running)
        if looks:
            self._start(self._find_deal())
        if race := room.running:
            for bot in race.unplanned:
                extend = partial(self._extend_recording, race, bot)
                self._start(plan_recording(race, race.racers[bot], self._solvers.bots, extend))

    def prefetch_deals(self) -> None:
        """Have the pool stock the room's kinds of deal, so that its next race can start at once."""
        settings = self._room.settings
        if settings.winnable:
            for index in range(limits.ROUND_GAMES):
                self._solvers.pool.want(DealKind.of(settings.for_round(index)))

    def ask_hint(self, player: str) -> tell.Message:
        race, queue = check_hint(self._room, player), self._solvers.hints
        moves = race.racers[player].moves
        found = queue.add(player, hint, race.game, known_board(moves))
        self._start(self._give_hint(race, player, len(moves), found), player)
        return tell.Queued("hint", ahead=len(queue) - 1)

    def ask_review(self, player: str) -> tell.Message:
        race, queue = check_review(self._room, player), self._coach.reviews
        if player not in self._reviews:
            moves = msgspec.json.encode(race.racers[player].moves.timed())
            found = queue.ask(player, race.game, race.seed, race.solution, moves)
            self._reviews[player] = None
            self._start(self._give_review(race, player, found), player)
        if review := self._reviews[player]:
            return views.review(race, player, review)
        return tell.Queued("review", ahead=len(queue) - 1)

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        self._reviews.clear()

    async def _find_deal(self) -> None:
        proof = await self._solvers.pool.take(DealKind.of(self._room.settings))
        self._runner.commit_result(lambda now: [events.DealFound(now, proof.seed, proof.solution)])

    def _extend_recording(
        self, race: Race, bot: str, moves: list[tuple[int, str]], whole: bool
    ) -> None:
        def planned(now: int) -> list[Event]:
            is_wanted = race is self._room.running and bot in race.unplanned
            return [events.BotPlanned(now, bot, moves, whole)] if is_wanted else []

        self._runner.commit_result(planned)

    async def _give_hint(
        self, race: Race, player: str, seq: int, found: asyncio.Task[Hint | None]
    ) -> None:
        given = await found
        move, reason = (str(given.move), given.reason) if given else (None, None)
        # A hint for a board that the player has left is not given, and marks nothing.
        if player in race.playing and len(race.racers[player].moves) == seq:
            self._runner.commit_result(
                lambda now: [events.Hinted(now, player)] if not race.ending else []
            )
            self._runner.tell_player(player, tell.Hint(race.number, seq, move, reason))

    async def _give_review(self, race: Race, player: str, found: asyncio.Task[tell.Review]) -> None:
        try:
            review = await found
        except (Refusal, StoreError):
            del self._reviews[player]
            raise
        self._reviews[player] = review
        self._runner.tell_player(player, views.review(race, player, review))

    def _start(self, work: Coroutine[Any, Any, None], asker: str | None = None) -> None:
        def finished(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            error = None if task.cancelled() else task.exception()
            if isinstance(error, StoreError):
                error = UNAVAILABLE
            if isinstance(error, Refusal):
                if asker is not None:
                    self._runner.tell_player(asker, tell.Error.of(error))
            elif error is not None:
                log.error("A solver's task failed", exc_info=error)

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(finished)
