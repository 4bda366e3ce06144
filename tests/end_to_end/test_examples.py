"""The manual's shell examples, run from the text of their pages."""

import asyncio
import json
import os
import pty
import re
import shlex
import shutil
from contextlib import asynccontextmanager

import pytest

from tests.support.commands import run
from tests.support.filing import rated_race
from tests.support.manual import PAGES, blocks, section
from tests.support.processes import SOLRACE
from tests.support.wire import Site, eventually, http

# Each example is known by its page and by words that only it has there.
RUN = {
    "terminals": ("README.md", "solrace join"),
    "curl": ("api.md", "curl"),
    "backup": ("backups.md", "solrace restore"),
    "check": ("backups.md", "solrace check"),
    "admin token": ("moderating.md", "solrace serve"),
    "ban": ("moderating.md", "solrace admin"),
    "webhooks": ("news.md", "solrace serve"),
    "load": ("performance.md", "solrace load"),
    "verify": ("race-files.md", "solrace verify"),
    "roster": ("rosters.md", "solrace roster"),
    "solve": ("solver.md", "solrace solve"),
}
NOT_RUN = {
    ("README.md", "make test"): "it runs these tests",
    ("operating.md", "ssh"): "it needs another machine",
    ("nodes.md", "--advertise"): "it needs other machines",
    ("nodes.md", "caddy"): "it needs other machines",
    ("operating.md", "docker"): "it needs a Docker engine",
    ("nodes.md", "bench.drill"): "test_drill.py runs a short one",
    ("performance.md", "bench.neighbours"): "test_neighbours_bench.py runs a short one",
    ("performance.md", "bench.daily"): "test_daily_bench.py runs a short one",
    ("performance.md", "make bench"): "it takes an hour",
}


def example(page, words):
    [found] = [block for block in blocks(page, "sh") if words in block]
    return found


def commands(name, **placeholders):
    """The arguments after `solrace` on each line of an example."""
    lines = (shlex.split(line, comments=True) for line in example(*RUN[name]).splitlines())
    return [[placeholders.get(word.lstrip("$"), word) for word in words[1:]] for words in lines]


async def outputs(name, **placeholders):
    return [await run(*words) for words in commands(name, **placeholders)]


@asynccontextmanager
async def process(*command, **streams):
    child = await asyncio.create_subprocess_exec(*command, **streams)
    try:
        yield child
    finally:
        if child.returncode is None:
            child.kill()
        await child.wait()


def bash(script):
    return process("bash", "-euo", "pipefail", "-c", script, stdout=asyncio.subprocess.PIPE)


@asynccontextmanager
async def server_started_by(name):
    """The server that an example starts in a shell, on a free port, and its admin token."""
    solrace = f'echo "${{SOLRACE_ADMIN_TOKEN-}}"; exec {shlex.join(SOLRACE)} "$@" --port 0 --pool 0'
    async with bash(f"solrace() {{ {solrace}; }}\n{example(*RUN[name])}") as shell:
        token, welcome = [(await shell.stdout.readline()).decode().strip() for _ in range(2)]
        async with Site(re.search(r"http://\S+", welcome)[0]) as site:
            yield site, token


@asynccontextmanager
async def terminal(arguments):
    """A command on a pseudo-terminal: the descriptor to type into, and all that it has drawn."""
    keyboard, tty = pty.openpty()
    drawn, loop = bytearray(), asyncio.get_running_loop()
    loop.add_reader(keyboard, lambda: drawn.extend(os.read(keyboard, 2**16)))
    try:
        async with process(*SOLRACE, *arguments, stdin=tty, stdout=tty, stderr=tty):
            yield keyboard, drawn
    finally:
        loop.remove_reader(keyboard)
        os.close(keyboard)
        os.close(tty)


def needs(*programs):
    return pytest.mark.skipif(not all(map(shutil.which, programs)), reason=f"needs {programs}")


@pytest.fixture(autouse=True)
def readers_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "players.csv").write_text("Name,Club\nAnn,North\nBob,South\n")


def test_every_example_is_run_or_has_a_reason_not_to_be():
    known = [example(*place) for place in (*RUN.values(), *NOT_RUN)]
    assert sorted(known) == sorted(block for page in PAGES for block in blocks(page, "sh"))


