import asyncio

import pytest

from solrace_server.store.contract import Item
from solrace_server.store.opening import opened
from solrace_server.work_queue import CLAIM_MS, WorkQueue
from tests.support.wire import eventually

QUEUE = "queue:jobs"


@pytest.fixture
async def store(tmp_path, monkeypatch):
    monkeypatch.setattr("solrace_server.work_queue._POLL_SECONDS", 0.005)
    async with opened(tmp_path, None) as store:
        yield store


async def due_at(store):
    return {item.key: item.order async for item in store.items(QUEUE)}


async def test_an_item_that_is_claimed_as_it_is_handed_back_is_tried_again(store, clock):
    queue, tries = WorkQueue(store, clock, QUEUE, "A job"), []

    async def handle(key):
        tries.append(key)
        if len(tries) == 1:
            await store.put(QUEUE, Item(key, b"1", clock.now()))
            await eventually(lambda: key in queue._claimed)

    await store.post([QUEUE], "first", b"1", clock.now())
    queue.start(handle)
    await eventually(lambda: tries == ["first", "first"])
    await queue.stop()


async def test_an_item_that_fails_is_logged_and_tried_when_its_claim_runs_out(store, clock, caplog):
    queue, tries = WorkQueue(store, clock, QUEUE, "A job"), []

    async def handle(key):
        tries.append(key)
        if len(tries) == 1:
            raise ValueError("no luck")

    await store.post([QUEUE], "first", b"1", clock.now())
    queue.start(handle)
    await eventually(lambda: "A job failed, and will be tried again: no luck" in caplog.text)
    caplog.clear()
    assert (tries, await due_at(store)) == (["first"], {"first": clock.now() + CLAIM_MS})
    clock.advance(CLAIM_MS)
    await eventually(lambda: tries == ["first", "first"])
    await queue.stop()


async def test_items_that_hang_hold_up_no_others_until_too_many_are_under_way(store, clock):
    queue = WorkQueue(store, clock, QUEUE, "A job", batch=2, batch_seconds=0, most_under_way=5)
    begun, gate = set(), asyncio.Event()

    async def handle(key):
        begun.add(key)
        await gate.wait()

    for key in "abcdefg":
        await store.post([QUEUE], key, b"1", clock.now())
    queue.start(handle)
    await eventually(lambda: len(begun) >= 5)
    assert list((await due_at(store)).values()).count(clock.now()) == 2
    gate.set()
    await eventually(lambda: len(begun) == 7)
    await queue.stop()
