import asyncio
import json
import logging
import socket

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode

from solrace_protocol.links import CODE_ALPHABET
from solrace_server.app import Config, running
from solrace_server.limits import Limits
from solrace_server.net.ws import connection
from tests.support.wire import Site, eventually, http


async def test_a_token_is_the_same_player_and_a_wrong_one_costs_the_seat_nothing(site):
    code, ann = await site.race("Ann")
    stranger = await site.connect(code)
    assert (await stranger.refusal("hello", token=ann.token[::-1]))["code"] == "bad_token"
    assert (await (await site.connect()).hello(token=ann.token)).welcome["name"] == "Ann"
    assert (await ann.play("d"))[0]["seq"] == 1


async def test_tokens_and_seeds_are_in_no_log_and_tokens_not_in_the_store(site, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.INFO, "websockets.client")
    _, ann = await site.race("Ann")
    await ann.send("done")
    seed = (await ann.expect("results"))["seed"]
    stored = b"".join(path.read_bytes() for path in (tmp_path / "server").iterdir())
    assert (seed.encode() in stored, ann.token.encode() in stored) == (True, False)
    assert seed not in caplog.text
    assert ann.token not in caplog.text


async def test_each_message_has_its_place(site):
    code, _ = await site.room("Ann")
    lobby, room = await site.connect(), await site.connect(code)
    assert "begin with hello" in (await lobby.refusal("create"))["message"]
    assert "a name or a token" in (await lobby.refusal("hello"))["message"]
    for peer in (lobby, room):
        await peer.hello(name="Bob")
    assert "already said hello" in (await lobby.refusal("hello", name="Bob"))["message"]
    assert "/ws/CODE" in (await lobby.refusal("join"))["message"]
    assert "in the lobby" in (await room.refusal("create"))["message"]
    assert "join or watch first" in (await room.refusal("chat", text="hi"))["message"]


async def test_a_silent_connection_is_closed(timed_site, clock):
    peer = await timed_site.connect()
    clock.advance(10_000)
    assert (await peer.next())["code"] == "bad_message"
    with pytest.raises(ConnectionClosed):
        await peer.next()


@pytest.mark.parametrize(
    ("hello", "answer"), [({"name": "Ann"}, "welcome"), ({"token": "wrong"}, "error")]
)
async def test_a_hello_that_waits_for_the_store_is_not_silence(
    timed_site, clock, monkeypatch, hello, answer
):
    server, asked, free = timed_site.server.services.server, asyncio.Event(), asyncio.Event()
    about = server.about

    async def slowly():
        asked.set()
        await free.wait()
        return await about()

    peer = await timed_site.connect()
    monkeypatch.setattr(server, "about", slowly)
    await peer.send("hello", **hello)
    await asked.wait()
    clock.advance(10_000)
    free.set()
    assert (await peer.next())["type"] == answer
    clock.advance(10_000)
    if answer == "error":
        assert (await peer.next())["reason"] == "hello_first"
    else:
        assert await peer.drain() == []


@pytest.mark.parametrize("frame", ["", "[]", '{"type": "move"}', b"\x80", "x" * 5000])
async def test_a_bad_frame_gets_an_error_and_play_goes_on(site, frame):
    _, ann = await site.race("Ann")
    await ann.socket.send(frame)
    assert (await ann.expect("error"))["code"] == "bad_message"
    assert (await ann.play("d"))[0]["seq"] == 1


async def test_a_huge_frame_costs_only_the_connection(site):
    code, ann = await site.race("Ann")
    await ann.socket.send("x" * 100_000)
    await ann.socket.wait_closed()
    assert (await (await site.enter(code, token=ann.token)).take_board())["seq"] == 0


async def test_codes_are_easy_to_say_and_forgiving_to_type(site):
    code, _ = await site.room("Ann")
    assert set(code) <= set(CODE_ALPHABET)
    typed = f"{code[:3]}%20{code[3:]}".lower()
    assert (await site.enter(typed, name="Bob")).room["room"] == code


@pytest.mark.parametrize("code", ["CCCCCC", "ZZZZZZ", "%00%ff%1b", "x" * 999])
async def test_a_wrong_code_is_said_in_a_frame(site, code):
    peer = await (await site.connect(code)).hello(name="Bob")
    assert (await peer.expect("error"))["code"] == "no_such_room"
    assert (await peer.refusal("join"))["code"] == "no_such_room"


async def test_only_listed_rooms_are_listed(site):
    await site.room("Private")
    code, _, _ = await site.room("Ann", "Bob", listed=True)
    lobby = await (await site.connect()).hello(name="Cat")
    await lobby.send("list_rooms")
    [room] = (await lobby.expect("rooms"))["rooms"]
    assert (room["room"], room["host_name"], room["players"]) == (code, "Ann", 2)


async def test_chat_is_limited_and_recovers(timed_site, clock):
    _, ann = await timed_site.room("Ann")
    for _ in range(10):
        await ann.send("chat", text="hi")
    assert (await ann.refusal("chat", text="hi"))["code"] == "rate_limited"
    clock.advance(5000)
    await ann.send("chat", text="again")
    await ann.expect("chat", lambda m: m["remark"]["text"] == "again")


async def test_a_spectator_who_stops_reading_is_cut_off_and_nobody_else_notices(serve, monkeypatch):
    monkeypatch.setattr(connection, "BACKLOG_BYTES", 10_000)
    site = await serve(limits=Limits().lifted())
    code, ann = await site.race("Ann")
    fan = await site.enter(code, "watch", name="Fan")
    audience = site.server.rooms._running[code]._audience
    [watcher] = audience.watchers
    for transport in (watcher.channel.transport, fan.socket.transport):
        for buffer in (socket.SO_SNDBUF, socket.SO_RCVBUF):
            transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, buffer, 4096)
    fan.socket.transport.pause_reading()
    for _ in range(500):
        if audience.watchers:
            await ann.send("ready")
            await ann.send("cancel")
            await ann.send("start")
            await ann.take_board()
            await ann.play("d")
    await eventually(lambda: not audience.watchers)
    fan.socket.transport.abort()
    assert (await ann.play("d"))[0]["seq"] == 2


