"""WebSockets that reach their room's node through a tunnel from another."""

import asyncio
import json
import socket

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode

from solrace_server.app import Config, running
from solrace_server.cluster import tunnel
from solrace_server.cluster.forwarding import HEADER
from solrace_server.cluster.node_connection import WINDOW_BYTES
from solrace_server.limits import Limits
from tests.support.cards import WIN, WINNABLE
from tests.support.wire import Site, eventually


def connections_of(site):
    return site.server.gateway._forwarding.node_connections


@pytest.fixture
def nodes(redis, serve):
    async def start(clock=None, **config):
        return [await serve(clock, redis=redis.url, **config) for _ in range(2)]

    return start


async def split_race(owner, other, *guests):
    code, host = await owner.room("Host", **WINNABLE)
    peers = [await other.enter(code, binary=n % 2, name=name) for n, name in enumerate(guests)]
    await host.send("start")
    for peer in (host, *peers):
        await peer.take_board()
    return code, host, *peers


async def test_many_rooms_share_one_connection_and_each_player_gets_only_their_own_answers(nodes):
    owner, other = await nodes()
    races = [await split_race(owner, other, "Ann", "Bob", "Cat") for _ in range(3)]
    peers = [peer for _, _, *guests in races for peer in guests]
    acks = await asyncio.gather(*(peer.play(*WIN[: 10 + n]) for n, peer in enumerate(peers)))
    for n, (peer, own) in enumerate(zip(peers, acks, strict=True)):
        assert [ack["seq"] for ack in own] == list(range(1, 11 + n))
        assert "ack" not in [message["type"] for message in await peer.drain()]
    for code, host, *guests in races:
        await host.send("chat", text=code)
        for peer in guests:
            assert (await peer.expect("chat"))["remark"]["text"] == code
    assert [len(connection.ends) for connection in connections_of(owner)._from] == [9]

    for peer in peers:
        await peer.socket.close()
    await eventually(lambda: not connections_of(other)._to and not connections_of(owner)._from)
    assert len(other.server.gateway._admission.connections) == 0
    assert await (await other.enter(races[0][0], token=peers[0].token)).take_board()


async def test_a_flood_stays_in_the_flooders_socket_and_holds_up_nobody_on_its_connection(
    nodes, clock
):
    owner, other = await nodes(clock, limits=Limits(move_burst=20))
    _, _, ann, bob = await split_race(owner, other, "Ann", "Bob")
    ping = Frame(Opcode.TEXT, b'{"type": "ping"}').serialize(mask=True)
    ann.socket.transport.write(ping * (32 * 2**20 // len(ping)))
    [connection] = connections_of(other)._to.values()
    flooder = connection.ends[1]
    await eventually(lambda: flooder._untaken > WINDOW_BYTES)
    for move in WIN[:10]:
        await bob.play(move)
    assert flooder._untaken < 8 * WINDOW_BYTES
    assert ann.socket.transport.get_write_buffer_size() > 2**20
    ann.socket.transport.abort()


async def test_what_a_client_sent_before_it_vanished_is_still_heard(nodes, clock):
    owner, other = await nodes(clock, limits=Limits(move_burst=10))
    code, _, ann = await split_race(owner, other, "Ann")
    moves = [{"type": "move", "race": 1, "seq": n, "move": m} for n, m in enumerate(WIN[:30], 1)]
    frames = [Frame(Opcode.TEXT, json.dumps(move).encode()).serialize(mask=True) for move in moves]
    ann.socket.transport.write(b"".join(frames))
    ann.socket.transport.write_eof()
    await eventually(lambda: not other.server.gateway._admission.connections)
    room = owner.server.rooms.running(code)
    await eventually(lambda: clock.advance(20) or ann.player not in room.online)
    assert room.race.racers[ann.player].moves.texts == WIN[:30]


async def test_a_client_who_stops_reading_is_cut_off_alone(nodes, monkeypatch):
    monkeypatch.setattr(tunnel, "BACKLOG_BYTES", 0)
    monkeypatch.setattr(tunnel, "LARGEST_WRITE_BYTES", 0)
    owner, other = await nodes(limits=Limits().lifted())
    code, host, ann, bob = await split_race(owner, other, "Ann", "Bob")
    [connection] = connections_of(other)._to.values()
    for transport in (connection.ends[1]._near, ann.socket.transport):
        for buffer in (socket.SO_SNDBUF, socket.SO_RCVBUF):
            transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, buffer, 4096)
    ann.socket.transport.pause_reading()
    room = owner.server.rooms.running(code)
    for _ in range(200):
        if ann.player in room.online:
            for _ in range(20):
                await host.send("chat", text="long " * 30)
            await bob.drain()
    assert ann.player not in room.online
    ann.socket.transport.abort()
    assert (await bob.play(WIN[0]))[0]["seq"] == 1


async def test_an_owner_that_stops_says_goodbye_through_the_tunnel(serve, redis, tmp_path):
    other = await serve(redis=redis.url)
    config = Config(port=0, data=tmp_path, redis=redis.url)
    async with running(config) as server, Site(server) as owner:
        code, _, ann = await split_race(owner, other, "Ann")
        await ann.play(WIN[0])
    with pytest.raises(ConnectionClosed, match="1001"):
        await ann.expect("nothing")
    assert (await (await other.enter(code, token=ann.token)).take_board())["seq"] == 1


async def test_a_broken_connection_ends_its_sockets_on_both_nodes_and_is_made_anew(nodes):
    owner, other = await nodes()
    code, _, ann = await split_race(owner, other, "Ann")
    [connection] = connections_of(other)._to.values()
    connection.transport.abort()
    with pytest.raises(ConnectionClosed):
        await ann.expect("nothing")
    await eventually(lambda: ann.player not in owner.server.rooms.running(code).online)
    again = await other.enter(code, token=ann.token)
    await again.take_board()
    assert (await again.play(WIN[0]))[0]["seq"] == 1


async def test_only_a_node_may_connect_as_one(serve, any_store):
    site = await serve(redis=any_store)
    for headers in ({}, {HEADER: f"node 0 {'0' * 64}"}):
        with pytest.raises(InvalidStatus, match="404"):
            await site.connect("nodes/link", additional_headers=headers)
    assert not connections_of(site)._from
