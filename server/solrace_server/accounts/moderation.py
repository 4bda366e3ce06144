"""What moderators read: open reports, and the log of their own actions."""

import secrets
from collections.abc import AsyncIterator, Callable
from operator import attrgetter
from typing import Generic, TypeVar

from msgspec.structs import replace

from solrace_server.accounts.codes import hashed
from solrace_server.clock import DAY_MS
from solrace_server.store.changes import change_if_there
from solrace_server.store.contract import Item, Shelf, Store
from solrace_server.store.shelves import ACTIONS, REPORTS
from solrace_server.store.stored import Action, Report, pack, readable

REPORT_DAYS = 90
ACTION_DAYS = 365

_A_PAGE = 50

_Entry = TypeVar("_Entry", Report, Action)


class DatedShelf(Generic[_Entry]):
    """A shelf of entries that are read from the newest, and kept for so many days."""

    def __init__(self, store: Store, shelf: Shelf, kind: type[_Entry], days: int) -> None:
        self._store, self._shelf, self._days = store, shelf, days
        self._kind: type[_Entry] = kind

    async def put(self, key: str, entry: _Entry) -> None:
        await self._store.put(self._shelf, Item(key, pack(entry), entry.at))

    async def get(self, key: str) -> _Entry | None:
        [value] = await self._store.get(self._shelf, key)
        return readable(value, self._kind)

    async def change(self, key: str, edit: Callable[[_Entry], object]) -> None:
        await change_if_there(self._store, self._shelf, key, self._kind, edit, attrgetter("at"))

    async def remove(self, key: str) -> None:
        await self._store.put(self._shelf, Item(key, None))

    async def page(self, skip: int) -> tuple[dict[str, _Entry], int | None]:
        """A page of entries, and the `skip` of the next page if there is one."""
        rows = await self._store.top(self._shelf, _A_PAGE + 1, skip)
        entries = {
            key: one for key, value in rows[:_A_PAGE] if (one := readable(value, self._kind))
        }
        return entries, skip + _A_PAGE if len(rows) > _A_PAGE else None

    async def all(self) -> AsyncIterator[tuple[str, _Entry]]:
        async for key, value, _ in self._store.items(self._shelf):
            if entry := readable(value, self._kind):
                yield key, entry

    async def forget_old(self, now: int) -> None:
        async for key, _, at in self._store.items(self._shelf):
            if (at or 0) < now - self._days * DAY_MS:
                await self.remove(key)


class ModerationRecords:
    def __init__(self, store: Store) -> None:
        self.reports = DatedShelf(store, REPORTS, Report, REPORT_DAYS)
        self.actions = DatedShelf(store, ACTIONS, Action, ACTION_DAYS)

    async def report(self, report: Report) -> None:
        """One person's second report of the same thing replaces their first."""
        lines = [line.at for line in report.lines if line.reported]
        key = hashed(ascii([report.by, report.player, report.replay, lines]))[:16]
        await self.reports.put(key, report)

    async def log(self, action: Action) -> None:
        await self.actions.put(secrets.token_hex(8), action)

    async def erase(self, players: set[str]) -> None:
        """Their names and words go. That something was done about an id stays."""

        def strike_out(report: Report) -> None:
            report.lines = [line for line in report.lines if line.player not in players]
            report.comment = "" if report.by in players else report.comment

        async for key, report in self.reports.all():
            if report.player in players:
                await self.reports.remove(key)
            elif players & {report.by, *(line.player for line in report.lines)}:
                await self.reports.change(key, strike_out)
        async for key, action in self.actions.all():
            if action.player in players and action.text:
                await self.actions.put(key, replace(action, text=""))
