"""The rooms of this server: made, loaded when someone comes, and forgotten when idle."""

import asyncio
import re
import secrets
from weakref import WeakValueDictionary

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import CODE_ALPHABET, CODE_LENGTH
from solrace_protocol.messages.to_client import Listing
from solrace_protocol.settings import Settings
from solrace_server.node.audience import Visitor
from solrace_server.node.clock import Clock
from solrace_server.node.commits import GroupCommit
from solrace_server.node.runner import Runner
from solrace_server.node.solvers import Solvers
from solrace_server.room import views
from solrace_server.room.events import Opened, decode_entry, encode_entry
from solrace_server.room.state import Person, Room
from solrace_server.store.contract import Append, Store

_CODE = re.compile(f"[{CODE_ALPHABET}]{{{CODE_LENGTH}}}")
_MOST_LISTED = 100


class Rooms:
    def __init__(self, store: Store, clock: Clock, pool_size: int) -> None:
        self.solvers = Solvers(store, pool_size)
        self._store = store
        self._clock = clock
        self._commits = GroupCommit(store)
        self._running: dict[str, Runner] = {}
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def __len__(self) -> int:
        return len(self._running)

    async def create(self, host: Person, settings: Settings) -> str:
        entry = encode_entry([Opened(self._clock.now(), host.player, host.name, settings)])
        while True:
            code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
            if not await self._store.append([Append(code, 0, entry)]):
                return code

    async def enter(self, code: str, visitor: Visitor) -> Runner:
        """The room stays in memory until the visitor is released from the runner."""
        async with self._loading.setdefault(code, asyncio.Lock()):
            runner = self._running.get(code) or await self._load(code)
            runner.admit(visitor)
            return runner

    def listed(self) -> list[Listing]:
        listings = filter(None, (views.listing(runner.room) for runner in self._running.values()))
        return sorted(listings, key=lambda listing: -listing.players)[:_MOST_LISTED]

    async def close(self) -> None:
        for runner in list(self._running.values()):
            runner.stop()
        await self.solvers.close()
        await self._commits.drain()

    async def _load(self, code: str) -> Runner:
        entries = await self._store.read(code) if _CODE.fullmatch(code) else []
        if not entries:
            raise Refusal(Code.NO_SUCH_ROOM, "no_such_room", room=code)
        room = Room.replay(code, (event for entry in entries for event in decode_entry(entry)))
        runner = Runner(
            room, len(entries), self._commits, self.solvers, self._clock, on_stop=self._forget
        )
        self._running[code] = runner
        return runner

    def _forget(self, runner: Runner) -> None:
        del self._running[runner.room.code]
