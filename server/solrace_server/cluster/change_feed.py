"""Tells every node that something has changed in the store: a player, a club or the notice.

An entry names its subject and no more, so reading one twice or late does no harm.
"""

from collections.abc import Awaitable, Callable

from solrace_server.routines import routine
from solrace_server.store.contract import Item, Store
from solrace_server.store.shelves import CHANGE_FEED

THE_SERVER = " "  # as a subject. Any other is a player's or a club's id

_POLL_SECONDS = 0.25
_KEPT = 1000

Listener = Callable[[set[str] | None], Awaitable[None]]  # None means that anything may have changed


class ChangeFeed:
    def __init__(self, store: Store) -> None:
        self.version = 0  # counts the calls of the listeners
        self.listeners: list[Listener] = []
        self._store = store
        self._last: int | None = None
        self._polling = routine(self._poll, every=_POLL_SECONDS) if store.shared else None

    async def post(self, subject: str) -> None:
        """This node has acted on it when this returns."""
        while self._store.shared:
            [last] = await self._store.get(CHANGE_FEED, "last")
            number = _number(last) + 1
            items = [Item(str(number), subject.encode()), Item(str(number - _KEPT), None)]
            items.append(Item("last", b"%d" % number))
            if await self._store.put(CHANGE_FEED, *items, expecting={"last": last}):
                break
        await self._tell({subject})

    def close(self) -> None:
        if self._polling is not None:
            self._polling.cancel()

    async def _poll(self) -> None:
        before, last = self._last, _number((await self._store.get(CHANGE_FEED, "last"))[0])
        if before is not None and before < last <= before + _KEPT:
            posted = await self._store.get(CHANGE_FEED, *map(str, range(before + 1, last + 1)))
            await self._tell({one.decode(errors="replace") for one in posted if one})
        elif last != (before or 0):
            await self._tell(None)
        self._last = last

    async def _tell(self, subjects: set[str] | None) -> None:
        self.version += 1
        for listener in self.listeners:
            await listener(subjects)


def _number(value: bytes | None) -> int:
    return int(value) if value and value.isdigit() else 0
