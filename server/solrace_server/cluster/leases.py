"""Which rooms this node owns, and whether the store is there to say so.

A lease is random for each acquisition, and every append names it, so a node that has lost a room
cannot write to it however late it learns of that. One beat a second keeps all leases alive.
"""

import asyncio
import logging
import random
import secrets
from collections.abc import Callable, Iterable

from solrace_server.cluster.timekeeper import Timekeeper
from solrace_server.store.contract import LEASE_MS, Node, Store, StoreError

log = logging.getLogger(__name__)

# A node that has kept beating has lost nothing, unless the store has failed over. So it checks only
# this many leases, drawn by lot, and all of them when it has been silent or has found one lost.
_CHECKED_A_HEARTBEAT = 16


class Elsewhere(Exception):
    """Another node owns the room."""

    def __init__(self, address: str) -> None:
        super().__init__(address)
        self.address = address


class Leases:
    def __init__(
        self,
        store: Store,
        timekeeper: Timekeeper,
        address: str,
        on_lost: Callable[[Iterable[str]], None],
    ) -> None:
        self.node = Node(secrets.token_hex(8), address)
        self._store = store
        self._timekeeper, self._clock = timekeeper, timekeeper.clock
        self._on_lost = on_lost
        self._held: dict[str, str] = {}
        self._released: dict[str, str] = {}
        self._heartbeat_task: asyncio.Task[set[str]] | None = None
        self._sure_until = 0.0  # on the event loop's clock
        self._heard_at = self._clock.steady()
        self._away_since: int | None = None

    @property
    def store_is_away(self) -> bool:
        return self._away_since is not None

    async def acquire(self, room: str) -> str:
        lease = f"{self.node.id}:{secrets.token_hex(8)}"
        if address := await self._store.acquire(room, self.node, lease):
            raise Elsewhere(address)
        self._held[room] = lease
        return lease

    def holds(self, room: str, lease: str) -> bool:
        return self._held.get(room) == lease

    def release(self, room: str) -> None:
        if lease := self._held.pop(room, None):
            self._released[room] = lease

    async def make_sure(self) -> None:
        """After an outage or a freeze, what is in memory may be another node's by now."""
        for _ in range(2):  # the first beat may have begun before the freeze
            if asyncio.get_running_loop().time() >= self._sure_until:
                await self.heartbeat()

    async def heartbeat(self) -> set[str]:
        """Returns the live rooms that nobody runs."""
        if self._heartbeat_task is None or self._heartbeat_task.done():
            self._heartbeat_task = asyncio.create_task(self._heartbeat())
        return await asyncio.shield(self._heartbeat_task)

    def store_failed(self, error: StoreError) -> None:
        """No room goes on without the store. Each is loaded anew, with the lost time given back."""
        self._sure_until = 0
        if self._away_since is None:
            self._away_since = self._heard_at
            log.error("The store is away. %s", error)
        self._lose(list(self._held))

    async def retire(self) -> None:
        if self._heartbeat_task is not None:
            await asyncio.gather(self._heartbeat_task, return_exceptions=True)
        if not self.store_is_away:
            await self._store.retire(self.node)

    async def _heartbeat(self) -> set[str]:
        loop = asyncio.get_running_loop()
        began, released, self._released = loop.time(), self._released, {}
        checks_all = began >= self._sure_until or len(self._held) <= _CHECKED_A_HEARTBEAT
        rooms = self._held if checks_all else random.sample(list(self._held), _CHECKED_A_HEARTBEAT)
        held = {room: self._held[room] for room in rooms}
        try:
            await self._timekeeper.check()
            heartbeat = await self._store.heartbeat(
                self.node, held, released, probe=self.store_is_away
            )
        except StoreError as error:
            self._released |= released
            self.store_failed(error)
            raise
        self._heard_at = self._clock.steady()
        is_in_doubt = heartbeat.had_lapsed or heartbeat.lost or loop.time() >= self._sure_until
        self._sure_until = 0 if is_in_doubt and not checks_all else began + LEASE_MS / 1000
        if self._away_since is not None:
            self._timekeeper.note_outage(self._heard_at - self._away_since)
            log.info("The store is back", extra={"away_ms": self._heard_at - self._away_since})
            self._away_since = None
        if lost := [room for room in heartbeat.lost if self.holds(room, held[room])]:
            log.warning("Another node has taken over rooms", extra={"rooms": len(lost)})
            self._lose(lost)
        return {
            one for one in heartbeat.orphans if not (one in self._held or one in self._released)
        }

    def _lose(self, rooms: list[str]) -> None:
        for room in rooms:
            self.release(room)
        self._on_lost(rooms)
