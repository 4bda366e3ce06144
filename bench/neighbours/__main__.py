"""Prints one Markdown table of ratios. Each trial's figures go to stderr as it ends.

python -m bench.neighbours
python -m bench.neighbours --store redis --loads chat late --repeats 3

The exit status is 1 if a load could not be measured. A target that is only missed leaves it at 0.
"""

import argparse
import asyncio
import shutil
import signal
import sys
from collections import defaultdict
from time import perf_counter

import psutil
from websockets.exceptions import WebSocketException

from bench.compare.servers import OURS
from solrace_cli.load import process
from solrace_cli.load.wire import LoadError

from . import chat, costly_requests, latecomers, long_event, opening, scheduled, table
from .options import Options
from .table import Reading, Target, Trial

TRIALS = {
    "name": costly_requests.HUGE_NAME,
    "first-opening": opening.FIRST_OPENING,
    "chat": chat.CHAT,
    "late": latecomers.BURST,
    "rounds": long_event.CROWD_JOINS,
    "qr": costly_requests.QR_CODES,
    "scheduling": scheduled.SCHEDULING,
    "opening": opening.LATER_OPENINGS,
    "trickle": latecomers.TRICKLE,
    "joining": long_event.ONE_JOINS,
    "memory": scheduled.MEMORY,
}
_LONGEST_TRIAL = 300  # seconds, apart from its rests
_MOST_CONNECTIONS = 1100


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m bench.neighbours",
        description=__doc__,
        formatter_class=argparse.RawTextHelpFormatter,
    )
    add = parser.add_argument
    add("--store", choices=OURS, default="sqlite", help="default: %(default)s")
    add("--loads", nargs="+", choices=TRIALS, default=list(TRIALS))
    add("--repeats", type=int, default=1, help="default: %(default)s")
    add("--scale", type=float, default=1, help="shrinks every crowd, log and wait, for a trial run")
    add("--rest", type=float, default=8, help="seconds before memory is read; default: %(default)s")
    flags = parser.parse_args()
    if not 0 < flags.scale <= 1 or flags.repeats < 1:
        parser.error("--scale is above 0 and at most 1, and --repeats is at least 1")
    if flags.store == "redis" and not shutil.which("redis-server"):
        parser.error("--store redis needs redis-server")
    return flags


async def attempt(trial: Trial, options: Options) -> list[Reading]:
    """A trial that fails misses its targets, and the others go on."""
    try:
        async with asyncio.timeout(_LONGEST_TRIAL + 4 * options.rest):
            return await trial.run(options)
    except (LoadError, OSError, WebSocketException, psutil.Error) as error:
        cause = "it took too long" if isinstance(error, TimeoutError) else str(error) or repr(error)
        return [Reading(None, cause)] * len(trial.targets)


def note(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def main() -> None:
    flags = parse_flags()
    options = Options(flags.store, flags.scale, flags.rest)
    # So that `timeout` and the like leave no servers behind.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    process.allow_connections(options.count(_MOST_CONNECTIONS))
    results: dict[Target, list[Reading]] = defaultdict(list)
    try:
        for load in flags.loads * flags.repeats:
            trial, began = TRIALS[load], perf_counter()
            readings = process.run(attempt(trial, options))
            note(f"{load}, in {perf_counter() - began:.0f} s:")
            for target, reading in zip(trial.targets, readings, strict=True):
                results[target].append(reading)
                note(f"  {reading.figures}")
    except KeyboardInterrupt:
        sys.exit("Interrupted. The table has what was measured so far.")
    finally:
        print(*table.lines(results), sep="\n")
    if flags.scale != 1:
        print(f"\nAt scale {flags.scale:g} the loads are smaller than their titles say.")
    if any(reading.ratio is None for readings in results.values() for reading in readings):
        sys.exit("A load could not be measured.")


if __name__ == "__main__":
    try:
        main()
    except LoadError as error:
        sys.exit(str(error))
