import re

import pytest
import typer

from solrace_cli.commands import app
from solrace_cli.files.profile import Profile
from solrace_protocol.locales import LANGUAGES, catalogue
from tests.support.commands import solrace

RUSSIAN = {"LANG": "ru_RU.UTF-8"}


def commands_under(command, path=()):
    yield path, command
    for name, child in getattr(command, "commands", {}).items():
        yield from commands_under(child, (*path, name))


@pytest.fixture
def commands(monkeypatch):
    """By path. They are built once, where Typer would build all of them again for each run."""
    root = typer.main.get_command(app)
    monkeypatch.setattr("typer.main.get_command", lambda _: root)
    return dict(commands_under(root))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_command_flag_and_argument_is_explained_in_80_columns(commands, language):
    assert {("serve",), ("admin", "ban")} < set(commands)
    for path, command in commands.items():
        done = solrace(*path, "--help", "--lang", language, COLUMNS="80")
        assert (done.returncode, done.stderr) == (0, ""), path
        assert max(map(len, done.stdout.splitlines())) <= 80
        rows = set(re.findall(r"^  (\S+)(?: \S+)?\s\s+\S", done.stdout, re.MULTILINE))
        flags = {each.opts[0] for each in command.params if each.opts[0].startswith("--")}
        assert flags | set(getattr(command, "commands", ())) <= rows, path


def test_no_help_is_left_in_english():
    entries = catalogue("ru").areas["help"]
    assert [key for key, text in entries.items() if not re.search("[А-я]", text)] == []


def test_no_help_outlives_its_command_or_flag(commands):
    typed = set()
    for path, command in commands.items():
        names = [name for each in command.params for name in (*each.opts, each.metavar) if name]
        typed.add(path)
        typed |= {(*path[:depth], name) for name in names for depth in range(len(path) + 1)}
    keys = [key for key in catalogue("en").entries if key.startswith("help.solrace")]
    assert {tuple(key.split()[1:]) for key in keys} - typed == {("--help",)}


def test_commands_are_listed_by_reader():
    listing = solrace().stderr
    assert re.search(
        r"players:\n  play .*organisers:\n  roster .*operator:\n  serve ", listing, re.S
    )


def test_help_follows_the_flag_then_the_profile_then_the_locale(tmp_path):
    def heading(*arguments, **environment):
        return solrace(*arguments, SOLRACE_DATA=str(tmp_path), **environment).stdout.split()[0]

    assert (heading("-h"), heading("-h", **RUSSIAN)) == ("Usage:", "Вызов:")
    with Profile(tmp_path).editing() as saved:
        saved.language = "ru"
    assert heading("-h") == heading("admin", "ban", "-h") == "Вызов:"
    assert heading("play", "-h", "--data", tmp_path / "other") == "Usage:"
    assert heading("-h", "--lang=en") == heading("--lang", "en", "check", "-h") == "Usage:"
    assert heading("-h", SOLRACE_LANG="en") == "Usage:"
    (tmp_path / "profile.json").write_text("[damaged")
    assert heading("-h") == "Usage:"


def test_the_menus_language_reaches_a_player_and_not_a_script(tmp_path):
    with Profile(tmp_path).editing() as saved:
        saved.language = "ru"
    assert "Игры «spider» нет" in solrace("play", "spider", "--data", tmp_path).stderr
    assert "Klondike" in solrace("games", SOLRACE_DATA=str(tmp_path)).stdout
    assert "Косынка" in solrace("--lang", "ru", "games").stdout


@pytest.mark.parametrize(
    ("typed", "english", "russian"),
    [
        (
            "gmes",
            "No such command 'gmes'. Did you mean",
            "Команды «gmes» нет. Может быть, 'games'?",
        ),
        ("admin zzz", "No such command 'zzz'.", "Команды «zzz» нет."),
        ("admin --json", "Missing command.", "Не указана команда."),
        ("deal --jsn", "No such option: --jsn (", "Параметра --jsn нет. Похожие: --json."),
        ("deal -x", "No such option: -x", "Параметра -x нет."),
        ("solve --draw", "Option '--draw' requires an", "Параметру --draw нужно значение."),
        ("deal --json=1", "does not take a value.", "Параметр --json пишется без значения."),
        ("games a b c", "extra argument(s) (b c)", "Лишние аргументы: b c"),
        ("deal klondike", "Missing argument 'SEED'.", "Не указан аргумент НОМЕР."),
        ("host --port x", "Invalid value for '--port'", "значение --port: нужно целое число."),
        ("host --port 65536", "65535", "нужно не больше 65535."),
        ("host --port -1", "0", "нужно не меньше 0."),
        ("solve klondike 1 --seconds x", "number", "нужно число."),
        ("serve --keep 0", "give more than 0", "Без этого параметра хранится всё."),
        ("serve --log-format x", "'text', 'json'", "выберите одно из: 'text', 'json'."),
        ("games --lang de", "choose one of: en, ru", "выберите одно из: en, ru."),
    ],
)
def test_a_usage_error_is_said_in_either_language(typed, english, russian):
    in_english, in_russian = solrace(*typed.split()), solrace(*typed.split(), **RUSSIAN)
    assert (in_english.returncode, in_russian.returncode, in_russian.stdout) == (2, 2, "")
    assert english in in_english.stderr.partition("Error: ")[2]
    assert in_russian.stderr.endswith(f"{russian}\n")
    assert not re.search("Usage|Try|Error", in_russian.stderr)
