"""What the load generator counts and refuses. Nothing here is timed."""

import json

import msgpack
import pytest
import typer
from typer.testing import CliRunner
from websockets.asyncio.server import serve

from solrace_cli.commands.load import LONGEST, load
from solrace_cli.load.crowd import Crowd, Load, for_each
from solrace_cli.load.lines import LINES
from solrace_cli.load.report import offer
from solrace_cli.load.solrace import Solrace
from solrace_cli.load.wire import LoadError
from tests.support.processes import ServerProcess, free_port


def run_load(*arguments):
    app = typer.Typer()
    app.command()(load)
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.fixture
def server(tmp_path):
    with ServerProcess("--unlimited", "--data", tmp_path / "server") as process:
        yield process


def address_of(mock):
    return f"http://127.0.0.1:{mock.sockets[0].getsockname()[1]}"


@pytest.mark.parametrize("rate", [0, 20])
def test_stored_moves_equal_acknowledged_moves(server, rate):
    size = ["--rooms", 2, "--players", 3, "--spectators", 2, "--follow", 1]
    result = run_load(server.url, *size, "--seconds", 2, "--rate", rate, "--json")
    assert result.exit_code == 0, result.exception
    report = json.loads(result.stdout)
    assert report["stored"] == report["acknowledged"] >= report["moves"] > 0
    assert report["stored_equals_acknowledged"]
    assert report["viewer_bytes_a_second"] > 0


def test_a_missing_move_is_said_and_fails_the_command(server, monkeypatch):
    truly_stored = Solrace.stored

    async def one_fewer(self, socket):
        return await truly_stored(self, socket) - 1

    monkeypatch.setattr(Solrace, "stored", one_fewer)
    result = run_load(server.url, "--rooms", 1, "--seconds", 1, "--rate", 0)
    assert result.exit_code == 1
    assert "NOT EQUAL" in result.stdout


async def test_every_line_is_legal_and_can_be_played_over_again(server):
    dialect = Solrace(server.url)
    crowd = Crowd(dialect, Load(rooms=len(LINES), players=1))
    moves = 2 * max(len(line.moves) for line in LINES)
    try:
        await crowd.seat()
        await crowd.hurry_to(moves)
    finally:
        dialect.hang_up()
    assert await for_each(dialect.entrants.values(), dialect.stored_for) == [moves] * len(LINES)


async def test_a_rate_limit_is_one_line_that_names_the_flag_which_lifts_it():
    async def refuse(socket):
        await socket.recv()
        await (await socket.ping())  # the refusal comes only to one who answers pings
        error = {"type": "error", "code": "rate_limited", "message": "Slow down."}
        await socket.send(msgpack.packb(error))
        await socket.wait_closed()

    async with serve(refuse, "127.0.0.1", 0) as mock:
        with pytest.raises(LoadError, match=r"\A.*Slow down.*--unlimited\.\Z"):
            await offer(address_of(mock), Load(rooms=3, players=2), seconds=1)


async def test_a_server_that_hangs_up_ends_the_load():
    async with serve(lambda socket: socket.close(), "127.0.0.1", 0, close_timeout=0) as mock:
        with pytest.raises(LoadError, match="dropped a connection"):
            await offer(address_of(mock), Load(rooms=1, players=1), seconds=1)


async def test_a_server_that_is_not_there_is_named():
    nowhere = f"http://127.0.0.1:{free_port()}"
    with pytest.raises(LoadError, match=f"Cannot connect to {nowhere}"):
        await offer(nowhere, Load(rooms=1, players=1), seconds=1)


def test_there_is_no_default_server():
    assert run_load().exit_code == 2


@pytest.mark.parametrize(
    ("flag", "value"),
    [
        ("--seconds", 0),
        ("--seconds", LONGEST + 1),
        ("--seconds", "nan"),
        ("--rooms", 0),
        ("--players", 513),
        ("--spectators", -1),
        ("--follow", 33),
        ("--rate", -1),
        ("--rate", "nan"),
    ],
)
def test_a_bad_flag_is_refused(flag, value):
    assert run_load(f"127.0.0.1:{free_port()}", flag, value).exit_code == 2
