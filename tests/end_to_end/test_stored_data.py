"""Data that a release stored must open in every later one. Add files here; never change one."""

import base64
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from solrace_server.net.server import Config, running
from tests.support.processes import solrace
from tests.support.wire import Site, http

DATA = Path(__file__).parent.parent / "data"
SAVED = json.loads((DATA / "format-1.json").read_text())


@pytest.fixture(params=["sqlite", "redis", "backup"])
def config(request, tmp_path):
    if request.param == "redis":
        redis = request.getfixturevalue("redis")
        for line in (DATA / "format-1.redis").read_text().splitlines():
            command, key, *values = line.split()
            redis.call(command, key, *map(base64.b64decode, values))
        return Config(port=0, data=tmp_path, redis=redis.url)
    if request.param == "sqlite":
        with closing(sqlite3.connect(tmp_path / "solrace.sqlite3")) as db:
            db.executescript((DATA / "format-1.sql").read_text())
    else:
        assert solrace("restore", DATA / "format-1.backup", "--data", tmp_path).returncode == 0
    return Config(port=0, data=tmp_path)


def holds(now, then):
    """Later releases may add fields."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


async def test_format_1_opens_whole(config, clock, request):
    clock.time = SAVED["now"]
    async with running(config, clock) as server, Site(server) as site:
        ann = await site.enter(SAVED["room"], token=SAVED["token"])
        board = await ann.take_board()
        assert {key: board[key] for key in SAVED["board"]} == SAVED["board"]
        assert [(seat["name"], seat["wins"]) for seat in ann.room["players"]] == [
            ("Ann", 1),
            ("Борис", 0),
            ("Pip", 0),
        ]
        assert (await ann.expect("chat_history"))["remarks"][0]["text"] == "Удачи!"
        assert (await ann.play("u"))[0]["seq"] == board["seq"] + 1
        await site.enter(f"watch/{SAVED['watch_key']}", "watch", name="Fan")
        for path, document in SAVED["documents"].items():
            assert holds(json.loads((await http(site.url, path))[2]), document)
        _, cat = await site.race("Cat", game="bakers-dozen", deal="winnable")
        await cat.send("done")
        assert (await cat.expect("results"))["seed"].startswith("0" * 31) != (
            "backup" in request.node.name
        )  # the stored pool
