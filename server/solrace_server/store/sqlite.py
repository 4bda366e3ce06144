"""The store that needs no set-up: one file, one thread, one server."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from solrace_server import damage
from solrace_server.store.contract import (
    Append,
    Heartbeat,
    Item,
    Location,
    Log,
    Node,
    Shelf,
    StoreError,
)
from solrace_server.store.sqlite_file import SqliteFile

# One statement for a whole batch: the thread waits for the interpreter's lock after each.
_APPEND = """
    INSERT INTO entries (room, previous, entry)
    SELECT id, last, column3 FROM (VALUES {rows}) CROSS JOIN rooms
    WHERE code = column1 AND length = column2
"""
# So many entries of a chain, from this one back. A damaged link cannot lead into another room's.
_PAGE = """
    WITH RECURSIVE page(id, room, previous, entry) AS (
        SELECT * FROM entries WHERE id = ?
        UNION ALL
        SELECT entries.* FROM page JOIN entries ON entries.id = page.previous
        WHERE entries.id < page.id AND entries.room = page.room
        LIMIT ?
    )
"""
_APPENDS_A_STATEMENT = 256
_ENTRIES_A_PAGE = 1000
_ITEMS_A_PAGE = 200


class SqliteStore:
    """The lock on its folder does what leases do for a shared store."""

    shared = False

    def __init__(self, folder: Path, *, only_reading: bool = False) -> None:
        self.location = Location(folder)
        self._file = file = SqliteFile(folder, only_reading=only_reading)
        self._db, self._rows, self._run = file.db, file.rows, file.run
        self._transact = file.transact
        self._sweeper: asyncio.Task[None] | None = None

    async def prepare(self) -> None:
        await self.ping()

    async def append(self, appends: Sequence[Append]) -> set[str]:
        is_plain = all(a.length and a.live is None and not (a.final or a.replaces) for a in appends)
        if is_plain and len(appends) <= _APPENDS_A_STATEMENT:
            return await self._file.run_next(self._append, appends)  # one statement is atomic
        sync = any(append.final for append in appends)
        write = partial(self._append_and_index, appends)
        # New rooms may come in a burst, and wait their turn. Moves come one write at a time.
        return await self._transact(write, sync=sync, urgent=appends[0].length > 0)

    def _append(self, appends: Sequence[Append]) -> set[str]:
        statement = _APPEND.format(rows=",".join(["(?, ?, ?)"] * len(appends)))
        values = [value for append in appends for value in append[:3]]
        if self._db.execute(statement, values).rowcount == len(appends):
            return set()
        query = "SELECT length, entry FROM rooms JOIN entries ON entries.id = last WHERE code = ?"
        return {
            room
            for room, length, entry, *_ in appends
            if self._db.execute(query, (room,)).fetchall() != [(length + 1, entry)]
        }

    def _append_and_index(self, appends: Sequence[Append]) -> set[str]:
        for append in appends:
            if not append.length:
                self._db.execute("INSERT OR IGNORE INTO rooms (code) VALUES (?)", (append.room,))
            elif append.replaces:
                self._drop_entries(append.room, append.length)
        refused: set[str] = set()
        for start in range(0, len(appends), _APPENDS_A_STATEMENT):
            refused |= self._append(appends[start : start + _APPENDS_A_STATEMENT])
        for room, _, _, live, *_ in appends:
            if live and room not in refused:
                self._db.execute("INSERT OR IGNORE INTO live VALUES (?)", (room,))
            elif live is False and room not in refused:
                self._db.execute("DELETE FROM live WHERE room = ?", (room,))
        return refused

    def _drop_entries(self, room: str, length: int) -> None:
        """Deleting a long log would hold up every write, so `_sweep` does that bit by bit."""
        which = "WHERE code = ? AND length = ?"
        self._db.execute(f"INSERT INTO dropped SELECT last FROM rooms {which}", (room, length))
        self._db.execute(f"UPDATE rooms SET last = NULL {which}", (room, length))

    async def _sweep(self) -> None:
        with suppress(StoreError, damage.Damaged):  # the next heartbeat tries again
            while rows := await self._rows("SELECT entry FROM dropped LIMIT 1"):
                try:
                    await self._delete_page(*rows[0])
                except damage.Damaged:
                    await self._rows("DELETE FROM dropped WHERE entry = ?", *rows[0])

    async def _delete_page(self, newest: int) -> None:
        def delete() -> None:
            page = (newest, _ENTRIES_A_PAGE)
            self._db.execute("DELETE FROM dropped WHERE entry = ?", (newest,))
            self._db.execute(  # one entry further than the page, where the next begins
                f"{_PAGE} INSERT INTO dropped SELECT id FROM page LIMIT 1 OFFSET ?",
                (newest, _ENTRIES_A_PAGE + 1, _ENTRIES_A_PAGE),
            )
            self._db.execute(f"{_PAGE} DELETE FROM entries WHERE id IN (SELECT id FROM page)", page)

        await self._transact(delete)

    async def read(self, room: str, newest: int | None = None) -> Log:
        query = "SELECT last, length FROM rooms WHERE code = ?"
        [(last, length)] = await self._rows(query, room) or [(None, 0)]
        live = await self._readable_rows("SELECT 1 FROM live WHERE room = ?", room)
        entries: list[bytes] = []
        while last is not None and (wanted := (newest or length) - len(entries)) > 0:
            page, last = await self._run(self._page, last, min(wanted, _ENTRIES_A_PAGE))
            entries += page
        if length and not entries:
            raise damage.found("room")
        return Log(entries[::-1], length, bool(live))

    def _page(self, newest: int, count: int) -> tuple[list[bytes], int | None]:
        """The entries, newest first, and the id of the one before them."""
        # They are one value, since the thread would wait for the interpreter's lock after each row.
        query = f"{_PAGE} SELECT group_concat(id || ' ' || hex(entry)), min(id), previous FROM page"
        page, _, previous = self._db.execute(query, (newest, count)).fetchone()
        rows = [row.split(" ") for row in page.split(",")] if page else []
        if not rows or (previous is not None and len(rows) < count):
            raise damage.found("room")  # its chain is broken
        rows.sort(key=lambda row: -int(row[0]))
        return [bytes.fromhex(entry) for _, entry in rows], previous

    async def delete(self, room: str, lease: str) -> bool:
        def delete() -> bool:
            self._db.execute("INSERT INTO dropped SELECT last FROM rooms WHERE code = ?", (room,))
            self._db.execute("DELETE FROM rooms WHERE code = ?", (room,))
            self._db.execute("DELETE FROM live WHERE room = ?", (room,))
            return True

        return await self._transact(delete)

    async def acquire(self, room: str, node: Node, lease: str | None) -> str | None:
        return None

    async def heartbeat(
        self, node: Node, held: Mapping[str, str], released: Mapping[str, str], *, probe: bool
    ) -> Heartbeat:
        """This is also what bounds a power cut's loss to about a second."""
        await self._file.sync(even_if_unchanged=probe)
        if self._sweeper is None or self._sweeper.done():
            self._sweeper = asyncio.create_task(self._sweep())
        [(rooms,)] = await self._readable_rows("SELECT group_concat(room) FROM live") or [("",)]
        live = set(rooms.split(",")) if rooms else set()
        return Heartbeat(lost=set(), orphans=live - held.keys())

    async def time(self) -> int:
        return time.time_ns() // 1_000_000

    async def retire(self, node: Node) -> None:
        pass

    async def get(self, shelf: str, *keys: str) -> list[bytes | None]:
        return await self._run(lambda: [self._value(shelf, key) for key in keys])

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

    async def post(self, queues: Sequence[str], key: str, value: bytes, due_at: int) -> None:
        statement = "INSERT OR IGNORE INTO items VALUES (?, ?, ?, ?)"
        rows = [(queue, key, due_at, value) for queue in queues]
        await self._transact(lambda: self._db.executemany(statement, rows))

    async def claim(self, queue: str, now: int, until: int, count: int) -> list[tuple[str, bytes]]:
        def claim() -> list[tuple[str, bytes]]:
            query = """SELECT key, value FROM items WHERE shelf = ? AND position <= ?
                       ORDER BY position, key LIMIT ?"""
            due = self._db.execute(query, (queue, now, count)).fetchall()
            statement = "UPDATE items SET position = ? WHERE shelf = ? AND key = ?"
            self._db.executemany(statement, [(until, queue, key) for key, _ in due])
            return due

        return await self._transact(claim)

    async def rooms(self) -> AsyncIterator[str]:
        for (room,) in await self._listing("SELECT code FROM rooms"):
            yield room

    async def shelves(self) -> AsyncIterator[Shelf]:
        for (shelf,) in await self._listing("SELECT DISTINCT shelf FROM items"):
            yield shelf

    async def items(self, shelf: str, *, at_one_moment: bool = False) -> AsyncIterator[Item]:
        query = "SELECT key, value, position FROM items {} WHERE shelf = ?"
        try:
            # In pages, so that moves are written in between.
            paged, after = query.format("") + " AND key >= ? ORDER BY key LIMIT ?", ""
            while rows := await self._rows(paged, shelf, after, _ITEMS_A_PAGE):
                for row in rows:
                    yield Item(*row)
                after = rows[-1][0] + "\0"
        except damage.Damaged:
            # If the table is whole, the damage is in its index. If not, the index has the keys.
            for row in await self._readable_rows(query.format("NOT INDEXED"), shelf):
                yield Item(*row)
            for (key,) in await self._readable_rows("SELECT key FROM items WHERE shelf = ?", shelf):
                for row in await self._readable_rows(query.format("") + " AND key = ?", shelf, key):
                    yield Item(*row)
            raise

    async def _listing(self, query: str) -> list[Any]:
        """It reads an index. If that is damaged, the table has the same."""
        try:
            return await self._rows(query)
        except damage.Damaged:
            return await self._rows(f"{query} NOT INDEXED")

    async def _readable_rows(self, query: str, *values: object) -> list[Any]:
        """No rows, if the query meets damage."""
        with suppress(damage.Damaged):
            return await self._rows(query, *values)
        return []

    async def faults(self) -> list[str]:
        def check() -> list[str]:
            try:
                return [line for (line,) in self._db.execute("PRAGMA integrity_check")]
            except sqlite3.DatabaseError as error:
                return [str(error)]

        return [
            line for text in await self._run(check) if text != "ok" for line in text.split("\n")
        ]

    async def restore(self, room: str, entries: Sequence[bytes], *, live: bool) -> None:
        appends = (Append(room, length, entry, live) for length, entry in enumerate(entries))
        await self._transact(lambda: [self._append_and_index([one]) for one in appends])

    async def ping(self) -> None:
        await self._rows("PRAGMA user_version")

    async def close(self) -> None:
        if self._sweeper is not None:
            self._sweeper.cancel()
        await self._file.close()
