"""The store that needs no set-up: one file, one thread, one server."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout

from solrace_server.store.contract import (
    LAYOUT,
    Append,
    Item,
    Node,
    Pulse,
    StoreError,
    check_layout,
)

_T = TypeVar("_T")

_SCHEMA = f"""
    BEGIN;
    CREATE TABLE entries (
        room TEXT NOT NULL, position INTEGER NOT NULL, entry BLOB NOT NULL,
        PRIMARY KEY (room, position)
    ) WITHOUT ROWID;
    CREATE TABLE live (room TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE items (
        shelf TEXT NOT NULL, key TEXT NOT NULL, position REAL, value BLOB NOT NULL,
        PRIMARY KEY (shelf, key)
    );
    CREATE INDEX items_in_order ON items (shelf, position, key) WHERE position IS NOT NULL;
    PRAGMA user_version = {LAYOUT};
    COMMIT;
"""


class FolderLocked(StoreError):
    """Another server is using the data folder."""


class SqliteStore:
    """The lock on its folder does what leases do for a shared store."""

    shared = False

    def __init__(self, folder: Path, *, only_reading: bool = False) -> None:
        """One that is only read may be in use by a server."""
        self._path = folder / "solrace.sqlite3"
        if only_reading and not self._path.exists():
            raise StoreError(f"There is no solrace data in {folder}. Name its folder with --data.")
        with ExitStack() as opened:
            try:
                # Only the owner may look in: the logs hold the seeds of running races.
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not only_reading:
                    opened.enter_context(FileLock(folder / "solrace.lock", 0, thread_local=False))
                self._path.touch(mode=0o600)
                self._db = sqlite3.connect(self._path, check_same_thread=False)
                opened.enter_context(closing(self._db))
                self._set_up()
            except Timeout:
                raise FolderLocked(
                    f"Another solrace is using the data folder {folder}. "
                    "Stop it, or choose another folder with --data."
                ) from None
            except (OSError, sqlite3.Error) as error:
                raise StoreError(f"Cannot use the data folder {folder}: {error}") from None
            self._opened = opened.pop_all()
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sqlite")

    def _set_up(self) -> None:
        (layout,) = self._db.execute("PRAGMA user_version").fetchone()
        check_layout(layout, self._path)
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = NORMAL")
        if layout == 0:
            self._db.executescript(_SCHEMA)

    async def prepare(self) -> None:
        await self.ping()

    async def append(self, appends: Sequence[Append]) -> set[str]:
        return await self._transact(lambda: {a.room for a in appends if not self._append(a)})

    def _append(self, append: Append) -> bool:
        position, entry = self._db.execute(
            "SELECT position, entry FROM entries WHERE room = ? ORDER BY position DESC LIMIT 1",
            (append.room,),
        ).fetchone() or (-1, None)
        if position == append.length - 1:
            self._db.execute("INSERT INTO entries VALUES (?, ?, ?)", append[:3])
            if append.live:
                self._db.execute("INSERT OR IGNORE INTO live VALUES (?)", (append.room,))
            elif append.live is not None:
                self._db.execute("DELETE FROM live WHERE room = ?", (append.room,))
            return True
        return (position, entry) == (append.length, append.entry)

    async def read(self, room: str) -> list[bytes]:
        query = "SELECT entry FROM entries WHERE room = ? ORDER BY position"
        return [entry for (entry,) in await self._rows(query, room)]

    async def delete(self, room: str, lease: str) -> bool:
        def delete() -> bool:
            self._db.execute("DELETE FROM entries WHERE room = ?", (room,))
            self._db.execute("DELETE FROM live WHERE room = ?", (room,))
            return True

        return await self._transact(delete)

    async def acquire(self, room: str, node: Node, lease: str | None) -> str | None:
        return None

    async def beat(
        self, node: Node, held: Mapping[str, str], released: Mapping[str, str], *, probe: bool
    ) -> Pulse:
        if probe:
            await self._rows(f"PRAGMA user_version = {LAYOUT}")
        live = {room for (room,) in await self._rows("SELECT room FROM live")}
        return Pulse(lost=set(), orphans=live - held.keys())

    async def retire(self, node: Node) -> None:
        pass

    async def get(self, shelf: str, *keys: str) -> list[bytes | None]:
        return await self._transact(lambda: [self._value(shelf, key) for key in keys])

    def _value(self, shelf: str, key: str) -> bytes | None:
        query = "SELECT value FROM items WHERE shelf = ? AND key = ?"
        row = self._db.execute(query, (shelf, key)).fetchone()
        return row[0] if row else None

    async def put(
        self, shelf: str, *items: Item, expecting: Mapping[str, bytes | None] | None = None
    ) -> bool:
        def write() -> bool:
            if any(self._value(shelf, key) != value for key, value in (expecting or {}).items()):
                return False
            for key, value, order in items:
                if value is None:
                    self._db.execute("DELETE FROM items WHERE shelf = ? AND key = ?", (shelf, key))
                else:
                    row = (shelf, key, order, value)
                    self._db.execute("INSERT OR REPLACE INTO items VALUES (?, ?, ?, ?)", row)
            return True

        return await self._transact(write)

    async def top(self, shelf: str, count: int, skip: int = 0) -> list[tuple[str, bytes]]:
        query = """SELECT key, value FROM items WHERE shelf = ? AND position IS NOT NULL
                   ORDER BY position DESC, key DESC LIMIT ? OFFSET ?"""
        return await self._rows(query, shelf, count, skip)

    async def rooms(self) -> AsyncIterator[tuple[str, bool]]:
        query = "SELECT room, room IN (SELECT room FROM live) FROM entries WHERE position = 0"
        for room, live in await self._rows(query):
            yield room, bool(live)

    async def shelves(self) -> AsyncIterator[str]:
        for (shelf,) in await self._rows("SELECT DISTINCT shelf FROM items"):
            yield shelf

    async def items(self, shelf: str) -> AsyncIterator[Item]:
        for row in await self._rows(
            "SELECT key, value, position FROM items WHERE shelf = ?", shelf
        ):
            yield Item(*row)

    async def restore(self, room: str, entries: Sequence[bytes], *, live: bool) -> None:
        appends = (Append(room, length, entry, live) for length, entry in enumerate(entries))
        await self._transact(lambda: list(map(self._append, appends)))

    async def ping(self) -> None:
        await self._rows("PRAGMA user_version")

    async def close(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._opened.close))
        self._thread.shutdown()

    async def _rows(self, query: str, *values: object) -> list[Any]:
        return await self._transact(lambda: self._db.execute(query, values).fetchall())

    async def _transact(self, work: Callable[[], _T]) -> _T:
        def transaction() -> _T:
            with self._db:
                return work()

        try:
            return await asyncio.wrap_future(self._thread.submit(transaction))
        except sqlite3.Error as error:
            raise StoreError(f"SQLite failed on {self._path}: {error}") from None
