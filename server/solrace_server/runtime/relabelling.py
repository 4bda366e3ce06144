"""Takes an erased player's name, or one that a moderator has replaced, out of the whole store.

Nothing lists all the places in which a name stands, so a sweep reads every room and every file,
one at a time, for all the players who are waiting. A room is changed only by its owner: the sweep
leaves a note for it, which every node looks at. Each step is safe to repeat.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress

from solrace_protocol.errors import Code, Refusal
from solrace_server import damage
from solrace_server.archive.files import mentions
from solrace_server.cluster.leases import Elsewhere
from solrace_server.routines import routine
from solrace_server.runtime.rooms import Rooms
from solrace_server.services import Services
from solrace_server.store import shelves
from solrace_server.store.contract import Item, Shelf
from solrace_server.store.shelves import NEW_LABELS, ROOM_LABELS
from solrace_server.store.stored import NewLabel, pack, readable

_LOOK_SECONDS = 1
_CLAIM_MS = 30_000  # it is renewed as the sweep goes on
_AT_ONCE = 50
_PATIENCE_SECONDS = 10  # of whoever asked
_ASK_SECONDS = 0.05


class Relabelling:
    def __init__(self, services: Services, rooms: Rooms) -> None:
        self._services, self._store, self._clock = services, services.store, services.clock
        self._rooms = rooms
        self._has_work = asyncio.Event()
        self._reading_notes = asyncio.Lock()  # a note read twice would send the room out twice

    def start(self) -> list[asyncio.Task[None]]:
        return [routine(self._sweep_when_due), routine(self._relabel_rooms, every=_LOOK_SECONDS)]

    async def order(self, label: NewLabel) -> str:
        """Queue a relabelling, which is then sure to happen. Returns a key for `wait_for`."""
        key = secrets.token_hex(8)
        await self._store.post([NEW_LABELS], key, pack(label), self._clock.now())
        self._has_work.set()
        return key

    async def silence(self, player: str, codes: Iterable[str]) -> None:
        """Put a banned player out of these rooms, with no sweep."""
        for code in codes:
            await self._leave_note(code, [NewLabel(player, None, is_banned=True)])

    async def wait_for(self, key: str) -> None:
        """Wait for a relabelling. On a large store the wait gives up, and the work goes on."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                while all(await self._store.get(NEW_LABELS, key)) or await self._room_notes():  # noqa: ASYNC110
                    await asyncio.sleep(_ASK_SECONDS)

    async def _sweep_when_due(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._has_work.wait(), _LOOK_SECONDS)
        self._has_work.clear()
        now = self._clock.now()
        if not (due := await self._store.claim(NEW_LABELS, now, now + _CLAIM_MS, _AT_ONCE)):
            return
        async for _ in self._sweep([one for _, value in due if (one := readable(value, NewLabel))]):
            await self._services.slicer.wait(self)
            if abs(self._clock.now() - now) > _CLAIM_MS // 2:
                now = self._clock.now()
                await self._store.put(NEW_LABELS, *(Item(*item, now + _CLAIM_MS) for item in due))
        await self._store.put(NEW_LABELS, *(Item(key, None) for key, _ in due))

    async def _sweep(self, ordered: list[NewLabel]) -> AsyncIterator[None]:
        """It yields after each step."""
        await self._erase_accounts([label for label in ordered if label.name is None])
        labels = await self._without_shared_names(await self._as_of_now(ordered))
        async for code in self._store.rooms():
            with suppress(damage.Damaged):
                entries = (await self._store.read(code)).entries
                if found := await asyncio.to_thread(mentions, entries, labels):
                    await self._leave_note(code, found)
            yield
        await self._relabel_rooms()
        async for shelf, key in self._files():
            with suppress(damage.Damaged):
                await self._services.archive.files.relabel(shelf, key, labels)
            yield

    async def _erase_accounts(self, labels: list[NewLabel]) -> None:
        services = self._services
        for label in labels:
            await services.accounts.erase(label.player)
            await services.change_feed.post(label.player)
            await services.archive.players.erase(label.player)
            await services.challenges.erase(label.player)
            await services.clubs.members.erase(label.player)
            await services.coach.repo.erase(label.player)
        if labels:
            await services.moderation.erase({label.player for label in labels})
        if from_format_1 := {label.player for label in labels if label.first_name}:
            for token in await services.identities.tokens_of(from_format_1):
                await self._store.put(shelves.TOKENS, Item(token, None))

    async def _as_of_now(self, labels: list[NewLabel]) -> list[NewLabel]:
        """A late try must not bring back a name that has since been replaced or erased."""
        names = await self._services.accounts.names(*(label.player for label in labels))
        return [label._replace(name=name) for label, name in zip(labels, names, strict=True)]

    async def _without_shared_names(self, labels: list[NewLabel]) -> list[NewLabel]:
        """A name with no id beside it is taken for theirs only if no other player has it."""
        names = {label.first_name for label in labels if label.first_name}
        holders = await self._services.accounts.holders(names) if names else []
        return [
            label._replace(first_name=None)
            if any(name == label.first_name and player != label.player for player, name in holders)
            else label
            for label in labels
        ]

    async def _leave_note(self, code: str, labels: list[NewLabel]) -> None:
        await self._store.put(ROOM_LABELS, Item(f"{code}:{secrets.token_hex(4)}", pack(labels)))

    async def _files(self) -> AsyncIterator[tuple[Shelf, str]]:
        async for item in self._store.items(shelves.TOURNAMENTS):
            yield shelves.tournament(item.key), "table"
        async for item in self._store.items(shelves.RACES):
            yield shelves.race(item.key), "record"

    async def _room_notes(self) -> list[Item]:
        return [item async for item in self._store.items(ROOM_LABELS)]

    async def _relabel_rooms(self) -> None:
        async with self._reading_notes:
            for key, value, _ in await self._room_notes():
                code, labels = key.partition(":")[0], readable(value, list[NewLabel]) or []
                try:
                    await self._relabel_room(code, labels)
                except Elsewhere:
                    continue
                except Refusal as refusal:
                    if refusal.code != Code.NO_SUCH_ROOM and refusal.reason != "damaged_room":
                        continue
                await self._store.put(ROOM_LABELS, Item(key, None))

    async def _relabel_room(self, code: str, labels: list[NewLabel]) -> None:
        async with self._rooms.changing(code) as runner:
            await self._services.slicer.wait(code)
            runner.relabel(await self._as_of_now(labels))
