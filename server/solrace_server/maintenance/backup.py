"""A whole store as one file, which restores to either kind of store.

The file is a gzipped stream of msgpack: a header, logs, items, and an end mark. Of two items with
one key, the later counts.
"""

import gzip
import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

import msgpack
import msgspec

from solrace_protocol.errors import Code, Refusal
from solrace_server.maintenance.copying import Copy, RoomPart, ShelfPart
from solrace_server.store.contract import LAYOUT, Store, check_layout
from solrace_server.store.shelves import is_backed_up

_FORMAT = "solrace-backup"
_MISSHAPEN = (msgspec.DecodeError, ValueError, TypeError, KeyError)


class Contents(NamedTuple):
    rooms: int
    items: int
    damaged: int = 0  # logs and shelves that could not be read, and are left out

    def plus(self, part: RoomPart | ShelfPart) -> "Contents":
        if isinstance(part, RoomPart):
            return self._replace(rooms=self.rooms + 1)
        return self._replace(items=self.items + len(part.items))


async def back_up(store: Store, path: Path) -> Contents:
    """An older file at `path` stays until the new one is whole."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.touch(mode=0o600)  # it holds the seeds of running races
        with draft.open("wb") as raw:
            with gzip.GzipFile("", "wb", 6, raw) as file:
                contents = await _write(store, file)
            raw.flush()
            os.fsync(raw.fileno())
        draft.replace(path)
    except OSError as error:
        raise Refusal(Code.UNAVAILABLE, "cannot_write", path=path, problem=error.strerror) from None
    finally:
        with suppress(OSError):
            draft.unlink()
    return contents


async def restore(store: Store, path: Path) -> Contents:
    contents = check(path)  # so that a damaged file changes nothing
    if not await _is_empty(store):
        raise Refusal(Code.FORBIDDEN, "store_not_empty")
    for part in _parts(path):
        if isinstance(part, RoomPart):
            await store.restore(part.room, part.entries, live=part.live)
        else:
            await store.put(part.shelf, *part.items)
    return contents


def check(path: Path) -> Contents:
    return reduce(Contents.plus, _parts(path), Contents(0, 0))


async def _write(store: Store, file: gzip.GzipFile) -> Contents:
    def write(part: object) -> None:
        file.write(msgpack.packb(msgspec.to_builtins(part, builtin_types=[bytes])))

    write({"format": _FORMAT, "layout": LAYOUT})
    copy, contents = Copy(store), Contents(0, 0)
    async for part in copy.parts():
        write(part)
        contents = contents.plus(part)
    write("end")
    return contents._replace(damaged=copy.damaged)


def _parts(path: Path) -> Iterator[RoomPart | ShelfPart]:
    damaged = Refusal(Code.BAD_MESSAGE, "bad_backup", path=path)
    try:
        with gzip.open(path) as file:
            parts: Any = msgpack.Unpacker(file, max_buffer_size=0)
            header = next(parts, None)
            if not isinstance(header, dict) or header.get("format") != _FORMAT:
                raise damaged
            check_layout(header["layout"], path)
            for part in parts:
                if part == "end":
                    file.read()  # gzip checks its sum at the very end
                    return
                yield msgspec.convert(part, RoomPart | ShelfPart, builtin_types=[bytes])
    except (gzip.BadGzipFile, EOFError, zlib.error, *_MISSHAPEN):
        raise damaged from None
    except OSError as error:
        raise Refusal(Code.NOT_FOUND, "cannot_read", path=path, problem=error.strerror) from None
    raise damaged


async def _is_empty(store: Store) -> bool:
    kept = [shelf async for shelf in store.shelves() if is_backed_up(shelf)]
    return not kept and not [room async for room in store.rooms()]
