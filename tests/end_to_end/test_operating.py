"""The operator's commands."""

import gzip
import json
import logging
import random
import zlib
from contextlib import suppress

import msgpack
import pytest

from solrace_cli.commands import logs
from solrace_protocol.errors import SolraceError
from solrace_server.maintenance import backup
from solrace_server.store.contract import Item
from solrace_server.store.opening import opened
from tests.support.commands import run
from tests.support.processes import solrace
from tests.support.wire import http


async def test_a_running_server_moves_from_sqlite_to_redis_and_back(serve, redis, tmp_path):
    site = await serve()
    code, ann, bob = await site.race("Ann", "Bob", rated=True, boards="nobody")
    await bob.send("done")
    await ann.send("done")
    replay = (await ann.expect("filed"))["replay"]
    await ann.send("start")
    await ann.take_board()
    [drawn] = await ann.play("d")
    await site.server.services.store.put("pool:some-kind", Item("SEED", b"SEED", 0))
    paths = (f"/race/{replay}.json", f"/player/{ann.player}.json", "/ratings/sixty-thieves.json")
    pages = [(await http(site.url, path))[2] for path in paths]

    file, folder = tmp_path / "backup", tmp_path / "restored"
    for source, target in [
        (("--data", tmp_path / "server"), ("--redis", redis.url)),
        (("--redis", redis.url), ("--data", folder)),
    ]:
        assert "Rooms: 1." in solrace("backup", file, *source).stdout
        assert (file.stat().st_mode & 0o777, b"SEED" in gzip.decompress(file.read_bytes())) == (
            0o600,
            False,
        )
        assert solrace("restore", file, *target).returncode == 0
        assert "has data already" in solrace("restore", file, *target).stderr

    for moved in (await serve(redis=redis.url), await serve(data=folder)):
        assert [(await http(moved.url, path))[2] for path in paths] == pages
        board = await (await moved.enter(code, token=ann.token)).take_board()
        assert (board["race"], board["waste"]) == (2, drawn["revealed"])


def unzipped(data):
    with suppress(OSError, EOFError, zlib.error):
        return gzip.decompress(data)


async def test_a_damaged_or_newer_backup_is_refused_and_changes_nothing(site, tmp_path):
    await site.race("Ann")
    file = tmp_path / "backup"
    await backup.back_up(site.server.services.store, file)
    whole, rng = file.read_bytes(), random.Random(1)
    flipped = [
        whole[:n] + bytes([whole[n] ^ 4]) + whole[n + 1 :]
        for n in rng.sample(range(12, len(whole) - 12), 30)
    ]
    # Now and then a flipped bit only spells the same contents in another way.
    flipped = [data for data in flipped if unzipped(data) != unzipped(whole)]
    assert len(flipped) > 20
    cut = [whole[:n] for n in (0, 5, len(whole) // 2, len(whole) - 1)]
    newer = gzip.compress(msgpack.packb({"format": "solrace-backup", "layout": 99}))
    async with opened(tmp_path / "empty", None) as store:
        for data in (*flipped, *cut, b"plain text", gzip.compress(b"\xc1"), newer):
            file.write_bytes(data)
            with pytest.raises(SolraceError, match="newer" if data is newer else "not a whole"):
                await backup.restore(store, file)
        assert [room async for room in store.rooms()] == []


async def test_backup_restore_and_check_answer_in_russian(site, tmp_path):
    await site.room("Ann")
    file, own = tmp_path / "backup", ["--data", tmp_path / "server", "--lang", "ru"]
    new = ["--data", tmp_path / "new", "--lang", "ru"]
    assert f"Копия записана в {file}. Комнат: 1." in await run("backup", file, *own)
    assert "Копия восстановлена. Комнат: 1." in await run("restore", file, *new)
    assert (await run("check", *new)).endswith("Всё в порядке.\n")


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("backup out", "no solrace data"),
        ("restore nowhere", "Can't read nowhere"),
        ("restore nowhere --lang ru", "Не удаётся прочитать nowhere"),
        ("serve --port 0 --limit seats=many", "seats=N"),
        ("serve --port 0 --proxy example.org", "--proxy"),
        ("serve --port 0 --advertise ftp://one", "not a server's address"),
    ],
)
def test_a_wrong_flag_gets_one_line(command, named):
    done = solrace(*command.split())
    assert (done.returncode, named in done.stderr, done.stderr.count("\n")) == (1, True, 1)


def test_a_log_line_is_one_line_whatever_is_in_it():
    record = logging.makeLogRecord({"msg": "a\nb \x1b[2J", "levelname": "INFO", "rooms": 3})
    text = logs._Formatter(as_json=False).format(record)
    assert text.endswith(r'level=info message="a\nb \u001b[2J" rooms=3')
    assert json.loads(logs._Formatter(as_json=True).format(record))["rooms"] == 3
