import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from solrace_server.net.server import Config, running
from tests.support.clock import ManualClock
from tests.support.processes import RedisProcess
from tests.support.wire import Site

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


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


@pytest.fixture
def redis(tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not installed")
    process = RedisProcess(tmp_path)
    process.start()
    yield process
    process.kill()


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
async def site(tmp_path):
    """A real server in this process, on SQLite."""
    async with running(Config(port=0, data=tmp_path / "server")) as server, Site(server) as site:
        yield site


@pytest.fixture
async def timed_site(tmp_path, clock):
    """The same, with time standing still until `clock` is advanced."""
    config = Config(port=0, data=tmp_path / "server")
    async with running(config, clock) as server, Site(server) as site:
        yield site
