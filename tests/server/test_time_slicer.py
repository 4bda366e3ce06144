"""Time here is a counter that work adds to, so nothing depends on the machine's speed."""

import asyncio
from functools import partial

import pytest

from solrace_server.metrics import Metrics
from solrace_server.stalls import StallMonitor
from solrace_server.time_slicer import TimeSlicer
from tests.support.stores import metric
from tests.support.wire import http


@pytest.fixture
def spend(monkeypatch):
    seconds = [0.0]
    monkeypatch.setattr("solrace_server.stalls.log.disabled", False)
    for module in ("time_slicer", "stalls", "net.ws.session", "runtime.runner"):
        monkeypatch.setattr(f"solrace_server.{module}.perf_counter", lambda: seconds[0])

    def spend(more):
        seconds[0] += more

    return spend


async def test_a_flood_from_one_room_keeps_neither_the_loop_nor_another_room_waiting(spend):
    slicer, done = TimeSlicer(), []

    def work(name):
        spend(0.005)
        done.append(name)

    for number in range(4):
        slicer.take("crowd", partial(work, number))
    slicer.take("quiet", partial(work, "quiet"))
    while 3 not in done:
        if done[-1] != "a move":
            done.append("a move")
        await asyncio.sleep(0)
    assert done == [0, "a move", 1, "a move", "quiet", "a move", 2, "a move", 3]


async def test_long_work_is_done_in_slices(spend):
    def steps():
        for _ in range(10):
            spend(0.003)
            yield
        return "done"

    task, passes = asyncio.create_task(TimeSlicer().in_slices("room", steps())), 0
    while not task.done():
        passes += 1
        await asyncio.sleep(0)
    assert (task.result(), passes >= 5) == ("done", True)


async def test_watched_work_can_be_cancelled():
    task = asyncio.create_task(StallMonitor(Metrics()).watched("nap", asyncio.Event().wait()))
    await asyncio.sleep(0)
    task.cancel()
    await asyncio.wait([task])
    assert task.cancelled()


async def test_requests_that_had_to_wait_are_answered_in_order(site, spend):
    _, ann = await site.race("Ann")
    await ann.drain()
    slicer = site.server.services.slicer

    def hog():
        spend(0.005)
        if not answers:
            slicer.take(
                "hog", partial(asyncio.get_running_loop().call_soon, slicer.take, "hog", hog)
            )

    answers = []
    slicer.take("hog", hog)
    await ann.send("sync")
    await ann.offer("d")
    await ann.send("hint", extra=None)
    answers += [(await ann.next())["type"] for _ in range(3)]
    assert answers == ["board", "ack", "queued"]


@pytest.mark.parametrize(
    ("slow", "blamed"),
    [
        ("room.decide.clean_remark", "chat"),
        ("runtime.runner.decide_move", "move"),
        ("net.http.documents.deal", "GET /deal/{id}/{seed}.json"),
        ("net.use_cases.rooms.estimate", "plan"),
    ],
)
async def test_a_request_that_holds_the_loop_is_logged_by_name(
    site, spend, monkeypatch, caplog, slow, blamed
):
    _, ann = await site.race("Ann")
    module, _, name = f"solrace_server.{slow}".rpartition(".")
    real = getattr(__import__(module, fromlist=[name]), name)
    monkeypatch.setattr(f"{module}.{name}", lambda *given: spend(0.25) or real(*given))
    await ann.send("chat", text="hi")
    await ann.play("d")
    await ann.send("plan", settings={"tournament": {"format": "swiss"}}, players=8)
    await ann.expect("plan")
    await http(site.url, "/deal/klondike/1.json")
    assert [(record.by, record.ms) for record in caplog.records] == [(blamed, 250)]
    assert metric(site, "stalls_total") == 1


async def test_lag_is_exported_and_logged_though_no_request_owns_up_to_it(spend, caplog):
    stalls = StallMonitor(metrics := Metrics())
    asyncio.get_running_loop().call_soon(spend, 0.55)
    await stalls.sample_lag()
    assert "solrace_loop_lag_seconds_sum 0.5" in metrics.exposition()
    assert [record.by for record in caplog.records] == ["no single request"]
