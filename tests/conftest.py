import gc
import itertools
import os
import shutil
from collections import defaultdict
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from solrace_server.workers.deal_pool import DealPool
from solrace_server.workers.worker import Worker
from tests.support.challenges import proof
from tests.support.clock import ManualClock
from tests.support.redises import RedisProcess
from tests.support.serving import serving
from tests.support.wire import ADMIN

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """A test spends about half of its time waiting for a timer or for another process."""
    return min(2 * os.cpu_count(), 8)


def pytest_collection_finish():
    """What is imported by now lives to the end, so collections need not go through it.

    Only the youngest objects are collected during a test, and seldom: by default, each line that
    the terminal draws would set off several collections.
    """
    gc.freeze()
    gc.set_threshold(50_000, 1_000_000)


def pytest_runtest_logfinish():
    """A full collection can take seconds, which inside a test would run out a real timeout."""
    if gc.get_count()[1] >= 20:
        gc.collect()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skip is a failure: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.startswith(("SOLRACE_", "LC_", "LANGUAGE")) or name in ("NO_COLOR", "FORCE_COLOR"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("SOLRACE_DATA", str(tmp_path / "default-data"))


@pytest.fixture(autouse=True)
def easy_seeds(monkeypatch):
    """A search among random seeds has no bound on its time. The first two here are won at once."""
    numbers = itertools.chain([262, 310], itertools.count(1000))
    monkeypatch.setattr(
        "solrace_server.workers.deal_pool.fresh_seed", lambda: f"{next(numbers):032x}"
    )


@pytest.fixture(autouse=True)
def workers_at_full_priority(monkeypatch):
    """Otherwise they give way to the tests that run beside this one, and its wait runs out."""
    monkeypatch.setattr("solrace_server.workers.worker._NICENESS", defaultdict(int))


@pytest.fixture(autouse=True)
def no_stall_warnings(monkeypatch):
    """They depend on the machine's speed, and on the test's own work on the same event loop."""
    monkeypatch.setattr("solrace_server.stalls.log.disabled", True)


@pytest.fixture
def quick_filing(monkeypatch):
    """No worker is started, and every race is on a deal whose first move scores."""

    async def in_this_process(worker, function, *arguments):
        return function(*arguments)

    monkeypatch.setattr(Worker, "run", in_this_process)
    monkeypatch.setattr("solrace_server.archive.outbox._LOOK_SECONDS", 0.05)
    monkeypatch.setattr("solrace_server.work_queue._POLL_SECONDS", 0.01)
    monkeypatch.setattr("solrace_server.runtime.runner.fresh_seed", lambda: "1")


@pytest.fixture
def sealed(monkeypatch, quick_filing):
    """Winnable deals come at once, and nobody waits long for a live rival."""
    taken = defaultdict(itertools.count)

    async def take(pool, kind):
        return proof(kind.game, next(taken[kind.game]))

    monkeypatch.setattr(DealPool, "take", take)
    monkeypatch.setattr("solrace_server.challenges.matchmaking.WAIT_SECONDS", 0.01)


@pytest.fixture
def start_redis(tmp_path):
    """Starts a Redis, or with `kind` several that work as one."""
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not installed")
    with ExitStack() as stack:
        yield lambda kind=RedisProcess: stack.enter_context(kind(tmp_path))


@pytest.fixture
def redis(start_redis):
    return start_redis()


@pytest.fixture(params=["sqlite", "redis"])
def any_store(request):
    """What `redis` has to be in a server's configuration, for each kind of store."""
    return request.getfixturevalue("redis").url if request.param == "redis" else None


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
async def serve(tmp_path):
    async with serving(tmp_path) as start:
        yield start


@pytest.fixture
async def two_nodes(serve, any_store, clock):
    """On SQLite both are the same. The operator's token is `ADMIN`, and `clock` is their time."""
    one = await serve(clock, redis=any_store, admin_token=ADMIN)
    return one, await serve(clock, redis=any_store, admin_token=ADMIN) if any_store else one


@pytest.fixture
async def site(serve):
    return await serve()


@pytest.fixture
async def timed_site(serve, clock):
    """Its time stands still until `clock` is advanced."""
    return await serve(clock)
