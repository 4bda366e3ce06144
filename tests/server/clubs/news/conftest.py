import asyncio
import socket
import threading
from contextlib import AsyncExitStack

import pytest

from solrace_server.store.opening import opened
from tests.server.clubs.news.network import (
    CHAT_HOSTS,
    LOOPBACK,
    Listener,
    Network,
    tls_for_the_chats,
)
from tests.server.clubs.news.nodes import ALLOW, Node


@pytest.fixture(autouse=True)
async def network(monkeypatch):
    """No test runs unless the stubs are in place, and none passes that aimed anywhere else."""
    network = Network(monkeypatch)
    assert isinstance(asyncio.get_running_loop(), asyncio.SelectorEventLoop), "uvloop skips stubs"
    assert socket.getaddrinfo.__self__ is network
    assert socket.socket.connect.__module__ == Network.__module__
    monkeypatch.setattr("solrace_server.archive.outbox._LOOK_SECONDS", 0.05)
    monkeypatch.setattr("solrace_server.work_queue._POLL_SECONDS", 0.005)
    monkeypatch.setattr("solrace_server.clubs.news.deliveries._CLOSING_SECONDS", 0)
    yield network
    for thread in threading.enumerate():
        if thread.name == "look-up":
            thread.join()  # while the resolver is still the stub
    assert network.strays == []


@pytest.fixture
async def listen():
    async with AsyncExitStack() as stack:

        async def start(tls=None):
            listener = Listener()
            await listener.start(tls)
            stack.callback(listener.close)
            return listener

        yield start


@pytest.fixture
async def listener(listen):
    return await listen()


@pytest.fixture
async def chat(listen, network, tmp_path, monkeypatch):
    """One listener plays all three services, with a certificate that the client trusts."""
    servers, clients = tls_for_the_chats(tmp_path)
    monkeypatch.setattr("aiohttp.connector._SSL_CONTEXT_VERIFIED", clients)
    listener = await listen(servers)
    network.names |= {host: [LOOPBACK] for host in CHAT_HOSTS}
    network.https_port = listener.port
    return listener


@pytest.fixture
async def start_node(request, tmp_path, clock):
    """On SQLite, or on each store if the test asks for `any_store`. All nodes share it."""
    uses_both = "any_store" in request.fixturenames
    redis = request.getfixturevalue("any_store") if uses_both else None
    async with opened(tmp_path / "store", redis) as store, AsyncExitStack() as stack:

        def start(allow=ALLOW, wrap=lambda store: store):
            node = Node(wrap(store), clock, allow)
            stack.push_async_callback(node.close)
            return node

        yield start


@pytest.fixture
async def node(start_node):
    return start_node()
