"""What a crowded room sends: in slices, encoded once, as changes, and a page at a time."""

import asyncio
import copy
import json
from collections import Counter

import msgspec
import pytest
from websockets.exceptions import ConnectionClosed

from solrace_protocol.messages import patches
from solrace_protocol.messages.to_client import Change
from solrace_server.limits import Limits
from solrace_server.net.ws.connection import Connection
from solrace_server.room.modes.tournament import results
from solrace_server.runtime import chat, prepared, progress, send_queue
from tests.support.long_events import NAMES, LongEvent, of_type
from tests.support.wire import api


@pytest.fixture
async def site(serve, clock):
    return await serve(clock, limits=Limits().lifted())


async def fans(site, code, count, **hello):
    return [await site.enter(code, "watch", name=f"Fan {n}", **hello) for n in range(count)]


def size_of(messages):
    return sum(len(msgspec.json.encode(message)) for message in messages)


class Viewer:
    """Keeps what a client would, from the messages as they come."""

    def __init__(self, peer):
        self.peer, self.last, self.rows = peer, {"room": peer.room}, {}

    async def catch_up(self):
        messages = await self.peer.drain()
        for message in copy.deepcopy(messages):
            if message["type"] == "patch":
                for change in msgspec.convert(message["changes"], list[Change]):
                    patches.apply(self.last[message["of"]], change)
            elif message["type"] == "progress":
                kept = () if message.get("whole") else self.rows.keys() - message.get("gone", ())
                self.rows = {player: self.rows[player] for player in kept}
                self.rows |= {row["player"]: row for row in message["players"]}
            else:
                self.last[message["type"]] = message
        return messages

    @property
    def knows(self):
        return self.last["room"], self.last["table"], self.rows


async def test_a_broadcast_gives_way_between_its_slices_and_keeps_its_order(site, monkeypatch):
    monkeypatch.setattr("solrace_server.time_slicer._SLICE_SECONDS", 1e-9)  # one slice in each turn
    code, ann = await site.room("Ann")
    crowd = await fans(site, code, 40)
    await ann.drain()
    monkeypatch.setattr(send_queue, "SLICE", 8 * send_queue.WRITE)
    turns, writes, send_all = 0, Counter(), Connection.send_all

    async def count_turns():
        nonlocal turns
        while True:
            turns += 1
            await asyncio.sleep(0)

    def counted(connection, frames):
        writes[turns] += 1
        send_all(connection, frames)

    monkeypatch.setattr(Connection, "send_all", counted)
    counting = asyncio.create_task(count_turns())
    for text in ("one", "two"):
        await ann.send("chat", text=text)
    heard = [[(await fan.expect("chat"))["remark"]["text"] for _ in range(2)] for fan in crowd]
    counting.cancel()
    assert heard == [["one", "two"]] * 40
    assert max(writes.values()) <= 16


async def test_a_pulse_that_fails_sends_everyone_to_enter_anew(site, clock, monkeypatch):
    code, ann = await site.race("Ann", game="bakers-dozen", deal="1")
    await ann.play("1-f")  # which spends the pulse that was due
    await ann.play("u")
    with monkeypatch.context() as broken:
        broken.setattr(progress.ProgressUpdates, "tell_changes", None)
        clock.advance(100)
        await ann.expect("error", code="unavailable")
    with pytest.raises(ConnectionClosed):
        await ann.expect("progress", whole=False)
    assert (await (await site.enter(code, token=ann.token)).take_board())["seq"] == 2


async def test_newcomers_share_a_greeting_that_is_masked_only_on_the_watch_link(site, monkeypatch):
    event = await LongEvent.open(site, NAMES[:70], format="series")
    await event.arrive(0)
    await event.play(1)
    await event.organiser.expect("table", lambda table: table.get("round", {}).get("round") == 2)
    await event.organiser.expect("filed")
    await event.organiser.send("announce", text=f"Join {event.code}")
    [*_, last] = await fans(site, event.code, 70)
    await last.drain()
    made, make = [], prepared.PreparedMessage.__init__
    monkeypatch.setattr(
        prepared.PreparedMessage,
        "__init__",
        lambda *both: (make(*both), made.append(both[0].type))[0],
    )
    inside, outside = [
        [await peer.drain() for peer in await fans(site, path, 3)]
        for path in (event.code, f"watch/{last.room['watch_key']}")
    ]
    large = [kind for kind in made if kind not in ("access", "situation", "filed")]
    assert sorted(large) == ["log", "room"]  # each is masked once
    assert [event.code in json.dumps(heard) for heard in inside + outside] == [1, 1, 1, 0, 0, 0]

    await event.organiser.send("announce", text="Tea")
    await last.expect("log")
    [late] = await fans(site, event.code, 1)
    assert (await late.expect("log"))["entries"][-1]["text"] == "Tea"


