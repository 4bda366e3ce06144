"""A bot's recording. It is worked out ahead of the clock, from only what a player would have seen.

The room then plays each move at its time, as it does a ghost's, and all that are left at once if
the people stop early. After a restart the planning goes on from the last move in the log, and the
moves before it give the bot back its memory.
"""

import random
from collections.abc import Callable, Iterable, Sequence

from solrace_protocol.rules.line import Line
from solrace_protocol.rules.notation import FOUNDATION, Action, Move, Transfer, parse_move
from solrace_protocol.settings import Strength
from solrace_server.room.race import Race, Racer
from solrace_server.solver.bots import plan
from solrace_server.solver.knowledge import Experience, Memory
from solrace_server.workers.worker import Worker, WorkerFailed

_SECONDS_A_MOVE = {
    Strength.BEGINNER: 9,
    Strength.EASY: 8,
    Strength.MEDIUM: 6,
    Strength.HARD: 4.5,
    Strength.EXPERT: 4,
}
# In moves' worth of time. A bot that goes back first stops to think of a better way.
_QUICK_MOVE, _UNDO, _RETHINKING = 0.5, 0.25, 10
_FULL_PACE_MINUTES = 20  # people move faster in games that are shorter than this
_MOST_FAILURES = 3  # of the worker. Then the recording ends, since the results wait for it


class BotRecorder:
    """One bot's game on the race's clock."""

    def __init__(self, start: Line, strength: Strength, chance: random.Random) -> None:
        self.is_over = False
        self._experience = Experience(start)
        self._ms = 0
        self._chance = chance
        pace = min(1, start.game.minutes / _FULL_PACE_MINUTES)
        self._ms_a_move = 1000 * _SECONDS_A_MOVE[strength] * pace

    def catch_up(self, recorded: Iterable[tuple[int, str]]) -> None:
        for ms, text in recorded:
            self._experience.play(parse_move(text))
            self._ms = ms

    def memory(self) -> Memory:
        return self._experience.memory()

    def play(self, moves: Sequence[Move], limit_ms: int) -> list[tuple[int, str]]:
        """Those of a plan's moves that come before the time limit, each with its time."""
        if moves and moves[0] in (Action.UNDO, Action.RESTART):
            self._spend(_RETHINKING)
        timed = []
        for move in moves:
            self._spend(_effort(move))
            if self._ms > limit_ms:
                break
            self._experience.play(move)
            timed.append((self._ms, str(move)))
        self.is_over = not moves or self._ms > limit_ms or self._experience.line.board.won
        return timed

    def _spend(self, effort: float) -> None:
        self._ms += round(self._ms_a_move * effort * self._chance.uniform(0.6, 1.4))


def _effort(move: Move) -> float:
    if move is Action.UNDO:
        return _UNDO
    return 1 if isinstance(move, Transfer) and move.target != FOUNDATION else _QUICK_MOVE


async def plan_recording(
    race: Race, bot: Racer, worker: Worker, extend: Callable[[list[tuple[int, str]], bool], None]
) -> None:
    """`extend` takes each stretch of timed moves, and whether it is the last."""
    assert bot.bot is not None
    chance, failures = random.Random(), 0
    recorder = BotRecorder(Line(race.game, race.settings.undo, race.dealt), bot.bot, chance)
    recorder.catch_up([*bot.moves.timed(), *race.upcoming[bot.player]])
    while bot.player in race.unplanned:
        try:
            moves = await worker.run(plan, recorder.memory(), bot.bot, chance.getrandbits(32))
        except WorkerFailed:
            if (failures := failures + 1) < _MOST_FAILURES:
                continue
            moves = ()
        extend(recorder.play(moves, race.limit_ms), recorder.is_over)
