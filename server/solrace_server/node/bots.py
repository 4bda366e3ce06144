"""A bot at the table. It is shown what a player is shown, and asks for moves as a player does.

It keeps nothing but the plan in hand, so after a restart it simply looks at its board again.
"""

import random
from collections.abc import Callable
from itertools import takewhile

from solrace_protocol.messages import to_server as ask
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.notation import FOUNDATION, Action, Move, Transfer
from solrace_protocol.settings import Strength
from solrace_server.node.clock import Clock
from solrace_server.node.worker import Worker, WorkerFailed
from solrace_server.room import views
from solrace_server.room.race import Racer
from solrace_server.room.state import Room
from solrace_server.solver.bots import plan

_SECONDS_A_MOVE = {Strength.EASY: 8, Strength.MEDIUM: 6, Strength.HARD: 4.5}
_FULL_PACE_MINUTES = 20  # people move faster in games that are shorter than this
_RETRY_MS = 5000


async def play_as_bot(
    room: Room,
    bot: Racer,
    send: Callable[[ask.Play | ask.Done], None],
    worker: Worker,
    clock: Clock,
) -> None:
    race = room.running
    assert race is not None
    assert bot.bot is not None
    while room.is_racing(bot.player):
        seen = views.as_seen_by(race, bot)
        try:
            moves = await worker.run(plan, race.game, seen, bot.bot, random.getrandbits(32))
        except WorkerFailed:
            await clock.sleep(_RETRY_MS)
            continue
        if not moves or _is_going_round(bot):
            send(ask.Done(race.number))
            return
        for move in moves:
            await clock.sleep(_thinking_ms(race.game, bot.bot, move))
            send(ask.Play(race.number, len(bot.moves) + 1, str(move)))


def _is_going_round(bot: Racer) -> bool:
    """Whether it has drawn through the whole stock twice without moving a card."""
    draws = takewhile(lambda played: played.move == Action.DRAW, reversed(bot.moves))
    board = bot.line.board
    return sum(1 for _ in draws) > 2 * (len(board.stock + board.waste) // bot.line.game.draw + 2)


def _thinking_ms(game: Game, strength: Strength, move: Move) -> int:
    needs_thought = isinstance(move, Transfer) and move.target != FOUNDATION
    seconds = _SECONDS_A_MOVE[strength] * min(1, game.minutes / _FULL_PACE_MINUTES)
    return round(1000 * seconds * (1 if needs_thought else 0.5) * random.uniform(0.6, 1.4))
