"""What a club's page costs with 2,000 members and 500 events, against one with 200 and 50.

python -m bench.clubs
python -m bench.clubs --store redis

Each club is alone on a server of its own. A reading is the CPU time of the server, with its Redis,
for 300 requests by members, and the two clubs take turns.
"""

import argparse
import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp

from bench.clubs.filling import Filled, fill
from bench.compare.servers import OURS
from bench.daily.sites import Site, empty_site
from bench.neighbours import table
from bench.neighbours.table import Reading, Target, milliseconds
from solrace_cli.load import process
from solrace_cli.load.wire import LoadError
from solrace_server.clock import Clock
from solrace_server.config import Config
from solrace_server.services import Services

_REQUESTS = 300
_LONGEST_RUN = 900  # seconds


@asynccontextmanager
async def serving(store: str, members: int, events: int) -> AsyncIterator[tuple[Site, Filled]]:
    async with empty_site(store) as site:
        async with site.store() as its_store:
            services = Services(its_store, Clock(), Config(port=0, data=site.folder))
            try:
                club = await fill(services, members, events)
            finally:
                await services.close()
        await site.server.front.start()
        yield site, club


async def seconds_a_page(site: Site, club: Filled) -> float:
    began = site.cpu_seconds()
    async with aiohttp.ClientSession(raise_for_status=True) as session:
        for number in range(_REQUESTS):
            headers = {"Authorization": f"Bearer {club.tokens[number % len(club.tokens)]}"}
            async with session.get(site.url + club.path, headers=headers) as response:
                page = await response.json()
            told = (
                page["members"],
                page["season"]["events"],
                len(page["leaders"]),
                bool(page["own"]),
            )
            if told != (len(club.players), len(club.events), 10, True):
                raise LoadError(f"The club's page is wrong: {told}")
    return (site.cpu_seconds() - began) / _REQUESTS


async def measure(store: str, scale: float, rounds: int) -> list[Reading]:
    async with (
        asyncio.timeout(_LONGEST_RUN),
        serving(store, round(2000 * scale), round(500 * scale)) as large,
        serving(store, round(200 * scale), round(50 * scale)) as small,
    ):
        readings = []
        for _ in range(rounds + 1):
            many, few = await seconds_a_page(*large), await seconds_a_page(*small)
            readings.append(Reading(many / few, f"{milliseconds(many)} ÷ {milliseconds(few)}"))
        return readings[1:]  # the first warms both servers up


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m bench.clubs", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--store", choices=OURS, default="sqlite", help="default: %(default)s")
    parser.add_argument("--rounds", type=int, default=7, help="default: %(default)s")
    parser.add_argument("--scale", type=float, default=1, help="shrinks both, for a trial run")
    flags = parser.parse_args()
    if not 0.05 <= flags.scale <= 1 or flags.rounds < 1:
        parser.error("--scale is from 0.05 to 1, and --rounds is at least 1")
    readings = process.run(measure(flags.store, flags.scale, flags.rounds))
    print(*table.lines({Target("CPU for a club's page, large ÷ small", 2): readings}), sep="\n")


if __name__ == "__main__":
    main()
