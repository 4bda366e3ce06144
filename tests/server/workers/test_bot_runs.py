import random
from dataclasses import replace

from solrace_protocol.rules.deals import deal
from solrace_protocol.rules.games import KLONDIKE
from solrace_protocol.rules.line import Line, UndoRule
from solrace_protocol.rules.notation import Action
from solrace_protocol.settings import Strength, parse_settings
from solrace_server.room.race import Race, Seat
from solrace_server.workers.bots import BotRecorder, plan_recording

GAME = replace(KLONDIKE, minutes=20)
LONG = 10**7  # milliseconds


def new_run():
    start = Line(GAME, UndoRule.UNLIMITED, deal(GAME, "2"))
    return BotRecorder(start, Strength.EXPERT, random.Random(1))


def test_going_back_takes_time():
    run = new_run()
    [(drawn, _)] = run.play([Action.DRAW], LONG)
    (first, _), (second, _) = run.play([Action.UNDO, Action.DRAW], LONG)
    assert first - drawn > 20_000
    assert second > first


def test_a_run_is_over_at_the_time_limit_or_with_no_plan():
    run = new_run()
    timed = run.play([Action.DRAW] * 20, limit_ms=10_000)
    assert (run.is_over, 3 <= len(timed) <= 8, timed[-1][0] <= 10_000) == (True, True, True)
    run = new_run()
    assert (run.play([], LONG), run.is_over) == ([], True)


async def test_after_a_restart_a_bot_remembers_what_it_saw_and_took_back():
    before = new_run()
    logged = before.play([Action.DRAW] * 5, LONG) + before.play([Action.RESTART, Action.DRAW], LONG)
    race = Race(1, parse_settings({"game": "klondike"}), "2", began_at=0, waits_for_absent=False)
    race.deal_to("bot.1", Seat("Pip", Strength.EXPERT), online=True)
    race.extend_recording("bot.1", logged, is_whole=False)
    race.play_recordings(until_ms=logged[5][0])  # up to the restart, with one move still to come
    plans, memories = [(), (Action.DRAW,)], []

    class Worker:
        async def run(self, function, memory, strength, luck):
            memories.append(memory)
            return plans.pop()

    def extend(moves, is_whole):
        race.extend_recording("bot.1", moves, is_whole=is_whole)

    await plan_recording(race, race.racers["bot.1"], Worker(), extend)
    assert memories[0] == before.memory()._replace(game=KLONDIKE)
    assert race.upcoming["bot.1"][-1][0] > logged[-1][0]
