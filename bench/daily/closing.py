"""The daily deal closes beside a quiet race."""

import asyncio
import json
from time import perf_counter

from bench.compare.fetching import fetch
from bench.neighbours.options import Options
from bench.neighbours.servers import stop, until_calm
from bench.neighbours.stalls import Done, racing
from bench.neighbours.table import Reading, kilobytes
from solrace_cli.load.wire import LoadError
from solrace_protocol.record import read_record
from solrace_server.challenges.filing import IN_THE_FILE
from solrace_server.challenges.repository import ChallengeRepository
from solrace_server.clock import Clock

from .sites import Site

_LEAST_NOTICE_MS = 12_000
_LOOK_SECONDS = 0.1
_CALM_SECONDS = 2


async def beside_a_race(site: Site, options: Options) -> Reading:
    """Midnight is brought forward in the store. The rest is the server's own doing."""
    clock, id_, notice_ms = Clock(), site.field.challenge, await _notice_ms(site, options)
    await stop(site.server.front)
    async with site.store() as store:
        repo, midnight = ChallengeRepository(store, clock), clock.now() + notice_ms
        await repo.reconcile_later(id_, midnight)
        await repo.change(id_, lambda one: setattr(one.challenge, "closes_at", midnight))
    await site.server.front.start()

    async def closing() -> Done:
        while not json.loads(await fetch(site.url + site.path))["closed"]:  # noqa: ASYNC110
            await asyncio.sleep(_LOOK_SECONDS)
        # It may count as closed before all of its players' pages have the race.
        return Done("closed", perf_counter(), await until_calm(site.server.front, _CALM_SECONDS))

    async with racing(site.url, options) as race:
        if clock.now() > midnight:
            raise LoadError("The deal closed before the quiet race was ready.")
        await clock.sleep(midnight - clock.now())
        ratio, figures = await race.beside(closing)
    return Reading(ratio, f"{figures}, with a file of {kilobytes(await _checked_file(site))}")


async def _notice_ms(site: Site, options: Options) -> int:
    """Ample time for the server to start and for the race to play alone, going by a rehearsal."""
    await stop(site.server.front)
    began = perf_counter()
    await site.server.front.start()
    async with racing(site.url, options):
        return max(_LEAST_NOTICE_MS, round(3000 * (perf_counter() - began)))


async def _checked_file(site: Site) -> int:
    """Returns its size."""
    file = await fetch(f"{site.url}/race/{(await site.page()).replay}.json")
    players, field = read_record(file).players, site.field
    best = [(field.rank(*mark), *mark) for mark in field.marks(0, IN_THE_FILE)]
    if [(one.rank, one.best, one.best_ms) for one in players] != best:
        raise LoadError("The file does not have the best entrants in their order.")
    for one in (players[0], players[-1]):
        if not json.loads(await fetch(f"{site.url}/player/{one.player}.json"))["races"]:
            raise LoadError("The closed deal is not on its players' pages.")
    return len(file)
