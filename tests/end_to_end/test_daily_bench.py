"""Small runs of bench/daily. They hold it to its checks, and to none of its times."""

import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest

from bench.daily.entrants import LINE, fill
from solrace_server.store import shelves
from solrace_server.store.opening import opened
from solrace_server.store.stored import AttemptResult, SealedDeal, unpack


@pytest.mark.timeout(330)
def test_every_target_gets_a_verdict_and_the_ranks_are_right():
    # `terminate` lets the benchmark stop its servers, where a timeout's SIGKILL would leave them.
    command = [sys.executable, "-m", "bench.daily", "--scale", "0.01", "--rounds", "1"]
    root = Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as process:
        try:
            table, _ = process.communicate(timeout=300)
        finally:
            process.terminate()
    assert process.returncode == 0, table
    assert table.count("| met |") + table.count("| **missed** |") == 5


async def test_the_store_is_filled_with_what_the_server_would_write(timed_site, clock, tmp_path):
    services = timed_site.server.services
    repo, attempts = services.challenges.repo, services.challenges.attempts
    async with opened(tmp_path / "filled", None) as filled:
        field = await fill(filled, 100, clock)
        id_ = field.challenge
        await repo.seal(id_, SealedDeal(LINE.deal, " ".join(LINE.moves)))
        await services.challenges.daily.todays(LINE.game)
        for player, *_ in field.entrants:
            room, result = await filled.get(
                shelves.challenge(id_), f"room:{player}", f"result:{player}"
            )
            [moves] = await filled.get(shelves.challenge_moves(id_), player)
            racer = SimpleNamespace(
                player=player,
                timeline=unpack(result, AttemptResult).timeline,
                declared_bot=False,
                moves=SimpleNamespace(timed=lambda moves=moves: msgspec.json.decode(moves)),
            )
            await attempts.give_room(await repo.load(id_, player), player, room.decode())
            await attempts.admit(id_, player)
            await attempts.hand_in(id_, racer)

        activities = [shelves.activity(one.player) for one in field.entrants]
        for shelf in (shelves.challenge(id_), shelves.challenge_moves(id_), *activities):
            ours, theirs = [
                {item async for item in store.items(shelf) if item.key != "challenge"}
                for store in (filled, services.store)
            ]
            assert ours == theirs
    assert len({one.best for one in field.entrants}) > 20
