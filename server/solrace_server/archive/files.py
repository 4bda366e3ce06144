"""A signed document on a shelf: a race's file or a final table. It gets its names when served."""

import asyncio
import gzip
from collections.abc import Callable, Sequence
from typing import TypeVar, TypeVarTuple

import msgspec

from solrace_protocol import signatures
from solrace_server import damage
from solrace_server.accounts.accounts import Accounts
from solrace_server.accounts.server_identity import ServerIdentity
from solrace_server.store.contract import Item, Shelf, Store
from solrace_server.store.stored import NewLabel, pack
from solrace_server.workers.labels import people_in, relabelled
from solrace_server.workers.worker import Worker

_DONE_HERE_BYTES = 32 * 1024  # a larger document goes to the worker

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


async def gzipped(document: bytes) -> bytes:
    return await asyncio.to_thread(gzip.compress, document, 6)


async def unzipped(packed: bytes) -> bytes:
    with damage.reading("file"):
        return await asyncio.to_thread(gzip.decompress, packed)


class Files:
    def __init__(
        self, store: Store, worker: Worker, accounts: Accounts, server: ServerIdentity
    ) -> None:
        self._store, self._worker = store, worker
        self._accounts, self._server = accounts, server

    async def signed(self, document: bytes) -> bytes:
        key, about = await self._server.signing_key(), await self._server.about()
        return await self._run(signatures.signed, document, key, about.name)

    async def are_alike(self, document: bytes, other: bytes) -> bool:
        """Whether two documents are the same but for their names and signatures."""
        return await self._run(signatures.digest, document) == await self._run(
            signatures.digest, other
        )

    async def put(self, shelf: Shelf, key: str, packed: bytes) -> None:
        """A player who was erased or renamed while it was on its way gets their label now."""
        await self._store.put(shelf, Item(key, packed))
        await self.relabel(shelf, key)

    async def as_stored(self, shelf: Shelf, key: str) -> bytes | None:
        [packed] = await self._store.get(shelf, key)
        return packed and await unzipped(packed)

    async def for_serving(self, shelf: Shelf, key: str, *, with_chosen_names: bool) -> bytes | None:
        """An imposed name is in it at once, though the sweep may not have come to it yet."""
        document = await self.as_stored(shelf, key)
        return document and await self._relabelled(document, (), with_chosen_names)

    async def relabel(self, shelf: Shelf, key: str, wanted: Sequence[NewLabel] = ()) -> None:
        """Store it with the names that are imposed. With `wanted`, only if it mentions one."""
        while packed := (await self._store.get(shelf, key))[0]:
            document = await unzipped(packed)
            if wanted and not await asyncio.to_thread(mentions, [document], wanted):
                return
            if (changed := await self._relabelled(document, wanted, False)) == document:
                return
            item = Item(key, await gzipped(changed))
            if await self._store.put(shelf, item, expecting={key: packed}):
                return

    async def _relabelled(
        self, document: bytes, wanted: Sequence[NewLabel], with_chosen_names: bool
    ) -> bytes:
        imposed, chosen = await self._accounts.changed_labels(*await self._run(people_in, document))
        labels = {label.player: label for label in wanted}
        for label in imposed:  # These are later than `wanted`.
            labels[label.player] = labels.get(label.player, label)._replace(name=label.name)
        chosen = chosen if with_chosen_names else []
        if not (labels or chosen):
            return document
        changed = await self._run(relabelled, document, list(labels.values()), chosen)
        if changed is None:
            raise damage.found("file")
        return changed

    async def _run(
        self,
        work: Callable[[bytes, *_Arguments], _Result],
        document: bytes,
        *arguments: *_Arguments,
    ) -> _Result:
        if len(document) <= _DONE_HERE_BYTES:
            return work(document, *arguments)
        return await self._worker.run(work, document, *arguments)


def mentions(stored: Sequence[bytes], labels: Sequence[NewLabel]) -> list[NewLabel]:
    """Those whose id, or whose name from format 1, is in these files or entries of a log."""

    def marks(label: NewLabel) -> list[bytes]:
        name = label.first_name
        return [label.player.encode(), *([msgspec.json.encode(name), pack(name)] if name else [])]

    return [one for one in labels if any(mark in data for mark in marks(one) for data in stored)]
