"""Runs a scenario on a fresh server, and saves its backup and what the scenario returned."""

import asyncio
import json
import tempfile
from pathlib import Path
from unittest import mock

from solrace_server.maintenance import backup
from solrace_server.store.contract import LAYOUT
from solrace_server.workers.deal_pool import DealPool
from tests.support.challenges import proof
from tests.support.clock import ManualClock
from tests.support.stores import serving


def save_fixture(name, scenario):
    stem = Path(__file__).with_name(f"format-{LAYOUT}-{name}")
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(_save(stem, scenario, Path(scratch)))


async def _save(stem, scenario, folder):
    async def take(pool, kind):
        return proof(kind.game, 0)

    clock = ManualClock()
    with mock.patch.object(DealPool, "take", take):
        async with serving(folder, clock=clock) as site:
            saved = await scenario(site)
            await backup.back_up(site.server.services.store, stem.with_suffix(".backup"))
    stem.with_suffix(".json").write_text(json.dumps({"now": clock.now(), **saved}) + "\n")
