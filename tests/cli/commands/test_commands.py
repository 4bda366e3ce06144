import json
import os
import socket
import subprocess
import sysconfig
from importlib.metadata import version

import pytest
import typer

from solrace_cli.commands import app
from solrace_cli.files.fetching import connection_refusal, download, in_thread
from tests.support import processes
from tests.support.cards import PYSOLFC
from tests.support.commands import solrace
from tests.support.processes import free_port
from tests.support.terminal import finished_race


def assert_one_clear_line(done, *words):
    assert done.returncode != 0
    [line] = (done.stdout + done.stderr).splitlines()
    assert all(word in line for word in words), line
    return line


def test_every_flag_has_a_variable():
    commands = typer.main.get_command(app).commands.values()
    options = [p for command in commands for p in command.params if p.opts[0].startswith("--")]
    assert len(options) > 20
    for option in options:
        assert option.envvar == "SOLRACE_" + option.opts[0][2:].upper().replace("-", "_")


def test_the_version_is_the_distributions():
    assert solrace("--version").stdout == f"solrace {version('solrace')}\n"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("re", ["replay", "restore"]),
        ("deal b", ["big-bakers-dozen", "bakers-dozen"]),
        ("host --tour", ["--tournament"]),
        ("host --tournament s", ["swiss", "series"]),
    ],
)
def test_bash_completes(typed, offered):
    script = f"""
        eval "$(solrace --show-completion)"
        COMP_WORDS=(solrace {typed}) COMP_CWORD={len(typed.split())}
        _solrace_completion solrace
        echo "${{COMPREPLY[@]}}"
    """
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    done = subprocess.run(
        ["bash", "-c", script], capture_output=True, text=True, env={**os.environ, "PATH": path}
    )
    assert done.stdout.split() == offered, done.stderr


@pytest.mark.parametrize("arguments", ["--help", "serve --help", "deal klondike 1", "games"])
def test_a_command_imports_nothing_heavy_that_it_does_not_use(arguments):
    done = processes.solrace(*arguments.split(), PYTHONPROFILEIMPORTTIME="1")
    packages = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert (done.returncode, "solrace_cli" in packages) == (0, True)
    assert not packages & {"textual", "rich", "websockets", "redis", "solrace_server"}


def test_deal_prints_all_cards():
    row = PYSOLFC["deals"][0]
    printed = json.loads(solrace("deal", row["game"], row["deal"], "--json").stdout)
    assert " ".join(printed["stock"]) == row["stock"]
    assert row["stock"][:20] in solrace("deal", row["game"], row["deal"]).stdout


def test_games_are_listed_and_explained_in_the_locales_language():
    assert "big-bakers-dozen  Big Baker's Dozen" in solrace("games").stdout
    assert "only a king" in solrace("games", "klondike").stdout
    assert "Косынка" in solrace("games", LANG="ru_RU.UTF-8").stdout
    assert "Klondike" in solrace("games", "--lang", "en", LANG="ru_RU.UTF-8").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["games", "spider"], "spider"),
        (["games", "spider", "--lang", "ru"], "Игры «spider» нет"),
        (["deal", "klondike", "0"], "not a deal"),
        (["join", "nonsense"], "neither a room's link nor a code"),
        (["play", "--server", "ftp://x"], "not a server's address"),
        (["play"], "needs a terminal"),
        (["verify", "missing.json"], "No such file"),
        (["verify", "/dev/zero"], "at most 128 MiB"),
        (["replay", "http://box.test/r/CFH234"], "not a finished race"),
    ],
)
def test_a_mistake_gets_one_line(arguments, cause):
    assert_one_clear_line(solrace(*arguments), cause)


def test_a_code_without_its_server_is_told_to_name_one(monkeypatch):
    def find_nobody(invocation):
        raise connection_refusal(ConnectionRefusedError(), invocation.destination.link.server)

    monkeypatch.setattr("solrace_cli.commands.playing._open", find_nobody)
    assert_one_clear_line(solrace("join", "CFH234"), "--server")
    assert_one_clear_line(solrace("watch", "CFH234", "--server", "box.test"), "box.test")


def test_a_taken_port():
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        port = str(squatter.getsockname()[1])
        assert_one_clear_line(
            processes.solrace("serve", SOLRACE_PORT=port), f"Port {port} is taken"
        )


@pytest.mark.parametrize(
    ("scheme", "cause"), [("redis", "Cannot use Redis"), ("http", "--redis needs a URL")]
)
def test_an_unusable_redis_and_its_password(scheme, cause):
    url = f"{scheme}://:hunter2@127.0.0.1:{free_port()}/0"
    done = processes.solrace("serve", "--port", 0, "--redis", url)
    assert "hunter2" not in assert_one_clear_line(done, cause)


async def test_a_locked_data_folder(serve, tmp_path):
    await serve(data=tmp_path)
    done = await in_thread(processes.solrace, "serve", "--port", 0, "--data", tmp_path)
    assert_one_clear_line(done, "Another solrace", str(tmp_path))


def test_a_data_folder_that_is_something_else(tmp_path):
    (tmp_path / "solrace.sqlite3").write_text("shopping list " * 100)
    assert_one_clear_line(
        processes.solrace("serve", "--port", 0, "--data", tmp_path), "not a database"
    )
    done = processes.solrace("serve", "--port", 0, "--data", tmp_path / "solrace.sqlite3")
    assert_one_clear_line(done, "Cannot use the data folder")


@pytest.mark.parametrize(
    ("arguments", "result"),
    [
        (["bakers-dozen", 1], "won"),
        (["big-bakers-dozen", 1], "lost"),
        (["bakers-dozen", 1, "--build", "suit", "--groups", "true"], "lost"),
        (["sixty-thieves", 1, "--positions", 5], "unknown"),
        (["sixty-thieves", 1, "--seconds", 0], "unknown"),
    ],
)
def test_solve_exits_with_0_whatever_it_finds(arguments, result):
    done = solrace("solve", *arguments, "--json")
    printed = json.loads(done.stdout)
    assert (done.returncode, done.stderr, printed["result"]) == (0, "", result)
    assert bool(printed["moves"]) == (result == "won")


async def test_verify_sums_a_race_up_or_names_its_first_flaw(site, tmp_path):
    link, *_ = await finished_race(site, "Bob", "Cat")
    done = await in_thread(solrace, "verify", link)
    assert (done.returncode, "adds up" in done.stdout, "3/52" in done.stdout) == (0, True, True)

    race = json.loads(await in_thread(download, link.file))
    race["players"][1] |= {"name": "\x1b[2JCat", "moves": [[0, "2-f"]]}
    (tmp_path / "race.json").write_text(json.dumps(race), encoding="utf-16")
    assert_one_clear_line(solrace("verify", tmp_path / "race.json"), "?[2JCat's move 1, 2-f")


def test_a_roster_is_shown_as_understood(tmp_path):
    (file := tmp_path / "roster.csv").write_text("Клуб\n\nИмя;Город\nАнна;Омск\n007;Уфа", "cp1251")
    assert "2 names. The column is “Имя”" in solrace("roster", file).stdout
    printed = json.loads(solrace("roster", file, "--json", "--column", "2").stdout)
    assert printed["players"] == [{"name": "Омск", "row": 4}, {"name": "Уфа", "row": 5}]
    assert_one_clear_line(solrace("roster", "/dev/zero"), "larger than 1 MB")
