"""The outbox says "this has happened" to each consumer, at least once, whatever dies in between.

Each consumer has a queue of its own in the store, so one that fails or is slow delays no other
consumer. The publisher waits a few seconds for each one's first try.
A consumer must be safe to run twice on one entry: that is what makes its effect happen once.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeVar

from solrace_server.clock import Clock
from solrace_server.metrics import Metrics
from solrace_server.routines import cancel_all, log_retry, routine
from solrace_server.store import shelves
from solrace_server.store.contract import Item, Shelf, Store, StoreError
from solrace_server.store.stored import Delivery, pack, readable, unpack

CLAIM_MS = 60_000  # for one try. After that the entry is due again, for any node
_LONGEST_PAUSE_MS = 10 * 60_000  # between tries. The first is a second, and each doubles it
_PATIENCE_SECONDS = 10  # of a publisher, for the first tries
_LOOK_SECONDS = 1
_AT_ONCE = 10  # retries, for each consumer


class Entry(Protocol):
    """A type of `store.stored`."""

    @property
    def id(self) -> str: ...


_Entry = TypeVar("_Entry", bound=Entry)


class _Consumer(NamedTuple):
    name: str
    kind: type[Any]
    handle: Callable[[Any], Awaitable[None]]


class Outbox:
    def __init__(self, store: Store, clock: Clock, metrics: Metrics) -> None:
        self._store = store
        self._clock = clock
        self._metrics = metrics
        self._consumers: defaultdict[type[Any], list[_Consumer]] = defaultdict(list)
        self._tries: dict[tuple[str, str], asyncio.Task[bool]] = {}  # by consumer and entry
        self._unchecked: set[str] = set()  # consumers whose items may be dated by another clock
        self._routines: list[asyncio.Task[None]] = []

    def subscribe(
        self, name: str, kind: type[_Entry], handle: Callable[[_Entry], Awaitable[None]]
    ) -> None:
        """The name is that of a queue in the store, so it may never change."""
        consumer = _Consumer(name, kind, handle)
        self._consumers[kind].append(consumer)
        self._unchecked.add(name)
        self._metrics.outbox_failures.labels(name)
        self._routines.append(routine(partial(self._retry_due, consumer), every=_LOOK_SECONDS))

    async def publish(self, entry: Entry) -> set[str]:
        """Store it, and give every consumer a try at once. Returns those that are done with it."""
        consumers, delivery = self._consumers[type(entry)], pack(Delivery(pack(entry)))
        queues = [shelves.outbox(consumer.name) for consumer in consumers]
        await self._store.post(queues, entry.id, delivery, self._clock.now() + CLAIM_MS)
        tries = {one.name: self._start_try(one, entry.id, delivery) for one in consumers}
        await asyncio.wait(tries.values(), timeout=_PATIENCE_SECONDS)
        return {name for name, task in tries.items() if task.done() and task.result()}

    def clock_jumped(self, ms: int) -> None:
        self._unchecked.update(one.name for group in self._consumers.values() for one in group)

    async def close(self) -> None:
        await cancel_all(*self._routines, *self._tries.values())

    async def _retry_due(self, consumer: _Consumer) -> None:
        queue = shelves.outbox(consumer.name)
        if consumer.name in self._unchecked:
            await self._bring_forward(queue)
            self._unchecked.discard(consumer.name)
        while True:
            now = self._clock.now()
            if not (due := await self._store.claim(queue, now, now + CLAIM_MS, _AT_ONCE)):
                return
            await asyncio.wait([self._start_try(consumer, *item) for item in due])

    async def _bring_forward(self, queue: Shelf) -> None:
        """An item that is due later than any pause allows was dated before the clock went back."""
        async for key, value, due_at in self._store.items(queue):
            if (due_at or 0) > (now := self._clock.now()) + _LONGEST_PAUSE_MS:
                await self._store.put(queue, Item(key, value, now), expecting={key: value})

    def _start_try(self, consumer: _Consumer, key: str, stored: bytes) -> asyncio.Task[bool]:
        if (consumer.name, key) not in self._tries:
            # A damaged one fails like any other, and is kept for whoever can mend it.
            delivery = readable(stored, Delivery) or Delivery(stored)
            task = asyncio.create_task(self._try(consumer, key, delivery))
            task.add_done_callback(lambda _: self._tries.pop((consumer.name, key)))
            self._tries[consumer.name, key] = task
        return self._tries[consumer.name, key]

    async def _try(self, consumer: _Consumer, key: str, delivery: Delivery) -> bool:
        queue = shelves.outbox(consumer.name)
        try:
            async with asyncio.timeout(CLAIM_MS / 1000):
                await consumer.handle(unpack(delivery.entry, consumer.kind))
            await self._store.put(queue, Item(key, None))
        except Exception as error:
            failures = delivery.failures + 1
            self._metrics.outbox_failures.labels(consumer.name).inc()
            log_retry("A consumer of the outbox", error, consumer=consumer.name, failures=failures)
            due_at = self._clock.now() + min(1000 << min(delivery.failures, 20), _LONGEST_PAUSE_MS)
            with suppress(StoreError):  # it is then due when its claim runs out
                await self._store.put(queue, Item(key, pack((delivery.entry, failures)), due_at))
            return False
        return True
