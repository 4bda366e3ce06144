"""The store that needs no set-up: one file, one thread, one server."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from solrace_server.store.contract import LAYOUT, Append, Identity, StoreError, check_layout

_T = TypeVar("_T")

_SCHEMA = f"""
    BEGIN;
    CREATE TABLE entries (
        room TEXT NOT NULL, position INTEGER NOT NULL, entry BLOB NOT NULL,
        PRIMARY KEY (room, position)
    ) WITHOUT ROWID;
    CREATE TABLE players (player TEXT PRIMARY KEY, name TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE tokens (hash TEXT PRIMARY KEY, player TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE pool (
        kind TEXT NOT NULL, deal BLOB NOT NULL, PRIMARY KEY (kind, deal)
    ) WITHOUT ROWID;
    PRAGMA user_version = {LAYOUT};
    COMMIT;
"""


class FolderLocked(StoreError):
    """Another server is using the data folder."""


class SqliteStore:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "solrace.sqlite3"
        with ExitStack() as opened:
            try:
                # Only the owner may look in: the logs hold the seeds of running races.
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                opened.enter_context(FileLock(folder / "solrace.lock", 0, thread_local=False))
                self._path.touch(mode=0o600)
                self._db = sqlite3.connect(self._path, check_same_thread=False)
                opened.enter_context(closing(self._db))
                self._prepare()
            except Timeout:
                raise FolderLocked(
                    f"Another solrace is using the data folder {folder}. "
                    "Stop it, or choose another folder with --data."
                ) from None
            except (OSError, sqlite3.Error) as error:
                raise StoreError(f"Cannot use the data folder {folder}: {error}") from None
            self._opened = opened.pop_all()
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sqlite")

    def _prepare(self) -> None:
        (layout,) = self._db.execute("PRAGMA user_version").fetchone()
        check_layout(layout, self._path)
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = NORMAL")
        if layout == 0:
            self._db.executescript(_SCHEMA)

    async def append(self, appends: Sequence[Append]) -> set[str]:
        return await self._transact(lambda: {a.room for a in appends if not self._append(a)})

    def _append(self, append: Append) -> bool:
        position, entry = self._db.execute(
            "SELECT position, entry FROM entries WHERE room = ? ORDER BY position DESC LIMIT 1",
            (append.room,),
        ).fetchone() or (-1, None)
        if position == append.length - 1:
            self._db.execute("INSERT INTO entries VALUES (?, ?, ?)", append)
            return True
        return (position, entry) == (append.length, append.entry)

    async def read(self, room: str) -> list[bytes]:
        query = "SELECT entry FROM entries WHERE room = ? ORDER BY position"
        return await self._transact(lambda: [row[0] for row in self._db.execute(query, (room,))])

    async def add_identity(self, token_hash: str, identity: Identity) -> None:
        def insert() -> None:
            self._db.execute("INSERT INTO players VALUES (?, ?)", identity)
            self._db.execute("INSERT INTO tokens VALUES (?, ?)", (token_hash, identity.player))

        await self._transact(insert)

    async def find_identity(self, token_hash: str) -> Identity | None:
        query = "SELECT player, name FROM tokens JOIN players USING (player) WHERE hash = ?"
        row = await self._transact(lambda: self._db.execute(query, (token_hash,)).fetchone())
        return Identity(*row) if row else None

    async def add_deal(self, kind: str, deal: bytes) -> None:
        query = "INSERT OR IGNORE INTO pool VALUES (?, ?)"
        await self._transact(lambda: self._db.execute(query, (kind, deal)).close())

    async def take_deal(self, kind: str) -> bytes | None:
        def take() -> bytes | None:
            row = self._db.execute(
                "SELECT deal FROM pool WHERE kind = ? LIMIT 1", (kind,)
            ).fetchone()
            if row:
                self._db.execute("DELETE FROM pool WHERE kind = ? AND deal = ?", (kind, *row))
            return row[0] if row else None

        return await self._transact(take)

    async def count_deals(self, kind: str) -> int:
        query = "SELECT count(*) FROM pool WHERE kind = ?"
        return await self._transact(lambda: int(self._db.execute(query, (kind,)).fetchone()[0]))

    async def ping(self) -> None:
        await self._transact(lambda: self._db.execute("PRAGMA user_version").fetchone())

    async def close(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._opened.close))
        self._thread.shutdown()

    async def _transact(self, work: Callable[[], _T]) -> _T:
        def transaction() -> _T:
            with self._db:
                return work()

        try:
            return await asyncio.wrap_future(self._thread.submit(transaction))
        except sqlite3.Error as error:
            raise StoreError(f"SQLite failed on {self._path}: {error}") from None