async def test_two_terminals_start_a_race(site, sealed):
    hosting, _ = commands("terminals", localhost=site.url)
    async with terminal(hosting) as (anns_keys, anns_screen):
        invitation = re.escape(site.url).encode() + rb"/r/(\w{6})"
        link = await eventually(lambda: re.search(invitation, bytes(anns_screen)))
        _, joining = commands("terminals", LINK=link[0].decode())
        async with terminal(joining) as (bobs_keys, bobs_screen):
            await eventually(lambda: re.search(invitation, bytes(bobs_screen)))
            spectator = await site.enter(link[1].decode(), "watch", name="Cat")
            os.write(anns_keys, b"r")
            os.write(bobs_keys, b"r")
            room = await spectator.expect("room", phase="countdown")
    assert [player["name"] for player in room["players"]] == ["Ann", "Bob"]


@needs("curl", "jq")
async def test_curl_takes_an_event_from_its_roster_to_its_first_round(site, sealed, monkeypatch):
    monkeypatch.setenv("SERVER", site.url)
    monkeypatch.setenv("no_proxy", "*")
    async with bash(example(*RUN["curl"])) as shell:
        printed, _ = await shell.communicate()
    assert shell.returncode == 0
    anns_link, bobs_link, _status, *table = printed.decode().splitlines()
    assert [json.loads(row) for row in table] == [[1, "Ann", 0], [1, "Bob", 0]]
    assert bobs_link.startswith(f"Bob: {site.url}/r/")
    code, ticket = anns_link.removeprefix(f"Ann: {site.url}/r/").split("#")
    assert (await (await site.connect(code)).hello(ticket=ticket)).welcome["name"] == "Ann"


async def test_a_backup_is_restored_and_found_sound(site, tmp_path, monkeypatch):
    await site.room("Ann")
    monkeypatch.setenv("SOLRACE_DATA", str(tmp_path / "server"))
    await outputs("backup")
    monkeypatch.setenv("SOLRACE_DATA", "restored")
    [report] = await outputs("check")
    assert "Rooms: 1." in report
    assert "Nothing is wrong." in report


@needs("openssl")
async def test_the_operator_bans_a_reported_troll(monkeypatch):
    async with server_started_by("admin token") as (site, token):
        ann, troll = await site.player("Ann"), await site.player("Troll")
        await site.call("POST /api/reports", ann.token, player=troll.player)
        monkeypatch.setenv("SOLRACE_SERVER", site.url)
        monkeypatch.setenv("SOLRACE_ADMIN_TOKEN", token)
        report = (await run("admin", "reports")).split()[0]

        reports, players, *_ = await outputs("ban", PLAYER=troll.player, REPORT=report)
        assert "Troll" in reports
        assert troll.player in players
        refusal = await (await site.connect()).refusal("hello", token=troll.token)
        assert "Insults in the chat" in refusal["message"]
        assert report not in await run("admin", "reports")


async def test_a_server_starts_with_private_addresses_allowed_for_webhooks():
    async with server_started_by("webhooks") as (site, _):
        assert (await http(site.url, "/healthz"))[0] == 200


async def test_a_server_is_measured_under_a_smaller_load(site):
    [words] = commands("load", SERVER=site.url)
    report = json.loads(await run(*words, "--rooms", 1, "--seconds", 1, "--json"))
    assert report["stored"] == report["acknowledged"] > 0


async def test_a_downloaded_race_is_verified(site, quick_filing, tmp_path):
    filed = await rated_race(site, await site.player("Ann"), await site.player("Bob"))
    _, _, file = await http(site.url, f"/race/{filed['replay']}.json")
    (tmp_path / "race.json").write_bytes(file)
    offline, online = await outputs("verify", SERVER=site.url)
    assert "The signature fits." in offline
    assert f"That is the key of {site.url}." in online


async def test_a_roster_is_read_with_the_documented_fields():
    [printed] = await outputs("roster")
    roster = json.loads(printed)
    assert [player["name"] for player in roster["players"]] == ["Ann", "Bob"]
    fields = section("rosters.md", "In a script")
    documented = re.findall(r"\w+", " ".join(re.findall(r"^\| (`.+?) \|", fields, re.MULTILINE)))
    assert set(roster) <= set(documented)


async def test_a_deal_is_solved():
    [printed] = await outputs("solve")
    assert "-f" in printed
