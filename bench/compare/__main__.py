"""Prints one Markdown table. Each trial's figures go to stderr as it ends.

python -m bench.compare
python -m bench.compare --loads waiting --servers redis --repeats 1 --profile profiles
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

import psutil

from solrace_cli.load import process
from solrace_cli.load.wire import LoadError

from .loads import LOADS, TEN_THOUSAND
from .rows import Ratio, Repeat, rounded
from .servers import OURS, TITLES, prepare, running
from .trials import Options


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m bench.compare",
        description=__doc__,
        formatter_class=argparse.RawTextHelpFormatter,
    )
    add = parser.add_argument
    add("--loads", nargs="+", choices=LOADS, default=list(LOADS))
    add("--servers", nargs="+", choices=TITLES, default=list(TITLES))
    add("--only-main", action="store_true", help="skip the trials that a load is compared with")
    add("--repeats", type=int, default=3, help="default: %(default)s")
    add("--seconds", type=float, default=6, help="of the window; default: %(default)s")
    add("--warm-up", type=float, default=2, help="seconds before it; default: %(default)s")
    add("--follow", type=int, default=0, help="live boards for each of solrace's spectators")
    add("--races", type=int, default=200, help="in the smaller store; default: %(default)s")
    add("--profile", type=Path, metavar="FOLDER", help="for py-spy's stacks of each window")
    return parser.parse_args()


async def repeat_once(load: str, servers: list[str], flags: argparse.Namespace) -> Repeat:
    """A trial that fails is noted as such, and the others go on."""
    options = Options(flags.seconds, flags.warm_up, flags.follow, flags.races, flags.profile)
    repeat: Repeat = {name: {} for name in servers}
    trials = list(LOADS[load].trials.items())
    for name in servers:
        for label, trial in trials[:1] if flags.only_main else trials:
            began = perf_counter()
            try:
                async with running(name) as server:
                    note(f"{load}/{label} on {name}, pid {server.front.pid}")
                    figures = await trial(server, options)
            except (LoadError, OSError, psutil.Error) as error:
                note(f"  FAILED: {str(error) or repr(error)}")
                repeat[name]["failed"] = 1
                continue
            said = ", ".join(f"{key} {rounded(value)}" for key, value in figures.items())
            note(f"  {said} (in {perf_counter() - began:.0f} s)")
            repeat[name] |= {f"{label}.{key}": value for key, value in figures.items()}
    return repeat


def table(results: dict[str, list[Repeat]], servers: list[str]) -> Iterator[list[str]]:
    yield ["load", "median (range)", *(TITLES[name] for name in servers)]
    yield ["---"] * (2 + len(servers))
    for load, repeats in results.items():
        title = LOADS[load].title
        for row in LOADS[load].rows:
            judged = OURS if isinstance(row, Ratio) else servers
            cells = [row.cell(name, repeats) if name in judged else "" for name in servers]
            if any(cells):
                yield [title, row.label, *cells]
                title = ""
        failures = [sum("failed" in repeat.get(name, {}) for repeat in repeats) for name in servers]
        if any(failures):
            yield [title, "**repeats with a failed trial**", *(str(n or "") for n in failures)]


def note(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def main() -> None:
    flags = parse_flags()
    prepare(flags.servers)
    process.allow_connections(TEN_THOUSAND.connections if "many" in flags.loads else 3000)
    if flags.profile:
        flags.profile.mkdir(parents=True, exist_ok=True)
    results: dict[str, list[Repeat]] = {load: [] for load in flags.loads}
    try:
        for number in range(flags.repeats):
            for load, repeats in results.items():
                servers = [name for name in flags.servers if name in LOADS[load].servers]
                first = number % max(1, len(servers))  # nobody always runs first, or last
                repeats.append(
                    process.run(repeat_once(load, servers[first:] + servers[:first], flags))
                )
    except KeyboardInterrupt:
        note("Interrupted. The table has what was measured so far.")
    for cells in table(results, flags.servers):
        print("|", " | ".join(cells), "|")
    ours = [r.get(name, {}) for repeats in results.values() for r in repeats for name in OURS]
    if any(value for f in ours for key, value in f.items() if key.endswith(("failed", "astray"))):
        sys.exit("solrace failed a trial, or its store differs from what it acknowledged.")


if __name__ == "__main__":
    try:
        main()
    except LoadError as error:
        sys.exit(str(error))
