"""The SQLite file: its tables, its lock, the thread that uses it, and when it is synced."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout

from solrace_server import damage
from solrace_server.store.contract import LAYOUT, StoreError, StoreFull, check_layout

_T = TypeVar("_T")

_CACHED_STATEMENTS = 512  # an append has one for each size of batch

# What each layout adds to the one before.
_LAYOUTS = (
    # Entries lie in the order of writing, each pointing to the one before it in its log. With an
    # index by room, a write for twenty rooms would touch twenty pages; this way it touches three.
    """
    CREATE TABLE rooms (
        id INTEGER PRIMARY KEY, code TEXT NOT NULL UNIQUE,
        length INTEGER NOT NULL DEFAULT 0, last INTEGER
    );
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY, room INTEGER NOT NULL, previous INTEGER, entry BLOB NOT NULL
    );
    CREATE TRIGGER logs_grow AFTER INSERT ON entries BEGIN
        UPDATE rooms SET length = length + 1, last = NEW.id WHERE id = NEW.room;
    END;
    CREATE TABLE live (room TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE items (
        shelf TEXT NOT NULL, key TEXT NOT NULL, position REAL, value BLOB NOT NULL,
        PRIMARY KEY (shelf, key)
    );
    CREATE INDEX items_in_order ON items (shelf, position, key) WHERE position IS NOT NULL;
    """,
    # The newest entry of each chain that no log leads to any more, and that is still to be deleted.
    "CREATE TABLE dropped (entry INTEGER PRIMARY KEY);",
)


class FolderLocked(StoreError):
    """Another server is using the data folder."""


class SqliteFile:
    def __init__(self, folder: Path, *, only_reading: bool) -> None:
        """One that is only read is seen as it was at this moment, for as long as it is open."""
        self._path = folder / "solrace.sqlite3"
        if only_reading and not (self._path.exists() and self._path.stat().st_size):
            raise StoreError(f"There is no solrace data in {folder}. Name its folder with --data.")
        with ExitStack() as opened:
            try:
                if not only_reading:
                    # Only the owner may look in: the logs hold the seeds of running races.
                    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                    opened.enter_context(FileLock(folder / "solrace.lock", 0, thread_local=False))
                    self._path.touch(mode=0o600)
                self.db = sqlite3.connect(
                    self._path.absolute().as_uri() + "?mode=ro" * only_reading,
                    uri=True,
                    check_same_thread=False,
                    isolation_level=None,
                    cached_statements=_CACHED_STATEMENTS,
                )
                opened.enter_context(closing(self.db))
                self._set_up(only_reading=only_reading)
            except Timeout:
                raise FolderLocked(
                    f"Another solrace is using the data folder {folder}. "
                    "Stop it, or choose another folder with --data."
                ) from None
            except (OSError, sqlite3.Error) as error:
                raise StoreError(f"Cannot use the data folder {folder}: {error}") from None
            self._opened = opened.pop_all()
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._lock = asyncio.Lock()
        self._synced_changes = 0
        self._is_closed = False

    def _set_up(self, *, only_reading: bool) -> None:
        if only_reading:
            self.db.execute("BEGIN")
        (layout,) = self.db.execute("PRAGMA user_version").fetchone()
        check_layout(layout, self._path)
        if not only_reading:
            self.db.execute("PRAGMA journal_mode = WAL")
            if steps := "".join(_LAYOUTS[layout:]):
                self.db.executescript(f"BEGIN; {steps} PRAGMA user_version = {LAYOUT}; COMMIT;")
            self.db.execute("PRAGMA synchronous = NORMAL")

    async def rows(self, query: str, *values: object) -> list[Any]:
        return await self.run(lambda: self.db.execute(query, values).fetchall())

    async def transact(
        self, work: Callable[[], _T], *, sync: bool = False, urgent: bool = False
    ) -> _T:
        """With `sync`, it and all that went before it are on the disk when this returns."""

        def transaction() -> _T:
            self.db.execute("BEGIN")
            with self.db:
                return work()

        def synced() -> _T:
            self.db.execute("PRAGMA synchronous = FULL")
            try:
                result = transaction()
            finally:
                self.db.execute("PRAGMA synchronous = NORMAL")
            self._synced_changes = self.db.total_changes
            return result

        return await (self.run_next if urgent else self.run)(synced if sync else transaction)

    async def sync(self, *, even_if_unchanged: bool = False) -> None:
        """SQLite syncs only as it commits, so this writes what the file says already."""
        if (
            even_if_unchanged
            or await self.run(lambda: self.db.total_changes) > self._synced_changes
        ):
            statement = f"PRAGMA user_version = {LAYOUT}"
            await self.transact(lambda: self.db.execute(statement), sync=True)

    async def run(self, work: Callable[..., _T], *arguments: object) -> _T:
        """The thread is given these one at a time, so no crowd of them can stand before a move."""
        async with self._lock:
            return await self.run_next(work, *arguments)

    async def run_next(self, work: Callable[..., _T], *arguments: object) -> _T:
        if self._is_closed:  # a request may outlast the server's stop
            raise StoreError(f"{self._path} is closed.")
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_CORRUPT:
                raise damage.found("store", error) from None
            kind = StoreFull if code == sqlite3.SQLITE_FULL else StoreError
            raise kind(f"SQLite failed on {self._path}: {error}") from None

    async def close(self) -> None:
        await self.run(self._opened.close)
        self._is_closed = True
        self._thread.shutdown(wait=False)
