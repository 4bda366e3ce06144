"""Rooms on a real store whose writes the test can hold up or fail."""

import asyncio

import pytest
from websockets.exceptions import ConnectionClosed

from solrace_server.store.contract import StoreError
from solrace_server.store.sqlite import SqliteStore
from tests.support.wire import eventually


class Gate:
    def __init__(self, monkeypatch):
        self.open, self.reached = asyncio.Event(), asyncio.Event()
        self.open.set()
        self.batches, self.failure = [], None
        append = SqliteStore.append

        async def gated(store, appends):
            self.reached.set()
            await self.open.wait()
            self.batches.append(appends)
            failure, self.failure = self.failure, None
            refused = await append(store, appends) if failure != "before" else None
            if failure:
                raise StoreError("The disk is gone.")
            return refused

        monkeypatch.setattr(SqliteStore, "append", gated)

    def shut(self):
        self.open.clear()
        self.reached.clear()
        self.batches.clear()


@pytest.fixture
def gate(monkeypatch):
    return Gate(monkeypatch)


def moves_in_memory(site, code):
    return sum(len(r.moves) for r in site.server.rooms._running[code].room.race.racers.values())


async def test_nothing_leaves_before_it_is_stored_and_answers_keep_their_order(site, gate):
    code, ann = await site.race("Ann")
    fan = await site.enter(code, "watch", name="Fan")
    await ann.drain()
    await fan.drain()
    gate.shut()
    await ann.offer("d")
    await ann.send("dance")
    await ann.send("sync")
    await ann.offer("d")
    await eventually(lambda: moves_in_memory(site, code) == 2)
    await fan.send("sync", player=ann.player)
    heard = [asyncio.create_task(peer.next()) for peer in (ann, fan)]
    for peer in (ann, fan):  # a protocol ping would be held too; a WebSocket ping is not
        await (await peer.socket.ping())
    assert not any(task.done() for task in heard)

    gate.open.set()
    answers = [await heard[0]]
    while answers[-1].get("seq") != 2:
        answers.append(await ann.next())
    assert [m["type"] for m in answers if m["type"] != "progress"] == [
        "ack",
        "error",
        "board",
        "ack",
    ]
    await heard[1]


async def test_one_write_carries_all_rooms(site, gate):
    races = [await site.race("Ann") for _ in range(5)]
    gate.shut()
    await races[0][1].offer("d")
    await gate.reached.wait()
    for _, ann in races[1:]:
        await ann.offer("d", "d")
    await eventually(lambda: sum(moves_in_memory(site, code) for code, _ in races) == 9)
    gate.open.set()
    for _, ann in races:
        await ann.drain()
    assert [len(batch) for batch in gate.batches] == [1, 4]


@pytest.mark.parametrize(("failure", "stored"), [("before", 1), ("after", 2)])
async def test_a_failed_write_is_never_acknowledged_and_a_resend_counts_once(
    site, gate, failure, stored
):
    code, ann = await site.race("Ann")
    await ann.play("d")
    gate.failure = failure
    await ann.offer("d")
    assert (await ann.expect("error"))["code"] == "unavailable"
    with pytest.raises(ConnectionClosed):
        await ann.expect("ack")

    ann = await site.enter(code, token=ann.token)
    assert (await ann.take_board())["seq"] == stored
    await ann.send("move", race=1, seq=2, move="d")
    await ann.expect("ack", seq=2)
    assert moves_in_memory(site, code) == 2


async def test_a_bug_in_one_room_harms_no_other(site, monkeypatch, caplog):
    (code, ann), (_, bob) = await site.race("Ann"), await site.race("Bob")
    await ann.play("d")
    monkeypatch.setattr("solrace_server.room.decide.clean_remark", None)
    assert (await ann.refusal("chat", text="boom"))["code"] == "unavailable"
    assert (await bob.play("d"))[0]["seq"] == 1
    assert (await (await site.enter(code, token=ann.token)).take_board())["seq"] == 1
    assert "A room failed on Say" in caplog.text


async def test_other_work_goes_on_while_a_long_writes_acks_leave(site, gate, monkeypatch):
    monkeypatch.setattr("solrace_server.runtime.commits._LONGEST_STRETCH_SECONDS", -1)
    (_, first), *races = [await site.race("Ann") for _ in range(3)]
    gate.shut()
    await first.offer("d")
    await gate.reached.wait()
    order, loop = [], asyncio.get_running_loop()
    for code, ann in races:
        await ann.offer("d")
        await eventually(lambda code=code: moves_in_memory(site, code))
        journal = site.server.rooms._running[code].journal
        journal.when_stored(order.append, "acks")
        journal.when_stored(loop.call_soon, order.append, "other work")
    gate.open.set()
    await eventually(lambda: len(order) == 4)
    assert order == ["acks", "other work"] * 2
