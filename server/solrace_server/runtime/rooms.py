"""The rooms of this node: made, loaded when someone comes or work is due, forgotten when idle."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import CODE_ALPHABET, CODE_LENGTH, is_code
from solrace_protocol.messages.to_client import Listing
from solrace_protocol.record import Recording
from solrace_protocol.settings import Settings
from solrace_server.cluster.directory import Directory
from solrace_server.cluster.leases import Elsewhere, Leases
from solrace_server.room.club import booked_settings
from solrace_server.room.consequences import next_deadline
from solrace_server.room.events import Booking, ClubBooking, Opened, encode_entry
from solrace_server.room.fold import open_room
from solrace_server.room.keys import Keys
from solrace_server.room.roles import Person
from solrace_server.room.state import Room
from solrace_server.routines import cancel_all, routine
from solrace_server.runtime.audience import Visitor
from solrace_server.runtime.commits import GroupCommit, Journal
from solrace_server.runtime.loading import Loader
from solrace_server.runtime.runner import Runner
from solrace_server.services import Services
from solrace_server.store.contract import Append, Item, StoreError
from solrace_server.store.shelves import NEW_ROOMS, WATCH_KEYS

_HEARTBEAT_SECONDS = 1
_UNREADABLE_MS = 60_000  # until a room that could not be loaded is tried again
_ADOPTED_AT_ONCE = 16
_NOBODY = Person("", "")


class Rooms:
    def __init__(self, services: Services, address: str) -> None:
        self._services, self._store = services, services.store
        self.leases = Leases(self._store, services.timekeeper, address, on_lost=self._drop)
        self._commits = GroupCommit(
            self._store, services.metrics, services.slicer, services.ticks, self.leases.store_failed
        )
        self._directory = Directory(self._store, self.leases.node.id)
        self.loader = Loader(services)
        self._running: dict[str, Runner] = {}
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._unreadable: dict[str, tuple[int, Refusal]] = {}  # until when, and why
        self._orphans: set[str] = set()
        self._has_orphans = asyncio.Event()
        self._adopters: set[asyncio.Task[None]] = set()
        self._is_closing = False
        self._routines = [routine(self._heartbeat, every=_HEARTBEAT_SECONDS), routine(self._adopt)]
        services.timekeeper.on_jump.append(self._clock_jumped)

    def __len__(self) -> int:
        return len(self._running)

    def __contains__(self, code: str) -> bool:
        return code in self._running

    def running(self, code: str) -> Room | None:
        """The room, if it is in this node's memory. Nothing is loaded."""
        return runner.room if (runner := self._running.get(code)) else None

    async def create(
        self,
        host: Person,
        settings: Settings,
        ghosts: Sequence[Recording] = (),
        booking: Booking | None = None,
    ) -> str:
        while not await self._create(code := self.new_code(), host, settings, ghosts, booking):
            pass
        return code

    def new_code(self) -> str:
        return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))

    async def open_for_club(self, code: str, settings: Settings, booking: ClubBooking) -> bool:
        """Open an event's room, unless it exists. False means that the code is another room's."""
        if await self._create(code, _NOBODY, booked_settings(settings, booking), club=booking):
            return True
        room = self.running(code) or (await self.loader.read(code)).room
        if not room.club or (room.club.club, room.club.event) != (booking.club, booking.event):
            return False
        await self._store.put(WATCH_KEYS, Item(room.keys.watch, code.encode()))
        return True

    async def rebook(self, code: str, booking: ClubBooking) -> None:
        """Raises `Elsewhere`."""
        async with self.changing(code) as runner:
            runner.rebook(booking)

    async def _create(
        self,
        code: str,
        host: Person,
        settings: Settings,
        ghosts: Sequence[Recording] = (),
        booking: Booking | None = None,
        club: ClubBooking | None = None,
    ) -> bool:
        """False if there is a room with this code."""
        secret, now = secrets.token_hex(16), self._services.clock.now()
        opened = Opened(now, *host, settings, secret, list(ghosts), booking, club)
        live = next_deadline(open_room("", opened, self._services.limits)) is not None
        if await self._store.append([Append(code, 0, encode_entry([opened]), live)]):
            return False
        await self._store.put(WATCH_KEYS, Item(Keys(secret).watch, code.encode()))
        await self._store.put(NEW_ROOMS, Item(code, b"%d" % now, -now))
        return True

    async def code_behind(self, watch_key: str) -> str:
        [code] = await self._store.get(WATCH_KEYS, watch_key)
        if code is None:
            raise Refusal(Code.NO_SUCH_ROOM, "no_such_watch_link")
        return code.decode(errors="replace")

    async def enter(self, code: str, visitor: Visitor) -> Runner:
        """The room stays in memory until the visitor is released. Raises `Elsewhere`."""
        runner = await self._runner_of(code)
        runner.admit(visitor)
        return runner

    async def hold(self, code: str) -> Runner:
        """The same for a request with no connection. It ends with `Runner.let_go`."""
        runner = await self._runner_of(code)
        runner.hold()
        return runner

    @asynccontextmanager
    async def changing(self, code: str) -> AsyncIterator[Runner]:
        """Hold a room for a block, and end the block when its changes are stored."""
        runner = await self.hold(code)
        try:
            yield runner
            await runner.stored()
        finally:
            runner.let_go()

    async def _runner_of(self, code: str) -> Runner:
        async with self._loading.setdefault(code, asyncio.Lock()):
            await self.leases.make_sure()
            return self._running.get(code) or await self._load(code)

    async def delete(self, room: Room, length: int) -> bool:
        """Delete a room, unless it is in use or its log has grown from that length.

        Raises `Elsewhere`.
        """
        async with self._loading.setdefault(room.code, asyncio.Lock()):
            if room.code in self._running:
                return False
            lease = await self.leases.acquire(room.code)
            try:
                log = await self._store.read(room.code, newest=1)
                if log.length != length or not await self._store.delete(room.code, lease):
                    return False
            finally:
                self.leases.release(room.code)
        await self._store.put(WATCH_KEYS, Item(room.keys.watch, None))
        return True

    def listed(self) -> list[Listing]:
        return self._directory.listed(self._own_listings())

    async def close(self) -> None:
        """What is under way is stored and acknowledged, and then the rooms are anyone's to take."""
        self._is_closing = True
        await cancel_all(*self._routines, *self._adopters)
        for runner in list(self._running.values()):
            runner.stop()
        await self._commits.drain()
        with suppress(StoreError):
            await self.leases.retire()

    def _own_listings(self) -> list[Listing]:
        return [listing for runner in self._running.values() if (listing := runner.listing())]

    async def _heartbeat(self) -> None:
        now = self._services.clock.steady()
        self._unreadable = {code: why for code, why in self._unreadable.items() if why[0] > now}
        self._orphans = await self.leases.heartbeat() - {*self._unreadable, *self._loading}
        if self._orphans:
            self._has_orphans.set()
        if self._store.shared:
            await self._directory.exchange(self._own_listings(), self._services.clock.now())

    async def _adopt(self) -> None:
        """A race ends on time and is filed, though nobody has come back since its node died."""

        async def adopt() -> None:
            while self._orphans:
                with suppress(StoreError, Elsewhere, Refusal):
                    (await self.hold(self._orphans.pop())).let_go()  # its work keeps it loaded

        await self._has_orphans.wait()
        self._has_orphans.clear()
        # Several at a time, so that a room which is slow to load keeps no other waiting.
        self._adopters = {task for task in self._adopters if not task.done()}
        for _ in range(_ADOPTED_AT_ONCE - len(self._adopters)):
            self._adopters.add(asyncio.create_task(adopt()))

    async def _load(self, code: str) -> Runner:
        if not is_code(code):
            raise Refusal(Code.NO_SUCH_ROOM, "no_such_room", room=code)
        if code in self._unreadable:
            raise self._unreadable[code][1].with_traceback(None)
        lease = await self.leases.acquire(code)
        try:
            room, log = await self.loader.load(code, lease)
            missed = await self.loader.missed(room)
            if self._is_closing or not self.leases.holds(code, lease):
                raise StoreError("The room was lost while it was being loaded.")
        except BaseException as error:
            self.leases.release(code)
            if isinstance(error, Refusal) and error.code == Code.UNAVAILABLE:
                self._unreadable[code] = self._services.clock.steady() + _UNREADABLE_MS, error
            raise
        journal = Journal(self._commits, code, log, lease)
        runner = self._running[code] = Runner(room, journal, self._services, self._forget)
        runner.start(missed)
        if runner.stopped:
            raise StoreError("The room failed as it started.")
        return runner

    def _clock_jumped(self, ms: int) -> None:
        for runner in list(self._running.values()):
            runner.clock_jumped(ms)

    def _drop(self, codes: Iterable[str]) -> None:
        for code in codes:
            if runner := self._running.get(code):
                runner.journal.lose()

    def _forget(self, runner: Runner) -> None:
        del self._running[runner.room.code]
        self.leases.release(runner.room.code)
