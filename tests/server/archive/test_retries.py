"""When the outbox tries an entry again, on which node, and what it tells the publisher."""

import asyncio
from contextlib import AsyncExitStack
from functools import partial
from typing import NamedTuple

import pytest

from solrace_protocol.errors import SolraceError
from solrace_server.archive.archive import RACE_CONSUMERS
from solrace_server.archive.outbox import CLAIM_MS, Outbox
from solrace_server.metrics import Metrics
from solrace_server.store import shelves
from solrace_server.store.contract import Item, StoreError
from solrace_server.store.opening import opened
from solrace_server.store.stored import Delivery, pack, unpack
from tests.support.club_life import soon
from tests.support.wire import eventually

pytestmark = pytest.mark.usefixtures("quick_filing")

QUEUE = shelves.outbox("letters")
MINUTE = 60_000


class Letter(NamedTuple):
    id: str


class Consumer:
    """Each try hangs until the test ends it."""

    def __init__(self):
        self.tries = []

    async def __call__(self, letter):
        self.tries.append(asyncio.Future())
        await self.tries[-1]

    async def first_try(self):
        return (await eventually(lambda: self.tries))[0]


async def fail(letter):
    raise SolraceError("Not now.")


async def succeed(letter):
    pass


@pytest.fixture
async def store(tmp_path):
    async with opened(tmp_path, None) as store:
        yield store


@pytest.fixture
async def start(store, clock):
    """Starts a node's outbox, with these consumers."""
    async with AsyncExitStack() as stack:

        def start(**consumers):
            stack.push_async_callback((outbox := Outbox(store, clock, Metrics())).close)
            for name, consumer in consumers.items():
                outbox.subscribe(name, Letter, consumer)
            return outbox

        yield start


def waiting(key, failures=0):
    return pack(Delivery(pack(Letter(key)), failures))


async def leave(store, key, due_at, failures=0):
    """As an earlier try would have left it."""
    await store.put(QUEUE, Item(key, waiting(key, failures), due_at))


async def due_times(store):
    return {item.key: item.order async for item in store.items(QUEUE)}


async def until_due_at(store, **times):
    await soon(lambda: due_times(store), lambda found: found == times)


async def test_the_publisher_hears_which_consumers_are_done_once_each_has_had_a_try(start, store):
    slow = Consumer()
    outbox = start(quick=succeed, failing=fail, letters=slow)
    publishing = asyncio.create_task(outbox.publish(Letter("a")))
    first_try = await slow.first_try()
    await soon(lambda: store.get(shelves.outbox("quick"), "a"), lambda found: found == [None])
    first_try.set_result(None)
    assert await publishing == {"quick", "letters"}


async def test_the_first_try_has_a_whole_claim_and_a_second_publisher_shares_it(
    start, store, clock, monkeypatch
):
    monkeypatch.setattr("solrace_server.archive.outbox._PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(store, "claim", lambda *_: asyncio.Future())  # so that no retry moves it
    outbox = start(letters=(consumer := Consumer()))
    assert [await outbox.publish(Letter("a")) for _ in range(2)] == [set(), set()]
    assert (await due_times(store), len(consumer.tries)) == ({"a": clock.now() + CLAIM_MS}, 1)


async def test_another_node_takes_over_a_retry_only_when_its_claim_has_run_out(start, store, clock):
    await leave(store, "a", clock.now())
    dying = start(letters=(hanging := Consumer()))
    retry = await hanging.first_try()
    await dying.close()
    assert retry.cancelled()
    assert await due_times(store) == {"a": clock.now() + CLAIM_MS}
    start(letters=succeed)
    clock.advance(CLAIM_MS)
    await until_due_at(store)


async def test_the_pause_doubles_up_to_ten_minutes(start, store, clock):
    pauses = {0: 1000, 1: 2000, 9: 512_000, 10: 10 * MINUTE, 500: 10 * MINUTE}
    for failures in pauses:
        await leave(store, str(failures), clock.now(), failures)
    start(letters=fail)
    await until_due_at(store, **{str(one): clock.now() + ms for one, ms in pauses.items()})


async def test_a_try_that_outlasts_its_claim_is_ended_and_counts_as_a_failure(start, monkeypatch):
    monkeypatch.setattr("solrace_server.archive.outbox.CLAIM_MS", 1)
    outbox = start(letters=(consumer := Consumer()))
    assert await outbox.publish(Letter("a")) == set()
    assert consumer.tries[0].cancelled()


async def test_a_failure_that_cannot_be_noted_still_leaves_the_entry(start, store, monkeypatch):
    async def full(*_, **__):
        raise StoreError("The disk is full.")

    monkeypatch.setattr(store, "put", full)
    assert await start(letters=fail).publish(Letter("a")) == set()
    assert list(await due_times(store)) == ["a"]


async def test_retries_go_on_after_the_store_was_away(start, store, clock, monkeypatch):
    async def away(*_):
        monkeypatch.setattr(store, "claim", claim)
        raise StoreError("No connection.")

    claim = store.claim
    await leave(store, "a", clock.now())
    monkeypatch.setattr(store, "claim", away)
    start(letters=succeed)
    await until_due_at(store)


async def test_a_damaged_entry_is_kept_and_holds_up_no_other(start, store, clock):
    await store.put(QUEUE, Item("damaged", b"\xc1", clock.now() - 1))
    await leave(store, "whole", clock.now())
    start(letters=succeed)
    await until_due_at(store, damaged=clock.now() + 1000)
    assert unpack((await store.get(QUEUE, "damaged"))[0], Delivery) == Delivery(b"\xc1", 1)


async def test_what_was_dated_before_the_clock_went_back_is_not_waited_for(start, store, clock):
    soonest, far_off = clock.now() + 10 * MINUTE, clock.now() + 11 * MINUTE
    await leave(store, "pausing", soonest)
    await leave(store, "before the start", far_off)
    outbox = start(letters=succeed)
    await until_due_at(store, pausing=soonest)
    await leave(store, "before the jump", far_off)
    outbox.clock_jumped(-11 * MINUTE)
    await until_due_at(store, pausing=soonest)


async def test_a_server_brings_every_queue_forward_when_its_clock_goes_back(timed_site, clock):
    store, far_off = timed_site.server.services.store, clock.now() + 9 * MINUTE
    queues = list(map(shelves.outbox, RACE_CONSUMERS))
    await store.post(queues, "a", b"\xc1", far_off)
    clock.jump(-60 * MINUTE)
    await timed_site.server.services.timekeeper.check()
    for queue in queues:
        await soon(partial(store.claim, queue, clock.now() + CLAIM_MS, clock.now(), 1))


async def test_a_queue_that_could_not_be_read_then_is_brought_forward_later(
    start, store, clock, monkeypatch
):
    items = store.items

    def away_until_the_other_is_done(queue):
        if queue == QUEUE and not other.tries:
            raise StoreError("No connection.")
        return items(queue)

    await store.post([QUEUE, shelves.outbox("other")], "a", waiting("a"), clock.now() + 60 * MINUTE)
    monkeypatch.setattr(store, "items", away_until_the_other_is_done)
    start(letters=(letters := Consumer()), other=(other := Consumer()))
    await letters.first_try()
    assert len(letters.tries) == len(other.tries) == 1