@pytest.mark.parametrize("format", ["series", "knockout"])
async def test_patches_tell_a_trickle_of_latecomers_as_whole_messages_do(site, clock, format):
    event = await LongEvent.open(site, NAMES, format=format)
    await event.arrive(0)
    await event.deal()
    paths = [event.code, f"watch/{event.organiser.room['watch_key']}"]
    viewers = [
        Viewer(await site.enter(path, "watch", name="Fan", patches=takes_patches))
        for path in paths
        for takes_patches in (True, False)
    ]
    for viewer in viewers:
        await viewer.catch_up()
    heard = [[] for _ in viewers]
    for seat in range(1, 9):
        late = Viewer(await event.arrive(seat, patches=True))
        clock.advance(5000)
        for viewer, messages in zip(viewers, heard, strict=True):
            messages += await viewer.catch_up()
        await late.catch_up()
        assert viewers[0].knows == viewers[1].knows == late.knows
        assert viewers[2].knows == viewers[3].knows
    assert size_of(heard[0]) / 8 < 1_000_000 / 128 / 4
    assert not of_type(heard[1], "patch")
    assert not any("gone" in message for message in heard[1])
    assert event.code not in json.dumps(heard[2])


async def test_a_small_room_sends_no_patches(site):
    code, ann = await site.room("Ann")
    [fan] = await fans(site, code, 1, patches=True)
    await ann.send("ready")
    await fan.expect("room", lambda room: room["players"][0]["ready"])


async def test_rounds_come_whole_or_in_a_range_and_each_sheet_is_made_once(site, monkeypatch):
    made, make = [], results._sheet
    monkeypatch.setattr(results, "_sheet", lambda *args: made.append(args[1]) or make(*args))
    event = await LongEvent.open(site, NAMES[:8], rounds=5)
    ann = await event.arrive(0)
    await event.play(4)
    bob = await site.enter(event.code, "watch", binary=True, name="Bob")

    async def rounds(peer, **fields):
        await peer.send("rounds", **fields)
        return (await peer.expect("rounds"))["rounds"]

    async def by_api(query):
        return await api(site.url, "GET", f"/api/rooms/{event.code}/rounds{query}", ann.token)

    whole = await rounds(ann)
    assert [sheet["round"] for sheet in whole] == [1, 2, 3, 4]
    assert await rounds(bob) == (await by_api(""))[1]["rounds"] == whole
    assert await rounds(bob, first=2, last=3) == whole[1:3]
    assert (await by_api("?first=2&last=3"))[1]["rounds"] == whole[1:3]
    assert await rounds(ann, first=4) == await rounds(ann, first=4, last=99) == whole[3:]
    assert await rounds(ann, first=5) == await rounds(ann, first=3, last=2) == []
    assert (await ann.refusal("rounds", first=0))["code"] == "bad_message"
    assert [(await by_api(query))[0] for query in ("?first=0", "?last=x")] == [400, 400]
    assert made == [0, 1, 2, 3]

    late = await event.arrive(1)
    assert all(late.player in sheet["scores"] for sheet in await rounds(bob))
    assert late.player in [row["player"] for row in (await late.expect("table"))["rows"]]


async def test_a_flood_of_chat_comes_a_pulse_at_a_time_and_no_accepted_line_is_lost(site, clock):
    code, ann = await site.room("Ann")
    listener, *others = await fans(site, code, 65)
    clock.advance(1000)
    lines = [f"{number} " + "я" * 400 for number in range(1100)]
    for text in lines:
        await ann.send("chat", text=text)
    await ann.send("ping")
    refused = []
    while (message := await ann.next())["type"] != "pong":
        refused += [message["reason"]] if message["type"] == "error" else []
    assert set(refused) == {"chat_busy"}
    assert len(lines) - len(refused) >= 1000
    for peer in others:
        await peer.socket.close()

    heard = of_type(await listener.drain(), "chat")
    while len(heard) < len(lines) - len(refused):
        clock.advance(100)
        pulse = of_type(await listener.drain(), "chat")
        assert size_of(pulse[1:]) <= chat._BYTES_A_PULSE
        heard += pulse
    assert [line["remark"]["text"] for line in heard] == lines[: len(heard)]
    await ann.send("chat", text="Quiet again")
    await listener.expect("chat")


async def test_a_jump_of_the_clock_is_told_before_the_room(site, clock):
    code, ann = await site.race("Ann")
    await ann.drain()
    clock.time += 3_600_000
    site.server.rooms._running[code]._broadcaster.clock_jumped(3_600_000)
    told, room = [await ann.next() for _ in range(2)]
    assert (told, room["type"]) == ({"type": "clock", "now": clock.now()}, "room")
