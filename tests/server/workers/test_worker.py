import asyncio
import os
import signal
import sys
import time

import pytest

from solrace_protocol.errors import Refusal
from solrace_server.workers.queues import SolverQueue, Solvers
from solrace_server.workers.worker import Worker, WorkerFailed


@pytest.fixture
def workers_at_full_priority():
    """This overrides the suite's fixture, so that these workers have their real priority."""


@pytest.fixture
async def worker():
    worker = Worker()
    yield worker
    await worker.close()


async def test_work_is_done_in_another_process_of_low_but_not_idle_priority(worker):
    assert await worker.run(os.getpid) != os.getpid()
    assert await worker.run(os.nice, 0) == min(os.nice(0) + 5, 19)
    assert await worker.run(os.sched_getscheduler, 0) == os.sched_getscheduler(0)


async def test_the_coach_gives_way_to_the_pool_of_deals_and_to_bots():
    solvers = Solvers(store=None, pool_size=0)
    for queue in (solvers.hints, solvers.reviews, solvers.practice):
        assert await queue.add("ann", os.nice, 0) == min(os.nice(0) + 8, 19)
    await solvers.close()


async def test_a_failure_is_logged_without_its_text_and_the_worker_goes_on(worker, caplog):
    with pytest.raises(WorkerFailed):
        await worker.run(int, "secret")
    assert ("ValueError" in caplog.text, "secret" in caplog.text) == (True, False)
    with pytest.raises(WorkerFailed):
        await worker.run(signal.raise_signal, signal.SIGKILL)
    assert await worker.run(abs, -1) == 1


async def test_cancelling_stops_the_work(worker):
    before = await worker.run(os.getpid)
    slow = asyncio.create_task(worker.run(time.sleep, 600))
    await asyncio.sleep(0)
    slow.cancel()
    assert await worker.run(os.getpid) != before


async def test_closing_in_the_middle_of_a_call_is_no_fault_and_starts_no_process(worker, caplog):
    await worker.run(os.getpid)
    calls = [asyncio.create_task(worker.run(time.sleep, 600)) for _ in range(2)]
    await asyncio.sleep(0.1)
    await worker.close()
    endings = await asyncio.gather(*calls, return_exceptions=True)
    assert {type(ending) for ending in endings} <= {WorkerFailed, asyncio.CancelledError}
    assert caplog.text == ""


async def test_a_busy_worker_ends_when_its_server_is_killed():
    script = """if True:
        import asyncio, os, time
        from solrace_server.workers.worker import Worker
        async def main():
            worker = Worker()
            await worker.run(os.getpid)
            asyncio.get_running_loop().call_soon(os.kill, os.getpid(), 9)
            await worker.run(time.sleep, 600)
        asyncio.run(main())
    """
    server = await asyncio.create_subprocess_exec(
        sys.executable, "-c", script, stderr=asyncio.subprocess.PIPE
    )
    # The worker shares that pipe, so it closes only when both have ended.
    assert (await server.communicate(), server.returncode) == ((None, b""), -9)


async def test_each_player_has_one_place_in_a_queue_of_bounded_length():
    queue = SolverQueue()
    queued = [queue.add(f"player {n}", abs, -n) for n in range(20)]
    for player, cause in (("player 0", "your last question"), ("another", "queue is full")):
        with pytest.raises(Refusal, match=cause):
            queue.add(player, abs, 0)
    assert await asyncio.gather(*queued) == list(range(20))
    assert await queue.add("player 0", abs, -1) == 1
    await queue.worker.close()


async def test_closing_in_the_middle_of_a_call_fails_only_that_call(worker):
    await worker.run(os.getpid)
    slow = asyncio.create_task(worker.run(time.sleep, 600))
    await asyncio.sleep(0)
    await worker.close()
    with pytest.raises((WorkerFailed, asyncio.CancelledError)):
        await slow


async def test_nothing_is_imported_from_the_current_folder(worker, tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    assert await worker.run(abs, -1) == 1
