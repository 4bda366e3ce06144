"""The rooms of this server: made, loaded when someone comes or work is due, forgotten when idle."""

import asyncio
import logging
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from weakref import WeakValueDictionary

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import CODE_ALPHABET, CODE_LENGTH
from solrace_protocol.messages.to_client import Listing, Phase
from solrace_protocol.record import Run
from solrace_protocol.settings import Settings
from solrace_server.node.audience import Visitor
from solrace_server.node.runner import Runner
from solrace_server.node.services import Services
from solrace_server.room.events import Opened, decode_entry, encode_entry
from solrace_server.room.keys import Keys
from solrace_server.room.state import Person, Room
from solrace_server.store.contract import Append, Item, StoreError

log = logging.getLogger(__name__)

_WATCH_KEYS = "watch-keys"  # a key → its room's code
_CODE = re.compile(f"[{CODE_ALPHABET}]{{{CODE_LENGTH}}}")
_MOST_LISTED = 100
_SWEEP_SECONDS = 1


class Rooms:
    def __init__(self, services: Services) -> None:
        self._services, self._store = services, services.store
        self._running: dict[str, Runner] = {}
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._unreadable: set[str] = set()
        self._sweeper = asyncio.create_task(self._sweep())

    def __len__(self) -> int:
        return len(self._running)

    async def create(self, host: Person, settings: Settings, ghosts: Sequence[Run] = ()) -> str:
        secret = secrets.token_hex(16)
        opened = Opened(self._services.clock.now(), *host, settings, secret, list(ghosts))
        entry = encode_entry([opened])
        live = bool(settings.tournament and settings.tournament.starts_at)
        while True:
            code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
            if not await self._store.append([Append(code, 0, entry, live)]):
                await self._store.put(_WATCH_KEYS, Item(Keys(secret).watch, code.encode()))
                return code

    async def code_behind(self, watch_key: str) -> str:
        [code] = await self._store.get(_WATCH_KEYS, watch_key)
        if code is None:
            raise Refusal(Code.NO_SUCH_ROOM, "no_such_watch_link")
        return code.decode()

    async def enter(self, code: str, visitor: Visitor | None) -> Runner:
        """The room stays in memory until the visitor is released from the runner."""
        async with self._loading.setdefault(code, asyncio.Lock()):
            runner = self._running.get(code) or await self._load(code)
            runner.admit(visitor)
            return runner

    def listed(self) -> list[Listing]:
        """Those that are racing come first."""
        listings = filter(None, (runner.listing() for runner in self._running.values()))
        ordered = sorted(listings, key=lambda row: (row.phase is not Phase.RACING, -row.players))
        return ordered[:_MOST_LISTED]

    async def close(self) -> None:
        self._sweeper.cancel()
        await asyncio.wait([self._sweeper])
        for runner in list(self._running.values()):
            runner.stop()

    async def _sweep(self) -> None:
        """A race ends on time and is filed, though nobody has come back since a crash."""
        while True:
            with suppress(StoreError):  # whoever is connected reports it
                for code in await self._store.live_rooms() - self._running.keys():
                    await self._revive(code)
            await asyncio.sleep(_SWEEP_SECONDS)

    async def _revive(self, code: str) -> None:
        try:
            if code not in self._unreadable:
                await self.enter(code, None)
        except StoreError:
            raise
        except Exception:
            log.exception("A room could not be loaded")
            self._unreadable.add(code)

    async def _load(self, code: str) -> Runner:
        entries = await self._store.read(code) if _CODE.fullmatch(code) else []
        if not entries:
            raise Refusal(Code.NO_SUCH_ROOM, "no_such_room", room=code)
        room = Room.replay(code, (event for entry in entries for event in decode_entry(entry)))
        runner = Runner(room, len(entries), self._services, on_stop=self._forget)
        self._running[code] = runner
        return runner

    def _forget(self, runner: Runner) -> None:
        del self._running[runner.room.code]
