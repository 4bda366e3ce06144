"""Data that a release stored must open in every later one. Add files here; never change one."""

import base64
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from redis import Redis

from solrace_server.net.server import Config, running
from tests.support.wire import Site

DATA = Path(__file__).parent.parent / "data"
SAVED = json.loads((DATA / "format-1.json").read_text())


@pytest.fixture(params=["sqlite", "redis"])
def config(request, tmp_path):
    if request.param == "sqlite":
        with closing(sqlite3.connect(tmp_path / "solrace.sqlite3")) as db:
            db.executescript((DATA / "format-1.sql").read_text())
        return Config(port=0, data=tmp_path)
    url = request.getfixturevalue("redis").url
    with Redis.from_url(url) as redis:
        for command, key, *values in SAVED["redis"]:
            decoded = map(base64.b64decode, values) if command in ("RPUSH", "SADD") else values
            redis.execute_command(command, key, *decoded)
    return Config(port=0, data=tmp_path, redis=url)


async def test_format_1_opens_whole(config, clock):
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
        _, cat = await site.race("Cat", game="bakers-dozen", deal="winnable")
        await cat.send("done")
        assert (await cat.expect("results"))["seed"].startswith("0" * 31)  # from the stored pool
