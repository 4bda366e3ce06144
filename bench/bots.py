"""Whether each strength of bot is ahead of the one below, on the same winnable deals.

    .venv/bin/python -m bench.bots [--deals N] [--first NUMBER] [--undo RULE] [GAME ...]

A bot plays as it does in a room: from what it has seen, at its pace and within the game's time
limit. Its moves go through the real rules. The deals are the numbered ones that the pool would
keep. Those found are listed in winnable_deals.json, so that later runs play the same ones at once.
"""

import argparse
import json
import random
import time
from itertools import count, islice
from math import sqrt
from pathlib import Path
from statistics import mean, median, stdev
from typing import NamedTuple

from solrace_protocol.ranking import order
from solrace_protocol.rules.deals import deal
from solrace_protocol.rules.games import BIG_BAKERS_DOZEN, SIXTY_THIEVES, Game, find_game
from solrace_protocol.rules.line import Line, UndoRule
from solrace_protocol.rules.notation import Action, parse_move
from solrace_protocol.settings import Strength
from solrace_server.solver.bots import plan
from solrace_server.solver.proofs import prove
from solrace_server.workers.bots import BotRecorder

_LISTED = Path(__file__).with_name("winnable_deals.json")
_Z_95 = 1.96


class Result(NamedTuple):
    best: int
    best_ms: int
    moves: int
    went_back: bool
    cpu_seconds: float
    state: None = None  # nobody is put out


def winnable_deals(game: Game, first: int, deals: int) -> list[int]:
    listed = json.loads(_LISTED.read_text()) if _LISTED.exists() else {}
    key = f"{game.id} from {first}"
    numbers = list(map(int, listed.get(key, "").split()))
    if len(numbers) < deals:
        further = count(numbers[-1] + 1 if numbers else first)
        numbers += islice((n for n in further if prove(game, str(n))), deals - len(numbers))
        listed[key] = " ".join(map(str, numbers))
        _LISTED.write_text(json.dumps(listed, indent=2) + "\n")
    return numbers[:deals]


def race(game: Game, number: int, strength: Strength, undo: UndoRule) -> Result:
    chance = random.Random(f"{number} {strength}")
    line = Line(game, undo, deal(game, str(number)))
    run = BotRecorder(line, strength, chance)
    recording, started = [], time.process_time()
    while not run.is_over:
        moves = plan(run.memory(), strength, chance.getrandbits(32))
        recording += run.play(moves, limit_ms=game.minutes * 60_000)
    cpu_seconds = time.process_time() - started

    best = best_ms = 0
    for ms, text in recording:
        line = line.play(parse_move(text))
        if line.board.score > best:
            best, best_ms = line.board.score, ms
    went_back = any(text in (Action.UNDO, Action.RESTART) for _, text in recording)
    return Result(best, best_ms, len(recording), went_back, cpu_seconds)


def describe(game: Game, results: list[Result]) -> str:
    wins = [one.best_ms / 60_000 for one in results if one.best == game.cards]
    moves, cpu = [one.moves for one in results], [one.cpu_seconds for one in results]
    return (
        f"{mean(one.best for one in results):5.1f} cards"
        f" (median {median(one.best for one in results):g}), {len(wins)} wins"
        + (f" in {median(wins):.0f} min" if wins else "")
        + f"; {min(moves)} moves at least, median {median(moves):g}"
        f"; went back in {sum(one.went_back for one in results)}"
        f"; CPU {mean(cpu):.2f} s, at most {max(cpu):.1f}"
    )


def contrast(results: list[Result], below: list[Result]) -> str:
    pairs = list(zip(results, below, strict=True))
    leads = [ours.best - theirs.best for ours, theirs in pairs]
    margin = _Z_95 * stdev(leads) / sqrt(len(leads))
    ahead = sum(order(ours) < order(theirs) for ours, theirs in pairs)
    behind = sum(order(ours) > order(theirs) for ours, theirs in pairs)
    more, fewer = sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)
    return (
        f"{mean(leads):+.1f} ± {margin:.1f} cards"
        f"; ahead/level/behind {ahead}/{len(pairs) - ahead - behind}/{behind} in the race"
        f", {more}/{leads.count(0)}/{fewer} by cards alone"
    )


def compare(game: Game, numbers: list[int], undo: UndoRule, strengths: list[Strength]) -> None:
    print(f"{game.id}, undo {undo}: {len(numbers)} deals, {numbers[0]} to {numbers[-1]}")
    below: list[Result] = []
    for strength in strengths:
        results = [race(game, number, strength, undo) for number in numbers]
        print(f"  {strength:8} {describe(game, results)}", flush=True)
        if below:
            print(f"  {'':8} {contrast(results, below)}", flush=True)
        below = results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", type=find_game, metavar="GAME")
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--first", type=int, default=1, help="tune from 1001, and report from 1")
    parser.add_argument("--undo", type=UndoRule, default=UndoRule.UNLIMITED)
    parser.add_argument("--bots", type=Strength, nargs="+", default=list(Strength))
    options = parser.parse_args()
    for game in options.games or [SIXTY_THIEVES, BIG_BAKERS_DOZEN]:
        numbers = winnable_deals(game, options.first, options.deals)
        compare(game, numbers, options.undo, options.bots)


if __name__ == "__main__":
    main()
