"""The servers under test: real processes on loopback, fresh for every trial."""

import asyncio
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

import psutil

from solrace_cli.load.dialect import Dialect
from solrace_cli.load.solrace import Solrace
from solrace_cli.load.wire import PATIENCE, LoadError

from .dialects import Balanced, Colyseus, Echo
from .fetching import fetch

TITLES = {
    "redis": "solrace on Redis",
    "sqlite": "solrace on SQLite",
    "colyseus": "Colyseus",
    "echo": "echo",
}
OURS = ("redis", "sqlite")
COLYSEUS = Path(__file__).parents[1] / "colyseus"
COLYSEUS_NODE = 22  # the oldest that it supports


def plain_environment() -> dict[str, str]:
    """A SOLRACE_REDIS in the shell must not send the load to a store that is in use."""
    return {key: value for key, value in os.environ.items() if not key.startswith("SOLRACE_")}


class Process:
    def __init__(
        self, *command: object, health: str | None = None, tree: Path | None = None
    ) -> None:
        """The command gets a free port as its last word. `tree` is another checkout to run."""
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port: int = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [str(word) for word in (*command, self.port)]
        self._health = health
        self._environment = {"NODE_ENV": "production"}
        if tree is not None:
            packages = (str(tree / folder) for folder in ("protocol", "server", "client_cli"))
            self._environment["PYTHONPATH"] = os.pathsep.join(packages)
        self._running: psutil.Popen | None = None

    @property
    def pid(self) -> int:
        assert self._running
        return self._running.pid

    async def start(self) -> None:
        self._running = psutil.Popen(
            self._command, stdout=subprocess.DEVNULL, env=plain_environment() | self._environment
        )
        async with asyncio.timeout(PATIENCE):
            while not await self._answers():
                if self._running.poll() is not None:
                    raise LoadError(f"It ended before it was ready: {' '.join(self._command)}")
                await asyncio.sleep(0.005)

    async def _answers(self) -> bool:
        try:
            if self._health:
                await fetch(self.url + self._health)
            else:
                socket.create_connection(("127.0.0.1", self.port)).close()
        except (OSError, LoadError):
            return False
        return True

    def family(self) -> list[psutil.Process]:
        if not self._running or self._running.poll() is not None:
            return []
        return [self._running, *self._running.children(recursive=True)]

    def resident_bytes(self) -> int:
        return sum(member.memory_info().rss for member in self.family())

    def kill(self) -> None:
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        if self._running:
            self._running.wait()


class Server:
    """The processes that players reach, and their Redis if they have one. All count."""

    def __init__(
        self, name: str, folder: str, tree: Path | None = None, *, unlimited: bool = True
    ) -> None:
        self.name = name
        self.processes: list[Process] = []
        if name in OURS:
            self.store_flags = ["--data", folder]
            if name == "redis":
                durable = ["--appendonly", "yes", "--appendfsync", "everysec", "--save", ""]
                place = ["--dir", folder, "--bind", "127.0.0.1", "--port"]
                self.processes.append(redis := Process("redis-server", *durable, *place))
                self.store_flags += ["--redis", f"redis://127.0.0.1:{redis.port}/0"]
            flags = [*["--unlimited"] * unlimited, "--pool", "0", *self.store_flags]
            serve = [sys.executable, "-m", "solrace_cli", "serve"]
            self._new_node = partial(
                Process, *serve, *flags, "--port", health="/healthz", tree=tree
            )
            self.front = self._new_node()
        elif name == "colyseus":
            self.front = Process("node", COLYSEUS / "server.js")
        else:
            self.front = Process(sys.executable, Path(__file__).with_name("echo.py"))
        self.processes.append(self.front)
        self.nodes = [self.front]

    async def add_node(self) -> None:
        self.nodes.append(node := self._new_node())
        self.processes.append(node)
        await node.start()

    def dialect(self, follow: int = 0) -> Dialect:
        if len(self.nodes) > 1:
            return Balanced([node.url for node in self.nodes])
        if self.name in OURS:
            return Solrace(self.front.url, follow=follow)
        return Colyseus(self.front.url) if self.name == "colyseus" else Echo(self.front.url)

    def cpu_seconds(self) -> float:
        """User and system time, with that of children who have ended."""
        return sum(sum(process.cpu_times()[:4]) for process in self._everyone())

    def resident_bytes(self) -> int:
        return sum(process.resident_bytes() for process in self.processes)

    def _everyone(self) -> list[psutil.Process]:
        return [member for process in self.processes for member in process.family()]


@asynccontextmanager
async def running(name: str, tree: Path | None = None) -> AsyncIterator[Server]:
    with tempfile.TemporaryDirectory(prefix="solrace-bench-") as folder:
        server = Server(name, folder, tree)
        try:
            for process in server.processes:
                await process.start()
            yield server
        finally:
            for process in reversed(server.processes):
                process.kill()


def prepare(names: list[str]) -> None:
    """Say what is missing before any time is spent, and install Colyseus on first use."""
    for name, program in (("redis", "redis-server"), ("colyseus", "node"), ("colyseus", "npm")):
        if name in names and not shutil.which(program):
            raise LoadError(f"Install {program}, or leave {name} out with --servers.")
    if "colyseus" in names:
        _prepare_colyseus()


def _prepare_colyseus() -> None:
    node = subprocess.check_output(["node", "--version"], text=True).strip()
    if int(node.removeprefix("v").partition(".")[0]) < COLYSEUS_NODE:
        raise LoadError(
            f"Node {node} is too old for Colyseus, and would flatter solrace. Put Node "
            f"{COLYSEUS_NODE} or later first on PATH, or leave colyseus out with --servers."
        )
    print(f"Colyseus runs on Node {node}.", file=sys.stderr)
    installed, wanted = COLYSEUS / "node_modules" / ".installed", COLYSEUS / "package.json"
    if not installed.exists() or installed.read_bytes() != wanted.read_bytes():
        if subprocess.run(["npm", "install"], cwd=COLYSEUS, stdout=sys.stderr).returncode:
            raise LoadError("npm could not install Colyseus.")
        shutil.copy(wanted, installed)