async def test_only_our_own_pages_may_connect(tmp_path):
    config = Config(port=0, data=tmp_path, public_url="https://cards.test")
    async with running(config) as server, Site(server) as site:
        for origin in (site.url, "https://cards.test"):
            peer = await (await site.connect(origin=origin)).hello(name="Ann")
            assert peer.welcome["invite_url"] == "https://cards.test"
        for origin in ("https://other.test", "null"):
            with pytest.raises(InvalidStatus, match="403"):
                await site.connect(origin=origin)


async def test_small_frames_are_not_held_back_by_the_kernel(site):
    code, _ = await site.room("Ann")
    [visitor] = site.server.rooms._running[code]._visitors
    ours = visitor.channel.transport.get_extra_info("socket")
    assert ours.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


async def test_a_message_in_fragments_is_one_message(site):
    peer = await site.connect()
    await peer.socket.send(['{"type": "hel', "", 'lo", "name": "Ан', 'на"}'])
    assert (await peer.expect("welcome"))["name"] == "Анна"


@pytest.mark.parametrize("cut", range(1, 40, 3))
async def test_frames_are_read_alike_wherever_the_network_cuts_them(site, cut):
    _, ann = await site.race("Ann")
    for seq in (1, 3):
        moves = [
            json.dumps({"type": "move", "race": 1, "seq": seq + n, "move": "d"}) for n in (0, 1)
        ]
        first, second = (Frame(Opcode.TEXT, move.encode()).serialize(mask=True) for move in moves)
        for part in (first[:cut], first[cut:] + second[:cut], second[cut:]):
            ann.socket.transport.write(part)
            await http(site.url, "/healthz")  # by its answer, the server has read the part
    ann.seq = 4
    await ann.offer("d")
    assert [(await ann.expect("ack"))["seq"] for _ in range(5)] == [1, 2, 3, 4, 5]


async def test_the_rest_of_a_frame_is_not_taken_for_a_frame_of_its_own(site):
    _, ann = await site.race("Ann")
    move = b'{"type": "move", "race": 1, "seq": 1, "move": "d"}'
    inner = Frame(Opcode.TEXT, move).serialize(mask=True)
    for part in (bytes([0x82, 0x80 | len(inner), 0, 0, 0, 0]), inner):
        ann.socket.transport.write(part)
        await http(site.url, "/healthz")
    assert (await ann.expect("error"))["code"] == "bad_message"
    assert not [message for message in await ann.drain() if message["type"] == "ack"]


@pytest.mark.parametrize("frames", [[b"\xff"], [b"x" * 200 + b"\xc3"], [b"\xc3", b"("]])
async def test_a_text_frame_that_is_not_utf_8_closes_the_connection(site, frames):
    peer = await site.connect()
    await peer.socket.send(frames if len(frames) > 1 else frames[0], text=True)
    with pytest.raises(ConnectionClosed) as closed:
        await peer.next()
    assert closed.value.rcvd.code == 1007


async def test_a_letter_may_be_split_between_two_frames(site):
    peer, hello = await site.connect(), '{"type": "hello", "name": "Я"}'.encode()
    await peer.socket.send([hello[:-3], hello[-3:]], text=True)
    await peer.expect("welcome", name="Я")


async def test_what_is_sent_just_before_a_close_still_counts(site):
    code, ann, bob = await site.race("Ann", "Bob")
    await ann.offer(*"du" * 100)
    await ann.send("leave")
    await ann.socket.close()
    await bob.expect("room", host=bob.player)
    assert len(site.server.rooms._running[code].room.race.racers[ann.player].moves) == 200


async def test_a_peer_that_answers_pings_stays_and_a_dead_one_is_dropped(serve, monkeypatch):
    monkeypatch.setattr("solrace_server.net.gateway._CHECK_SECONDS", 0.1)
    site = await serve()
    _, ann, bob = await site.race("Ann", "Bob")
    reader, writer = await asyncio.open_connection(*site.url.removeprefix("http://").split(":"))
    writer.write(b"GET / HT")
    bob.socket.transport.pause_reading()
    await ann.expect("room", lambda m: m["phase"] == "racing" and not m["players"][1]["online"])
    assert await reader.read() == b""
    writer.close()
    bob.socket.transport.abort()
    assert (await ann.play("d"))[0]["seq"] == 1


async def test_a_greeting_larger_than_the_backlog_cuts_nobody_off(serve, monkeypatch):
    site = await serve(limits=Limits().lifted())
    code, ann = await site.room("Ann", tournament={"format": "swiss"})
    for _ in range(200):
        await ann.send("announce", text="я" * 500)
    await ann.drain()
    monkeypatch.setattr(connection, "BACKLOG_BYTES", 10_000)
    runner = site.server.rooms._running[code]
    [anns] = runner._visitors
    fan = await (await site.connect(code)).hello(name="Fan")
    [visitor] = runner._visitors - {anns}
    channel = visitor.channel.transport
    channel.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    fan.socket.transport.pause_reading()
    await fan.send("watch")
    await eventually(lambda: channel.get_write_buffer_size() > 10_000)
    await ann.send("chat", text="Hello")
    await ann.expect("chat")
    fan.socket.transport.resume_reading()
    await fan.expect("chat")
